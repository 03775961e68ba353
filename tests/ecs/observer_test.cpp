// Observers, and the order in which things are destroyed.
#include "../support/support.hpp"

#include <troupe/ecs.hpp>

#include <functional>
#include <optional>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Runs an action as it is destroyed.
template <int N = 0>
struct AtEnd {
    explicit AtEnd(std::function<void()> f) : action(std::move(f)) {}
    AtEnd(AtEnd&& other) noexcept : action(std::exchange(other.action, nullptr)) {}
    ~AtEnd() {
        if (action) {
            action();
        }
    }

    std::function<void()> action;
};

} // namespace

TEST_CASE("observers see every addition and every way of going, until their subscription ends") {
    std::string log;
    std::optional<Registry> registry(std::in_place);
    Subscription added = registry->OnAdd<Number>([&](EntityId, Number& n) { log += "+" + std::to_string(n.value); });
    const Subscription removed = registry->OnRemove<Number>([&](EntityId id, Number& n) {
        CHECK(registry->TryGet<Number>(id) == &n);
        log += "-" + std::to_string(n.value);
    });
    const EntityId id = registry->Create();
    registry->Add<Number>(id, 1);
    registry->AddOrReplace<Number>(id, 2);
    registry->Remove<Number>(id);
    registry->Add<Number>(id, 3);
    registry->Destroy(id);
    added.Cancel();
    registry->Add<Number>(registry->Create(), 4);
    registry->Clear();
    CHECK(log == "+1-1+2-2+3-3-4");
    registry.reset();
    CHECK_FALSE(removed.IsActive());
}

TEST_CASE("a dying entity is whole and alive for its observers, whatever the order of types") {
    Registry registry;
    int whole = 0;
    const auto check = [&](EntityId id, auto&) {
        registry.Destroy(id);
        whole += registry.IsAlive(id) && registry.Has<Number, Counted>(id) ? 1 : 0;
        CHECK_MISUSE("is being destroyed", registry.Add<Tag>(id));
        CHECK_MISUSE("is being destroyed", registry.AddOrReplace<Number>(id));
    };
    const Subscription first = registry.OnRemove<Number>(check);
    const Subscription second = registry.OnRemove<Counted>(check);
    const EntityId id = registry.Create();
    registry.Add<Counted>(id);
    registry.Add<Number>(id);
    registry.Destroy(id);
    CHECK(whole == 2);
    CHECK(registry.Size() == 0);
}

TEST_CASE("an observer or a destructor may destroy another entity or its own, and each goes once") {
    Registry registry;
    const EntityId a = registry.Create();
    const EntityId b = registry.Create();
    int observed = 0;
    int destroyed = 0;
    const auto destroyBoth = [&](int& count) {
        ++count;
        registry.Destroy(a);
        registry.Destroy(b);
    };
    Subscription observer = registry.OnRemove<AtEnd<>>([&](EntityId, AtEnd<>&) { destroyBoth(observed); });
    for (const EntityId id : {a, b}) {
        registry.Add<AtEnd<>>(id, [&] { destroyBoth(destroyed); });
    }
    SUBCASE("by Destroy") {
        registry.Destroy(a);
    }
    SUBCASE("by Remove") {
        registry.Remove<AtEnd<>>(a);
    }
    SUBCASE("by Clear") {
        registry.Clear();
    }
    SUBCASE("by AddOrReplace") {
        registry.AddOrReplace<AtEnd<>>(a, nullptr);
    }
    SUBCASE("by the destructor alone") {
        observer.Cancel();
        observed = 2;
        registry.Remove<AtEnd<>>(a);
    }
    CHECK(observed == 2);
    CHECK(destroyed == 2);
    CHECK(registry.Size() == 0);
}

TEST_CASE("a remove observer cannot remove or replace the component that is going") {
    Registry registry;
    int calls = 0;
    const Subscription observer = registry.OnRemove<Number>([&](EntityId id, Number&) {
        ++calls;
        CHECK_FALSE(registry.Remove<Number>(id));
        CHECK_MISUSE("is losing this type", registry.AddOrReplace<Number>(id));
    });
    const EntityId id = registry.Create();
    registry.Add<Number>(id);
    CHECK(registry.Remove<Number>(id));
    CHECK(calls == 1);
}

TEST_CASE("an add observer that removes the component hides it from later observers") {
    Registry registry;
    int late = 0;
    const Subscription first = registry.OnAdd<Counted>([&](EntityId id, Counted& c) {
        registry.Remove<Counted>(id);
        CHECK(c.Value() == 3);
    });
    const Subscription second = registry.OnAdd<Counted>([&](EntityId, Counted&) { ++late; });
    registry.Add<Counted>(registry.Create(), 3);
    CHECK(late == 0);
    CHECK(Counted::living == 0);
}

TEST_CASE("Add returns the component where it is after its observers have sorted the pool") {
    Registry registry;
    const Subscription observer = registry.OnAdd<Number>([&](EntityId, Number&) {
        registry.Sort<Number>([](const Number& a, const Number& b) { return a.value < b.value; });
    });
    for (const int value : {3, 2, 1}) {
        CHECK(registry.Add<Number>(registry.Create(), value).value == value);
    }
}

TEST_CASE("the registry's end destroys entities by index, components by first use, then resources last to first") {
    std::string log;
    {
        Registry registry;
        const auto note = [&log](char c) { return [&log, c] { log += c; }; };
        registry.EmplaceResource<AtEnd<0>>(note('R'));
        const EntityId a = registry.Create();
        const EntityId b = registry.Create();
        registry.Add<AtEnd<1>>(b, note('c'));
        registry.Add<AtEnd<0>>(b, note('d'));
        registry.Add<AtEnd<0>>(a, note('b'));
        registry.Add<AtEnd<1>>(a, note('a'));
        registry.EmplaceResource<AtEnd<1>>(note('Q'));
    }
    CHECK(log == "abcdQR");
}

TEST_CASE("a long chain of destructors does not overflow the stack") {
    Registry registry;
    EntityId previous;
    for (int i = 0; i < 100'000; ++i) {
        const EntityId id = registry.Create();
        registry.Add<AtEnd<>>(id, [&registry, previous] { registry.Destroy(previous); });
        previous = id;
    }
    registry.Destroy(previous);
    CHECK(registry.Size() == 0);
}

TEST_CASE("Clear ends even if an observer replaces whatever is destroyed") {
    Registry registry;
    registry.OnRemove<Counted>([&](EntityId, Counted&) { registry.Add<Counted>(registry.Create()); }).Detach();
    registry.Add<Counted>(registry.Create());
    registry.Clear();
    CHECK(registry.Size() == 0);
    CHECK(Counted::living == 0);
}

TEST_CASE("when one remove observer destroys the entity, the next still finds it whole") {
    Registry registry;
    int whole = 0;
    registry.OnRemove<Number>([&](EntityId id, Number&) { registry.Destroy(id); }).Detach();
    registry.OnRemove<const Number>([&](EntityId id, const Number&) { whole += registry.Has<Tag>(id) ? 1 : 100; })
        .Detach();
    const EntityId id = registry.Create();
    registry.Add<Number>(id);
    registry.Add<Tag>(id);
    registry.Remove<Number>(id);
    CHECK(whole == 1);
}

TEST_CASE("resources outlive what observers have captured") {
    int seen = 0;
    {
        Registry registry;
        registry.EmplaceResource<Counted>(3);
        AtEnd<> capture(
            [&] { seen = registry.Add<Counted>(registry.Create(), registry.GetResource<Counted>()).Value(); });
        registry.OnAdd<Tag>([held = std::move(capture)](EntityId, Tag&) {}).Detach();
    }
    CHECK(seen == 3);
    CHECK(Counted::living == 0);
}

#include "../support/support.hpp"

#include <troupe/named_events.hpp>
#include <troupe/scene.hpp>

#include <cstdint>
#include <string>
#include <utility>

using namespace troupe;
using namespace test;

namespace {

struct Named {
    Named() {
        names
            .Declare("Hit",
                     {{"damage", 1}, {"force", 0.5}, {"critical", false}, {"weapon", "fist"}, {"by", EntityId{}}})
            .Value();
        names.Declare("Heal").Value();
    }

    std::string log;
    NamedEvents names;
    Scene scene;
    EventChannel& events = scene.GetEvents();
};

} // namespace

TEST_CASE_FIXTURE(Named, "a named event carries its arguments, and defaults for the rest") {
    const Entity orc = scene.CreateEntity();
    const NamedEvent hit = names.Make("Hit", {{"by", orc}, {"damage", 3.0}, {"force", 2}}).Value();
    CHECK((hit.Get<EntityId>("by") == orc.GetId() && hit.Get<std::int64_t>("damage") == 3));
    CHECK((hit.Get<double>("force") == 2 && hit.Get<std::string>("weapon") == "fist" && !hit.Get<bool>("critical")));
    CHECK_MISUSE("unknown argument \"dammage\". Did you mean \"damage\"?", hit.Get<std::int64_t>("dammage"));
    CHECK_MISUSE("\"damage\" is an integer, not a string", hit.Get<std::string>("damage"));
}

TEST_CASE_FIXTURE(Named, "a typo or a wrong argument is an error, and nothing is sent") {
    const Subscription all = events.Subscribe<NamedEvent>([](const NamedEvent&) { FAIL("it was sent"); });
    CHECK(names.Publish(events, "Hti").Error().ToString() ==
          "event \"Hti\": it is not declared. Did you mean \"Hit\"?");
    CHECK(Mentions(names.Subscribe(events, "heel", [](const NamedEvent&) {}).Error().cause, "\"Heal\""));
    CHECK(Mentions(names.Enqueue(events, "Hit", {{"wepon", "axe"}}).Error().cause, "Did you mean \"weapon\"?"));
    for (const double wrong : {1.5, 1e19}) {
        CHECK(names.Enqueue(events, "Hit", {{"damage", wrong}}).Error().cause ==
              "\"damage\" must be an integer, not a number.");
    }
    CHECK(Mentions(names.Enqueue(events, "Hit", {{"damage", 1}, {"damage", 2}}).Error().cause, "twice"));
    events.Dispatch();
}

TEST_CASE_FIXTURE(Named, "declaring the same again is harmless, and anything else is an error") {
    CHECK(names.Declare("Heal"));
    CHECK(Mentions(names.Declare("Heal", {{"amount", 1}}).Error().cause, "declared already"));
    CHECK(Mentions(names.Declare("").Error().cause, "empty"));
    CHECK(Mentions(names.Declare("Two", {{"a", 1}, {"a", 1}}).Error().cause, "twice"));
    CHECK(names.GetDeclared().size() == 2);
}

TEST_CASE_FIXTURE(Named, "named and typed events are queued in one order, and may be addressed") {
    const Entity orc = scene.CreateEntity();
    const Subscription typed = events.Subscribe<Tag>([&](const Tag&) { log += "tag "; });
    const Subscription own = names
                                 .Subscribe(events, orc, "Hit",
                                            [&](const NamedEvent&) {
                                                log += "ouch ";
                                                return Propagation::Stop;
                                            })
                                 .Value();
    const Subscription any = names.Subscribe(events, "Hit", [&](const NamedEvent&) { log += "hit "; }).Value();
    names.Enqueue(events, "Hit").Value();
    events.Enqueue(Tag{});
    names.Enqueue(events, orc, "Heal").Value();
    names.Enqueue(events, orc, "Hit").Value();
    events.Dispatch();
    CHECK(log == "hit tag ouch ");
}

TEST_CASE_FIXTURE(Named, "a script's subscription to a name ends with the script") {
    struct Listener : ScriptableEntity {};
    const Entity entity = scene.CreateEntity();
    names.Subscribe(entity.AddScript<Listener>(), "Heal", [&](const NamedEvent& e) { log += e.GetName(); }).Value();
    names.Publish(events, "Heal").Value();
    entity.RemoveScript<Listener>();
    names.Publish(events, "Heal").Value();
    CHECK(log == "Heal");
}

TEST_CASE_FIXTURE(Named, "an address that is an entity of another scene is misuse") {
    struct Listener : ScriptableEntity {};
    Scene other;
    const Entity stranger = other.CreateEntity();
    const Entity native = scene.CreateEntity();
    REQUIRE(stranger.GetId() == native.GetId());
    const auto hear = [&](const NamedEvent&) { log += "heard"; };
    const Subscription own = names.Subscribe(events, native, "Hit", hear).Value();
    CHECK_MISUSE("another scene", names.Publish(events, stranger, "Hit"));
    CHECK_MISUSE("another scene", names.Enqueue(events, stranger, "Hit"));
    CHECK_MISUSE("another scene", names.Subscribe(events, stranger, "Hit", hear));
    CHECK_MISUSE("another scene", names.Subscribe(native.AddScript<Listener>(), stranger, "Hit", hear));
    events.Dispatch();
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Named, "listeners for a name, an entity and all names run in one order, until one stops the event") {
    const Entity orc = scene.CreateEntity();
    char stopper = 0;
    const auto note = [&](char letter) {
        return [&, letter](EntityId target, const NamedEvent&) {
            log += {letter, !target ? '-' : target == orc.GetId() ? '+' : '?'};
            return letter == stopper ? Propagation::Stop : Propagation::Continue;
        };
    };
    names.Subscribe(events, "Heal", note('a')).Value().Detach();
    names.Subscribe(events, orc, "Heal", note('b')).Value().Detach();
    events.Subscribe<NamedEvent>(note('c')).Detach();
    names.Subscribe(events, "Hit", note('d')).Value().Detach();
    names.Subscribe(events, "Heal", note('e')).Value().Detach();
    names.Publish(events, orc, "Heal").Value();
    CHECK(std::exchange(log, "") == "a+b+c+e+");
    events.Publish(names.Make("Heal").Value());
    events.Enqueue(names.Make("Hit").Value());
    names.Enqueue(events, "Heal").Value();
    events.Dispatch();
    CHECK(std::exchange(log, "") == "a-c-e-c-d-a-c-e-");
    stopper = 'b';
    names.Publish(events, orc, "Heal").Value();
    CHECK(log == "a+b+");
}

TEST_CASE_FIXTURE(Named, "each of many names reaches its own listeners, from a copy of the set too") {
    for (int i = 0; i < 300; ++i) {
        const std::string name = std::to_string(i);
        names.Declare(name).Value();
        names.Subscribe(events, name, [this, name](const NamedEvent&) { log += name; }).Value().Detach();
    }
    const NamedEvents copy = names;
    for (int i = 0; i < 300; ++i) {
        copy.Publish(events, std::to_string(i)).Value();
        REQUIRE(std::exchange(log, "") == std::to_string(i));
    }
    CHECK_ERROR("not declared", copy.Make("300"));
}

#include "../support/support.hpp"
#include "../support/test_memory.hpp"

#include <troupe/troupe.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Ping {
    Counted payload;
};

struct Tally {
    int created = 0;
    int destroyed = 0;
    int observed = 0; ///< Additions of a Counted, less removals.
    int pings = 0;
};

struct Walker : ScriptableEntity {
    explicit Walker(Tally& counts) : tally(counts) {}

    void OnCreate() { ++tally.created; }
    void OnUpdate() { updates += TryGetComponent<Number>() != nullptr ? 1 : 2; }
    void OnEnable() { awake = true; }
    void OnDisable() { awake = false; }
    void OnDestroy() { ++tally.destroyed; }

    Tally& tally;
    int updates = 0;
    bool awake = true;
};

template <int N>
struct Filler {};

/// Random changes to a scene whose allocator keeps failing, and to a plain record of what should have come of them.
class Shortage {
public:
    Shortage(TestMemory& memory, Tally& tally, std::uint64_t seed)
        : memory_(memory), tally_(tally), random_(seed), scene_(memory) {
        Registry& registry = scene_.GetRegistry();
        if (seed % 2 == 0) { // so that the types in use have no bit in an entity's word
            [&]<int... N>(std::integer_sequence<int, N...>) {
                registry.Reserve<Filler<N>...>(0);
            }(std::make_integer_sequence<int, 26>());
        }
        registry.OnAdd<Counted>([&tally](EntityId, Counted&) { ++tally.observed; }).Detach();
        registry.OnRemove<Counted>([&tally](EntityId, Counted&) { --tally.observed; }).Detach();
        scene_.GetEvents().Subscribe<Ping>([&tally](const Ping&) { ++tally.pings; }).Detach();
    }

    void Run(int steps) {
        for (int step = 0; step < steps; ++step) {
            if (random_.OneIn(12)) {
                random_.OneIn(2) ? memory_.GrantAll() : memory_.RefuseAfter(random_.Below(3), 1 + random_.Below(30));
            }
            random_.OneIn(25) ? ChangeInLoop() : Change();
            if (random_.OneIn(150)) {
                Verify();
            }
        }
        Verify();
        memory_.RefuseAfter(0); // the scene must end without memory too
    }

private:
    struct Record {
        Entity entity;
        std::string name;
        std::optional<std::size_t> parent{};
        std::optional<int> number{};
        std::optional<int> counted{};
        bool script = false;
        bool off = false;
        bool alive = true;
    };

    [[nodiscard]] bool IsWithin(std::optional<std::size_t> index, std::size_t root) const {
        while (index && *index != root) {
            index = records_[*index].parent;
        }
        return index.has_value();
    }

    [[nodiscard]] bool IsEnabled(const Record& record) const {
        return !record.off && (!record.parent || IsEnabled(records_[*record.parent]));
    }

    void ChangeInLoop() {
        int left = 20;
        (void)Succeeds([&] { scene_.Each([&](Number&) { left-- > 0 ? Change() : void(); }); });
    }

    void Change() {
        const std::size_t index = random_.Below(records_.size() + 1);
        if (index == records_.size() || !records_[index].alive) {
            const std::string name = random_.OneIn(2) ? "" : std::to_string(random_.Below(50));
            (void)Succeeds([&] { records_.push_back({scene_.CreateEntity(name), name}); });
        } else if (const std::size_t kind = random_.Below(10); kind < 7) {
            (void)Succeeds([&] { Grow(records_[index], index); });
        } else if (kind < 8) {
            (void)Succeeds([&] { RunScene(); });
        } else {
            Shrink(records_[index], index);
        }
    }

    /// Each of these happens whole, or not at all.
    void Grow(Record& record, std::size_t index) {
        const Entity entity = record.entity;
        const int value = static_cast<int>(random_.Below(1000));
        const std::size_t other = random_.Below(records_.size());
        switch (random_.Below(9)) {
        case 0:
        case 1: record.number = (entity.AddOrReplaceComponent<Number>(value), value); break;
        case 2:
            record.counted = Succeeds([&] { entity.AddOrReplaceComponent<Counted>(value); }) ? value
                             : entity.HasComponent<Counted>()                                ? record.counted
                                                                                             : std::nullopt;
            break;
        case 3: record.script = record.script || (entity.AddScript<Walker>(tally_), true); break;
        case 4:
            if (records_[other].alive && !IsWithin(other, index)) {
                record.parent = (entity.SetParent(records_[other].entity), other);
            }
            break;
        case 5: record.off = (entity.SetEnabled(value % 3 != 0), value % 3 == 0); break;
        case 6: record.name = (entity.SetName(std::to_string(value)), std::to_string(value)); break;
        case 7:
            scene_.GetEvents().Enqueue(entity, Ping{Counted(value)});
            ++pingsSent_;
            break;
        default: scene_.GetEvents().Subscribe<Ping>(entity, [kept = Counted(value)](const Ping&) {}).Detach();
        }
    }

    /// None of these may fail.
    void Shrink(Record& record, std::size_t index) {
        const std::size_t kind = random_.Below(4);
        if (kind == 0) {
            CHECK(record.entity.RemoveComponent<Number>() == std::exchange(record.number, {}).has_value());
        } else if (kind == 1) {
            CHECK(record.entity.RemoveComponent<Counted>() == std::exchange(record.counted, {}).has_value());
        } else if (kind == 2) {
            CHECK(record.entity.RemoveScript<Walker>() == std::exchange(record.script, false));
        } else {
            record.entity.Destroy();
            for (std::size_t i = 0; i < records_.size(); ++i) {
                records_[i].alive = records_[i].alive && !IsWithin(i, index);
            }
        }
    }

    void RunScene() {
        switch (random_.Below(8)) {
        case 0: return scene_.GetRegistry().Compact();
        case 1: return scene_.GetRegistry().Sort<Number>([](Number a, Number b) { return a.value < b.value; });
        case 2: return scene_.Each([](Entity) {});
        case 3: scene_.Stop(); return scene_.Start();
        default: return scene_.Update(0.01);
        }
    }

    void Verify() {
        memory_.GrantAll();
        scene_.Each([](Walker& walker) { walker.updates = 0; });
        scene_.Update(0.01);
        std::array<std::size_t, 3> counts{};
        for (const Record& record : records_) {
            REQUIRE(record.entity.IsAlive() == record.alive);
            if (record.alive) {
                Verify(record);
                counts = {counts[0] + 1, counts[1] + (record.number ? 1 : 0), counts[2] + (record.counted ? 1 : 0)};
            }
        }
        Registry& registry = scene_.GetRegistry();
        CHECK(registry.Size() == counts[0]);
        CHECK(registry.View<Number>().Count() == counts[1]);
        CHECK(registry.View<Counted>().Count() == counts[2]);
        CHECK(tally_.observed == static_cast<int>(counts[2]));
        CHECK(tally_.pings == pingsSent_);
        if (random_.OneIn(4)) {
            CHECK(registry.View<Without<Tag>>().Count() == counts[0]);
        }
    }

    void Verify(const Record& record) const {
        const Entity entity = record.entity;
        const auto* const number = entity.TryGetComponent<Number>();
        const auto* const counted = entity.TryGetComponent<Counted>();
        const auto* const walker = entity.TryGetScript<Walker>();
        CHECK(entity.GetName() == record.name);
        CHECK((entity.GetParent() == (record.parent ? records_[*record.parent].entity : Entity())));
        CHECK(entity.IsEnabled() == IsEnabled(record));
        CHECK((number != nullptr ? number->value : -1) == record.number.value_or(-1));
        CHECK((counted != nullptr ? counted->Value() : -1) == record.counted.value_or(-1));
        REQUIRE((walker != nullptr) == record.script);
        if (record.script && IsEnabled(record)) {
            CHECK(walker->updates == (record.number ? 1 : 2));
        }
    }

    TestMemory& memory_;
    Tally& tally_;
    Random random_;
    Scene scene_;
    std::vector<Record> records_;
    int pingsSent_ = 0;
};

} // namespace

TEST_CASE("a scene whose allocator keeps failing stays consistent, and gives everything back") {
    std::size_t refusals = 0;
    for (std::uint64_t seed = 0; seed < Seeds(60); ++seed) {
        CAPTURE(seed);
        TestMemory memory;
        Tally tally;
        Shortage(memory, tally, seed).Run(seed % 10 == 0 ? 2000 : 400);
        CHECK(tally.created == tally.destroyed);
        CHECK(tally.observed == 0);
        CHECK(Counted::living == 0);
        CHECK(memory.bytesHeld == 0);
        CHECK(memory.mismatches == 0);
        refusals += memory.refusals;
    }
    CHECK(refusals > 1000);
}

TEST_CASE("removing, destroying and clearing need no memory, and what they free is used again") {
    TestMemory memory;
    Tally tally;
    Scene scene(memory);
    const auto fill = [&] {
        Entity parent;
        for (int i = 0; i < 4096; ++i) {
            const Entity entity = scene.CreateEntity("Link");
            entity.AddComponent<Counted>(i);
            entity.AddComponent<Number>(i);
            entity.AddScript<Walker>(tally);
            entity.SetParent(std::exchange(parent, entity));
        }
        scene.Update(0);
    };
    fill();
    scene.Each([](Entity, Number&) {});
    const Entity root = scene.FindEntityByName("Link");
    const detail::Pages& walkers = detail::WorldOf(scene.GetRegistry()).pools.Find<Walker>()->Memory();
    const std::size_t capacity = walkers.Capacity();
    memory.RefuseAfter(0);
    scene.Each([](Entity entity, Number&) { entity.RemoveComponent<Number>(); });
    CHECK(scene.GetRegistry().Count<Number>() == 0);
    SUBCASE("by destroying the root") {
        root.Destroy();
    }
    SUBCASE("by Clear") {
        scene.Clear();
    }
    CHECK(scene.GetRegistry().Size() == 0);
    CHECK(tally.destroyed == 4096);
    CHECK(Counted::living == 0);
    CHECK(memory.refusals > 0);

    memory.GrantAll();
    fill();
    std::uint32_t highest = 0;
    scene.Each([&](Entity entity, Number&) {
        highest = entity.GetId().GetIndex() > highest ? entity.GetId().GetIndex() : highest;
    });
    CHECK(highest == 4095);
    CHECK(walkers.Capacity() == capacity);
}

TEST_CASE("a frame goes on when there is no memory to speed up what its scripts fetch") {
    TestMemory memory;
    Tally tally;
    Scene scene(memory);
    const Walker& walker = scene.CreateEntity().AddScript<Walker>(tally);
    scene.Update(0);
    memory.RefuseAfter(0);
    CHECK(Succeeds([&] { scene.Update(0); }));
    CHECK(memory.refusals > 0);
    CHECK(walker.updates == 4);
}

TEST_CASE("a scene that cannot be made leaks nothing") {
    TestMemory memory;
    for (std::size_t granted = 0; memory.RefuseAfter(granted), !Succeeds([&] { const Scene scene(memory); });
         ++granted) {
        CHECK(memory.bytesHeld == 0);
    }
    CHECK(memory.refusals > 3);
}

TEST_CASE("a registry and a channel take an allocator too, and over-aligned types get their alignment") {
    struct alignas(256) Wide {
        int value = 0;
    };
    const auto isAligned = [](const Wide& wide) { return reinterpret_cast<std::uintptr_t>(&wide) % 256 == 0; };
    TestMemory memory;
    {
        Registry registry(memory);
        CHECK(isAligned(registry.Add<Wide>(registry.Create())));
        CHECK(isAligned(registry.EmplaceResource<Wide>()));
        const std::size_t before = memory.requests;
        EventChannel events(memory);
        int aligned = 0;
        events
            .Subscribe<Wide>(
                [&, kept = Wide()](const Wide& wide) { aligned += isAligned(wide) && isAligned(kept) ? 1 : 0; })
            .Detach();
        events.Enqueue(Wide());
        events.Dispatch();
        CHECK(aligned == 1);
        CHECK(memory.requests > before);
    }
    CHECK(memory.bytesHeld == 0);
    CHECK(memory.mismatches == 0);
}

TEST_CASE("a script's subscriptions to entities that have died do not pile up, and are apart from its neighbour's") {
    struct First : ScriptableEntity {};
    struct Second : ScriptableEntity {};
    TestMemory memory;
    Scene scene(memory);
    const Entity entity = scene.CreateEntity();
    const First& first = entity.AddScript<First>();
    int heard = 0;
    first.Subscribe<Number>([&heard](const Number&) { heard += 1; });
    entity.AddScript<Second>().Subscribe<Number>([&heard](const Number&) { heard += 10; });
    const auto followMany = [&] {
        for (int i = 0; i < 1000; ++i) {
            const Entity target = scene.CreateEntity();
            first.Subscribe<Number>(target, [](const Number&) {});
            target.Destroy();
        }
    };
    followMany();
    const std::size_t before = memory.bytesHeld;
    followMany();
    CHECK(memory.bytesHeld < before + 1000);
    scene.GetEvents().Publish(Number{});
    entity.RemoveScript<First>();
    scene.GetEvents().Publish(Number{});
    entity.RemoveScript<Second>();
    scene.GetEvents().Publish(Number{});
    CHECK(heard == 21);
}

TEST_CASE("renaming over and over keeps memory flat, in a hook or outside one") {
    TestMemory memory;
    Scene scene(memory);
    const Entity label = scene.CreateEntity("0");
    int score = 0;
    const auto rename = [&] {
        const std::string& former = label.GetName();
        label.SetName(std::to_string(++score));
        REQUIRE(former == std::to_string(score - 1));
    };
    const Subscription listener = scene.GetEvents().Subscribe<Tag>([&](const Tag&) { rename(); });
    for (const bool inListener : {false, true}) {
        for (int i = 0; i < 5000; ++i) {
            inListener ? scene.GetEvents().Publish(Tag{}) : rename();
        }
        CHECK(memory.bytesHeld < 60'000);
    }
}

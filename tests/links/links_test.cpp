#include "../support/support.hpp"
#include "../support/test_memory.hpp"

#include <troupe/links.hpp>

#include <functional>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

struct Likes {
    float amount = 0;
};

struct OwnedBy {
    static constexpr bool OneTarget = true;
    static constexpr bool DiesWithTarget = true;
};

struct Needs {
    static constexpr bool DiesWithTarget = true;
};

using Entities = std::vector<Entity>;

template <class T>
Entities TargetsOf(Entity source) {
    Entities targets;
    source.EachTarget<T>([&](Entity target) { targets.push_back(target); });
    return targets;
}

template <class T>
Entities SourcesOf(Entity target) {
    Entities sources;
    target.EachSource<T>([&](Entity source) { sources.push_back(source); });
    return sources;
}

template <class T>
std::size_t LinksIn(const Scene& scene) {
    std::size_t count = 0;
    scene.EachLink<T>([&](Entity, Entity, const T&) { ++count; });
    return count;
}

Entities Crowd(Scene& scene, std::size_t size) {
    Entities crowd(size);
    for (Entity& entity : crowd) {
        entity = scene.CreateEntity();
    }
    return crowd;
}

struct LastWords : ScriptableEntity {
    explicit LastWords(std::function<void(Entity)> action) : say(std::move(action)) {}
    void OnDestroy() const { say(GetEntity()); }

    std::function<void(Entity)> say;
};

struct Trio {
    Scene scene;
    Entity ann = scene.CreateEntity("ann");
    Entity bob = scene.CreateEntity("bob");
    Entity cat = scene.CreateEntity("cat");
};

} // namespace

TEST_CASE_FIXTURE(Trio, "a link has data, and is found from both ends in the order of making") {
    CHECK(ann.TryGetLink<Likes>(bob) == nullptr);
    CHECK(ann.GetTarget<Likes>() == Entity());
    ann.Link<Likes>(cat, 0.5F);
    bob.Link<Likes>(cat, {.amount = 2});
    const Likes& last = ann.Link<Likes>(bob.GetId(), 3);
    CHECK(ann.TryGetLink<const Likes>(bob) == &last);
    CHECK(bob.TryGetLink<Likes>(ann) == nullptr);
    CHECK(ann.TryGetLink<OwnedBy>(bob) == nullptr);
    CHECK(ann.GetTarget<Likes>() == cat);
    CHECK(TargetsOf<Likes>(ann) == Entities{cat, bob});
    CHECK(SourcesOf<Likes>(cat) == Entities{ann, bob});
    ann.EachTarget<Likes>([](Entity, Likes& likes) { likes.amount *= 2; });
    std::vector<float> amounts;
    scene.EachLink<Likes>([&](Entity, Entity, Likes& likes) { amounts.push_back(likes.amount); });
    CHECK(amounts == std::vector{1.0F, 2.0F, 6.0F});

    CHECK(ann.Unlink<Likes>(cat));
    CHECK_FALSE(ann.Unlink<Likes>(cat));
    CHECK(SourcesOf<Likes>(cat) == Entities{bob});
    ann.Link<Likes>(ann);
    CHECK(ann.Unlink<Likes>() == 2);
    CHECK(LinksIn<Likes>(scene) == 1);
}

TEST_CASE_FIXTURE(Trio, "linking two entities again assigns to the link, which keeps its place") {
    const Likes& first = ann.Link<Likes>(bob, 1);
    const std::string& word = ann.Link<std::string>(bob, "a word too long to be stored in place");
    ann.Link<Likes>(cat, 2);
    CHECK(&ann.Link<Likes>(bob, 3) == &first);
    CHECK(&ann.Link<std::string>(bob, word + "!") == &word);
    CHECK(first.amount == 3);
    CHECK(word.back() == '!');
    CHECK(TargetsOf<Likes>(ann) == Entities{bob, cat});
}

TEST_CASE_FIXTURE(Trio, "data that cannot be assigned or moved is made anew") {
    ann.Link<Counted>(bob, 1);
    ann.Link<Counted>(bob, ann.TryGetLink<Counted>(bob)->Value() + 1);
    CHECK(ann.TryGetLink<Counted>(bob)->Value() == 2);
    CHECK(Counted::living == 1);
    ann.Link<std::mutex>(bob);
    ann.Link<std::mutex>(bob);
    CHECK(LinksIn<std::mutex>(scene) == 1);
    bob.Destroy();
    CHECK(Counted::living == 0);
}

TEST_CASE_FIXTURE(Trio, "a kind with one target replaces its link, and nothing dies of that") {
    ann.Link<OwnedBy>(bob);
    ann.Link<OwnedBy>(cat);
    CHECK(TargetsOf<OwnedBy>(ann) == Entities{cat});
    CHECK(SourcesOf<OwnedBy>(bob).empty());
    bob.Destroy();
    ann.Unlink<OwnedBy>();
    cat.Destroy();
    CHECK(ann.IsAlive());
}

TEST_CASE_FIXTURE(Trio, "a link ends with either entity, and the slot's next entity has none") {
    ann.Link<Likes>(bob);
    bob.Link<Likes>(cat);
    const Entity dead = bob;
    scene.GetRegistry().Destroy(bob);
    bob = scene.CreateEntity();
    REQUIRE(bob.GetId().GetIndex() == dead.GetId().GetIndex());
    CHECK(LinksIn<Likes>(scene) == 0);
    ann.Link<Likes>(bob);
    CHECK(ann.TryGetLink<Likes>(dead) == nullptr);
    CHECK_FALSE(ann.Unlink<Likes>(dead));
    CHECK(dead.Unlink<Likes>() == 0);
    CHECK(Entity().TryGetLink<Likes>(ann) == nullptr);
    scene.Clear();
    CHECK(LinksIn<Likes>(scene) == 0);
}

TEST_CASE_FIXTURE(Trio, "what dies with a target goes first, children and all, while every link is still there") {
    const Entity gem = scene.CreateEntity("gem");
    const Entity spark = scene.CreateEntity("spark");
    bob.Link<OwnedBy>(ann);
    gem.SetParent(bob);
    spark.Link<Needs>(gem);
    cat.Link<Likes>(ann);
    std::string order;
    for (const Entity entity : {ann, bob, gem, spark}) {
        entity.AddScript<LastWords>([&](Entity dying) {
            order += dying.GetName() + " ";
            CHECK(bob.GetTarget<OwnedBy>() == ann);
            CHECK(spark.IsBeingDestroyed());
        });
    }
    scene.Start();
    ann.Destroy();
    CHECK(order == "spark gem bob ann ");
    CHECK(scene.GetRegistry().Size() == 1);
}

TEST_CASE_FIXTURE(Trio, "dying along a cycle ends, even one that goes through the hierarchy") {
    ann.Link<Needs>(ann);
    ann.Link<Needs>(bob);
    bob.Link<Needs>(ann);
    cat.Link<Needs>(bob);
    ann.SetParent(cat);
    bob.Destroy();
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE("a chain of 100,000 dies with its target, each once") {
    Scene scene;
    const Entities chain = Crowd(scene, 100'000);
    std::size_t ended = 0;
    scene.GetRegistry().OnRemove<Tag>([&](EntityId, Tag&) { ++ended; }).Detach();
    for (std::size_t i = 1; i < chain.size(); ++i) {
        chain[i].AddComponent<Tag>();
        i % 10 == 0 ? chain[i].SetParent(chain[i - 1]) : (void)chain[i].Link<OwnedBy>(chain[i - 1]);
    }
    chain[0].Destroy();
    CHECK(ended == chain.size() - 1);
    CHECK(scene.GetRegistry().Size() == 0);
}

TEST_CASE("both ends of a link may be destroyed in a loop over it") {
    Scene scene;
    const Entities crowd = Crowd(scene, 8);
    for (std::size_t i = 0; i < 7; ++i) {
        crowd[i].Link<Counted>(crowd[i + 1], static_cast<int>(i));
    }
    std::vector<int> visited;
    scene.EachLink<Counted>([&](Entity source, Entity target, const Counted& data) {
        source.Destroy();
        target.Destroy();
        const Entity fresh = scene.CreateEntity();
        fresh.Link<Counted>(fresh, -1);
        visited.push_back(data.Value());
    });
    CHECK(visited == std::vector{0, 2, 4, 6});
    CHECK(Counted::living == 4);
}

TEST_CASE_FIXTURE(Trio, "the constructor and destructor of a link's data may throw, or change the scene") {
    struct Meddler {
        Meddler(const std::function<void()>& first, std::function<void()> last) : atEnd(std::move(last)) { first(); }
        Meddler(const Meddler&) = delete;
        Meddler& operator=(const Meddler&) = delete;
        ~Meddler() { atEnd(); }

        std::function<void()> atEnd;
    };
    const std::function<void()> nothing = [] {};
    ann.Link<Meddler>(bob, nothing, [&] { bob.Unlink<Meddler>(); });
    bob.Link<Meddler>(ann, nothing, [&] { cat.SetName("told"); });
    CHECK_THROWS_AS(ann.Link<Meddler>(bob, [] { throw Accident(); }, nothing), Accident);
    CHECK(LinksIn<Meddler>(scene) == 2);
    ann.Unlink<Meddler>(bob);
    CHECK(cat.GetName() == "told");
    ann.Link<Meddler>(cat, [&] { cat.Destroy(); }, [&] { ann.SetName("ended"); });
    CHECK(ann.GetName() == "ended");
    CHECK(LinksIn<Meddler>(scene) == 0);
}

TEST_CASE_FIXTURE(Trio, "a link to or from what is dead, dying or in another scene is misuse") {
    Scene other;
    const Entity stranger = other.CreateEntity();
    CHECK_MISUSE("another scene", ann.Link<Likes>(stranger));
    CHECK_MISUSE("another scene", ann.TryGetLink<Likes>(stranger));
    CHECK_MISUSE("another scene", ann.Unlink<Likes>(stranger));
    CHECK_MISUSE("the null entity is dead", ann.Link<Likes>(Entity()));
    CHECK_MISUSE("the entity is null", Entity().Link<Likes>(ann));
    cat.AddScript<LastWords>([&](Entity dying) {
        CHECK_MISUSE("cannot be a target", ann.Link<Likes>(dying));
        CHECK_MISUSE("cannot be given a link", dying.Link<Likes>(ann));
    });
    scene.Start();
    cat.Destroy();
    CHECK_MISUSE("cannot be a target", ann.Link<Likes>(cat));
    CHECK_MISUSE("not alive", cat.Link<Likes>(ann));
    CHECK_MISUSE("not alive", cat.GetTarget<Likes>());
    CHECK_MISUSE("not alive", SourcesOf<Likes>(cat));
    CHECK(LinksIn<Likes>(scene) == 0);
}

TEST_CASE("more kinds than an entity has bits for all end with it") {
    Scene scene;
    const Entities pair = Crowd(scene, 2);
    const auto count = [&]<std::size_t... N>(std::index_sequence<N...>, bool link) {
        ((link ? (void)pair[0].Link<std::index_sequence<N>>(pair[1]) : void()), ...);
        return (LinksIn<std::index_sequence<N>>(scene) + ...);
    };
    CHECK(count(std::make_index_sequence<34>(), true) == 34);
    pair[1].Destroy();
    CHECK(count(std::make_index_sequence<34>(), false) == 0);
}

TEST_CASE("links do not split the runs of a loop") {
    Scene scene;
    const Entities crowd = Crowd(scene, 1000);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        crowd[i].AddComponent<Position>();
        crowd[i].AddComponent<Velocity>();
        if (i % 3 == 0) {
            crowd[i].Link<Likes>(crowd[i / 2]);
        }
    }
    scene.GetRegistry().Compact();
    int runs = 0;
    scene.View<Position, Velocity>().EachSpan([&](auto, auto) { ++runs; });
    CHECK(runs == 1);
}

TEST_CASE("without memory a link is not made, what it would replace stays, and destroying still works") {
    for (std::size_t granted = 0; granted < 25; ++granted) {
        TestMemory memory;
        {
            Scene scene(memory);
            const Entities crowd = Crowd(scene, 600);
            std::size_t made = 0;
            memory.RefuseAfter(granted);
            while (made < 500 && Succeeds([&] { crowd[made + 1].Link<OwnedBy>(crowd[made]); })) {
                ++made;
            }
            const bool moved = made != 0 && Succeeds([&] { crowd[1].Link<OwnedBy>(crowd[599]); });
            CHECK(LinksIn<OwnedBy>(scene) == made);
            memory.RefuseAfter(0);
            crowd[moved ? 599 : 0].Destroy();
            CHECK(scene.GetRegistry().Size() == crowd.size() - made - 1);
        }
        CHECK(memory.bytesHeld == 0);
    }
}

TEST_CASE("an emptied scene gives back the memory of its links") {
    TestMemory memory;
    Scene scene(memory);
    const auto liveAndDie = [&](std::size_t size) {
        const Entities crowd = Crowd(scene, size);
        for (const Entity entity : crowd) {
            entity.Link<Needs>(crowd[0]);
        }
        scene.Clear();
        scene.GetRegistry().Compact();
        return memory.bytesHeld;
    };
    const std::size_t little = liveAndDie(10);
    CHECK(liveAndDie(50'000) < little + 20'000);
}

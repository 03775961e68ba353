#include "physics_fixture.hpp"

#include <troupe/flow.hpp>
#include <troupe/reflect.hpp>

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// Writes `a+b` when a hears that b has entered, and `a-b` when it has left.
struct Toucher : ScriptableEntity {
    explicit Toucher(std::string* words) : log(words) {}

    void OnCreate() { created = true; }
    void OnCollisionEnter(const CollisionEnter& event) {
        Write(created ? "+" : "?", event.other);
        last = event;
        if (then) {
            then(event);
        }
    }
    void OnCollisionExit(const CollisionExit& event) const noexcept { Write("-", event.other); }

    void Write(const char* sign, Entity other) const {
        log->append(log->empty() ? "" : " ")
            .append(GetEntity().GetName())
            .append(sign)
            .append(other ? other.GetName() : "dead");
    }

    std::string* log;
    bool created = false;
    CollisionEnter last;
    std::function<void(const CollisionEnter&)> then;
};

struct Words {
    std::string words;
};

struct Contacts : Words, Simulation {
    Toucher& Listen(Entity entity) { return entity.AddScript<Toucher>(&words); }

    std::string Heard(int ticks) {
        Ticks(ticks);
        return std::exchange(words, "");
    }

    /// For each address and other entity, enters less exits, as general listeners hear them.
    std::map<std::pair<EntityId, EntityId>, int> open;
    int enters = 0;
    bool balanced = true;
    Subscription entering =
        scene.GetEvents().Subscribe<CollisionEnter>([this](EntityId id, const CollisionEnter& event) {
            balanced = balanced && ++open[{id, event.other}] == 1;
            ++enters;
        });
    Subscription leaving = scene.GetEvents().Subscribe<CollisionExit>(
        [this](EntityId id, const CollisionExit& event) { balanced = balanced && open.erase({id, event.other}) == 1; });
};

struct Extended : Toucher {
    using Toucher::Toucher;
    void OnCreate() { log->append("own"); }
    bool doomed = false;
};

class Solid : public ScriptableEntity {
public:
    virtual ~Solid() = default;

protected:
    friend troupe::Access;
    virtual void OnCreate() {}
    virtual void OnCollisionEnter(const CollisionEnter& /*event*/) {}
    virtual void OnCollisionExit(const CollisionExit& /*event*/) {}
};

class Bouncer final : public Solid {
public:
    std::string heard;

protected:
    void OnCollisionEnter(const CollisionEnter& /*event*/) override { heard += '+'; }

private:
    void OnCollisionExit(const CollisionExit& /*event*/) override { heard += '-'; }
};

} // namespace

template <>
struct troupe::Entity::ScriptExtension<Extended, 4> {
    static void OnCreate(Extended& script) {
        script.log->append("extension ");
        if (script.doomed) {
            script.GetEntity().Destroy();
        }
    }
};

TEST_CASE_FIXTURE(Contacts, "both sides hear a contact begin and end, each with its own normal") {
    const Entity crate = Crate("crate", 3, 1);
    const Toucher& above = Listen(crate);
    const Toucher& below = Listen(floor);
    CHECK(Heard(120) == "floor+crate crate+floor");
    CHECK((above.last.normal == PhysicsVector{0, 1} && below.last.normal == PhysicsVector{0, -1}));
    CHECK((IsNear(above.last.point.x, 3) && IsNear(above.last.point.y, 0) && !above.last.sensor));
    BodyOf(crate).impulse.y = 5;
    CHECK(Heard(10) == "floor-crate crate-floor");
}

TEST_CASE_FIXTURE(Contacts, "a collision hook may be a hidden override, under a base that befriends Access") {
    const Entity crate = Crate("crate", 3, 1);
    const Bouncer& bouncer = crate.AddScript<Bouncer>();
    (void)Heard(120);
    BodyOf(crate).impulse.y = 5;
    (void)Heard(10);
    CHECK(bouncer.heard == "+-");
}

TEST_CASE_FIXTURE(Contacts, "a sensor reports and does not push, and a filter hides it") {
    const Entity crate = Crate("crate", 0, 6);
    const Toucher& toucher = Listen(crate);
    Zone("zone", 0, 4);
    Zone("hidden", 0, 4).GetComponent<CircleCollider>().mask = 2;
    CHECK(Heard(54) == "crate+zone crate-zone");
    CHECK((toucher.last.sensor && toucher.last.normal == PhysicsVector{} && IsNear(BodyOf(crate).velocity.y, -9)));
}

TEST_CASE_FIXTURE(Contacts, "a sensor that is put around a sleeping body, or taken away, is heard") {
    Listen(Crate("crate", 0, 0.5F));
    const Entity zone = Zone("zone", 9, 3);
    CHECK(Heard(90) == "crate+floor");
    At(zone) = {0, 1};
    CHECK(Heard(1) == "crate+zone");
    CHECK(Heard(90).empty());
    At(zone) = {9, 3};
    CHECK(Heard(1) == "crate-zone");
}

TEST_CASE_FIXTURE(Contacts, "two colliders on one entity, or editing one, make no further events") {
    const Entity crate = Crate("crate", 0, 0.5F);
    crate.AddComponent<CircleCollider>();
    Listen(crate);
    CHECK(Heard(90) == "crate+floor");
    crate.GetComponent<BoxCollider>().friction = 1;
    floor.GetComponent<BoxCollider>().width = 30;
    CHECK(Heard(5).empty());
}

TEST_CASE_FIXTURE(Contacts, "a fast bounce is heard") {
    const Entity ball = Crate("ball", 0, 1);
    ball.GetComponent<BoxCollider>().restitution = 1;
    BodyOf(ball).velocity.y = -100;
    Listen(ball);
    CHECK(Heard(3) == "ball+floor ball-floor");
}

TEST_CASE_FIXTURE(Contacts, "a contact hook may destroy either entity or both, and exits balance enters") {
    const Entity crate = Crate("crate", 0, 0.5F);
    Toucher& first = Listen(floor);
    Listen(crate);
    SUBCASE("both") {
        first.then = [&](const CollisionEnter&) {
            floor.Destroy();
            crate.Destroy();
        };
        CHECK(Heard(2) == "floor+crate");
    }
    SUBCASE("itself") {
        first.then = [&](const CollisionEnter&) { floor.Destroy(); };
        CHECK(Heard(2) == "floor+crate crate+dead crate-dead");
    }
    SUBCASE("the other") {
        first.then = [&](const CollisionEnter&) { crate.Destroy(); };
        CHECK(Heard(2) == "floor+crate floor-dead");
    }
    SUBCASE("the whole scene") {
        first.then = [&](const CollisionEnter&) { scene.Clear(); };
        CHECK(Heard(2) == "floor+crate crate+floor");
    }
    CHECK((enters > 0 && balanced && open.empty()));
}

TEST_CASE_FIXTURE(Contacts, "what one contact destroys takes part in no later one") {
    const Entity coin = Zone("coin", 0, 5);
    for (const float x : {-0.6F, 0.6F}) {
        Listen(Crate("crate", x, 5)).then = [](const CollisionEnter& event) { event.other.Destroy(); };
    }
    CHECK(Heard(2) == "crate+coin crate-dead");
    CHECK(!coin);
}

TEST_CASE_FIXTURE(Contacts, "leaving the simulation in any way ends a contact") {
    Listen(Crate("crate", 0, 0.5F));
    CHECK(Heard(90) == "crate+floor");
    SUBCASE("disabled") {
        floor.SetEnabled(false);
    }
    SUBCASE("without its collider") {
        floor.RemoveComponent<BoxCollider>();
    }
    SUBCASE("with a bad one") {
        floor.GetComponent<BoxCollider>().height = 0;
    }
    CHECK(Heard(1) == "crate-floor");
    CHECK((balanced && open.empty()));
}

TEST_CASE_FIXTURE(Contacts, "what is spawned into a contact hears of it once its scripts have started") {
    const SystemId spawner =
        scene.AddSystem(Phase::FixedUpdate, [&](Scene&, Timestep) { Listen(Crate("crate", 0, 0.4F)); });
    CHECK(Heard(1).empty());
    scene.RemoveSystem(spawner);
    CHECK(Heard(1) == "crate+floor");
}

TEST_CASE_FIXTURE(Contacts, "after a hook throws, the rest hear in the next tick") {
    Listen(floor).then = [](const CollisionEnter&) { throw Accident(); };
    Listen(Crate("crate", 0, 0.5F));
    CHECK_THROWS_AS(scene.Step(), Accident);
    CHECK(Heard(1) == "floor+crate crate+floor");
}

TEST_CASE("events stay balanced whatever the hooks do") {
    for (std::uint64_t seed = 0; seed < Seeds(5); ++seed) {
        Random random(seed);
        Contacts world;
        std::vector<Entity> crates(12);
        const auto meddle = [&](const CollisionEnter&) {
            const Entity crate = crates[random.Below(crates.size())];
            switch (crate ? random.Below(12) : 0) {
            case 1: crate.Destroy(); break;
            case 2: crate.SetEnabled(!crate.IsEnabled()); break;
            case 3: Simulation::At(crate).y += 2; break;
            case 4: crate.GetComponent<BoxCollider>().width = static_cast<float>(random.Below(3)); break;
            case 5: world.physics.Sync(); break;
            default: break;
            }
        };
        for (int tick = 0; tick < 200; ++tick) {
            if (Entity& crate = crates[random.Below(crates.size())]; !crate || random.OneIn(4)) {
                crate.Destroy();
                crate = world.Crate("", static_cast<float>(random.Below(30)) / 10, 1);
                world.Listen(crate).then = meddle;
            }
            world.Ticks(1);
        }
        world.scene.Clear();
        world.Ticks(1);
        CHECK_MESSAGE((world.enters > 50 && world.balanced && world.open.empty()), seed);
    }
}

TEST_CASE_FIXTURE(Contacts, "hooks need no registration: inherited, final, or added through the catalog") {
    struct Heir : Toucher {
        using Toucher::Toucher;
    };
    struct Sealed final : ScriptableEntity {
        void OnCollisionEnter(const CollisionEnter& /*event*/) { ++count; }
        int count = 0;
    };
    TypeCatalog catalog;
    catalog.AddScript<Heir>("Heir", &words);
    const Entity crate = Crate("crate", 0, 0.5F);
    catalog.Add(crate, "Heir").Value();
    const Sealed& sealed = crate.AddScript<Sealed>();
    scene.Start();
    scene.Stop();
    scene.Start();
    CHECK(Heard(2) == "crate+floor");
    CHECK(sealed.count == 1);
    crate.RemoveScript<Heir>();
    floor.Destroy();
    CHECK(Heard(2).empty());
}

TEST_CASE_FIXTURE(Contacts, "a game's own extension runs beside the collision hooks, before OnCreate") {
    Crate("crate", 0, 0.5F).AddScript<Extended>(&words).created = true;
    CHECK(Heard(1) == "extension own crate+floor");
    scene.CreateEntity().AddScript<Extended>(&words).doomed = true;
    CHECK(Heard(1) == "extension ");
}

TEST_CASE_FIXTURE(Contacts, "a state machine waits for contacts, by type or by name") {
    MachineLibrary library;
    library.AddCondition(
        "Landed", When::Event<CollisionEnter>([](const CollisionEnter& event) { return event.normal.y > 0.5F; }));
    const MachineDefinition jumper{
        .states = {{.name = "Air"}, {.name = "Ground"}},
        .transitions = {{"Air", "Ground", {When::Named("Landed")}}, {"Ground", "Air", {When::Event<CollisionExit>()}}}};
    const StateGraph graph = StateGraph::Build(jumper, library).Value();
    const Entity crate = Crate("crate", 0, 1);
    const StateMachine& low = crate.AddScript<StateMachine>(graph);
    const StateMachine& high = Crate("high", 5, 99).AddScript<StateMachine>(graph);
    Ticks(60);
    CHECK((low.IsIn("Ground") && high.IsIn("Air")));
    BodyOf(crate).velocity.y = 5;
    Ticks(5);
    CHECK(low.IsIn("Air"));
}

TEST_CASE_FIXTURE(Contacts, "a pooled bullet that is put away and fired again before the next step hits each time") {
    Make({0, 9}, BoxCollider{.width = 4, .height = 4}).SetName("boss");
    const CircleCollider tip{.radius = 0.1F, .sensor = true};
    const Entity bullet = Make({0, 9}, RigidBody{.gravityScale = 0}, tip);
    Toucher& toucher = Listen(bullet);
    SUBCASE("by its switch") {
        toucher.then = [&](const CollisionEnter&) { bullet.SetEnabled(false); };
    }
    SUBCASE("by its collider") {
        toucher.then = [&](const CollisionEnter&) { bullet.RemoveComponent<CircleCollider>(); };
    }
    std::string heard;
    for (int shot = 0; shot < 3; ++shot) {
        bullet.SetEnabled(true);
        bullet.SetComponent<CircleCollider>(tip);
        heard += Heard(1) + ";";
    }
    CHECK(heard == "+boss;-boss +boss;-boss +boss;");
    CHECK(balanced);
}

TEST_CASE_FIXTURE(Contacts, "a contact that begins again says where it now is") {
    const Entity crate = Crate("crate", 0, 0.5F);
    const Toucher& toucher = Listen(crate);
    CHECK(Heard(60) == "crate+floor");
    crate.SetEnabled(false);
    At(crate).x = 7;
    crate.SetEnabled(true);
    CHECK(Heard(1) == "crate-floor crate+floor");
    CHECK(IsNear(toucher.last.point.x, 7));
    crate.AddOrReplaceComponent<BoxCollider>({.width = 2});
    CHECK(Heard(5).empty());
}

TEST_CASE_FIXTURE(Contacts, "Stop ends the contacts while scripts can hear, and they begin again after Start") {
    const Entity crate = Crate("crate", 0, 0.5F);
    Listen(crate);
    CHECK(Heard(60) == "crate+floor");
    scene.Stop();
    CHECK(Heard(0) == "crate-floor");
    SUBCASE("if they still touch") {
        scene.Start();
        CHECK(Heard(5) == "crate+floor");
        BodyOf(crate).velocity.y = 5;
        CHECK(Heard(5) == "crate-floor");
    }
    SUBCASE("and not otherwise") {
        At(crate).y = 9;
        scene.Start();
        CHECK(Heard(5).empty());
    }
    CHECK((balanced && open.empty()));
}

TEST_CASE_FIXTURE(Contacts, "a bullet is heard as it crosses a thin sensor, or if it is one") {
    for (const bool bulletSenses : {false, true}) {
        for (const float start : {-10.0F, -10.3F, -10.9F}) {
            const Entity wall = Make({0, 9}, BoxCollider{.width = 0.02F, .height = 4, .sensor = !bulletSenses});
            const Entity missed = Make({3, 9.3F}, CircleCollider{.radius = 0.2F, .sensor = true});
            const Entity hidden = Make({5, 9}, BoxCollider{.sensor = true, .mask = 2});
            const Entity bullet = Make({start, 9}, RigidBody{.velocity = {100, 0}, .gravityScale = 0, .bullet = true},
                                       CircleCollider{.radius = 0.05F, .sensor = bulletSenses});
            wall.SetName("wall");
            Listen(bullet);
            CHECK(Heard(15) == "+wall -wall");
            for (const Entity each : {wall, missed, hidden, bullet}) {
                each.Destroy();
            }
        }
    }
    CHECK(balanced);
}

TEST_CASE_FIXTURE(Contacts, "a bullet is heard in a sensor that it crosses just before it bounces") {
    Make({0, 9}, BoxCollider{.width = 0.02F, .height = 4, .sensor = true}).SetName("mist");
    Make({0.7F, 9}, BoxCollider{.height = 4, .restitution = 1}).SetName("wall");
    Listen(Make({-0.6F, 9}, RigidBody{.velocity = {100, 0}, .gravityScale = 0, .bullet = true},
                CircleCollider{.radius = 0.05F}));
    CHECK(Mentions(Heard(4), "+mist"));
}

TEST_CASE_FIXTURE(Contacts, "an enter has the impulse of the hit") {
    for (const float restitution : {0.0F, 0.5F}) {
        const Entity crate = Make({restitution * 10, 1}, RigidBody{.velocity = {1, -4}, .gravityScale = 0},
                                  BoxCollider{.density = 3, .restitution = restitution});
        const Toucher& toucher = Listen(crate);
        Ticks(15);
        CHECK(IsNear(toucher.last.impulse / 12, 1 + restitution));
    }
    const Toucher& tilted =
        Listen(Make({-9, 1, 0.1F}, RigidBody{.velocity = {0, -5}, .gravityScale = 0}, BoxCollider{.density = 2}));
    const Toucher& left = Listen(Make({-1, 9}, RigidBody{.velocity = {2, 0}, .gravityScale = 0}, BoxCollider{}));
    const Toucher& right = Listen(Make({1, 9}, RigidBody{.velocity = {-2, 0}, .gravityScale = 0}, BoxCollider{}));
    Ticks(30);
    CHECK((IsNear(left.last.impulse, 2) && right.last.impulse == left.last.impulse));
    CHECK(IsNear(tilted.last.impulse, 10));
}

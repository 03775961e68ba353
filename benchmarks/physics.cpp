// What a tick of physics costs, against the same bodies in Box2D with nothing around them.
#include "harness.hpp"

#include <box2d/box2d.h>
#include <troupe/physics.hpp>

#include <cmath>

namespace {

using namespace bench;

struct Transform {
    float x = 0, y = 0, angle = 0;
};

enum class World {
    Idle,    ///< Each crate sleeps on a tile, and there are twice as many tiles.
    Untidy,  ///< The same, among other entities, with ids and pools in random orders.
    Resting, ///< Each crate rests on a tile, and may not sleep.
    Flying,  ///< Each crate drifts and spins, and touches nothing: the least that Box2D can do for a body.
    Steered, ///< The same, with every velocity written in each tick.
};

struct Plan {
    Plan(World world, std::size_t size, std::size_t i) {
        const bool flies = world == World::Flying || world == World::Steered;
        const std::size_t tiles = flies ? 0 : world == World::Resting ? size : size * 2 / 3;
        const std::size_t cell = i < tiles ? i : i - tiles;
        const std::size_t row = cell / 100;
        moves = i >= tiles;
        at = {static_cast<float>(cell % 100) * 3, static_cast<float>(row) * 4 + (moves ? 1.02F : 0)};
        body = {.gravityScale = flies ? 0.0F : 1.0F, .canSleep = world != World::Resting};
        body.velocity.x = body.angularVelocity = flies ? 1 : 0;
    }

    static std::size_t CountOf(World world, std::size_t size) { return world == World::Resting ? 2 * size : size; }

    bool moves;
    Transform at;
    troupe::RigidBody body;
};

float SpeedIn(int tick) {
    return tick % 2 == 0 ? 0.5F : 1.5F;
}

/// To the nearest decimetre, since masses are rounded differently.
std::uint64_t DigestOf(float x, float y) {
    return Digest(std::round(x * 10 + 0.25F), std::round(y * 10 + 0.25F));
}

#ifdef b2_polygonRadius
/// Box2D 2.4.
class Bare {
public:
    using Body = b2Body*;

    Body Add(const Plan& plan) {
        b2BodyDef definition;
        definition.type = plan.moves ? b2_dynamicBody : b2_staticBody;
        definition.position.Set(plan.at.x, plan.at.y);
        definition.linearVelocity.x = definition.angularVelocity = plan.body.velocity.x;
        definition.gravityScale = plan.body.gravityScale;
        definition.allowSleep = plan.body.canSleep;
        b2PolygonShape box;
        box.SetAsBox(0.5F, 0.5F);
        b2Body* const body = world_.CreateBody(&definition);
        body->CreateFixture(&box, 1)->SetFriction(0.3F);
        return body;
    }

    void Step() { world_.Step(FrameTime, 8, 3); }
    static void Steer(Body body, float speed) { body->SetLinearVelocity({speed, 0}); }
    static b2Vec2 PlaceOf(Body body) { return body->GetPosition(); }

private:
    b2World world_{{0, -9.81F}};
};
#else
/// Box2D 3.
class Bare {
public:
    using Body = b2BodyId;

    Bare() {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.gravity = {0, -9.81F};
        world_ = b2CreateWorld(&definition);
    }
    Bare(const Bare&) = delete;
    Bare& operator=(const Bare&) = delete;
    ~Bare() { b2DestroyWorld(world_); }

    [[nodiscard]] Body Add(const Plan& plan) const {
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = plan.moves ? b2_dynamicBody : b2_staticBody;
        definition.position = {plan.at.x, plan.at.y};
        definition.linearVelocity.x = definition.angularVelocity = plan.body.velocity.x;
        definition.gravityScale = plan.body.gravityScale;
        definition.enableSleep = plan.body.canSleep;
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = 0.3F;
        const b2Polygon box = b2MakeSquare(0.5F);
        const b2BodyId body = b2CreateBody(world_, &definition);
        b2CreatePolygonShape(body, &shape, &box);
        return body;
    }

    void Step() const { b2World_Step(world_, FrameTime, 4); }
    static void Steer(Body body, float speed) { b2Body_SetLinearVelocity(body, {speed, 0}); }
    static b2Vec2 PlaceOf(Body body) { return b2Body_GetPosition(body); }

private:
    b2WorldId world_{};
};
#endif

/// It copies no pose out, and hears of no contact.
class Alone : public Work {
public:
    Alone(std::size_t size, World world) : steered_(world == World::Steered) {
        for (std::size_t i = 0; i < Plan::CountOf(world, size); ++i) {
            bodies_.push_back(bare_.Add(Plan(world, size, i)));
        }
    }

    void Pass() override {
        for (std::size_t i = 0; steered_ && i < bodies_.size(); ++i) {
            Bare::Steer(bodies_[i], SpeedIn(tick_));
        }
        ++tick_;
        bare_.Step();
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const Bare::Body body : bodies_) {
            sum += DigestOf(Bare::PlaceOf(body).x, Bare::PlaceOf(body).y);
        }
        return sum;
    }

private:
    Bare bare_;
    std::vector<Bare::Body> bodies_;
    bool steered_;
    int tick_ = 0;
};

class InScene : public Work {
public:
    InScene(std::size_t size, World world) : steered_(world == World::Steered) {
        troupe::AddPhysics<Transform>(scene_);
        const bool isUntidy = world == World::Untidy;
        const std::size_t count = Plan::CountOf(world, size);
        std::vector<troupe::EntityId> ids(isUntidy ? 4 * count : count);
        scene_.GetRegistry().Create(ids, Transform{});
        const std::vector<std::size_t> order = Shuffled(ids.size());
        for (std::size_t i = 0; i < count; ++i) {
            const Plan plan(world, size, i);
            const troupe::Entity entity = scene_.GetEntity(ids[isUntidy ? order[i] : i]);
            entity.GetComponent<Transform>() = plan.at;
            entity.AddComponent<troupe::BoxCollider>();
            if (plan.moves) {
                entity.AddComponent<troupe::RigidBody>(plan.body);
            }
        }
    }

    void Pass() override {
        if (steered_) {
            scene_.Each([speed = SpeedIn(tick_++)](troupe::RigidBody& body) { body.velocity = {speed, 0}; });
        }
        scene_.Step();
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&sum](const Transform& at, const troupe::BoxCollider&) { sum += DigestOf(at.x, at.y); });
        return sum;
    }

private:
    troupe::Scene scene_;
    bool steered_;
    int tick_ = 0;
};

const Suite suite([] {
    const auto add = [](const char* name, std::size_t size, World world) {
        const Row row{.name = name, .size = size, .warmUpPasses = 90, .rounds = 7, .passes = 40};
        Add<Alone>(row, "Box2D alone", world);
        Add<InScene>(row, "troupe", world);
    };
    add("physics, idle", 15'000, World::Idle);
    add("physics, idle and untidy", 15'000, World::Untidy);
    add("physics, awake and resting", 5'000, World::Resting);
    add("physics, awake and flying", 5'000, World::Flying);
    add("physics, awake and steered", 5'000, World::Steered);
});

} // namespace

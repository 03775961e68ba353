// Scripted bullets: each frame fires some, and as many destroy themselves.
#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace {

using namespace bench;

constexpr int FramesOfLife = 40;

struct Flight {
    /// Returns whether the bullet is spent.
    bool Step(float dt, Position& p, const Velocity& v) {
        p.x += v.x * dt;
        p.y += v.y * dt;
        return --framesLeft == 0;
    }

    int framesLeft = FramesOfLife;
};

struct Bullet : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Position& p, const Velocity& v) {
        if (flight.Step(dt, p, v)) {
            GetEntity().Destroy();
        }
    }

    Flight flight;
};

class TroupeBullets : public Work {
public:
    TroupeBullets(std::size_t size, bool tidying) : volley_(size / FramesOfLife) { scene_.SetAutoCompact(tidying); }

    void Pass() override {
        for (std::size_t i = 0; i < volley_; ++i, ++fired_) {
            const troupe::Entity entity = scene_.CreateEntity();
            entity.AddComponent<Position>(PositionOf(fired_));
            entity.AddComponent<Velocity>(VelocityOf(fired_));
            entity.AddScript<Bullet>();
        }
        scene_.Update(FrameTime);
    }

    std::uint64_t Checksum() override { return SumOf<Troupe>(scene_.GetRegistry()); }

private:
    std::size_t volley_;
    std::size_t fired_ = 0;
    troupe::Scene scene_;
};

/// Scripts look their components up in storages that are kept at hand, which is EnTT's fastest way.
class EnttBullets : public Work {
public:
    explicit EnttBullets(std::size_t size) : volley_(size / FramesOfLife) {}

    void Pass() override {
        for (std::size_t i = 0; i < volley_; ++i, ++fired_) {
            registry_.emplace<Scripted>(CreateMover<Entt>(registry_, fired_), std::make_unique<VirtualBullet>());
        }
        registry_.view<Scripted>().each(
            [this](entt::entity e, Scripted& s) { s.script->OnUpdate(*this, e, FrameTime); });
        registry_.destroy(spent_.begin(), spent_.end());
        spent_.clear();
    }

    std::uint64_t Checksum() override { return SumOf<Entt>(registry_); }

private:
    struct Script {
        virtual ~Script() = default;
        virtual void OnUpdate(EnttBullets& world, entt::entity self, float dt) = 0;
    };

    struct VirtualBullet : Script {
        void OnUpdate(EnttBullets& world, entt::entity self, float dt) override {
            if (flight.Step(dt, world.positions_.get(self), world.velocities_.get(self))) {
                world.spent_.push_back(self);
            }
        }

        Flight flight;
    };

    struct Scripted {
        std::unique_ptr<Script> script;
    };

    std::size_t volley_;
    std::size_t fired_ = 0;
    entt::registry registry_;
    entt::storage_for_t<Position>& positions_ = registry_.storage<Position>();
    entt::storage_for_t<Velocity>& velocities_ = registry_.storage<Velocity>();
    std::vector<entt::entity> spent_;
};

const Suite suite([] {
    const Row row = GameRow("500 scripted bullets a frame");
    Add<EnttBullets>(row, "EnTT, virtual scripts");
    AddScene<TroupeBullets>(row);
});

} // namespace

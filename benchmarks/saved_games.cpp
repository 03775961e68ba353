// Saving and loading a game, against a level of the same entities.
#include "harness.hpp"

#include <troupe/json.hpp>
#include <troupe/save_game.hpp>

#include <memory>
#include <string>

namespace {

using namespace bench;

struct Drift : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Position& p, const Velocity& v) const { p.x += v.x * speed * dt; }
    void Turn() { speed = -speed; }
    float speed = 1;
};

/// To and from text in memory. Freeing the scene that the previous pass loaded is not timed.
class Filing : public Work {
public:
    /// With `timers`, a tenth of the scripts have one, which a level leaves out.
    Filing(std::size_t size, bool loads, bool timers, bool asGame) : loads_(loads), asGame_(asGame) {
        catalog_.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
        catalog_.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
        catalog_.AddScript<Drift>("Drift").Field("speed", &Drift::speed).Method<&Drift::Turn>("Turn");
        for (std::size_t i = 0; i < size; ++i) {
            const troupe::Entity entity = scene_->CreateEntity();
            entity.AddComponent<Position>(PositionOf(i));
            entity.AddComponent<Velocity>(VelocityOf(i));
            Drift& drift = entity.AddScript<Drift>();
            timers&& i % 10 == 0 ? void(troupe::Every<&Drift::Turn>(drift, 2)) : void();
        }
        for (int frame = 0; frame < 60; ++frame) {
            scene_->Update(FrameTime);
        }
        Save();
    }

    void Prepare() override { loads_ ? Empty() : void(); }

    void Pass() override { loads_ ? Load() : Save(); }

    std::uint64_t Checksum() override {
        if (!loads_) {
            Empty();
            Load();
        }
        std::uint64_t sum = 0;
        scene_->Each([&sum](const Position& p, const Velocity& v, const Drift& drift) {
            sum += Digest(p.x, v.y * drift.speed);
        });
        return sum;
    }

private:
    void Empty() { scene_ = std::make_unique<troupe::Scene>(); }

    void Save() {
        json_ = (asGame_ ? troupe::GameToJson(*scene_, catalog_) : troupe::SceneToJson(*scene_, catalog_)).Value().json;
    }

    void Load() {
        (void)(asGame_ ? troupe::GameFromJson(*scene_, catalog_, json_)
                       : troupe::SceneFromJson(*scene_, catalog_, json_))
            .Value();
    }

    troupe::TypeCatalog catalog_;
    std::unique_ptr<troupe::Scene> scene_ = std::make_unique<troupe::Scene>();
    std::string json_;
    bool loads_;
    bool asGame_;
};

const Suite suite([] {
    for (const std::size_t size : {10'000U, 100'000U}) {
        for (const bool timers : {false, true}) {
            for (const bool loads : {false, true}) {
                const Row row{std::string(loads ? "load a game" : "save a game") + (timers ? " with timers" : ""), size,
                              1, "ns", 5};
                Add<Filing>(row, "a level", loads, timers, false);
                Add<Filing>(row, "troupe", loads, timers, true);
            }
        }
    }
});

} // namespace

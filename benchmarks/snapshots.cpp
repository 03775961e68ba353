// Capturing and restoring a scene, against copying its bytes and against EnTT's snapshot and loader.
#include "../tests/support/counting_allocator.hpp"
#include "harness.hpp"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <troupe/flow.hpp>
#include <troupe/snapshot.hpp>

#include <cstring>
#include <string>
#include <vector>

namespace {

using namespace bench;

struct Drift : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Position& p, const Velocity& v) const { p.x += v.x * speed * dt; }
    float speed = 1;
};

struct Poke {};

struct Sentry : troupe::ScriptableEntity {
    void OnStart() {
        Subscribe<&Sentry::OnPoke>(GetEntity(), *this);
        troupe::Every<&Sentry::Look>(*this, 1);
    }
    void OnPoke(const Poke& /*poke*/) { ++looks; }
    void Look() { ++looks; }
    int looks = 0;
};

struct Banner {
    std::string words;
};

enum class Cast { Components, Scripts, Untidy };

/// Each entity has two components, and perhaps a script. In an untidy world, a tenth each also have a name, a parent, a
/// string on the heap, and a script with a timer and a subscription; and a fifth have been replaced.
class World {
public:
    World(std::size_t size, Cast cast) {
        catalog_.AddScript<Drift>("Drift");
        catalog_.AddScript<Sentry>("Sentry");
        catalog_.AddComponent<Banner>("Banner");
        std::vector<troupe::Entity> all(size);
        const std::size_t before = heap::bytesHeld;
        for (std::size_t i = 0; i < size; ++i) {
            all[i] = Spawn(i, cast);
        }
        Random random;
        for (int frame = 0; frame < 20; ++frame) {
            for (std::size_t left = cast == Cast::Untidy ? size / 100 : 0; left != 0; --left) {
                const std::size_t i = random.Below(size);
                all[i].Destroy();
                all[i] = Spawn(i, cast);
            }
            scene.Update(0);
        }
        bytes = heap::bytesHeld - before;
        Capture();
    }

    void Capture() { snapshot_.Capture(scene, catalog_).Value(); }

    void Restore() { snapshot_.Restore(scene); }

    /// Of what the snapshot holds.
    std::uint64_t Checksum() {
        scene.Each([](Position& p) { p = {}; });
        Restore();
        std::uint64_t sum = 0;
        scene.Each([&sum](const Position& p, const Velocity& v) { sum += Digest(p.x, v.y); });
        return sum;
    }

    troupe::Scene scene;
    std::size_t bytes = 0; ///< That the scene has allocated.

private:
    troupe::Entity Spawn(std::size_t i, Cast cast) {
        const std::size_t extra = cast == Cast::Untidy ? i % 10 : 0;
        const troupe::Entity entity = scene.CreateEntity(extra == 1 ? "Unit " + std::to_string(i) : "");
        entity.AddComponent<Position>(PositionOf(i));
        entity.AddComponent<Velocity>(VelocityOf(i));
        cast != Cast::Components ? void(entity.AddScript<Drift>()) : void();
        extra == 2 ? entity.SetParent(root_ = root_ ? root_ : scene.CreateEntity()) : void();
        extra == 3 ? void(entity.AddComponent<Banner>(std::string(24, 'b'))) : void();
        extra == 4 ? void(entity.AddScript<Sentry>()) : void();
        return entity;
    }

    troupe::TypeCatalog catalog_;
    troupe::Snapshot snapshot_;
    troupe::Entity root_;
};

class Rewinding : public Work {
public:
    Rewinding(std::size_t size, Cast cast, bool restores) : world_(size, cast), restores_(restores) {}
    void Pass() override { restores_ ? world_.Restore() : world_.Capture(); }
    std::uint64_t Checksum() override { return world_.Checksum(); }

private:
    World world_;
    bool restores_;
};

/// The first capture, which the world has made, warms the snapshot.
class Allocating : public Work {
public:
    explicit Allocating(std::size_t size) : world_(size, Cast::Scripts) {}

    void Pass() override {
        const std::size_t before = heap::allocations;
        world_.Capture();
        world_.Restore();
        count_ += heap::allocations - before;
    }

    std::uint64_t Checksum() override { return world_.Checksum(); }
    std::optional<double> Amount() override { return static_cast<double>(count_); }

private:
    World world_;
    std::size_t count_ = 0;
};

/// One `memcpy` of as many bytes as the scene has allocated, or as its components and scripts alone take.
class Copying : public Work {
public:
    Copying(std::size_t size, Cast cast, bool objectsAlone)
        : world_(size, cast),
          from_(objectsAlone ? size * (sizeof(Position) + sizeof(Velocity) + sizeof(Drift)) : world_.bytes, 'x'),
          to_(from_.size()) {}

    void Pass() override { std::memcpy(to_.data(), from_.data(), from_.size()); }
    std::uint64_t Checksum() override { return to_ == from_ ? world_.Checksum() : 0; }

private:
    World world_;
    std::vector<char> from_;
    std::vector<char> to_;
};

/// Its archives have a buffer that is large enough already, and check nothing.
class EnttRewinding : public Work {
public:
    EnttRewinding(std::size_t size, bool restores) : bytes_(64 + size * 32), restores_(restores) {
        for (std::size_t i = 0; i < size; ++i) {
            const entt::entity entity = registry_.create();
            registry_.emplace<Position>(entity, PositionOf(i));
            registry_.emplace<Velocity>(entity, VelocityOf(i));
        }
        Capture();
    }

    void Pass() override { restores_ ? Restore() : Capture(); }

    std::uint64_t Checksum() override {
        registry_.view<Position>().each([](Position& p) { p = {}; });
        Restore();
        std::uint64_t sum = 0;
        registry_.view<Position, Velocity>().each(
            [&sum](const Position& p, const Velocity& v) { sum += Digest(p.x, v.y); });
        return sum;
    }

private:
    void Capture() {
        auto write = [at = bytes_.data()](const auto& value) mutable {
            std::memcpy(at, &value, sizeof value);
            at += sizeof value;
        };
        entt::snapshot(registry_).get<entt::entity>(write).get<Position>(write).get<Velocity>(write);
    }

    void Restore() {
        auto read = [at = bytes_.data()](auto& value) mutable {
            std::memcpy(&value, at, sizeof value);
            at += sizeof value;
        };
        registry_.storage<Position>().clear(); // the loader needs an empty registry, and this keeps its memory
        registry_.storage<Velocity>().clear();
        registry_.storage<entt::entity>().clear();
        entt::snapshot_loader(registry_).get<entt::entity>(read).get<Position>(read).get<Velocity>(read);
    }

    entt::registry registry_;
    std::vector<char> bytes_;
    bool restores_;
};

const Suite suite([] {
    for (const std::size_t size : {10'000U, 100'000U}) {
        for (const bool restores : {false, true}) {
            const std::string work = restores ? "restore" : "capture";
            Add<Copying>({work + " a scene", size}, "memcpy of the scene", Cast::Scripts, false);
            Add<Copying>({work + " a scene", size}, "memcpy of its objects", Cast::Scripts, true);
            Add<Rewinding>({work + " a scene", size}, "troupe", Cast::Scripts, restores);
            Add<Copying>({work + " an untidy scene", size}, "memcpy of the scene", Cast::Untidy, false);
            Add<Rewinding>({work + " an untidy scene", size}, "troupe", Cast::Untidy, restores);
            Add<EnttRewinding>({work + " two components", size}, "EnTT", restores);
            Add<Rewinding>({work + " two components", size}, "troupe", Cast::Components, restores);
        }
        Add<Allocating>({.name = "allocations to capture and restore",
                         .size = size,
                         .unit = "allocations",
                         .rounds = 1,
                         .passes = 10,
                         .total = true},
                        "troupe");
    }
});

} // namespace

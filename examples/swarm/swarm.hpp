#pragma once

// Two armies that flock and fight. Each agent is an entity with two scripts, its weapon is a child with one, and its
// target is a link. All three scripts run in parallel: each writes its own entity, and reads others only through
// `Place` and `Grid`, which systems write between their turns.

#include <troupe/changes.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace swarm {

using namespace troupe;

constexpr int Width = 1280;
constexpr int Height = 720;

struct Vec {
    float x = 0, y = 0;

    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator*(float scale) const { return {x * scale, y * scale}; }
    [[nodiscard]] float Length() const { return std::sqrt(x * x + y * y); }
    [[nodiscard]] Vec Unit() const { return *this * (1 / (Length() + 0.001F)); }
};

struct Local : Vec {}; ///< From the parent.
struct Place : Vec {}; ///< In the world.
struct Velocity : Vec {};

struct Soldier {
    std::size_t army;
    int health = 4;
};

struct Targets {
    static constexpr bool OneTarget = true;
};

struct Hit {};

/// What each army has in each square of the field.
class Grid {
public:
    static constexpr int Side = 8;

    struct Square {
        float count = 0;
        Vec places, velocities; ///< Sums.
        EntityId someone;
    };

    void Fill(Scene& scene) {
        std::fill(squares_.begin(), squares_.end(), Square{});
        scene.Each([this](EntityId id, const Soldier& soldier, const Place& place, const Velocity& velocity) {
            Square& square = squares_[Find(place) + soldier.army];
            square = {square.count + 1, square.places + place, square.velocities + velocity, id};
        });
    }

    /// Visits an army's part of the nine squares around a place, with the way to each.
    template <class Visit>
    void Around(Vec place, std::size_t army, Visit visit) const {
        for (const float y : {-1.0F, 0.0F, 1.0F}) {
            for (const float x : {-1.0F, 0.0F, 1.0F}) {
                visit(squares_[Find(place + Vec{x, y} * Side) + army], Vec{x, y});
            }
        }
    }

private:
    static std::size_t Find(Vec place) {
        const int column = std::clamp(static_cast<int>(place.x), 0, Width - 1) / Side;
        const int row = std::clamp(static_cast<int>(place.y), 0, Height - 1) / Side;
        return 2 * static_cast<std::size_t>(row * (Width / Side) + column);
    }

    std::vector<Square> squares_ = std::vector<Square>(std::size_t{2} * (Width / Side) * (Height / Side));
};

/// Keeps pace with its neighbours, avoids a crush, and makes for a point that wanders.
struct Flock : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    explicit Flock(float bearing) : phase(bearing) {}

    void OnUpdate(Timestep dt, const Soldier& soldier, Local& local, Velocity& velocity) {
        Vec pace, room;
        GetResource<const Grid>().Around(local, soldier.army, [&](const Grid::Square& square, Vec way) {
            pace = pace + square.velocities;
            room = room - way * square.count;
        });
        phase += 0.25F * dt;
        const Vec goal{Width * (0.5F + 0.4F * std::sin(2 * phase)), Height * (0.5F + 0.4F * std::sin(3 * phase))};
        const Vec push = pace.Unit() * 110 + room * 2.5F + (goal - local).Unit() * 90;
        velocity = {(velocity + push * dt).Unit() * 85};
        local = {local + velocity * dt};
    }

    float phase;
};

/// Takes an enemy that is near as its target, and gives up one that has got away.
struct Hunt : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    void OnUpdate(const Soldier& soldier, const Place& place, CommandBuffer& commands) const {
        const Entity self = GetEntity();
        if (const Entity target = self.GetTarget<Targets>()) {
            if ((target.GetComponent<Place>() - place).Length() > 3 * Grid::Side) {
                commands.Run([self](Registry&) { self.Unlink<Targets>(); });
            }
            return;
        }
        EntityId enemy;
        GetResource<const Grid>().Around(place, 1 - soldier.army, [&](const Grid::Square& square, Vec) {
            enemy = square.someone ? square.someone : enemy;
        });
        if (enemy) {
            commands.Run([self, enemy](Registry&) { self.Link<Targets>(enemy); });
        }
    }
};

/// Points at its bearer's target, and strikes twice a second.
struct Weapon : ScriptableEntity {
    static constexpr bool RunInParallel = true;

    void OnUpdate(Timestep dt, Local& local, const Place& place) {
        const Entity target = GetEntity().GetParent().GetTarget<Targets>();
        swing = target ? swing + dt : 0;
        local = {target ? (target.GetComponent<Place>() - place).Unit() * (8 * swing) : Vec{}};
        if (swing > 0.5F) {
            swing = 0;
            GetScene().GetEvents().Enqueue(target, Hit{});
        }
    }

    float swing = 0;
};

class Battle {
public:
    explicit Battle(std::size_t agents) {
        Grid& grid = scene.EmplaceResource<Grid>();
        const auto transforms = [](Scene& s, Timestep) {
            s.Each([](const Local& local, Place& place, FromParent<const Place> parent) {
                place = {local + (parent ? Vec(*parent) : Vec())};
            });
        };
        scene.SetSystemName(scene.AddSystem(Phase::Update, transforms, -2), "transforms");
        scene.SetSystemName(scene.AddSystem(Phase::Update, [&grid](Scene& s, Timestep) { grid.Fill(s); }, -1), "grid");
        scene.SetSystemName(scene.AddSystem(Phase::LateUpdate, [this](Scene&, Timestep) { Muster(); }), "muster");
        scene.GetEvents().Subscribe<Hit>([this](EntityId victim, const Hit&) { Wound(victim); }).Detach();
        for (std::size_t i = 0; i < agents; ++i) {
            Recruit(i % 2, {Random() * Width, Random() * Height});
        }
    }

    /// A number that differs if any agent's place or health does.
    [[nodiscard]] std::uint32_t Digest() const {
        std::uint32_t digest = 0;
        scene.Each([&](const Soldier& soldier, const Local& local) {
            digest = digest * 31 + std::bit_cast<std::uint32_t>(local.x) + std::bit_cast<std::uint32_t>(local.y) * 7 +
                     static_cast<std::uint32_t>(soldier.health);
        });
        return digest;
    }

    Scene scene;
    int fallen[2] = {};

private:
    float Random() {
        seed_ = seed_ * 1664525U + 1013904223U;
        return static_cast<float>(seed_ >> 8U) / (1U << 24U);
    }

    void Recruit(std::size_t army, Vec at) {
        const Entity agent = scene.CreateEntity();
        agent.AddComponent<Soldier>(army);
        agent.AddComponent<Local>(at);
        agent.AddComponent<Place>(at);
        agent.AddComponent<Velocity>();
        const float company = std::floor(Random() * 4) + 0.5F * static_cast<float>(army);
        agent.AddScript<Flock>(1.57F * company + 0.1F * Random());
        agent.AddScript<Hunt>();
        const Entity weapon = scene.CreateEntity();
        weapon.SetParent(agent);
        weapon.AddComponent<Local>();
        weapon.AddComponent<Place>(at);
        weapon.AddScript<Weapon>();
    }

    /// A soldier's weapon goes with it, and so does every link that targets it.
    void Wound(EntityId victim) {
        Soldier* const soldier = scene.GetRegistry().TryGet<Soldier>(victim);
        if (soldier != nullptr && --soldier->health == 0) {
            scene.GetRegistry().Destroy(victim);
        }
    }

    /// Hears of the fallen, and sends in as many from their army's edge.
    void Muster() {
        roll_.Each([this](EntityId, const Soldier* before, const Soldier* now) {
            if (now == nullptr) {
                ++fallen[before->army];
                Recruit(before->army, {before->army == 0 ? 0.0F : Width, Random() * Height});
            }
        });
    }

    ChangeTracker<Soldier> roll_{scene};
    std::uint32_t seed_ = 1;
};

} // namespace swarm

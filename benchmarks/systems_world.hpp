#pragma once

// Twelve systems over many kinds of entity, a quarter of which have a status tag.

#include "libraries.hpp"

namespace bench::systems {

struct Gravity {
    float pull;
};
struct Health {
    float value, limit;
};
struct Regeneration {
    float rate;
};
struct Sprite {
    float x, y, phase;
};
struct Lifetime {
    float left;
};
struct Spin {
    float angle, rate;
};
struct Cooldown {
    float left;
};
struct Bounds {
    float left, top, right, bottom;
};
struct Team {
    int number;
};
struct Loot {
    int coins;
};
struct Stunned {};

enum class Status { Any, Stunned, NotStunned };

template <Status, class... Components>
struct Query {};

/// Calls `visit(query, body)` for each system, in running order.
template <class Visit>
void ForEachSystem(Visit visit) {
    constexpr Status Any = Status::Any;
    visit(Query<Any, Velocity, const Gravity>{}, [](Velocity& v, const Gravity& g) { v.y -= g.pull * FrameTime; });
    visit(Query<Status::NotStunned, Position, const Velocity>{}, [](Position& p, const Velocity& v) {
        p.x += v.x * FrameTime;
        p.y += v.y * FrameTime;
    });
    visit(Query<Any, Health, const Regeneration>{},
          [](Health& h, const Regeneration& r) { h.value += (h.limit - h.value) * r.rate * FrameTime; });
    visit(Query<Status::Stunned, Health>{}, [](Health& h) { h.value -= FrameTime; });
    visit(Query<Any, Lifetime>{}, [](Lifetime& l) { l.left -= FrameTime; });
    visit(Query<Any, Spin>{}, [](Spin& s) { s.angle += s.rate * FrameTime; });
    visit(Query<Any, Cooldown>{}, [](Cooldown& c) { c.left -= FrameTime; });
    visit(Query<Any, Bounds, const Position>{},
          [](Bounds& b, const Position& p) { b = {p.x - 1, p.y - 1, p.x + 1, p.y + 1}; });
    visit(Query<Any, Sprite, const Velocity, const Health>{},
          [](Sprite& s, const Velocity& v, const Health& h) { s.phase += v.x * h.value * FrameTime; });
    visit(Query<Status::Stunned, Sprite, const Spin>{},
          [](Sprite& s, const Spin& spin) { s.phase += spin.rate * FrameTime; });
    visit(Query<Any, Velocity, const Spin, const Lifetime>{},
          [](Velocity& v, const Spin& s, const Lifetime& l) { v.x += s.rate * l.left * FrameTime; });
    visit(Query<Any, Sprite, const Position>{}, [](Sprite& s, const Position& p) {
        s.x = p.x * 16;
        s.y = p.y * 16;
    });
}

struct Scenario {
    std::size_t kinds = 20;
    std::size_t switched = 0; ///< Entities that gain or lose the tag in each frame.
    std::size_t replaced = 0;
};

/// The entities, and what happens to them between frames. A kind is a Position and a random mix of nine other
/// components, or of eleven where nine give too few kinds.
template <class Library>
class Population {
public:
    Population(typename Library::Registry& registry, std::size_t size, Scenario scenario)
        : registry_(registry), scenario_(scenario), kinds_(Shuffled(scenario.kinds <= 512 ? 512 : 2048)), ids_(size),
          stunned_(size / 4) {
        for (const std::size_t slot : Shuffled(size)) {
            Spawn(slot);
        }
    }

    void Change() {
        for (std::size_t i = 0; i < scenario_.switched / 2; ++i) {
            typename Library::Id& recovers = ids_[random_.Below(stunned_)];
            typename Library::Id& struck = ids_[stunned_ + random_.Below(ids_.size() - stunned_)];
            Library::template Remove<Stunned>(registry_, recovers);
            Library::Add(registry_, struck, Stunned{});
            std::swap(recovers, struck);
        }
        for (std::size_t i = 0; i < scenario_.replaced; ++i) {
            const std::size_t slot = random_.Below(ids_.size());
            Library::Destroy(registry_, ids_[slot]);
            Spawn(slot);
        }
    }

    std::uint64_t Checksum() {
        std::uint64_t sum = SumOf<Library>(registry_) + SumOf<Library, Velocity>(registry_);
        Library::template Each<Sprite>(registry_, [&](const Sprite& s) { sum += Digest(s.x + s.y, s.phase); });
        Library::template Each<Health>(registry_, [&](const Health& h) { sum += Digest(h.value); });
        Library::template Each<Lifetime>(registry_, [&](const Lifetime& l) { sum += Digest(l.left); });
        Library::template Each<Spin>(registry_, [&](const Spin& s) { sum += Digest(s.angle); });
        Library::template Each<Cooldown>(registry_, [&](const Cooldown& c) { sum += Digest(c.left); });
        Library::template Each<Bounds>(registry_, [&](const Bounds& b) { sum += Digest(b.left, b.bottom); });
        return sum;
    }

private:
    void Spawn(std::size_t slot) {
        const std::size_t kind = kinds_[random_.Below(scenario_.kinds)];
        const std::size_t n = random_.Below(1'000'000);
        const typename Library::Id id = Library::Create(registry_);
        Library::Add(registry_, id, PositionOf(n));
        const auto addSome = [&](auto... components) {
            unsigned bit = 0;
            (((kind >> bit++ & 1U) != 0 ? Library::Add(registry_, id, components) : void()), ...);
        };
        addSome(VelocityOf(n), Gravity{9}, Health{5, 9}, Regeneration{0.5F}, Sprite{}, Lifetime{3}, Spin{0, 2},
                Cooldown{1}, Bounds{}, Team{1}, Loot{10});
        if (slot < stunned_) {
            Library::Add(registry_, id, Stunned{});
        }
        ids_[slot] = id;
    }

    typename Library::Registry& registry_;
    Scenario scenario_;
    std::vector<std::size_t> kinds_; ///< A bit for each component.
    std::vector<typename Library::Id> ids_;
    std::size_t stunned_; ///< So many of the first ids have the tag.
    Random random_{2};
};

} // namespace bench::systems

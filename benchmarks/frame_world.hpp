#pragma once

// Seven systems over six kinds of entity, and a scene that runs them.

#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace bench::frame {

struct Gravity {
    float pull;
};
struct Health {
    float value, limit;
};
struct Regeneration {
    float rate;
};
struct Poison {
    float rate;
};
struct Sprite {
    float x, y, phase;
};
struct Lifetime {
    float left;
};

/// Each world is aged by this many frames first. They leave out the systems, which change no structure.
inline constexpr int ChurnFrames = 1000;

inline constexpr auto Fall = [](Velocity& v, const Gravity& g) { v.y -= g.pull * FrameTime; };
inline constexpr auto Move = [](Position& p, const Velocity& v) {
    p.x += v.x * FrameTime;
    p.y += v.y * FrameTime;
};
inline constexpr auto Heal = [](Health& h, const Regeneration& r) {
    h.value += (h.limit - h.value) * r.rate * FrameTime;
};
inline constexpr auto Hurt = [](Health& h, const Poison& p) { h.value -= p.rate * FrameTime; };
inline constexpr auto Age = [](Lifetime& l) { l.left -= FrameTime; };
inline constexpr auto Animate = [](Sprite& s, const Velocity& v, const Health& h) {
    s.phase += v.x * h.value * FrameTime;
};
inline constexpr auto Place = [](Sprite& s, const Position& p) {
    s.x = p.x * 16;
    s.y = p.y * 16;
};

/// The entities of a frame, and the replacing of some of them.
template <class Library>
class Population {
public:
    using Registry = typename Library::Registry;

    /// With `skippedFrames`, it starts with the entities that so much churn would leave, all newly made.
    Population(Registry& registry, std::size_t size, std::size_t replaced, int skippedFrames = 0)
        : registry_(registry), replaced_(replaced) {
        std::vector<std::size_t> seeds(size);
        for (std::size_t& seed : seeds) {
            seed = NextSeed();
        }
        for (std::size_t i = 0; i < replaced * static_cast<std::size_t>(skippedFrames); ++i) {
            std::size_t& seed = seeds[random_.Below(size)];
            seed = NextSeed();
        }
        for (const std::size_t seed : seeds) {
            ids_.push_back(Spawn(seed));
        }
    }

    void Churn() {
        for (std::size_t i = 0; i < replaced_; ++i) {
            typename Library::Id& id = ids_[random_.Below(ids_.size())];
            Library::Destroy(registry_, id);
            id = Spawn(NextSeed());
        }
    }

    std::uint64_t Checksum() {
        std::uint64_t sum = SumOf<Library>(registry_);
        Library::template Each<Sprite>(registry_, [&](const Sprite& s) { sum += Digest(s.x + s.y, s.phase); });
        Library::template Each<Health>(registry_, [&](const Health& h) { sum += Digest(h.value); });
        Library::template Each<Lifetime>(registry_, [&](const Lifetime& l) { sum += Digest(l.left); });
        return sum;
    }

private:
    std::size_t NextSeed() { return random_.Below(6'000'000); }

    typename Library::Id Spawn(std::size_t seed) {
        const typename Library::Id id = Library::Create(registry_);
        const std::size_t n = seed / 6;
        const auto add = [&](auto... components) { (Library::Add(registry_, id, components), ...); };
        switch (seed % 6) {
        case 0: add(PositionOf(n), Sprite{}); break;                                                  // scenery
        case 1: add(PositionOf(n), VelocityOf(n), Lifetime{3}); break;                                // a shot
        case 2: add(PositionOf(n), VelocityOf(n), Gravity{9}, Lifetime{5}, Sprite{}); break;          // debris
        case 3: add(PositionOf(n), VelocityOf(n), Health{5, 9}, Poison{1}, Sprite{}); break;          // a monster
        case 4: add(PositionOf(n), VelocityOf(n), Health{5, 9}, Regeneration{0.5F}, Sprite{}); break; // a hero
        default: add(PositionOf(n), Health{1, 9}, Regeneration{0.25F}); break;                        // a tower
        }
        return id;
    }

    Registry& registry_;
    std::size_t replaced_;
    Random random_;
    std::vector<typename Library::Id> ids_;
};

/// A scene that is never compacted by hand. The time includes its own tidying.
class TroupeFrame : public Work {
public:
    TroupeFrame(std::size_t size, std::size_t replaced, bool tidying, int agedFrames = ChurnFrames)
        : population_(scene_.GetRegistry(), size, replaced) {
        scene_.SetAutoCompact(tidying);
        const auto add = [this](auto... bodies) {
            (scene_.AddSystem(troupe::Phase::Update,
                              [bodies](troupe::Scene& scene, troupe::Timestep) { scene.Each(bodies); }),
             ...);
        };
        for (int frame = 0; frame < agedFrames; ++frame) {
            population_.Churn();
            scene_.Update(FrameTime);
        }
        add(Fall, Move, Heal, Hurt, Age, Animate, Place);
    }

    void Pass() override {
        population_.Churn();
        scene_.Update(FrameTime);
    }

    std::uint64_t Checksum() override { return population_.Checksum(); }

private:
    troupe::Scene scene_;
    Population<Troupe> population_;
};

} // namespace bench::frame

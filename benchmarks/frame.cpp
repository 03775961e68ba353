// A whole frame: seven systems over six kinds of entity, with and without churn.
#include "libraries.hpp"

#include <troupe/scene.hpp>

namespace {

using namespace bench;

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
constexpr int ChurnFrames = 1000;

constexpr auto Fall = [](Velocity& v, const Gravity& g) { v.y -= g.pull * FrameTime; };
constexpr auto Move = [](Position& p, const Velocity& v) {
    p.x += v.x * FrameTime;
    p.y += v.y * FrameTime;
};
constexpr auto Heal = [](Health& h, const Regeneration& r) { h.value += (h.limit - h.value) * r.rate * FrameTime; };
constexpr auto Hurt = [](Health& h, const Poison& p) { h.value -= p.rate * FrameTime; };
constexpr auto Age = [](Lifetime& l) { l.left -= FrameTime; };
constexpr auto Animate = [](Sprite& s, const Velocity& v, const Health& h) { s.phase += v.x * h.value * FrameTime; };
constexpr auto Place = [](Sprite& s, const Position& p) {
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
    TroupeFrame(std::size_t size, std::size_t replaced) : population_(scene_.GetRegistry(), size, replaced) {
        const auto add = [this](auto... bodies) {
            (scene_.AddSystem(troupe::Phase::Update,
                              [bodies](troupe::Scene& scene, troupe::Timestep) { scene.Each(bodies); }),
             ...);
        };
        for (int frame = 0; frame < ChurnFrames; ++frame) {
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

template <bool Groups>
class EnttFrame : public Work {
public:
    /// Groups stay packed whatever went before, so their world skips the ageing, which can only flatter them.
    EnttFrame(std::size_t size, std::size_t replaced)
        : population_(registry_, size, replaced, Groups ? ChurnFrames : 0) {
        for (int frame = 0; frame < (Groups ? 0 : ChurnFrames); ++frame) {
            population_.Churn();
        }
    }

    void Pass() override {
        population_.Churn();
        if constexpr (Groups) {
            // A pool has one owner at most, so the two busiest pairs own theirs and the others own what is left.
            registry_.group<Gravity>(entt::get<Velocity>).each([](const Gravity& g, Velocity& v) { Fall(v, g); });
            registry_.group<Position, Velocity>().each(Move);
            registry_.group<Health, Regeneration>().each(Heal);
            registry_.group<Poison>(entt::get<Health>).each([](const Poison& p, Health& h) { Hurt(h, p); });
            registry_.view<Lifetime>().each(Age);
            registry_.group<>(entt::get<Sprite, Velocity, Health>).each(Animate);
            registry_.group<Sprite>(entt::get<Position>).each(Place);
        } else {
            registry_.view<Velocity, const Gravity>().each(Fall);
            registry_.view<Position, const Velocity>().each(Move);
            registry_.view<Health, const Regeneration>().each(Heal);
            registry_.view<Health, const Poison>().each(Hurt);
            registry_.view<Lifetime>().each(Age);
            registry_.view<Sprite, const Velocity, const Health>().each(Animate);
            registry_.view<Sprite, const Position>().each(Place);
        }
    }

    std::uint64_t Checksum() override { return population_.Checksum(); }

private:
    entt::registry registry_;
    Population<Entt> population_;
};

void AddFrames(const Row& row, std::size_t replaced) {
    Add<EnttFrame<false>>(row, "EnTT view", replaced);
    Add<EnttFrame<true>>(row, "EnTT group", replaced);
    Add<TroupeFrame>(row, "troupe", replaced);
}

const Suite suite([] {
    for (const std::size_t size : Sizes) {
        AddFrames({"frame", size}, 0);
        AddFrames({"frame with 1% churn", size}, size / 100);
    }
});

} // namespace

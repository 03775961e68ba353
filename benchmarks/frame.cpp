// A whole frame: seven systems over six kinds of entity, with and without churn.
#include "frame_world.hpp"

namespace {

using namespace bench;
using namespace bench::frame;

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
    AddScene<TroupeFrame>(row, replaced);
}

const Suite suite([] {
    for (const std::size_t size : Sizes) {
        AddFrames({"frame", size}, 0);
        AddFrames({"frame with 1% churn", size}, size / 100);
    }
});

} // namespace

// World positions in trees of ten: in order, while leaves are reparented, and made in no order.
#include "harness.hpp"

#include <troupe/hierarchy.hpp>

#ifdef TROUPE_BENCH_FLECS
#include <flecs.h>
#endif

#include <numeric>

namespace {

using namespace bench;

struct Local {
    float x, y;
};

constexpr std::size_t TreeSize = 10;
constexpr std::size_t NoParent = ~std::size_t{0};

enum class Scenario { Still, Reparented, Shuffled };

Local LocalOf(std::size_t i) noexcept {
    return {VelocityOf(i).x, VelocityOf(i).y};
}

/// A root has three children, each of which has two.
std::size_t ParentOf(std::size_t i) noexcept {
    const std::size_t member = i % TreeSize;
    return member == 0 ? NoParent : i - member + (member < 4 ? 0 : member / 2 - 1);
}

/// Moves the last leaf of one tree in a hundred under any entity that is not such a leaf, before or after it.
class Mover {
public:
    Mover(std::size_t size, Scenario scenario)
        : trees_(size / TreeSize), moves_(scenario == Scenario::Reparented ? size / 1000 : 0) {}

    template <class Move>
    void Each(const Move& move) {
        for (std::size_t i = 0; i < moves_; ++i) {
            const std::size_t leaf = random_.Below(trees_) * TreeSize + TreeSize - 1;
            const std::size_t tree = random_.Below(trees_);
            move(leaf, tree * TreeSize + random_.Below(TreeSize - 1));
        }
    }

private:
    Random random_;
    std::size_t trees_;
    std::size_t moves_;
};

std::vector<std::size_t> OrderOfMaking(std::size_t size, Scenario scenario) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), std::size_t{0});
    return scenario == Scenario::Shuffled ? Shuffled(size) : order;
}

/// Parents always come first here: the leaves that move are kept at the end.
class Arrays : public Work {
public:
    Arrays(std::size_t size, Scenario scenario) : locals_(size), places_(size), parents_(size), mover_(size, scenario) {
        for (std::size_t i = 0; i < size; ++i) {
            locals_[SlotOf(i)] = LocalOf(i);
            parents_[SlotOf(i)] = ParentOf(i) != NoParent ? static_cast<int>(SlotOf(ParentOf(i))) : -1;
        }
    }

    void Pass() override {
        mover_.Each([this](std::size_t leaf, std::size_t parent) {
            parents_[SlotOf(leaf)] = static_cast<int>(SlotOf(parent));
        });
        for (std::size_t i = 0; i < locals_.size(); ++i) {
            const Local& local = locals_[i];
            const Position* const parent = parents_[i] >= 0 ? &places_[static_cast<std::size_t>(parents_[i])] : nullptr;
            places_[i] =
                parent != nullptr ? Position{parent->x + local.x, parent->y + local.y} : Position{local.x, local.y};
        }
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const Position& place : places_) {
            sum += Digest(place.x, place.y);
        }
        return sum;
    }

private:
    [[nodiscard]] std::size_t SlotOf(std::size_t i) const noexcept {
        const std::size_t tree = i / TreeSize;
        return i % TreeSize == TreeSize - 1 ? locals_.size() - locals_.size() / TreeSize + tree : i - tree;
    }

    std::vector<Local> locals_;
    std::vector<Position> places_;
    std::vector<int> parents_;
    Mover mover_;
};

class Troupe : public Work {
public:
    Troupe(std::size_t size, Scenario scenario) : entities_(size), mover_(size, scenario) {
        for (const std::size_t i : OrderOfMaking(size, scenario)) {
            entities_[i] = scene_.CreateEntity();
            entities_[i].AddComponent<Local>(LocalOf(i));
            entities_[i].AddComponent<Position>();
        }
        for (std::size_t i = 0; i < size; ++i) {
            entities_[i].SetParent(ParentOf(i) != NoParent ? entities_[ParentOf(i)] : troupe::Entity());
        }
    }

    void Pass() override {
        scene_.Update(FrameTime);
        mover_.Each([this](std::size_t leaf, std::size_t parent) { entities_[leaf].SetParent(entities_[parent]); });
        scene_.Each([](const Local& local, Position& place, troupe::FromParent<const Position> parent) {
            place = parent ? Position{parent->x + local.x, parent->y + local.y} : Position{local.x, local.y};
        });
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&](const Position& place) { sum += Digest(place.x, place.y); });
        return sum;
    }

private:
    troupe::Scene scene_;
    std::vector<troupe::Entity> entities_;
    Mover mover_;
};

#ifdef TROUPE_BENCH_FLECS
/// It uses flecs 4.1's Parent component. ChildOf pairs give each parent a table, and are much slower for small trees.
class Flecs : public Work {
public:
    Flecs(std::size_t size, Scenario scenario) : entities_(size), mover_(size, scenario) {
        for (const std::size_t i : OrderOfMaking(size, scenario)) {
            entities_[i] = world_.entity().set(LocalOf(i)).set(Position{});
        }
        for (std::size_t i = 0; i < size; ++i) {
            if (ParentOf(i) != NoParent) {
                SetParent(i, ParentOf(i));
            }
        }
        query_ = world_.query_builder<const Local, Position, const flecs::Parent*>()
                     .group_by(flecs::ParentDepth)
                     .query_flags(EcsQueryGroupByOrdered)
                     .build();
    }

    void Pass() override {
        mover_.Each([this](std::size_t leaf, std::size_t parent) { SetParent(leaf, parent); });
        query_.each([this](const Local& local, Position& place, const flecs::Parent* above) {
            place = {local.x, local.y};
            if (above != nullptr) {
                const auto* const parent = static_cast<const Position*>(ecs_get_id(world_, above->value, position_));
                place = {parent->x + local.x, parent->y + local.y};
            }
        });
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        world_.each([&](const Position& place) { sum += Digest(place.x, place.y); });
        return sum;
    }

private:
    void SetParent(std::size_t child, std::size_t parent) { entities_[child].set(flecs::Parent{entities_[parent]}); }

    flecs::world world_;
    flecs::entity_t position_ = world_.component<Position>();
    flecs::query<const Local, Position, const flecs::Parent*> query_;
    std::vector<flecs::entity> entities_;
    Mover mover_;
};
#endif

const Suite suite([] {
    for (const auto& [name, scenario] : {std::pair{"world positions", Scenario::Still},
                                         std::pair{"world positions, 0.1% reparented", Scenario::Reparented},
                                         std::pair{"world positions, made in no order", Scenario::Shuffled}}) {
        const Row row = GameRow(name, 100'000);
        Add<Arrays>(row, "plain arrays", scenario);
        Add<Troupe>(row, "troupe", scenario);
#ifdef TROUPE_BENCH_FLECS
        Add<Flecs>(row, "flecs", scenario);
#endif
    }
});

} // namespace

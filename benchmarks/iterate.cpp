// position += velocity * dt, over worlds in different states of order.
#include "libraries.hpp"

namespace {

using namespace bench;

enum class Order { Aligned, HalfLacking, Shuffled };

constexpr auto Move = [](Position& p, const Velocity& v) {
    p.x += v.x * FrameTime;
    p.y += v.y * FrameTime;
};

class Arrays : public Work {
public:
    explicit Arrays(std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            positions_.push_back(PositionOf(i));
            velocities_.push_back(VelocityOf(i));
        }
    }

    void Pass() override {
        Position* const p = positions_.data();
        const Velocity* const v = velocities_.data();
        for (std::size_t i = 0, size = positions_.size(); i < size; ++i) {
            Move(p[i], v[i]);
        }
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const Position& p : positions_) {
            sum += Digest(p.x, p.y);
        }
        return sum;
    }

private:
    std::vector<Position> positions_;
    std::vector<Velocity> velocities_;
};

template <class Library>
class Iterate : public Work {
public:
    using Registry = typename Library::Registry;
    using Action = void (*)(Registry&);

    Iterate(std::size_t size, Order order, Action setUp, Action pass) : pass_(pass) {
        std::vector<typename Library::Id> ids;
        for (std::size_t i = 0; i < size; ++i) {
            ids.push_back(Library::Create(registry_));
            Library::Add(registry_, ids[i], PositionOf(i));
        }
        Random random;
        const std::vector<std::size_t> shuffled = Shuffled(size);
        for (std::size_t n = 0; n < size; ++n) {
            const std::size_t i = order == Order::Shuffled ? shuffled[n] : n;
            if (order != Order::HalfLacking || random.Below(2) == 0) {
                Library::Add(registry_, ids[i], VelocityOf(i));
            }
        }
        setUp(registry_);
    }

    void Pass() override { pass_(registry_); }
    std::uint64_t Checksum() override { return SumOf<Library>(registry_); }

private:
    Registry registry_;
    Action pass_;
};

template <class Registry>
void Nothing(Registry& /*registry*/) {}

void TroupeEach(troupe::Registry& registry) {
    registry.Each(Move);
}

void EnttView(entt::registry& registry) {
    registry.view<Position, const Velocity>().each(Move);
}

void AddCompacted(const Row& row) {
    const auto compact = +[](troupe::Registry& registry) { registry.Compact(); };
    const auto group = +[](entt::registry& registry) { registry.group<Position, Velocity>().each(Move); };
    Add<Arrays>(row, "plain arrays");
    Add<Iterate<Troupe>>(row, "troupe", Order::Shuffled, compact, &TroupeEach);
    Add<Iterate<Troupe>>(
        row, "troupe, EachSpan", Order::Shuffled, compact, +[](troupe::Registry& registry) {
            registry.View<Position, const Velocity>().EachSpan([](std::span<Position> p, std::span<const Velocity> v) {
                for (std::size_t i = 0; i < p.size(); ++i) {
                    Move(p[i], v[i]);
                }
            });
        });
    Add<Iterate<Troupe>>(
        row, "troupe, range-for", Order::Shuffled, compact, +[](troupe::Registry& registry) {
            for (auto [id, p, v] : registry.View<Position, const Velocity>()) {
                Move(p, v);
            }
        });
    // EnTT's pools are built aligned here, which is its best case.
    Add<Iterate<Entt>>(row, "EnTT view", Order::Aligned, &Nothing<entt::registry>, &EnttView);
    Add<Iterate<Entt>>(row, "EnTT group", Order::Aligned, &Nothing<entt::registry>, group);
}

/// One entity comes and goes before each pass, so troupe cannot reuse what it learnt in the last.
template <class Library, void (*Loop)(typename Library::Registry&)>
void AfterAChange(typename Library::Registry& registry) {
    Library::Destroy(registry, CreateMover<Library>(registry, 0));
    Loop(registry);
}

[[maybe_unused]] void AddUncompacted(const std::string& name, std::size_t size, Order order) {
    const Row still{"iterate " + name, size};
    Add<Iterate<Entt>>(still, "EnTT view", order, &Nothing<entt::registry>, &EnttView);
    Add<Iterate<Troupe>>(still, "troupe", order, &Nothing<troupe::Registry>, &TroupeEach);
    const Row changing{"iterate " + name + ", just changed", size};
    Add<Iterate<Entt>>(changing, "EnTT view", order, &Nothing<entt::registry>, &AfterAChange<Entt, &EnttView>);
    Add<Iterate<Troupe>>(changing, "troupe", order, &Nothing<troupe::Registry>, &AfterAChange<Troupe, &TroupeEach>);
}

const Suite suite([] {
#ifdef TROUPE_BENCH_UNOPTIMISED
    AddCompacted({"iterate at -O0", Sizes[0]});
#else
    for (const std::size_t size : Sizes) {
        AddCompacted({"iterate compacted", size});
        AddUncompacted("aligned", size, Order::Aligned);
        AddUncompacted("half lacking", size, Order::HalfLacking);
        AddUncompacted("shuffled", size, Order::Shuffled);
    }
#endif
});

} // namespace

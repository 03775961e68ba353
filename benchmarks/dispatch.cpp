// Trivial, branching and heavy script bodies, each called in the same ways.
#include "harness.hpp"
#include "script_bodies.hpp"

#include <troupe/scene.hpp>

#include <algorithm>
#include <tuple>
#include <variant>

namespace {

using bench::FrameTime;
using bench::Position;

/// Calls `add(logic, i)` for each script. The types come in a random order, as a level or a spawner would give them.
template <template <int> class Logic, class Add>
void Populate(std::size_t size, std::size_t types, Add add) {
    bench::Random random;
    for (std::size_t i = 0; i < size; ++i) {
        const auto type = static_cast<int>(random.Below(types));
        const float speed = 1 + static_cast<float>(i % 17);
        [&]<int... Type>(std::integer_sequence<int, Type...>) {
            ((type == Type ? add(Logic<Type>{speed}, i) : void()), ...);
        }(std::make_integer_sequence<int, 8>{});
    }
}

std::uint64_t Sum(const std::vector<Position>& positions) {
    std::uint64_t sum = 0;
    for (const Position& p : positions) {
        sum += bench::Digest(p.x, p.y);
    }
    return sum;
}

/// The peers keep their positions in one array, and each script points straight at its own: no look-up at all.
class Peer : public bench::Work {
public:
    explicit Peer(std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            positions.push_back(bench::PositionOf(i));
        }
    }

    std::uint64_t Checksum() override { return Sum(positions); }

    std::vector<Position> positions;
};

template <template <int> class Logic>
class VirtualCalls : public Peer {
public:
    VirtualCalls(std::size_t size, std::size_t types, bool sorted) : Peer(size) {
        // Sorted scripts are also allocated in that order, which is the best case for them.
        for (int only = 0; only < (sorted ? 8 : 1); ++only) {
            Populate<Logic>(size, types, [&]<int Type>(Logic<Type> logic, std::size_t i) {
                if (!sorted || Type == only) {
                    scripts_.push_back(std::make_unique<Script<Type>>(logic, positions[i]));
                }
            });
        }
    }

    void Pass() override {
        for (const std::unique_ptr<Base>& script : scripts_) {
            script->OnUpdate(FrameTime);
        }
    }

private:
    struct Base {
        virtual ~Base() = default;
        virtual void OnUpdate(float dt) = 0;
    };

    template <int Type>
    struct Script : Base {
        Script(Logic<Type> l, Position& p) : logic(l), position(p) {}
        void OnUpdate(float dt) override { logic.Step(dt, position); }

        Logic<Type> logic;
        Position& position;
    };

    std::vector<std::unique_ptr<Base>> scripts_;
};

template <template <int> class Logic>
class StdFunctions : public Peer {
public:
    StdFunctions(std::size_t size, std::size_t types) : Peer(size) {
        Populate<Logic>(size, types, [this](auto logic, std::size_t i) {
            scripts_.emplace_back([logic, p = &positions[i]](float dt) { logic.Step(dt, *p); });
        });
    }

    void Pass() override {
        for (const std::function<void(float)>& script : scripts_) {
            script(FrameTime);
        }
    }

private:
    std::vector<std::function<void(float)>> scripts_;
};

template <template <int> class Logic>
class FunctionPointers : public Peer {
public:
    FunctionPointers(std::size_t size, std::size_t types) : Peer(size) {
        Populate<Logic>(size, types, [this]<class L>(L logic, std::size_t) {
            scripts_.push_back({[](float speed, float dt, Position& p) { L{speed}.Step(dt, p); }, logic.speed});
        });
    }

    void Pass() override {
        for (std::size_t i = 0; i < scripts_.size(); ++i) {
            scripts_[i].update(scripts_[i].speed, FrameTime, positions[i]);
        }
    }

private:
    struct Script {
        void (*update)(float speed, float dt, Position& p);
        float speed;
    };

    std::vector<Script> scripts_;
};

template <template <int> class Logic>
class Variants : public Peer {
public:
    Variants(std::size_t size, std::size_t types) : Peer(size) {
        Populate<Logic>(size, types, [this](auto logic, std::size_t) { scripts_.emplace_back(logic); });
    }

    void Pass() override {
        for (std::size_t i = 0; i < scripts_.size(); ++i) {
            std::visit([&](const auto& logic) { logic.Step(FrameTime, positions[i]); }, scripts_[i]);
        }
    }

private:
    std::vector<std::variant<Logic<0>, Logic<1>, Logic<2>, Logic<3>, Logic<4>, Logic<5>, Logic<6>, Logic<7>>> scripts_;
};

template <template <int> class Logic>
class HandWritten : public bench::Work {
public:
    HandWritten(std::size_t size, std::size_t types) {
        Populate<Logic>(size, types, [this]<int Type>(Logic<Type> logic, std::size_t i) {
            std::get<Type>(arrays_).logic.push_back(logic);
            std::get<Type>(arrays_).positions.push_back(bench::PositionOf(i));
        });
    }

    void Pass() override {
        std::apply([](auto&... arrays) { (arrays.Step(FrameTime), ...); }, arrays_);
    }

    std::uint64_t Checksum() override {
        return std::apply([](auto&... arrays) { return (Sum(arrays.positions) + ...); }, arrays_);
    }

private:
    template <int Type>
    struct Arrays {
        void Step(float dt) {
            for (std::size_t i = 0; i < logic.size(); ++i) {
                logic[i].Step(dt, positions[i]);
            }
        }

        std::vector<Logic<Type>> logic;
        std::vector<Position> positions;
    };

    std::tuple<Arrays<0>, Arrays<1>, Arrays<2>, Arrays<3>, Arrays<4>, Arrays<5>, Arrays<6>, Arrays<7>> arrays_;
};

template <class Logic>
struct WithParameters : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Position& p) const { logic.Step(dt, p); }

    Logic logic;
};

template <class Logic>
struct WithGetComponent : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt) const { logic.Step(dt, GetComponent<Position>()); }

    Logic logic;
};

/// A whole `Scene::Update`. Nothing calls `Compact`: the scene orders its pools during the warm-up.
template <template <int> class Logic, template <class> class Script>
class Troupe : public bench::Work {
public:
    Troupe(std::size_t size, std::size_t types, bool tidying) {
        scene_.SetAutoCompact(tidying);
        Populate<Logic>(size, types, [this]<int Type>(Logic<Type> logic, std::size_t i) {
            const troupe::Entity entity = scene_.CreateEntity();
            entity.AddComponent<Position>(bench::PositionOf(i));
            entity.AddScript<Script<Logic<Type>>>(logic);
        });
    }

    void Pass() override { scene_.Update(FrameTime); }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&](const Position& p) { sum += bench::Digest(p.x, p.y); });
        return sum;
    }

private:
    troupe::Scene scene_;
};

template <template <int> class Logic>
void AddStrategies(const bench::Row& row, std::size_t types) {
    bench::Add<HandWritten<Logic>>(row, "hand-written loop", types);
    bench::Add<Troupe<Logic, WithParameters>>(row, "troupe, hook parameters", types, true);
    bench::Add<Troupe<Logic, WithParameters>>(row, "troupe, tidying off", types, false);
    // Only a trivial body shows what the look-up costs, and script types are slow to compile.
    if constexpr (std::is_same_v<Logic<0>, bench::TrivialBody<0>>) {
        bench::Add<Troupe<Logic, WithGetComponent>>(row, "troupe, GetComponent", types, true);
    }
    bench::Add<VirtualCalls<Logic>>(row, "virtual calls", types, false);
    bench::Add<VirtualCalls<Logic>>(row, "virtual calls, sorted by type", types, true);
    bench::Add<StdFunctions<Logic>>(row, "std::function", types);
    bench::Add<FunctionPointers<Logic>>(row, "function pointer", types);
    bench::Add<Variants<Logic>>(row, "std::variant", types);
}

const bench::Suite suite([] {
    for (const std::size_t types : {1U, 8U}) {
        for (const std::size_t size : {1'000U, 100'000U, 1'000'000U}) {
            AddStrategies<bench::TrivialBody>({types == 1 ? "scripts of 1 type" : "scripts of 8 types", size, 80},
                                              types);
        }
    }
    AddStrategies<bench::BranchingBody>({"branching scripts of 8 types", 20'000, 300, "ns", 7}, 8);
    AddStrategies<bench::HeavyBody>({"heavy scripts of 8 types", 20'000, 300, "ns", 7}, 8);
});

} // namespace

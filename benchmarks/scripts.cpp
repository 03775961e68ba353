// Scripts as games have them: several on an entity, among other components, and on entities that come and go.
#include "harness.hpp"
#include "script_bodies.hpp"

#include <troupe/scene.hpp>

#include <array>

namespace {

using namespace bench;

/// Each kind of entity has some of the first eight types. The last is the one that all may share.
constexpr int OwnTypes = 8;
constexpr int Types = OwnTypes + 1;

struct Scenario {
    int scripts = 1;     ///< Of the eight, on each entity.
    bool shared = false; ///< Whether every entity has the ninth too.
    bool mixed = false;  ///< Whether each has a random mix of four other components.
    int agedFrames = 0;  ///< Of 1% churn, beforehand.
    bool churn = false;  ///< Whether 1% are replaced in each frame.
};

struct Recipe {
    unsigned scripts = 0; ///< A bit for each type.
    unsigned others = 0;
    Position position{};
    float speed = 0;
};

/// Calls `visit.operator()<N>()` for each bit that is set.
template <int Count, class Visit>
void ForEachBit(unsigned bits, Visit visit) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (((bits >> N & 1U) != 0 ? visit.template operator()<N>() : void()), ...);
    }(std::make_integer_sequence<int, Count>{});
}

/// Gives every contender the same entities, and the same replacements.
class Spawner {
public:
    Spawner(std::size_t size, Scenario scenario) : size_(size), scenario_(scenario) {}

    Recipe Next() {
        const std::size_t n = random_.Below(1'000'000);
        Recipe recipe{0, 0, PositionOf(n), 1 + static_cast<float>(n % 17)};
        while (std::popcount(recipe.scripts) < scenario_.scripts) {
            recipe.scripts |= 1U << random_.Below(OwnTypes);
        }
        recipe.scripts |= scenario_.shared ? 1U << OwnTypes : 0;
        recipe.others = scenario_.mixed ? static_cast<unsigned>(random_.Below(16)) : 0;
        return recipe;
    }

    /// Calls `replace(slot, recipe)` for 1% of the entities.
    template <class Replace>
    void Churn(Replace replace) {
        for (std::size_t i = 0; i < size_ / 100; ++i) {
            const std::size_t slot = random_.Below(size_);
            replace(slot, Next());
        }
    }

private:
    std::size_t size_;
    Scenario scenario_;
    Random random_;
};

/// Virtual calls at their best: a list for each type, allocated in that order, and each script pointing straight at
/// its position. It is never aged, and does not store the other components.
class VirtualLists : public Work {
public:
    VirtualLists(std::size_t size, Scenario scenario)
        : spawner_(size, scenario), churn_(scenario.churn), positions_(size), places_(size), recipes_(size) {
        for (Recipe& recipe : recipes_) {
            recipe = spawner_.Next();
        }
        for (int frame = 0; frame < scenario.agedFrames; ++frame) {
            spawner_.Churn([this](std::size_t slot, const Recipe& recipe) { recipes_[slot] = recipe; });
        }
        for (int type = 0; type < Types; ++type) {
            for (std::size_t slot = 0; slot < size; ++slot) {
                Spawn(slot, 1U << type);
            }
        }
    }

    void Pass() override {
        if (churn_) {
            spawner_.Churn([this](std::size_t slot, const Recipe& recipe) {
                Destroy(slot);
                recipes_[slot] = recipe;
                Spawn(slot, ~0U);
            });
        }
        for (const List& list : lists_) {
            for (const std::unique_ptr<Base>& script : list) {
                script->OnUpdate(FrameTime);
            }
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
    struct Base {
        explicit Base(Position& p) : position(p) {}
        virtual ~Base() = default;
        virtual void OnUpdate(float dt) = 0;

        Position& position;
    };

    template <int Type>
    struct Script : Base {
        Script(float speed, Position& p) : Base(p), body{speed} {}
        void OnUpdate(float dt) override { body.Step(dt, position); }

        TrivialBody<Type> body;
    };

    using List = std::vector<std::unique_ptr<Base>>;

    void Spawn(std::size_t slot, unsigned onlyTypes) {
        const Recipe& recipe = recipes_[slot];
        positions_[slot] = recipe.position;
        ForEachBit<Types>(recipe.scripts & onlyTypes, [&]<int Type>() {
            places_[slot][Type] = static_cast<std::uint32_t>(lists_[Type].size());
            lists_[Type].push_back(std::make_unique<Script<Type>>(recipe.speed, positions_[slot]));
        });
    }

    void Destroy(std::size_t slot) {
        ForEachBit<Types>(recipes_[slot].scripts, [&]<int Type>() {
            List& list = lists_[Type];
            const std::uint32_t place = places_[slot][Type];
            places_[static_cast<std::size_t>(&list.back()->position - positions_.data())][Type] = place;
            list[place].swap(list.back());
            list.pop_back();
        });
    }

    Spawner spawner_;
    bool churn_;
    std::vector<Position> positions_;
    std::vector<std::array<std::uint32_t, Types>> places_; ///< Of each entity's scripts, in the lists.
    std::vector<Recipe> recipes_;
    std::array<List, Types> lists_;
};

template <int Type>
struct Mover : troupe::ScriptableEntity {
    static constexpr int Order = Type; // as the peer's lists run, so that the sums round alike

    void OnUpdate(troupe::Timestep dt, Position& p) const { body.Step(dt, p); }

    TrivialBody<Type> body;
};

template <int N>
struct Other {
    float a, b;
};

class ScriptedScene : public Work {
public:
    ScriptedScene(std::size_t size, Scenario scenario, bool tidying)
        : spawner_(size, scenario), churn_(scenario.churn) {
        scene_.SetAutoCompact(tidying);
        for (std::size_t i = 0; i < size; ++i) {
            slots_.push_back(Spawn(spawner_.Next()));
        }
        // Frames of no length age the storage, and leave every position where the peer's starts.
        for (int frame = 0; frame < scenario.agedFrames; ++frame) {
            Churn();
            scene_.Update(0);
        }
    }

    void Pass() override {
        if (churn_) {
            Churn();
        }
        scene_.Update(FrameTime);
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&](const Position& p) { sum += Digest(p.x, p.y); });
        return sum;
    }

private:
    troupe::Entity Spawn(const Recipe& recipe) {
        const troupe::Entity entity = scene_.CreateEntity();
        entity.AddComponent<Position>(recipe.position);
        ForEachBit<4>(recipe.others, [&]<int N>() { entity.AddComponent<Other<N>>(); });
        ForEachBit<Types>(recipe.scripts,
                          [&]<int Type>() { entity.AddScript<Mover<Type>>(TrivialBody<Type>{recipe.speed}); });
        return entity;
    }

    void Churn() {
        spawner_.Churn([this](std::size_t slot, const Recipe& recipe) {
            slots_[slot].Destroy();
            slots_[slot] = Spawn(recipe);
        });
    }

    Spawner spawner_;
    bool churn_;
    troupe::Scene scene_;
    std::vector<troupe::Entity> slots_;
};

void AddScripts(const char* name, Scenario scenario) {
    const Row row = GameRow(name);
    Add<VirtualLists>(row, "virtual calls, sorted by type", scenario);
    AddScene<ScriptedScene>(row, scenario);
}

const Suite suite([] {
    AddScripts("one of 8 scripts", {});
    AddScripts("one of 8 scripts, mixed", {.mixed = true});
    AddScripts("three of 8 scripts", {.scripts = 3});
    AddScripts("three of 8 scripts, mixed, after churn", {.scripts = 3, .mixed = true, .agedFrames = 300});
    AddScripts("one of 8 scripts and a shared one", {.shared = true});
    AddScripts("three of 8 scripts, mixed, 1% churn", {.scripts = 3, .mixed = true, .churn = true});
});

} // namespace

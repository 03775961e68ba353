#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

constexpr std::size_t None = ~std::size_t{0};
constexpr std::size_t StateCount = 7;

std::string NameOf(std::size_t state) {
    return state != None ? std::to_string(state) : "";
}

/// A random machine. A state's parent comes before it.
struct Plan {
    enum class Test { After, Event, NoEvent, Luck };

    struct Arrow {
        std::size_t from, to;
        Test test;
        int priority;
    };

    explicit Plan(Random& random) {
        for (std::size_t state = 0; state < StateCount; ++state) {
            parents.push_back(state == 0 || random.OneIn(3) ? None : random.Below(state));
        }
        for (int i = 0; i < 10; ++i) {
            arrows.push_back({random.OneIn(6) ? None : random.Below(StateCount), random.Below(StateCount),
                              static_cast<Test>(random.Below(4)), static_cast<int>(random.Below(3))});
        }
    }

    [[nodiscard]] bool IsWithin(std::size_t inner, std::size_t outer) const {
        return inner == outer || (inner != None && IsWithin(parents[inner], outer));
    }

    /// `actionFor(moment, state)` gives each action, and `luck` is the one predicate.
    template <class ActionFor>
    [[nodiscard]] StateGraph Build(ActionFor actionFor, const StateCondition& luck) const {
        MachineDefinition definition;
        for (std::size_t state = 0; state < StateCount; ++state) {
            definition.states.push_back({NameOf(state), NameOf(parents[state]), actionFor('+', state),
                                         actionFor('=', state), actionFor('-', state)});
        }
        const std::vector<StateCondition> tests[] = {
            {When::After(3)}, {When::Event<Tag>()}, {When::After(2), !When::Event<Tag>()}, {luck}};
        for (const Arrow& arrow : arrows) {
            definition.transitions.push_back({arrow.from != None ? NameOf(arrow.from) : AnyState, NameOf(arrow.to),
                                              tests[static_cast<std::size_t>(arrow.test)], arrow.priority});
        }
        return StateGraph::Build(definition).Value();
    }

    std::vector<std::size_t> parents;
    std::vector<Arrow> arrows;
};

/// What one machine has done, and the dice that say what its actions do. The real one and its model have one each.
struct Diary {
    enum class Deed { GoTo, Disable, Blink, Destroy, Remove, Nothing };

    Deed Note(char moment, std::size_t state, double time) {
        text += moment + NameOf(state) + "@" + std::to_string(static_cast<int>(time)) + " ";
        const std::size_t roll = dice.Below(120);
        return ending || roll >= 12 ? Deed::Nothing : roll < 5 ? static_cast<Deed>(roll) : Deed::GoTo;
    }

    [[nodiscard]] bool IsLucky() const { return text.size() % 5 == 0; }

    Random dice;
    std::string text{};
    bool ending = false;
};

/// The manual's rules, for one machine.
struct Model {
    struct Active {
        std::size_t state;
        double time = 0;
        bool stopping = false;
    };

    [[nodiscard]] std::size_t Innermost() const { return active.empty() ? None : active.back().state; }

    void GoTo(std::size_t state) {
        if (requests.empty() || requests.back() != state) {
            requests.resize(std::min<std::size_t>(requests.size(), 3));
            requests.push_back(state);
        }
    }

    void Act(char moment, std::size_t state) {
        switch (diary.Note(moment, state, active.back().time)) {
        case Diary::Deed::GoTo: GoTo(diary.dice.Below(StateCount)); break;
        case Diary::Deed::Disable: enabled = false; break;
        case Diary::Deed::Blink: enabled = true; break;
        case Diary::Deed::Destroy:
        case Diary::Deed::Remove: End(); break;
        case Diary::Deed::Nothing: break;
        }
    }

    void StopInnermost() {
        if (!std::exchange(active.back().stopping, true)) {
            Act('-', Innermost());
        }
        if (!active.empty()) {
            active.pop_back();
        }
    }

    void Stop() {
        diary.ending = true;
        if (!active.empty()) {
            requests.clear();
        }
        while (!active.empty()) {
            StopInnermost();
        }
        diary.ending = heard = false;
    }

    void End() {
        Stop();
        gone = true;
    }

    void Travel(std::size_t goal) {
        while (!active.empty() && !plan->IsWithin(plan->parents[goal], Innermost())) {
            StopInnermost();
        }
        while (!gone) {
            std::size_t next = None;
            for (std::size_t state = 0; state < StateCount; ++state) {
                if (plan->parents[state] == Innermost() && (next == None || plan->IsWithin(goal, state))) {
                    next = state;
                }
            }
            if (next == None) {
                return;
            }
            active.push_back({next});
            Act('+', next);
        }
    }

    [[nodiscard]] bool Holds(const Plan::Arrow& arrow) const {
        double time = active.back().time;
        for (const Active& each : active) {
            time = each.state == arrow.from ? each.time : time;
        }
        const bool passes[] = {time >= 3, heard, time >= 2 && !heard, diary.IsLucky()};
        return plan->IsWithin(Innermost(), arrow.from) && passes[static_cast<std::size_t>(arrow.test)] &&
               (!plan->IsWithin(Innermost(), arrow.to) || plan->IsWithin(arrow.from, arrow.to));
    }

    void Frame(double dt, bool paused) {
        if (!gone && enabled && active.empty()) {
            Travel(0);
        }
        if (gone || !enabled || paused) {
            return;
        }
        for (Active& each : active) {
            each.time += dt;
        }
        if (!requests.empty()) {
            const std::size_t goal = requests.front();
            requests.pop_front();
            Travel(goal);
        } else {
            const Plan::Arrow* best = nullptr;
            for (const Plan::Arrow& arrow : plan->arrows) {
                best = Holds(arrow) && (best == nullptr || arrow.priority > best->priority) ? &arrow : best;
            }
            heard = false;
            if (best != nullptr) {
                Travel(best->to);
            }
        }
        for (std::size_t level = 0; level < active.size() && enabled; ++level) {
            Act('=', active[level].state);
        }
    }

    const Plan* plan;
    Diary diary;
    std::vector<Active> active{};
    std::deque<std::size_t> requests{};
    bool enabled = true, heard = false, gone = false;
};

struct Twins {
    Model model;
    Diary diary;
    Entity entity;
};

struct TwinsOf {
    Twins* twins;
};

void Perform(char moment, std::size_t state, Diary& diary, Entity self, StateMachine& machine) {
    const Diary::Deed deed = diary.Note(moment, state, machine.GetTimeInState());
    if (deed == Diary::Deed::GoTo) {
        machine.GoTo(NameOf(diary.dice.Below(StateCount)));
    } else if (deed == Diary::Deed::Disable || deed == Diary::Deed::Blink) {
        self.SetEnabled(false);
        self.SetEnabled(deed == Diary::Deed::Blink);
    } else if (deed != Diary::Deed::Nothing) {
        diary.ending = true;
        deed == Diary::Deed::Destroy ? self.Destroy() : void(self.RemoveScript<StateMachine>());
    }
}

} // namespace

TEST_CASE("hundreds of random machines, which come and go, each do what a simple model does") {
    for (std::uint64_t seed = 0; seed < Seeds(6); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Plan plan(random);
        const StateGraph graph = plan.Build(
            [](char moment, std::size_t state) {
                return [=](Entity self, StateMachine& machine, const TwinsOf& of) {
                    Perform(moment, state, of.twins->diary, self, machine);
                };
            },
            [](const TwinsOf& of) { return of.twins->diary.IsLucky(); });
        std::deque<Twins> all;
        Scene scene;
        const auto hear = [](Model& model) { model.heard = model.heard || (model.enabled && !model.active.empty()); };
        for (int frame = 0; frame < 40; ++frame) {
            while (scene.GetRegistry().Count<StateMachine>() < 200) {
                const Diary diary{Random(random.Below(1U << 30U))};
                all.push_back({{&plan, diary}, diary, scene.CreateEntity()});
                all.back().entity.AddComponent<TwinsOf>(&all.back());
                all.back().entity.AddScript<StateMachine>(graph);
            }
            const bool broadcast = random.OneIn(5);
            const bool restart = random.OneIn(15);
            const bool clear = random.OneIn(30);
            if (broadcast) {
                scene.GetEvents().Publish(Tag{});
            }
            for (auto& [model, diary, entity] : all) {
                const std::size_t roll = model.gone ? None : random.Below(40);
                broadcast ? hear(model) : void();
                if (roll == 0) {
                    diary.ending = true;
                    entity.Destroy();
                    model.End();
                } else if (roll < 3) {
                    model.GoTo(random.Below(StateCount));
                    entity.GetScript<StateMachine>().GoTo(NameOf(model.requests.back()));
                } else if (roll < 10) {
                    model.enabled = roll != 3;
                    entity.SetEnabled(model.enabled);
                } else if (roll < 15) {
                    scene.GetEvents().Publish(entity, Tag{});
                    hear(model);
                }
                diary.ending = restart || clear;
                clear ? model.End() : restart ? model.Stop() : void();
            }
            clear ? scene.Clear() : restart ? scene.Stop() : void();
            for (Twins& twins : all) {
                twins.diary.ending = false;
            }
            scene.Start();
            scene.SetPaused(random.OneIn(8));
            const auto dt = static_cast<double>(random.Below(3));
            scene.Update(dt);
            for (auto& [model, diary, entity] : all) {
                model.Frame(dt, scene.IsPaused());
                REQUIRE(diary.text == model.diary.text);
                const StateMachine* const machine = entity.IsAlive() ? entity.TryGetScript<StateMachine>() : nullptr;
                REQUIRE((machine == nullptr) == model.gone);
                REQUIRE((machine == nullptr || machine->GetState() == NameOf(model.Innermost())));
            }
        }
        for (Twins& twins : all) {
            twins.diary.ending = true;
        }
    }
}

TEST_CASE("states start and stop in pairs, whatever actions and conditions do to other machines, or throw") {
    struct Started {
        std::vector<std::size_t> states;
    };
    for (std::uint64_t seed = 0; seed < Seeds(6); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Plan plan(random);
        std::vector<Entity> entities(200);
        int running = 0;
        bool ending = false;
        Scene scene;
        const auto meddle = [&](Entity self) {
            const Entity other = random.OneIn(4) ? self : entities[random.Below(entities.size())];
            if (ending || !other.IsAlive() || !other.HasScript<StateMachine>()) {
                return;
            }
            const std::size_t roll = random.Below(600);
            ending = true;
            if (roll < 10) {
                roll < 5 ? other.Destroy() : void(other.RemoveScript<StateMachine>());
            } else if (roll < 60) {
                other.SetEnabled(roll >= 20);
            } else if (roll < 90) {
                other.GetScript<StateMachine>().GoTo(NameOf(random.Below(StateCount)));
            } else if (roll < 120) {
                scene.GetEvents().Publish(other, Tag{});
            }
            ending = false;
            if (roll == 120) {
                throw Accident();
            }
        };
        const StateGraph graph = plan.Build(
            [&](char moment, std::size_t state) {
                return [&, moment, state](Entity self, Started& started) {
                    std::vector<std::size_t>& states = started.states;
                    const std::size_t innermost = states.empty() ? None : states.back();
                    if (moment == '+') {
                        REQUIRE(innermost == plan.parents[state]);
                        states.push_back(state);
                        ++running;
                    } else if (moment == '-') {
                        REQUIRE(innermost == state);
                        states.pop_back();
                        --running;
                    } else {
                        REQUIRE((self.IsEnabled() && plan.IsWithin(innermost, state)));
                    }
                    meddle(self);
                };
            },
            [&](Entity self) {
                meddle(self);
                return random.OneIn(3);
            });
        for (int frame = 0; frame < 60; ++frame) {
            for (Entity& entity : entities) {
                if (!entity.IsAlive()) {
                    entity = scene.CreateEntity();
                    entity.AddComponent<Started>();
                }
                if (!entity.HasScript<StateMachine>()) {
                    entity.AddScript<StateMachine>(graph);
                }
            }
            try {
                scene.Update(1);
            } catch (const Accident&) { // NOLINT(bugprone-empty-catch)
            }
        }
        CHECK(running > 0);
        ending = true;
        scene.Clear();
        CHECK(running == 0);
    }
}

// What waiting costs in a frame; and a three-state machine against the State pattern.
#include "harness.hpp"

#include <troupe/flow.hpp>

#include <algorithm>

namespace {

using namespace bench;
using namespace troupe;

/// The checksum of this row is the number of frames times the number of things that are still there.
class TrivialScripts : public Work {
public:
    explicit TrivialScripts(std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            // A second type, or the compiler would know which one is called.
            i != 0 ? (void)scripts_.emplace_back(std::make_unique<Script<0>>())
                   : (void)scripts_.emplace_back(std::make_unique<Script<1>>());
        }
    }

    void Pass() override {
        for (const std::unique_ptr<Base>& script : scripts_) {
            script->OnUpdate();
        }
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const std::unique_ptr<Base>& script : scripts_) {
            sum += script->frames;
        }
        return sum;
    }

private:
    struct Base {
        virtual ~Base() = default;
        virtual void OnUpdate() = 0;
        std::uint64_t frames = 0;
    };

    template <int Type>
    struct Script : Base {
        void OnUpdate() override { ++frames; }
    };

    std::vector<std::unique_ptr<Base>> scripts_;
};

/// A whole `Scene::Update`, with a waiting task for each entity's script.
class Waiting : public Work {
public:
    Waiting(std::size_t size, bool coroutines) {
        Random random;
        for (std::size_t i = 0; i < size; ++i) {
            const Sleeper& script = scene_.CreateEntity().AddScript<Sleeper>();
            const double seconds = 1e6 + static_cast<double>(random.Below(1000));
            tasks_.push_back(coroutines ? StartCoroutine(script, Sleep(seconds)) : After(script, seconds, [] {}));
        }
    }

    void Pass() override { scene_.Update(FrameTime); }

    std::uint64_t Checksum() override {
        const auto waiting =
            std::count_if(tasks_.begin(), tasks_.end(), [](const TaskHandle& t) { return t.IsActive(); });
        return scene_.GetFrameCount() * static_cast<std::uint64_t>(waiting);
    }

private:
    struct Sleeper : ScriptableEntity {};

    static Coroutine<> Sleep(double seconds) { co_await WaitSeconds(seconds); }

    Scene scene_;
    std::vector<TaskHandle> tasks_;
};

// An agent idles for half a second, walks until it is tired, and rests until it is fresh. Each has its own pace, so
// the three states are soon mixed.

constexpr double IdleSeconds = 0.5;

struct Stamina {
    float left, pace;
};

Stamina StaminaOf(std::size_t i) {
    return {1, 0.5F + static_cast<float>(Random::Mix(i + 1) % 1000) / 300};
}

void Turn(Velocity& v) {
    v = {-v.y, v.x};
}
void Walk(float dt, Position& p, const Velocity& v, Stamina& s) {
    p = {p.x + v.x * dt, p.y + v.y * dt};
    s.left -= s.pace * dt;
}
void Rest(float dt, Stamina& s) {
    s.left += s.pace * dt;
}

/// At its best: agents in one array with their data inline, and states shared, so that nothing is allocated.
class StatePattern : public Work {
public:
    explicit StatePattern(std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            agents_.push_back({&idle, 0, PositionOf(i), VelocityOf(i), StaminaOf(i)});
        }
    }

    void Pass() override {
        for (Agent& agent : agents_) {
            agent.time += static_cast<double>(FrameTime);
            agent.state->Update(agent, FrameTime);
        }
    }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        for (const Agent& agent : agents_) {
            sum += Digest(agent.position.x + agent.position.y, agent.stamina.left);
        }
        return sum;
    }

private:
    struct State;

    struct Agent {
        void Become(const State& next, float dt) {
            state = &next;
            time = 0;
            next.Enter(*this);
            next.Update(*this, dt);
        }

        const State* state;
        double time;
        Position position;
        Velocity velocity;
        Stamina stamina;
    };

    struct State {
        virtual ~State() = default;
        virtual void Enter(Agent& /*agent*/) const {}
        virtual void Update(Agent& agent, float dt) const = 0;
    };

    static inline const struct Idle : State {
        void Update(Agent& a, float dt) const override { a.time >= IdleSeconds ? a.Become(walking, dt) : void(); }
    } idle;

    static inline const struct Walking : State {
        void Enter(Agent& a) const override { Turn(a.velocity); }
        void Update(Agent& a, float dt) const override {
            a.stamina.left <= 0 ? a.Become(resting, dt) : Walk(dt, a.position, a.velocity, a.stamina);
        }
    } walking;

    static inline const struct Resting : State {
        void Update(Agent& a, float dt) const override {
            a.stamina.left >= 1 ? a.Become(idle, dt) : Rest(dt, a.stamina);
        }
    } resting;

    std::vector<Agent> agents_;
};

class Machines : public Work {
public:
    explicit Machines(std::size_t size) {
        const auto walk = [](float dt, Position& p, const Velocity& v, Stamina& s) { Walk(dt, p, v, s); };
        const StateGraph graph =
            StateGraph::Build({.states = {{.name = "Idle"},
                                          {.name = "Walk", .start = [](Velocity& v) { Turn(v); }, .tick = walk},
                                          {.name = "Rest", .tick = [](float dt, Stamina& s) { Rest(dt, s); }}},
                               .transitions = {{"Idle", "Walk", {When::After(IdleSeconds)}},
                                               {"Walk", "Rest", {[](const Stamina& s) { return s.left <= 0; }}},
                                               {"Rest", "Idle", {[](const Stamina& s) { return s.left >= 1; }}}}})
                .Value();
        for (std::size_t i = 0; i < size; ++i) {
            const Entity entity = scene_.CreateEntity();
            entity.AddComponent<Position>(PositionOf(i));
            entity.AddComponent<Velocity>(VelocityOf(i));
            entity.AddComponent<Stamina>(StaminaOf(i));
            entity.AddScript<StateMachine>(graph);
        }
    }

    void Pass() override { scene_.Update(FrameTime); }

    std::uint64_t Checksum() override {
        std::uint64_t sum = 0;
        scene_.Each([&](const Position& p, const Stamina& s) { sum += Digest(p.x + p.y, s.left); });
        return sum;
    }

private:
    Scene scene_;
};

const Suite suite([] {
    const Row waiting{"a frame of waiting", 100'000, 80};
    Add<TrivialScripts>(waiting, "trivial virtual scripts");
    Add<Waiting>(waiting, "troupe, timers", false);
    Add<Waiting>(waiting, "troupe, coroutines", true);
    for (const std::size_t size : {1000U, 100'000U}) {
        const Row machines{"three-state machines", size, 400};
        Add<StatePattern>(machines, "State pattern");
        Add<Machines>(machines, "troupe");
    }
});

} // namespace

// Scripts, timers, coroutines, listeners and machines do random things to their own scene and to another.
#include "../support/support.hpp"

#include <troupe/flow.hpp>

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

using namespace troupe;
using namespace test;

namespace {

/// A scene, and what the test expects of it.
struct Side {
    static constexpr int Nobody = 1000;

    std::optional<Scene> owner{std::in_place};
    Scene& scene = *owner;
    std::vector<Entity> entities;
    std::set<Entity> kept; ///< What a waiting `Clear` must leave.
    int calls = 0;         ///< How many of its hooks, timers, listeners and actions are running.
    int builder = Nobody;  ///< The outermost of those that has called `Clear`.
};

class Game {
public:
    explicit Game(std::uint64_t seed);
    Game(const Game&) = delete;
    ~Game() { End(); }

    void Frame();
    void End();

    /// The body of every callback of `side`. `owner` is null if it has none, or may be disabled.
    void Call(Side& side, Entity owner, const char* kind, std::size_t rarity);

    void Expect(bool holds, const char* what) {
        if (!holds && failure.empty()) {
            failure = what;
        }
    }

    std::string failure;
    std::map<std::string, std::size_t> seen;
    int dying = 0;
    int runs = 0; ///< Each `OnCreate`, less each `OnDestroy`.

private:
    void Act(Side& side);
    void ActOn(Side& side, Entity entity);
    void Spawn(Side& side);
    void Clear(Side& side);
    void OnCleared(Side& side);
    static void Sort(Side& side, int modulus);
    Coroutine<> Tour(Side* side, Entity owner, Side* visited);
    Side& Any() { return sides_[random_.Below(2)]; }

    template <class Action>
    void Catching(Action action) {
        try {
            action();
        } catch (const Accident&) {
            ++seen["exception"];
        }
    }

    Random random_;
    int depth_ = 0;
    bool ending_ = false;
    std::array<Side, 2> sides_;
};

struct Meddler : ScriptableEntity {
    Meddler(Game& playing, Side& home) : game(playing), side(home) {}

    void OnCreate() {
        ++game.runs;
        Subscribe<Tag>([this](const Tag&) { game.Call(side, GetEntity(), "listener", 30); });
        game.Call(side, GetEntity(), "OnCreate", 6);
    }
    void OnStart() {
        Every(*this, 0.05, [this] {
            game.Expect(GetScene().IsRunning() && Scene::IsScriptAlive(*this), "a script's timer outlived its run");
            game.Call(side, GetEntity(), "timer", 20);
        });
        game.Call(side, GetEntity(), "OnStart", 6);
    }
    void OnUpdate(const Counted& counted) {
        game.Call(side, GetEntity(), "OnUpdate", 20);
        game.Expect(counted.Value() == 1, "a hook's component went stale");
    }
    void OnDisable() { game.Call(side, {}, "OnDisable", 3); }
    void OnDestroy() {
        --game.runs;
        ++game.dying;
        game.Call(side, {}, "OnDestroy", 5);
        --game.dying;
    }

    Game& game;
    Side& side;
};

Game::Game(std::uint64_t seed) : random_(seed) {
    for (Side& side : sides_) {
        side.scene.GetEvents()
            .Subscribe<Scene::ClearedEvent>([&](const Scene::ClearedEvent&) { OnCleared(side); })
            .Detach();
        side.scene.AddSystem(Phase::FixedUpdate, [&](Scene&, Timestep) { Call(side, {}, "system", 1); });
    }
}

void Game::Frame() {
    for (Side& side : sides_) {
        Catching([&] { Act(side); });
        Catching([&] { random_.OneIn(3) ? side.scene.Start() : void(); });
        Catching([&] { side.scene.Update(0.02); });
    }
    std::size_t living = 0;
    for (const Side& side : sides_) {
        detail::StateOf(side.scene).Validate();
        Expect(!detail::WorldOf(side.scene.GetRegistry()).gate.IsHeld(), "something holds a registry between frames");
        living += side.scene.GetRegistry().Size();
    }
    Expect(static_cast<std::size_t>(Counted::living) == living, "a component was not destroyed with its entity");
}

void Game::End() {
    ending_ = true;
    sides_[0].owner.reset();
    sides_[1].owner.reset();
    Expect(runs == 0 && Counted::living == 0, "something outlived its scene");
}

void Game::Call(Side& side, Entity owner, const char* kind, std::size_t rarity) {
    ++seen[kind];
    Expect(owner == Entity() || owner.IsEnabled(), kind);
    if (ending_ || depth_ == 4 || !random_.OneIn(rarity)) {
        return;
    }
    ++depth_;
    ++side.calls;
    const detail::Finally leave([&] {
        side.builder = side.builder == side.calls ? Side::Nobody : side.builder;
        --side.calls;
        --depth_;
    });
    do {
        Side& target = random_.OneIn(4) ? Any() : side;
        random_.OneIn(2) ? Act(target) : Catching([&] { Act(target); });
    } while (random_.OneIn(3));
}

void Game::Act(Side& side) {
    std::erase_if(side.entities, [](Entity entity) { return !entity.IsAlive(); });
    const std::size_t choice = random_.Below(100);
    if (dying != 0) { // OnDestroy may not throw, nor call what may
        Sort(side, 3);
    } else if (choice < 35 || side.entities.empty()) {
        side.entities.size() < 40 ? Spawn(side) : void();
    } else if (choice < 37) {
        Clear(side);
    } else if (choice < 38) {
        side.scene.Stop();
    } else if (choice < 43) {
        Sort(side, 2 + static_cast<int>(random_.Below(5)));
    } else if (choice < 47) {
        throw Accident();
    } else if (choice < 52) {
        random_.OneIn(2) ? side.scene.GetEvents().Publish<Tag>() : side.scene.GetEvents().Enqueue<Tag>();
    } else if (choice < 55) {
        side.scene.SetPaused(random_.OneIn(4));
    } else {
        ActOn(side, side.entities[random_.Below(side.entities.size())]);
    }
}

void Game::ActOn(Side& side, Entity entity) {
    const Scene::TaskClock clock = random_.OneIn(3) ? Scene::UnscaledTime : Phase::LateUpdate;
    switch (random_.Below(6)) {
    case 0: return side.kept.erase(entity), entity.Destroy();
    case 1: return entity.SetEnabled(!random_.OneIn(2));
    case 2: return (void)After(entity, 0.03, [this, &side, entity] { Call(side, entity, "timer", 1); }, clock);
    case 3: return (void)StartCoroutine(entity, Tour(&side, entity, &Any()), clock);
    case 4: return (void)After(side.scene, 0.03, [this, &side] { Call(side, {}, "scene's timer", 1); }, clock);
    default:
        Scene& other = sides_[&side == sides_.data() ? 1 : 0].scene;
        Expect(Mentions(MisuseOf([&] { other.GetRegistry().Destroy(entity); }), "another scene"),
               "a stranger was taken");
    }
}

void Game::Spawn(Side& side) {
    const Entity entity = side.entities.emplace_back(side.scene.CreateEntity());
    if (side.builder != Side::Nobody) {
        side.kept.insert(entity);
    }
    entity.AddComponent<Counted>(1);
    entity.AddComponent<Number>(static_cast<int>(random_.Below(100)));
    entity.AddScript<Meddler>(*this, side);
    if (random_.OneIn(2)) {
        const auto tick = [this, &side](Entity self) { Call(side, self, "machine", 20); };
        entity.AddScript<StateMachine>(
            StateGraph::Build({.states = {{.name = "A", .tick = tick}, {.name = "B", .tick = tick}},
                               .transitions = {{"A", "B", {When::Event<Tag>()}}, {"B", "A", {When::After(0.05)}}}})
                .Value());
    }
}

void Game::Clear(Side& side) {
    side.kept.clear();
    side.builder = side.calls != 0 && side.builder == Side::Nobody ? side.calls : side.builder;
    side.scene.Clear();
    for (std::size_t left = random_.Below(10); left != 0; --left) {
        Spawn(side);
    }
}

void Game::OnCleared(Side& side) {
    std::set<Entity> living;
    side.scene.Each<IncludeDisabled>([&](Entity entity) { living.insert(entity); });
    Expect(living == side.kept, "Clear left something other than what its caller made");
    seen["survivor"] += living.size();
    side.kept.clear();
    side.builder = Side::Nobody;
}

void Game::Sort(Side& side, int modulus) {
    const std::vector<int> local{modulus};
    side.scene.GetRegistry().Sort<Number>(
        [&](const Number& a, const Number& b) { return a.value % local[0] < b.value % local[0]; });
}

Coroutine<> Game::Tour(Side* side, Entity owner, Side* visited) {
    std::set<Entity> met;
    co_await WaitNextFrame();
    for (auto [entity, number] : visited->scene.View<Number>()) {
        Expect(met.insert(entity).second && entity.IsEnabled() && &number == &entity.GetComponent<Number>(),
               "a loop went wrong across a wait");
        Call(*side, owner, "coroutine", 4);
        if (random_.OneIn(4)) {
            co_await WaitForEvent<Tag>();
        } else {
            co_await WaitNextFrame();
        }
    }
}

} // namespace

TEST_CASE("two scenes keep every rule while their callbacks clear, stop, sort and throw") {
    std::map<std::string, std::size_t> seen;
    for (std::uint64_t seed = 0; seed < Seeds(12); ++seed) {
        Game game(seed);
        for (int frame = 0; frame < 200; ++frame) {
            game.Frame();
        }
        game.End();
        CAPTURE(seed);
        REQUIRE(game.failure == "");
        for (const auto& [kind, count] : game.seen) {
            seen[kind] += count;
        }
    }
    for (const char* kind : {"OnUpdate", "OnDisable", "OnDestroy", "listener", "timer", "scene's timer", "coroutine",
                             "machine", "exception", "survivor"}) {
        CAPTURE(kind);
        CHECK(seen[kind] > 100);
    }
}

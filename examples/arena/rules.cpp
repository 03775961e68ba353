#include "rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>

namespace arena {
namespace {

using namespace troupe;

constexpr int Reach = Cell * 3 / 4;

Position Inside(Position p) {
    return {std::clamp(p.x, Cell / 2, Width * Cell - Cell / 2), std::clamp(p.y, Cell / 2, Height * Cell - Cell / 2)};
}

/// A script may write any number, and a sum must not overflow.
int Advance(int place, int speed) {
    return std::clamp(place, -1000 * Cell, 1000 * Cell) + std::clamp(speed, -Cell, Cell);
}

/// A velocity of about this speed, from a direction whose parts are -1, 0 or 1.
Velocity Heading(int x, int y, int speed) {
    const int each = x != 0 && y != 0 ? speed * 3 / 4 : speed;
    return {x * each, y * each};
}

Entity Spawn(Scene& scene, Look look, Position position, Velocity velocity, double lifetime) {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Look>(look);
    entity.AddComponent<Position>(position);
    entity.AddComponent<Velocity>(velocity);
    After(entity, lifetime, [entity] { entity.Destroy(); }, Phase::FixedUpdate);
    return entity;
}

struct Shot : ScriptableEntity {
    void OnFixedUpdate(const Position& position) const {
        for (auto [target, where, enemy] : GetScene().View<const Position, Enemy>()) {
            if (std::abs(position.x - where.x) < Reach && std::abs(position.y - where.y) < Reach) {
                if (enemy.health = std::max(enemy.health, 1) - 1; enemy.health == 0) {
                    GetResource<Status>().score += enemy.points;
                    for (const Velocity velocity : {Velocity{-6, -6}, {6, -6}, {-6, 6}, {6, 6}}) {
                        Spawn(GetScene(), Look::Spark, where, velocity, 0.25);
                    }
                    target.Destroy();
                }
                return GetEntity().Destroy();
            }
        }
    }
};

struct Player : ScriptableEntity {
    void OnCreate() { Subscribe<&Player::OnBite>(GetEntity(), *this); }

    void OnFixedUpdate(Position& position, Velocity& velocity, Look& look) {
        position = Inside(position);
        velocity = Heading(Axis(Key::A, Key::D), Axis(Key::W, Key::S), 9);
        const Velocity aim = Heading(Axis(Key::Left, Key::Right), Axis(Key::Up, Key::Down), 28);
        if (!reload.IsActive() && (aim.x != 0 || aim.y != 0)) {
            Spawn(GetScene(), Look::Shot, position, aim, 1.1).AddScript<Shot>();
            reload = After(*this, 0.15, [] {}, Phase::FixedUpdate);
        }
        look = shield.IsActive() ? Look::HurtPlayer : Look::Player;
    }

    void OnBite(const Bite& /*bite*/) {
        if (!shield.IsActive()) {
            --GetResource<Status>().lives;
            shield = After(*this, 1.5, [] {}, Phase::FixedUpdate);
        }
    }

    /// A tap too short to be held at any tick still counts, for one.
    static int Axis(Key less, Key more) {
        const auto down = [](Key key) { return Input::IsKeyPressed(key) || Input::IsKeyJustPressed(key) ? 1 : 0; };
        return down(more) - down(less);
    }

    TaskHandle reload, shield; // each lasts while its timer waits
};

void Chase(Scene& scene, const Enemy& enemy, const Position& position, Velocity& velocity) {
    const Position* const player = scene.FindEntityByName("Player").TryGetComponent<Position>();
    const Position target = player != nullptr ? *player : position; // a script may have destroyed it
    const auto toward = [](int distance) { return std::clamp(distance / (Cell / 4), -1, 1); };
    velocity = Heading(toward(target.x - position.x), toward(target.y - position.y), enemy.speed);
}

StateGraph BuildEnemyMind() {
    const MachineDefinition mind{
        .phase = Phase::FixedUpdate,
        .states = {{.name = "Idle"},
                   {.name = "Chase", .tick = &Chase, .stop = [](Velocity& velocity) { velocity = {}; }},
                   {.name = "Attack",
                    .start = [](Scene& s) { s.GetEvents().Publish(s.FindEntityByName("Player").GetId(), Bite{}); }}},
        .transitions = {{"Idle", "Chase", {When::After(0.5)}},
                        {"Chase", "Attack", {When::Near("Player", Reach)}},
                        {"Attack", "Idle", {When::After(0.25)}}}};
    return StateGraph::Build(mind, MachineLibrary().UsePosition<Position>()).Value();
}

Coroutine<> SendWaves(Scene& scene, const std::vector<EnemyKind>& kinds, int& wave) {
    std::minstd_rand random;
    const auto below = [&random](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    for (wave = 1;; ++wave) {
        co_await WaitSeconds(1);
        for (int left = 2 + 4 * wave; left > 0; --left) {
            const Position edge = below(2) == 0 ? Position{below(2) * Width * Cell, below(Height * Cell)}
                                                : Position{below(Width * Cell), below(2) * Height * Cell};
            const auto kind = std::ranges::find_if(
                kinds, [&](const EnemyKind& each) { return wave >= each.firstWave && left % each.every == 0; });
            if (kind != kinds.end()) {
                const Entity enemy = kind->spawn(scene);
                (enemy.HasComponent<Position>() ? enemy.GetComponent<Position>() : enemy.AddComponent<Position>()) =
                    Inside(edge);
            }
            co_await WaitSeconds(std::max(40 - 8 * wave, 6) / 60.0);
        }
        co_await WaitUntil([&scene] { return scene.GetRegistry().Count<Enemy>() == 0; });
    }
}

/// The title, the pause or the game over. The level below stands still until `key` is pressed: by default, any key.
struct Screen : GameState {
    explicit Screen(const char* text, Key closer = Key::Unknown) : banner(text), key(closer) {}

    void OnUpdate(Timestep /*dt*/) override {
        if (key != Key::Unknown ? Input::IsKeyJustPressed(key) : Input::GetJustPressedButton() != InputButton{}) {
            GetStack().Pop();
        }
    }

    const char* banner;
    Key key;
};

struct Level : GameState {
    explicit Level(Content& source) : content(source) {}

    void OnEnter() override {
        (void)CopyScene(content.level, GetScene(), content.catalog);
        StartCoroutine(GetScene(), SendWaves(GetScene(), content.enemies, status.wave), Phase::FixedUpdate);
        GetScene().AddSystem(Phase::FixedUpdate, [](Scene& scene, Timestep) {
            scene.Each([](Position& p, const Velocity& v) { p = {Advance(p.x, v.x), Advance(p.y, v.y)}; });
        });
    }

    void OnUpdate(Timestep /*dt*/) override {
        if (status.lives == 0) {
            GetStack().Push<Screen>("GAME OVER - R plays again", Key::R);
        } else if (Input::IsKeyJustPressed(Key::P)) {
            GetStack().Push<Screen>("PAUSED - P goes on", Key::P);
        }
    }

    void OnUncover() override {
        if (status.lives == 0) {
            GetStack().Replace<Level>(content);
        }
    }

    Content& content;
    Status& status = GetScene().GetRegistry().EmplaceResource<Status>();
};

const char* CheckEnemy(const Enemy& enemy) {
    const bool sound =
        enemy.speed >= 0 && enemy.speed <= Cell && enemy.health > 0 && enemy.points >= 0 && enemy.points <= 1000;
    return sound ? "" : "an enemy has a speed from 0 to 60, some health, and from 0 to 1,000 points.";
}

} // namespace

Content::Content() {
    catalog.AddComponent<Look>("Look")
        .Value("Player", Look::Player)
        .Value("Grunt", Look::Grunt)
        .Value("Runner", Look::Runner)
        .Value("Brute", Look::Brute)
        .Value("Stalker", Look::Stalker);
    catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
    catalog.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
    catalog.AddEvent<Bite>("Bite");
    catalog.AddComponent<Enemy>("Enemy")
        .Field("speed", &Enemy::speed)
        .Field("health", &Enemy::health)
        .Field("points", &Enemy::points)
        .Check(&CheckEnemy);
    catalog.AddScript<Player>("Player");
    catalog.AddScript<StateMachine>("Mind", BuildEnemyMind());
}

Game::Game(Content& content) {
    Push<Level>(content);
    Push<Screen>("ARENA - press any key");
    Update(0); // so that there is a level to draw
}

const Scene& Game::GetScene() const {
    return Find<Level>()->GetScene();
}

std::string Game::GetBanner() const {
    const Screen* const screen = Find<Screen>();
    return screen != nullptr ? screen->banner : "";
}

std::string Game::Summary() const {
    unsigned sum = 0;
    GetScene().Each([&sum](const Position& p) { sum = sum * 31 + static_cast<unsigned>(p.x * 4096 + p.y); });
    const Status& status = GetStatus();
    return std::string(status.lives == 0 ? "Game over" : "Stopped") + ": score " + std::to_string(status.score) +
           ", wave " + std::to_string(status.wave) + ", " + std::to_string(GetScene().GetFixedTickCount()) +
           " ticks, state " + std::to_string(sum);
}

} // namespace arena

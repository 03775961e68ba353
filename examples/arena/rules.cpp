#include "rules.hpp"

#include "history.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace arena {
namespace {

using namespace troupe;

constexpr int Reach = Cell * 3 / 4;
constexpr const char* NoJson = "this arena was built without nlohmann/json.";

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

struct Fleeting : ScriptableEntity {
    void Expire() const { GetEntity().Destroy(); }
};

Entity Spawn(Scene& scene, Look look, Position position, Velocity velocity, double lifetime) {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Look>(look);
    entity.AddComponent<Position>(position);
    entity.AddComponent<Velocity>(velocity);
    After<&Fleeting::Expire>(entity.AddScript<Fleeting>(), lifetime, Phase::FixedUpdate);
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
        if (!reloading && (aim.x != 0 || aim.y != 0)) {
            Spawn(GetScene(), Look::Shot, position, aim, 1.1).AddScript<Shot>();
            reloading = true;
            After<&Player::Reload>(*this, 0.15, Phase::FixedUpdate);
        }
        look = shielded ? Look::HurtPlayer : Look::Player;
    }

    void OnBite(const Bite& /*bite*/) {
        if (!shielded) {
            --GetResource<Status>().lives;
            shielded = true;
            After<&Player::DropShield>(*this, 1.5, Phase::FixedUpdate);
        }
    }

    void Reload() { reloading = false; }
    void DropShield() { shielded = false; }

    /// A tap too short to be held at any tick still counts, for one.
    static int Axis(Key less, Key more) {
        const auto down = [](Key key) { return Input::IsKeyPressed(key) || Input::IsKeyJustPressed(key) ? 1 : 0; };
        return down(more) - down(less);
    }

    bool reloading = false, shielded = false;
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

/// Sends the waves. A coroutine would be shorter, but its place can be neither rewound nor saved.
struct Spawner : ScriptableEntity {
    void OnCreate() { BeginWave(); }

    void BeginWave() {
        left = 2 + 4 * ++GetResource<Status>().wave;
        After<&Spawner::Send>(*this, 1, Phase::FixedUpdate);
    }

    void Send() {
        const int wave = GetResource<Status>().wave;
        const std::vector<EnemyKind>& kinds = GetResource<const Content>().enemies;
        const Position edge = Below(2) == 0 ? Position{Below(2) * Width * Cell, Below(Height * Cell)}
                                            : Position{Below(Width * Cell), Below(2) * Height * Cell};
        const auto kind = std::ranges::find_if(
            kinds, [&](const EnemyKind& each) { return wave >= each.firstWave && left % each.every == 0; });
        if (kind != kinds.end()) {
            const Entity enemy = kind->spawn(GetScene());
            (enemy.HasComponent<Position>() ? enemy.GetComponent<Position>() : enemy.AddComponent<Position>()) =
                Inside(edge);
        }
        const double gap = std::max(40 - 8 * wave, 6) / 60.0;
        if (left = std::max(left, 1) - 1; left > 0) {
            After<&Spawner::Send>(*this, gap, Phase::FixedUpdate);
        } else {
            After<&Spawner::EndWave>(*this, gap, Phase::FixedUpdate);
        }
    }

    /// Tries again at each tick, until no enemy is left.
    void EndWave() {
        if (GetScene().GetRegistry().Count<Enemy>() == 0) {
            BeginWave();
        } else {
            After<&Spawner::EndWave>(*this, 0, Phase::FixedUpdate);
        }
    }

    /// The numbers of `std::minstd_rand`, from a state that can be a field.
    int Below(int limit) {
        random = static_cast<std::uint32_t>(std::uint64_t{random} * 48271 % 2147483647);
        return static_cast<int>(random) % limit;
    }

    int left = 0; ///< Of this wave's enemies.
    std::uint32_t random = 1;
};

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
        GetScene().EmplaceResource<Status>();
        GetScene().BindResource(std::as_const(content));
        (void)CopyScene(content.level, GetScene(), content.catalog);
        GetScene().CreateEntity("Spawner").AddScript<Spawner>();
        GetScene().Start(); // with the first timer, so that in each tick timers come before moving
        GetScene().AddSystem(Phase::FixedUpdate, [](Scene& scene, Timestep) {
            scene.Each([](Position& p, const Velocity& v) { p = {Advance(p.x, v.x), Advance(p.y, v.y)}; });
        });
    }

    void OnUpdate(Timestep /*dt*/) override {
        if (IsLost()) {
            GetStack().Push<Screen>("GAME OVER - R plays again", Key::R);
        } else if (Input::IsKeyJustPressed(Key::P)) {
            GetStack().Push<Screen>("PAUSED - P goes on", Key::P);
        }
    }

    void OnUncover() override {
        if (IsLost()) {
            GetStack().Replace<Level>(content);
        }
    }

    [[nodiscard]] bool IsLost() const { return GetScene().GetResource<Status>().lives <= 0; }

    Content& content;
    History history;
};

const char* CheckEnemy(const Enemy& enemy) {
    const bool sound =
        enemy.speed >= 0 && enemy.speed <= Cell && enemy.health > 0 && enemy.points >= 0 && enemy.points <= 1000;
    return sound ? "" : "an enemy has a speed from 0 to 60, some health, and from 0 to 1,000 points.";
}

const char* CheckStatus(const Status& status) {
    const bool sound = status.score >= 0 && status.score <= 1'000'000'000 && status.wave >= 0 &&
                       status.wave <= 1'000'000 && status.lives >= 0;
    return sound ? "" : "the score, the wave or the lives are out of range.";
}

} // namespace

Content::Content() {
    catalog.AddComponent<Look>("Look")
        .Value("Player", Look::Player)
        .Value("HurtPlayer", Look::HurtPlayer)
        .Value("Shot", Look::Shot)
        .Value("Grunt", Look::Grunt)
        .Value("Runner", Look::Runner)
        .Value("Brute", Look::Brute)
        .Value("Stalker", Look::Stalker)
        .Value("Spark", Look::Spark);
    catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
    catalog.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
    catalog.AddEvent<Bite>("Bite");
    catalog.AddComponent<Enemy>("Enemy")
        .Field("speed", &Enemy::speed)
        .Field("health", &Enemy::health)
        .Field("points", &Enemy::points)
        .Check(&CheckEnemy);
    catalog.AddResource<Status>("Status")
        .Field("score", &Status::score)
        .Field("wave", &Status::wave)
        .Field("lives", &Status::lives)
        .Check(&CheckStatus);
    catalog.AddScript<Player>("Player")
        .Field("reloading", &Player::reloading)
        .Field("shielded", &Player::shielded)
        .Method<&Player::OnBite>("OnBite")
        .Method<&Player::Reload>("Reload")
        .Method<&Player::DropShield>("DropShield");
    catalog.AddScript<Spawner>("Spawner")
        .Field("left", &Spawner::left)
        .Field("random", &Spawner::random)
        .Method<&Spawner::Send>("Send")
        .Method<&Spawner::EndWave>("EndWave");
    catalog.AddScript<Fleeting>("Fleeting").Method<&Fleeting::Expire>("Expire");
    catalog.AddScript<Shot>("Shot");
    catalog.AddScript<StateMachine>("Mind", BuildEnemyMind());
}

Game::Game(Content& content, std::filesystem::path saveFile) : content_(content), saveFile_(std::move(saveFile)) {
    states_.Push<Level>(content);
    states_.Push<Screen>("ARENA - press any key");
    states_.Update(0); // so that there is a level to draw
}

void Game::Update(Timestep dt) {
    noticeLeft_ -= dt.GetSeconds();
    rewinding_ = Input::IsKeyPressed(Key::Z) && states_.Find<Level>()->history.Rewind(GetScene(), dt);
    if (Input::IsKeyJustPressed(Key::K)) {
        Report(Save(), "Saved.", "Not saved: ");
    } else if (Input::IsKeyJustPressed(Key::L)) {
        Report(Load(), "Loaded.", "Not loaded: ");
    }
    if (rewinding_) {
        return;
    }
    // The screens are no part of the level's scene, so a game over that has been undone is still up.
    const Screen* const screen = states_.Find<Screen>();
    if (screen != nullptr && screen->key == Key::R && !states_.Find<Level>()->IsLost()) {
        states_.Pop();
    }
    states_.Update(dt);
    if (const Result<> kept = states_.Find<Level>()->history.Record(GetScene(), content_.catalog); !kept) {
        Report(kept, "", "No rewinding: ");
    }
}

Result<> Game::Save() {
    if (!content_.save) {
        return DataError{"", 0, "", NoJson};
    }
    if (GetScene().GetFixedTickCount() == 0 || states_.Find<Level>()->IsLost()) {
        return DataError{"", 0, "", "no game is under way."}; // and it might replace one that is worth keeping
    }
    return content_.save(GetScene(), saveFile_);
}

Result<> Game::Load() {
    if (!content_.load) {
        return DataError{"", 0, "", NoJson};
    }
    Scene& scene = GetScene();
    Snapshot before;
    if (Result<> captured = before.Capture(scene, content_.catalog); !captured) {
        return captured;
    }
    Result<> loaded = content_.load(scene, saveFile_);
    // A sound saved game may yet lack what these rules rely on.
    if (loaded &&
        (scene.TryGetResource<Status>() == nullptr || !scene.FindEntityByName("Player").HasComponent<Position>())) {
        before.Restore(scene);
        return DataError{saveFile_.string(), 0, "", R"(it has no Status, or no "Player" with a Position.)"};
    }
    return loaded;
}

void Game::Report(const Result<>& result, const char* success, const char* failure) {
    notice_ = result ? success : failure + result.Error().ToString();
    noticeLeft_ = result ? 2.0F : 8.0F;
}

Scene& Game::GetScene() {
    return states_.Find<Level>()->GetScene();
}

const Scene& Game::GetScene() const {
    return states_.Find<Level>()->GetScene();
}

std::string Game::GetBanner() const {
    const Screen* const screen = states_.Find<Screen>();
    if (rewinding_) {
        return "REWINDING";
    }
    return screen != nullptr ? screen->banner : "";
}

std::string Game::GetNotice() const {
    if (noticeLeft_ > 0) {
        return notice_;
    }
    return content_.scripts != nullptr ? content_.scripts->message : "";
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

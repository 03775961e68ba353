#include "rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>

namespace arena {
namespace {

using namespace troupe;

struct Velocity {
    int x = 0, y = 0;
};

struct Hit {}; // addressed to whoever is hit

struct Killed {
    int points;
    Position where;
};

bool Touching(Position a, Position b) {
    return std::abs(a.x - b.x) < Cell * 3 / 4 && std::abs(a.y - b.y) < Cell * 3 / 4;
}

Position Inside(Position p) {
    return {std::clamp(p.x, Cell / 2, Width * Cell - Cell / 2), std::clamp(p.y, Cell / 2, Height * Cell - Cell / 2)};
}

/// A velocity of about this speed, from a direction whose parts are -1, 0 or 1.
Velocity Heading(int x, int y, int speed) {
    const int each = x != 0 && y != 0 ? speed * 3 / 4 : speed;
    return {x * each, y * each};
}

Entity Spawn(Scene& scene, Look look, Position position, Velocity velocity = {}) {
    const Entity entity = scene.CreateEntity();
    entity.AddComponent<Look>(look);
    entity.AddComponent<Position>(position);
    entity.AddComponent<Velocity>(velocity);
    return entity;
}

struct Fading : ScriptableEntity {
    void OnFixedUpdate() {
        if (--ticksLeft == 0) {
            GetEntity().Destroy();
        }
    }

    int ticksLeft;
};

struct Enemy : ScriptableEntity {
    void OnCreate() { Subscribe<&Enemy::OnHit>(GetEntity(), *this); }

    void OnFixedUpdate(const Position& position, Velocity& velocity) const {
        if (const Position* target = player.TryGetComponent<Position>()) {
            const auto toward = [](int distance) { return std::clamp(distance / (Cell / 4), -1, 1); };
            velocity = Heading(toward(target->x - position.x), toward(target->y - position.y), speed);
            if (Touching(position, *target)) {
                GetScene().GetEvents().Publish(player, Hit{});
            }
        }
    }

    void OnHit(const Hit& /*hit*/) {
        if (--health == 0) {
            GetScene().GetEvents().Enqueue(Killed{points, GetComponent<Position>()});
            GetEntity().Destroy();
        }
    }

    Entity player;
    int speed;
    int health;
    int points;
};

struct Shot : ScriptableEntity {
    void OnFixedUpdate(const Position& position) const {
        for (auto [enemy, where] : GetScene().View<const Position, With<Enemy>>()) {
            if (Touching(position, where)) {
                GetScene().GetEvents().Publish(enemy, Hit{});
                return GetEntity().Destroy();
            }
        }
        if (!Touching(position, Inside(position))) {
            GetEntity().Destroy();
        }
    }
};

struct Player : ScriptableEntity {
    void OnCreate() { Subscribe<&Player::OnHit>(GetEntity(), *this); }

    void OnFixedUpdate(Position& position, Velocity& velocity, Look& look) {
        position = Inside(position);
        velocity = Heading(Axis(Key::A, Key::D), Axis(Key::W, Key::S), 9);
        const Velocity aim = Heading(Axis(Key::Left, Key::Right), Axis(Key::Up, Key::Down), 28);
        if (--reload <= 0 && (aim.x != 0 || aim.y != 0)) {
            Spawn(GetScene(), Look::Shot, position, aim).AddScript<Shot>();
            reload = 9;
        }
        look = --shield > 0 ? Look::HurtPlayer : Look::Player;
    }

    void OnHit(const Hit& /*hit*/) {
        if (shield <= 0) {
            shield = 90;
            if (--GetResource<Status>().lives == 0) {
                GetEntity().Destroy();
            }
        }
    }

    /// A tap too short to be held at any tick still counts, for one.
    static int Axis(Key less, Key more) {
        const auto down = [](Key key) { return Input::IsKeyPressed(key) || Input::IsKeyJustPressed(key) ? 1 : 0; };
        return down(more) - down(less);
    }

    int reload = 0;
    int shield = 0; // ticks of safety after a hit
};

/// Sends in the waves, and keeps the score.
struct Director : ScriptableEntity {
    void OnCreate() { Subscribe<&Director::OnKilled>(*this); }

    void OnFixedUpdate() {
        Status& status = GetResource<Status>();
        ++status.ticks;
        if (toCome == 0 && GetScene().GetRegistry().Count<Enemy>() == 0) {
            toCome = 2 + 4 * ++status.wave;
            delay = 60;
        } else if (toCome > 0 && --delay == 0) {
            SendEnemy(status.wave, --toCome);
            delay = std::max(40 - 8 * status.wave, 6);
        }
    }

    void SendEnemy(int wave, int number) {
        const int along = static_cast<int>(random() % 1000);
        const int side = static_cast<int>(random() % 2) * 1000;
        const bool upright = random() % 2 == 0;
        const Position at =
            Inside({(upright ? side : along) * Width * Cell / 1000, (upright ? along : side) * Height * Cell / 1000});
        if (wave >= 3 && number % 4 == 0) {
            Spawn(GetScene(), Look::Brute, at).AddScript<Enemy>(player, 3, 6, 50);
        } else if (wave >= 2 && number % 3 == 0) {
            Spawn(GetScene(), Look::Runner, at).AddScript<Enemy>(player, 7, 1, 20);
        } else {
            Spawn(GetScene(), Look::Grunt, at).AddScript<Enemy>(player, 4, 1, 10);
        }
    }

    void OnKilled(const Killed& killed) const {
        GetResource<Status>().score += killed.points;
        for (const Velocity velocity : {Velocity{-6, -6}, {6, -6}, {-6, 6}, {6, 6}}) {
            Spawn(GetScene(), Look::Spark, killed.where, velocity).AddScript<Fading>(14);
        }
    }

    Entity player;
    std::minstd_rand random;
    int toCome = 0;
    int delay = 0;
};

} // namespace

Game::Game() {
    scene_.GetRegistry().EmplaceResource<Status>();
    const Entity player = Spawn(scene_, Look::Player, {Width * Cell / 2, Height * Cell / 2});
    player.AddScript<Player>();
    scene_.CreateEntity("Director").AddScript<Director>(player);
    scene_.AddSystem(Phase::FixedUpdate, [](Scene& scene, Timestep) {
        scene.Each([](Position& p, const Velocity& v) { p = {p.x + v.x, p.y + v.y}; });
    });
}

void Game::Update(Timestep dt) {
    if (Input::IsKeyJustPressed(Key::P)) {
        scene_.SetPaused(!scene_.IsPaused());
    }
    scene_.Update(dt);
}

std::string Game::Summary() const {
    std::uint32_t checksum = 0;
    scene_.Each([&](const Position& p) { checksum = checksum * 31 + static_cast<std::uint32_t>(p.x * 4096 + p.y); });
    const Status& status = GetStatus();
    return std::string(IsOver() ? "Game over" : "Stopped") + ": score " + std::to_string(status.score) + ", wave " +
           std::to_string(status.wave) + ", " + std::to_string(status.ticks) + " ticks, state " +
           std::to_string(checksum);
}

} // namespace arena

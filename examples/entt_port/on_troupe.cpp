// A game of asteroids that plays itself, on troupe. Compare it line by line with on_entt.cpp.
#include "rocks.hpp"

#include <troupe/ecs.hpp>
#include <troupe/events.hpp>

#include <cstdio>
#include <tuple>

using namespace troupe;

namespace asteroids {

class Game {
public:
    explicit Game(std::uint32_t seed) {
        registry_.EmplaceResource<Dice>(seed);
        registry_.EmplaceResource<Tally>();
        rockAdded_ = registry_.OnAdd<Rock>([this](EntityId, Rock&) { OnRockAdded(); });
        rockRemoved_ = registry_.OnRemove<Rock>([this](EntityId, Rock&) { OnRockRemoved(); });
        shattered_ = events_.Subscribe<&Game::OnShattered>(*this);
        registry_.Add<Ship>(Spawn('A', 2, {fieldSize / 2, fieldSize / 2}, {5, 2}));
    }

    void Tick(int tick) {
        registry_.RemoveAll<Flashing>();
        if (registry_.GetResource<Tally>().rocks == 0) {
            StartWave();
        }
        // Each library has an order of its own. Where the order decides something, the game must choose one: here,
        // which rock is aimed at, which takes a bullet, and which gets the next random number. This is newest first.
        registry_.Sort<Rock>([](const Rock& a, const Rock& b) { return a.serial > b.serial; });
        if (tick % 8 == 0) {
            Shoot();
        }
        Move();
        Collide();
        ApplyDamage();
        Expire();
        events_.Dispatch();
        Draw();
    }

    void Report() {
        const Tally& tally = registry_.GetResource<Tally>();
        const Ship& ship = registry_.Get<Ship>(registry_.View<Ship>().First());
        std::printf("wave %d, score %d, %d rocks, %d dents\n", tally.wave, tally.score, tally.rocks, ship.dents);
        std::printf("dice %u, screen %u\n", registry_.GetResource<Dice>().state, screen_.checksum);
        auto view = registry_.View<const Sprite, const Position, const Velocity>();
        for (auto [entity, sprite, at, velocity] : view) {
            const Rock* rock = registry_.TryGet<Rock>(entity);
            std::printf("%c %d at %d, %d, moving %d, %d, health %d\n", sprite.glyph, sprite.serial, at.x, at.y,
                        velocity.x, velocity.y, rock != nullptr ? rock->health : 0);
        }
    }

private:
    EntityId Spawn(char glyph, int layer, Position at, Velocity velocity) {
        const EntityId entity = registry_.Create();
        registry_.Add<Sprite>(entity, glyph, layer, ++registry_.GetResource<Tally>().serials);
        registry_.Add<Position>(entity, at);
        registry_.Add<Velocity>(entity, velocity);
        return entity;
    }

    void SpawnRock(Position at, int size) {
        const EntityId rock = Spawn('O', 0, at, Drift(registry_.GetResource<Dice>()));
        registry_.Add<Rock>(rock, size, size, registry_.Get<Sprite>(rock).serial);
    }

    void StartWave() {
        const int wave = ++registry_.GetResource<Tally>().wave;
        for (int i = 0; i < 3 * wave; ++i) {
            SpawnRock({registry_.GetResource<Dice>().Roll(0, fieldSize - 1), 0}, 3);
        }
    }

    void Shoot() {
        const EntityId ship = registry_.View<Ship>().First();
        if (registry_.HasAny<Stunned, Damage>(ship)) {
            return;
        }
        const Position from = registry_.Get<Position>(ship);
        EntityId target = EntityId{};
        int nearest = fieldSize;
        auto rocks = registry_.View<Rock, Position>();
        for (auto rock : rocks) {
            const int distance = Distance(from, rocks.Get<Position>(rock));
            if (distance < nearest) {
                nearest = distance;
                target = rock;
            }
        }
        if (target != EntityId{}) {
            auto [at, velocity] = registry_.Get<Position, Velocity>(target);
            registry_.Add<Bullet>(Spawn('.', 1, from, Aim(from, at, velocity)), 32);
        }
    }

    // No entity affects another here, so any order will do.
    void Move() {
        auto moving = registry_.View<Position, const Velocity, Without<Stunned>>();
        moving.Each([](Position& at, const Velocity& velocity) {
            at.x = (at.x + velocity.x + fieldSize) % fieldSize;
            at.y = (at.y + velocity.y + fieldSize) % fieldSize;
        });
    }

    void Collide() {
        const EntityId ship = registry_.View<Ship>().First();
        auto bullets = registry_.View<Bullet, Position>();
        auto rocks = registry_.View<Rock, Position>();
        for (auto entity : rocks) {
            const Rock& rock = rocks.Get<Rock>(entity);
            const Position at = rocks.Get<Position>(entity);
            for (auto bullet : bullets) {
                if (Touches(bullets.Get<Position>(bullet), at, rock)) {
                    registry_.GetOrAdd<Damage>(entity).amount += 1;
                    registry_.Destroy(bullet);
                }
            }
            if (Touches(registry_.Get<Position>(ship), at, rock)) {
                registry_.GetOrAdd<Damage>(entity).amount += rock.health;
                registry_.GetOrAdd<Damage>(ship).amount += rock.size;
                registry_.Set<Stunned>(ship, 10);
            }
        }
    }

    void ApplyDamage() {
        Dice& dice = registry_.GetResource<Dice>();
        auto hit = registry_.View<Rock, Damage>();
        for (auto entity : hit) {
            auto [rock, damage] = hit.Get<Rock, Damage>(entity);
            rock.health -= damage.amount;
            if (rock.health <= 0) {
                events_.Enqueue<Shattered>(registry_.Get<Position>(entity), rock.size);
                registry_.Destroy(entity);
            } else {
                registry_.Set<Velocity>(entity, Drift(dice));
                registry_.Set<Stunned>(entity, 6);
                registry_.Add<Flashing>(entity);
                registry_.Remove<Damage>(entity);
            }
        }
    }

    void Expire() {
        for (auto [entity, bullet] : registry_.View<Bullet>()) {
            if (--bullet.ticksLeft == 0) {
                registry_.Destroy(entity);
            }
        }
        for (auto [entity, stunned] : registry_.View<Stunned>()) {
            if (--stunned.ticksLeft == 0) {
                if (registry_.Has<Ship, Damage>(entity)) {
                    registry_.Get<Ship>(entity).dents += registry_.Get<Damage>(entity).amount;
                }
                registry_.Remove<Stunned, Damage>(entity);
            }
        }
    }

    // Sorted by layer alone, the sprites of one layer would be drawn in each library's own order.
    void Draw() {
        registry_.Sort<Sprite>(
            [](const Sprite& a, const Sprite& b) { return std::tie(a.layer, a.serial) < std::tie(b.layer, b.serial); });
        auto view = registry_.View<const Sprite, const Position>();
        view.Each([this](EntityId entity, const Sprite& sprite, const Position& at) {
            screen_.Draw(registry_.Has<Flashing>(entity) ? '*' : sprite.glyph, at);
        });
    }

    void OnRockAdded() { ++registry_.GetResource<Tally>().rocks; }
    void OnRockRemoved() { --registry_.GetResource<Tally>().rocks; }

    void OnShattered(const Shattered& event) {
        registry_.GetResource<Tally>().score += 60 / event.size;
        if (event.size > 1) {
            SpawnRock(event.at, event.size - 1);
            SpawnRock(event.at, event.size - 1);
        }
    }

    Registry registry_;
    EventChannel events_;
    Subscription rockAdded_, rockRemoved_, shattered_;
    Screen screen_;
};

} // namespace asteroids

int main() {
    asteroids::Game game(2024);
    for (int tick = 0; tick < asteroids::gameTicks; ++tick) {
        game.Tick(tick);
    }
    game.Report();
}

// A game of asteroids that plays itself, on EnTT. Compare it line by line with on_troupe.cpp.
#include "rocks.hpp"

#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>

#include <cstdio>
#include <tuple>

namespace asteroids {

class Game {
public:
    explicit Game(std::uint32_t seed) {
        registry_.ctx().emplace<Dice>(seed);
        registry_.ctx().emplace<Tally>();
        rockAdded_ = registry_.on_construct<Rock>().connect<&Game::OnRockAdded>(*this);
        rockRemoved_ = registry_.on_destroy<Rock>().connect<&Game::OnRockRemoved>(*this);
        shattered_ = events_.sink<Shattered>().connect<&Game::OnShattered>(*this);
        registry_.emplace<Ship>(Spawn('A', 2, {fieldSize / 2, fieldSize / 2}, {5, 2}));
    }

    void Tick(int tick) {
        registry_.clear<Flashing>();
        if (registry_.ctx().get<Tally>().rocks == 0) {
            StartWave();
        }
        // Each library has an order of its own. Where the order decides something, the game must choose one: here,
        // which rock is aimed at, which takes a bullet, and which gets the next random number. This is newest first.
        registry_.sort<Rock>([](const Rock& a, const Rock& b) { return a.serial > b.serial; });
        if (tick % 8 == 0) {
            Shoot();
        }
        Move();
        Collide();
        ApplyDamage();
        Expire();
        events_.update();
        Draw();
    }

    void Report() {
        const Tally& tally = registry_.ctx().get<Tally>();
        const Ship& ship = registry_.get<Ship>(registry_.view<Ship>().front());
        std::printf("wave %d, score %d, %d rocks, %d dents\n", tally.wave, tally.score, tally.rocks, ship.dents);
        std::printf("dice %u, screen %u\n", registry_.ctx().get<Dice>().state, screen_.checksum);
        auto view = registry_.view<const Sprite, const Position, const Velocity>();
        view.use<const Sprite>();
        for (auto [entity, sprite, at, velocity] : view.each()) {
            const Rock* rock = registry_.try_get<Rock>(entity);
            std::printf("%c %d at %d, %d, moving %d, %d, health %d\n", sprite.glyph, sprite.serial, at.x, at.y,
                        velocity.x, velocity.y, rock != nullptr ? rock->health : 0);
        }
    }

private:
    entt::entity Spawn(char glyph, int layer, Position at, Velocity velocity) {
        const entt::entity entity = registry_.create();
        registry_.emplace<Sprite>(entity, glyph, layer, ++registry_.ctx().get<Tally>().serials);
        registry_.emplace<Position>(entity, at);
        registry_.emplace<Velocity>(entity, velocity);
        return entity;
    }

    void SpawnRock(Position at, int size) {
        const entt::entity rock = Spawn('O', 0, at, Drift(registry_.ctx().get<Dice>()));
        registry_.emplace<Rock>(rock, size, size, registry_.get<Sprite>(rock).serial);
    }

    void StartWave() {
        const int wave = ++registry_.ctx().get<Tally>().wave;
        for (int i = 0; i < 3 * wave; ++i) {
            SpawnRock({registry_.ctx().get<Dice>().Roll(0, fieldSize - 1), 0}, 3);
        }
    }

    void Shoot() {
        const entt::entity ship = registry_.view<Ship>().front();
        if (registry_.any_of<Stunned, Damage>(ship)) {
            return;
        }
        const Position from = registry_.get<Position>(ship);
        entt::entity target = entt::null;
        int nearest = fieldSize;
        auto rocks = registry_.view<Rock, Position>();
        rocks.use<Rock>();
        for (auto rock : rocks) {
            const int distance = Distance(from, rocks.get<Position>(rock));
            if (distance < nearest) {
                nearest = distance;
                target = rock;
            }
        }
        if (target != entt::null) {
            auto [at, velocity] = registry_.get<Position, Velocity>(target);
            registry_.emplace<Bullet>(Spawn('.', 1, from, Aim(from, at, velocity)), 32);
        }
    }

    // No entity affects another here, so any order will do.
    void Move() {
        auto moving = registry_.view<Position, const Velocity>(entt::exclude<Stunned>);
        moving.each([](Position& at, const Velocity& velocity) {
            at.x = (at.x + velocity.x + fieldSize) % fieldSize;
            at.y = (at.y + velocity.y + fieldSize) % fieldSize;
        });
    }

    void Collide() {
        const entt::entity ship = registry_.view<Ship>().front();
        auto bullets = registry_.view<Bullet, Position>();
        auto rocks = registry_.view<Rock, Position>();
        rocks.use<Rock>();
        for (auto entity : rocks) {
            const Rock& rock = rocks.get<Rock>(entity);
            const Position at = rocks.get<Position>(entity);
            for (auto bullet : bullets) {
                if (Touches(bullets.get<Position>(bullet), at, rock)) {
                    registry_.get_or_emplace<Damage>(entity).amount += 1;
                    registry_.destroy(bullet);
                }
            }
            if (Touches(registry_.get<Position>(ship), at, rock)) {
                registry_.get_or_emplace<Damage>(entity).amount += rock.health;
                registry_.get_or_emplace<Damage>(ship).amount += rock.size;
                registry_.emplace_or_replace<Stunned>(ship, 10);
            }
        }
    }

    void ApplyDamage() {
        Dice& dice = registry_.ctx().get<Dice>();
        auto hit = registry_.view<Rock, Damage>();
        hit.use<Rock>();
        for (auto entity : hit) {
            auto [rock, damage] = hit.get<Rock, Damage>(entity);
            rock.health -= damage.amount;
            if (rock.health <= 0) {
                events_.enqueue<Shattered>(registry_.get<Position>(entity), rock.size);
                registry_.destroy(entity);
            } else {
                registry_.replace<Velocity>(entity, Drift(dice));
                registry_.emplace_or_replace<Stunned>(entity, 6);
                registry_.emplace<Flashing>(entity);
                registry_.remove<Damage>(entity);
            }
        }
    }

    void Expire() {
        for (auto [entity, bullet] : registry_.view<Bullet>().each()) {
            if (--bullet.ticksLeft == 0) {
                registry_.destroy(entity);
            }
        }
        for (auto [entity, stunned] : registry_.view<Stunned>().each()) {
            if (--stunned.ticksLeft == 0) {
                if (registry_.all_of<Ship, Damage>(entity)) {
                    registry_.get<Ship>(entity).dents += registry_.get<Damage>(entity).amount;
                }
                registry_.remove<Stunned, Damage>(entity);
            }
        }
    }

    // Sorted by layer alone, the sprites of one layer would be drawn in each library's own order.
    void Draw() {
        registry_.sort<Sprite>(
            [](const Sprite& a, const Sprite& b) { return std::tie(a.layer, a.serial) < std::tie(b.layer, b.serial); });
        auto view = registry_.view<const Sprite, const Position>();
        view.use<const Sprite>();
        view.each([this](entt::entity entity, const Sprite& sprite, const Position& at) {
            screen_.Draw(registry_.all_of<Flashing>(entity) ? '*' : sprite.glyph, at);
        });
    }

    void OnRockAdded() { ++registry_.ctx().get<Tally>().rocks; }
    void OnRockRemoved() { --registry_.ctx().get<Tally>().rocks; }

    void OnShattered(const Shattered& event) {
        registry_.ctx().get<Tally>().score += 60 / event.size;
        if (event.size > 1) {
            SpawnRock(event.at, event.size - 1);
            SpawnRock(event.at, event.size - 1);
        }
    }

    entt::registry registry_;
    entt::dispatcher events_;
    entt::scoped_connection rockAdded_, rockRemoved_, shattered_;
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

// What a port leaves alone: the components, the events and the arithmetic of a small game of asteroids.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace asteroids {

constexpr int fieldSize = 1000; // the field is square, and wraps
constexpr int gameTicks = 4000;

struct Position {
    int x = 0, y = 0;
};

struct Velocity {
    int x = 0, y = 0;
};

struct Sprite {
    char glyph = ' ';
    int layer = 0;
    int serial = 0; // counts up as things are made
};

struct Ship {
    int dents = 0;
};

struct Rock {
    int size = 0;
    int health = 0;
    int serial = 0;
};

struct Bullet {
    int ticksLeft = 0;
};

struct Damage {
    int amount = 0;
};

struct Stunned {
    int ticksLeft = 0;
};

struct Flashing {};

struct Shattered {
    Position at;
    int size = 0;
};

struct Tally {
    int wave = 0;
    int score = 0;
    int rocks = 0;
    int serials = 0;
};

// The standard distributions differ between libraries, so the game has its own.
struct Dice {
    int Roll(int low, int high) {
        state = state * 1664525U + 1013904223U;
        return low + static_cast<int>(state >> 16U) % (high - low + 1);
    }

    std::uint32_t state = 0;
};

// Stands in for a renderer. The checksum depends on everything that was ever drawn, and on the order.
struct Screen {
    void Draw(char glyph, Position at) {
        for (const int value : {int{glyph}, at.x, at.y}) {
            checksum = (checksum ^ static_cast<std::uint32_t>(value)) * 16777619U;
        }
    }

    std::uint32_t checksum = 0;
};

inline int Distance(Position a, Position b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

inline bool Touches(Position point, Position centre, const Rock& rock) {
    return Distance(point, centre) < 12 * rock.size;
}

inline Velocity Aim(Position from, Position to, Velocity lead) {
    const int distance = std::max(1, Distance(from, to));
    return {(to.x - from.x) * 16 / distance + lead.x, (to.y - from.y) * 16 / distance + lead.y};
}

inline Velocity Drift(Dice& dice) {
    return {dice.Roll(-4, 4), dice.Roll(-4, 4)};
}

} // namespace asteroids

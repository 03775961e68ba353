#pragma once

// The game of arena. It knows nothing of terminals or windows: a front end polls input, calls Update, and draws.
// Positions are whole numbers, so that a recording gives the same game on every compiler and processor.

#include <troupe/troupe.hpp>

#include <cstdint>
#include <string>

namespace arena {

inline constexpr int Cell = 60; ///< Units to a cell, so a speed in units for each tick is in cells for each second.
inline constexpr int Width = 30;
inline constexpr int Height = 20;

struct Position {
    int x = 0, y = 0;
};

/// What to draw.
enum class Look { Player, HurtPlayer, Shot, Grunt, Runner, Brute, Spark };

struct Status {
    int score = 0;
    int wave = 0;
    int lives = 3;
    int ticks = 0;
};

class Game {
public:
    Game();

    /// One frame. WASD moves, the arrow keys shoot, and P pauses.
    void Update(troupe::Timestep dt);

    [[nodiscard]] const troupe::Scene& GetScene() const { return scene_; }
    [[nodiscard]] const Status& GetStatus() const { return scene_.GetRegistry().GetResource<Status>(); }
    [[nodiscard]] bool IsOver() const { return GetStatus().lives == 0; }

    /// The status, and a checksum of where everything is.
    [[nodiscard]] std::string Summary() const;

private:
    troupe::Scene scene_;
};

} // namespace arena

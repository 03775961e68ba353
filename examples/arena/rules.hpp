#pragma once

// The game of arena. It knows nothing of terminals or windows: a front end polls input, calls Update, and draws.
// Positions are whole numbers, so that a recording gives the same game on every compiler and processor.
// All of a game is in its scene, as described fields and as timers that call described methods, so it can be rewound
// and saved.

#include <troupe/flow.hpp>
#include <troupe/reflect.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace arena {

inline constexpr int Cell = 60; ///< Units to a cell, so a speed in units for each tick is in cells for each second.
inline constexpr int Width = 30;
inline constexpr int Height = 20;

struct Position {
    int x = 0, y = 0;
};

struct Velocity {
    int x = 0, y = 0;
};

struct Enemy {
    int speed = 0, health = 1, points = 0;
};

/// What to draw.
enum class Look { Player, HurtPlayer, Shot, Grunt, Runner, Brute, Stalker, Spark };

/// An event, addressed to the player.
struct Bite {};

struct Status {
    int score = 0, wave = 0, lives = 3;
};

/// From `firstWave` on, one enemy in `every` is of this kind, unless an earlier kind claims it.
struct EnemyKind {
    int firstWave = 1, every = 1;
    std::function<troupe::Entity(troupe::Scene&)> spawn;
};

/// The enemies' Lua, in a build that has it.
struct Scripts {
    Scripts() = default;
    Scripts(const Scripts&) = delete;
    Scripts& operator=(const Scripts&) = delete;
    virtual ~Scripts() = default;

    /// Takes up the files that have been edited. A recording does not hold edits, so a replay must not call this.
    virtual void ReloadChanged() = 0;

    std::string message; ///< The latest error or `print`. A front end shows it, since Lua must not write on its screen.
};

/// What a game is made of. It begins with the rules' types in the catalog, and `LoadContent` fills in the rest.
struct Content {
    using SaveFunction = std::function<troupe::Result<>(troupe::Scene&, const std::filesystem::path&)>;

    Content();

    troupe::TypeCatalog catalog;
    troupe::Scene level; ///< Never run: each game plays a copy.
    std::vector<EnemyKind> enemies;
    std::unique_ptr<Scripts> scripts; ///< Null without Lua.
    SaveFunction save, load;          ///< Of a game in mid-play. Empty without JSON.
};

inline constexpr const char* DefaultSaveFile = "arena-save.json";

/// WASD moves, the arrow keys shoot, P pauses, and after the game's end R begins another. Holding Z rewinds, K saves
/// and L loads.
class Game {
public:
    /// The content must outlive the game.
    Game(Content& content, std::filesystem::path saveFile);

    /// Runs a frame.
    void Update(troupe::Timestep dt);

    /// The level. Ask in each frame, since a new game has a new one.
    [[nodiscard]] troupe::Scene& GetScene();
    [[nodiscard]] const troupe::Scene& GetScene() const;
    [[nodiscard]] const Status& GetStatus() const { return GetScene().GetRegistry().GetResource<Status>(); }

    /// What to write over the level. Empty during play.
    [[nodiscard]] std::string GetBanner() const;

    /// For a few seconds, what came of saving or loading, or why the game cannot be rewound. Otherwise, Lua's message.
    [[nodiscard]] std::string GetNotice() const;

    /// The status, and a checksum of where everything is.
    [[nodiscard]] std::string Summary() const;

private:
    troupe::Result<> Save();
    troupe::Result<> Load();
    void Report(const troupe::Result<>& result, const char* success, const char* failure);

    Content& content_;
    std::filesystem::path saveFile_;
    troupe::StateStack states_;
    std::string notice_;
    float noticeLeft_ = 0; ///< In seconds.
    bool rewinding_ = false;
};

} // namespace arena

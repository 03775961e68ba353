#pragma once

#include <troupe/core.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace troupe {
class ActionMap;
class LuaHost;
class MachineLibrary;
class Scene;
class StateGraph;
class TypeCatalog;
} // namespace troupe

// The platformer without its window: what a front end draws, and how it loads and plays a level.
namespace platformer {

/// The centre in metres, with y up; and radians anticlockwise. It is relative to the parent's.
struct Transform {
    float x = 0, y = 0, angle = 0;
};

/// Each from 0 to 1.
struct Colour {
    float r = 1, g = 1, b = 1;
};

/// Each but a slope fills the sprite's rectangle.
enum class Shape {
    Box,
    Circle,   ///< An ellipse, if the sides differ.
    Spikes,   ///< A row of teeth that point up, each about as wide as it is high.
    Flag,     ///< A pole at the left, with a pennant at the top.
    Ground,   ///< A box with grass on top.
    Creature, ///< A box with eyes.
    Hill,     ///< A triangle that points up.
    Slope,    ///< Grassy ground: the entity's convex polygon, or its chain filled down to the rectangle's bottom.
};

struct Sprite {
    float width = 1, height = 1;
    Shape shape = Shape::Box;
    Colour colour;
    int layer = 0;          ///< Higher is drawn later. Below zero is scenery.
    bool facesLeft = false; ///< Where a creature looks.
};

/// A resource of each prepared scene.
struct Status {
    int coins = 0;
    int deaths = 0;
    bool finished = false;
    std::filesystem::path nextLevel; ///< Once it is finished. Empty after the last level.
};

/// The entity for a camera to follow. Levels begin at x = 0, and suit a view of 24 by 13.5 metres from y = -2.
inline constexpr const char* PlayerName = "Player";

/// What all scenes of the game share. It must outlive them.
class Game {
public:
    /// Hears of a mistake in a Lua script or of a bad body, and of the entity that has it, if any.
    using ErrorHandler = std::function<void(const std::string&, troupe::EntityId)>;

    /// With no `onError`, errors go to stderr.
    explicit Game(const std::filesystem::path& dataFolder, const ErrorHandler& onError = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    [[nodiscard]] troupe::TypeCatalog& GetCatalog();
    [[nodiscard]] troupe::LuaHost& GetLua();
    [[nodiscard]] troupe::MachineLibrary& GetMachineLibrary();
    [[nodiscard]] troupe::ActionMap& GetActions();

    [[nodiscard]] const std::filesystem::path& GetFolder() const;
    [[nodiscard]] std::filesystem::path GetMachinePath() const;

    /// Adds a level's entities to a scene. It also fails if the enemy's machine could not be loaded.
    troupe::Result<> Load(troupe::Scene& scene, const std::filesystem::path& level) const;

    /// Adds physics, systems and resources, once, to a scene that is about to be played.
    void Prepare(troupe::Scene& scene);

    /// What each entity with a "Hunter" component runs, as a `StateMachine`; or what was wrong with its file.
    [[nodiscard]] const troupe::Result<troupe::StateGraph>& GetEnemyGraph() const;

    /// In scenes that are playing, the hunters begin the new graph at the next tick.
    void SetEnemyGraph(const troupe::StateGraph& graph);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace platformer

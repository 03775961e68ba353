#include "game.hpp"
#include "hunter.hpp"
#include "player.hpp"
#include "props.hpp"

#include <troupe/flow.hpp>
#include <troupe/json.hpp>
#include <troupe/lua.hpp>
#include <troupe/machine_files.hpp>
#include <troupe/physics.hpp>

#include <utility>

namespace platformer {

using namespace troupe;

namespace {

using ErrorHandler = Game::ErrorHandler;

constexpr const char* MachineFile = "hunter-machine.json";

void Describe(TypeCatalog& catalog) {
    catalog.AddType<Colour>("Colour").Field("r", &Colour::r).Field("g", &Colour::g).Field("b", &Colour::b);
    catalog.AddType<Shape>("Shape")
        .Value("Box", Shape::Box)
        .Value("Circle", Shape::Circle)
        .Value("Spikes", Shape::Spikes)
        .Value("Flag", Shape::Flag)
        .Value("Ground", Shape::Ground)
        .Value("Creature", Shape::Creature)
        .Value("Hill", Shape::Hill)
        .Value("Slope", Shape::Slope);
    catalog.AddComponent<Transform>("Transform")
        .Field("x", &Transform::x)
        .Field("y", &Transform::y)
        .Field("angle", &Transform::angle)
        .InRadians();
    catalog.AddComponent<Sprite>("Sprite")
        .Field("width", &Sprite::width)
        .Field("height", &Sprite::height)
        .Field("shape", &Sprite::shape)
        .Field("colour", &Sprite::colour)
        .Field("layer", &Sprite::layer)
        .Field("facesLeft", &Sprite::facesLeft);
    DescribeAllPhysics(catalog);

    catalog.AddComponent<FitCollider>("FitCollider").Field("inset", &FitCollider::inset);
    catalog.AddComponent<Coin>("Coin");
    catalog.AddComponent<Hazard>("Hazard");
    catalog.AddComponent<Checkpoint>("Checkpoint");
    catalog.AddComponent<Enemy>("Enemy");
    catalog.AddComponent<Spring>("Spring").Field("speed", &Spring::speed);
    catalog.AddComponent<Goal>("Goal").Field("next", &Goal::next);
    catalog.AddComponent<Hunter>("Hunter")
        .Field("walkSpeed", &Hunter::walkSpeed)
        .Field("chargeSpeed", &Hunter::chargeSpeed)
        .Field("sight", &Hunter::sight)
        .Field("calm", &Hunter::calm)
        .Field("angry", &Hunter::angry);
    catalog.AddScript<Player>("Player").Field("speed", &Player::speed).Field("jumpSpeed", &Player::jumpSpeed);
    catalog.AddScript<Shuttle>("Shuttle").Field("travel", &Shuttle::travel).Field("seconds", &Shuttle::seconds);
    catalog.AddResource<Status>("Status"); // so that the editor's timeline can rewind it
}

ActionMap MakeActions() {
    ActionMap actions;
    actions.Add("Jump", {Key::Space, GamepadButton::South});
    actions.Add("Move");
    actions.BindAxis("Move", Key::A, Key::D);
    actions.BindAxis("Move", Key::Left, Key::Right);
    actions.BindStick("Move", GamepadStick::Left);
    return actions;
}

MachineLibrary MakeLibrary(const ActionMap& actions) {
    MachineLibrary library;
    AddHunterWords(library.UsePosition<Transform>().UseActions(actions));
    return library;
}

LuaOptions MakeLuaOptions(const std::filesystem::path& folder, const ActionMap& actions, const ErrorHandler& onError) {
    LuaOptions options{.folder = folder / "scripts", .actions = &actions};
    if (onError) {
        options.onError = [onError](const LuaError& error) { onError(error.ToString(), error.entity); };
    }
    return options;
}

} // namespace

struct Game::Parts {
    Parts(std::filesystem::path dataFolder, ErrorHandler handler)
        : folder(std::move(dataFolder)), onError(std::move(handler)) {
        Describe(catalog);
        lua.AddEventHook("OnCollisionEnter", "CollisionEnter");
        lua.AddEventHook("OnCollisionExit", "CollisionExit");
    }

    std::filesystem::path folder;
    ErrorHandler onError;
    ActionMap actions = MakeActions();
    MachineLibrary library = MakeLibrary(actions);
    Result<StateGraph> graph = LoadGraph(library, folder / MachineFile);
    TypeCatalog catalog;
    LuaHost lua{catalog, MakeLuaOptions(folder, actions, onError)};
};

Game::Game(const std::filesystem::path& dataFolder, const ErrorHandler& onError)
    : parts_(std::make_unique<Parts>(dataFolder, onError)) {}

Game::~Game() = default;

TypeCatalog& Game::GetCatalog() {
    return parts_->catalog;
}

LuaHost& Game::GetLua() {
    return parts_->lua;
}

MachineLibrary& Game::GetMachineLibrary() {
    return parts_->library;
}

ActionMap& Game::GetActions() {
    return parts_->actions;
}

const std::filesystem::path& Game::GetFolder() const {
    return parts_->folder;
}

std::filesystem::path Game::GetMachinePath() const {
    return parts_->folder / MachineFile;
}

Result<> Game::Load(Scene& scene, const std::filesystem::path& level) const {
    if (!parts_->graph) {
        return parts_->graph.Error();
    }
    LoadOptions options;
    options.strict = true; // in a file that is edited by hand, an unknown name is a typo
    const Result<LoadReport> loaded = LoadScene(scene, parts_->catalog, level, options);
    return loaded ? Result<>() : loaded.Error();
}

void Game::Prepare(Scene& scene) {
    Parts& parts = *parts_;
    Registry& registry = scene.GetRegistry();
    registry.EmplaceResource<Status>();
    registry.EmplaceResource<DataFolder>(parts.folder);
    registry.BindResource(parts.actions);

    PhysicsOptions options{.gravity = {0, -30}, .followHierarchy = true};
    if (parts.onError) {
        options.onError = [&parts](Entity entity, const DataError& error) { parts.onError(error.ToString(), entity); };
    }
    AddPhysics<Transform>(scene, std::move(options));

    FitColliders(scene, 0); // now too, for the first tick's ray casts
    const auto equipHunters = [&parts](Scene& playing, Timestep) {
        if (parts.graph) {
            GiveHuntersTheirMachine(playing, parts.graph.Value());
        }
    };
    scene.SetSystemName(scene.AddSystem(Phase::FixedUpdate, &FitColliders), "Fit colliders");
    scene.SetSystemName(scene.AddSystem(Phase::FixedUpdate, equipHunters), "Equip hunters");
}

const Result<StateGraph>& Game::GetEnemyGraph() const {
    return parts_->graph;
}

void Game::SetEnemyGraph(const StateGraph& graph) {
    parts_->graph = graph;
}

} // namespace platformer

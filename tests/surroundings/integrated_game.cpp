// A little of every integration.
#include "game.hpp"

#include <troupe/box2d.hpp>
#include <troupe/editor_json.hpp>
#include <troupe/glfw.hpp>
#include <troupe/imgui.hpp>
#include <troupe/json.hpp>
#include <troupe/level_editor.hpp>
#include <troupe/lua.hpp>
#include <troupe/machine_files.hpp>
#include <troupe/save_game.hpp>
#include <troupe/sdl.hpp>

// A game's own names, which only <troupe/physics.hpp> would also declare.
namespace own {
struct PolygonCollider {};
struct DistanceJoint {};
struct Outline {};
} // namespace own

namespace {

namespace both {
using namespace own;
using namespace troupe;
static_assert(sizeof(PolygonCollider) + sizeof(DistanceJoint) + sizeof(Outline) == 3);
} // namespace both

struct Crate : troupe::ScriptableEntity {
    void OnCollisionEnter(const troupe::CollisionEnter& /*hit*/) { GetComponent<Health>().shielded = true; }
};

void DropACrate(troupe::Scene& scene) {
    troupe::AddPhysics<Position>(scene);
    const troupe::Entity ground = scene.CreateEntity("Ground");
    ground.AddComponent<Position>(0.0F, -2.0F);
    ground.AddComponent<troupe::BoxCollider>();
    const troupe::Entity crate = scene.FindEntityByName("Crate");
    crate.AddComponent<troupe::RigidBody>();
    crate.AddComponent<troupe::BoxCollider>();
    crate.AddScript<Crate>();
    for (int frame = 0; frame < 60; ++frame) {
        scene.Update(0.02);
    }
    EXPECT(crate.GetComponent<Health>().shielded);
}

void RunAScript(troupe::TypeCatalog& catalog) {
    troupe::LuaHost lua(catalog);
    lua.Register("Twice", [](int number) { return 2 * number; });
    EXPECT(
        lua.SetSource("heal.lua", "return {OnUpdate = function(self) self:GetComponent('Health').now = Twice(4) end}"));
    troupe::Scene scene;
    const troupe::Entity troll = scene.CreateEntity();
    troll.AddComponent<Health>();
    EXPECT(lua.AddScript(troll, "heal.lua"));
    scene.Update(0);
    EXPECT(troll.GetComponent<Health>().now == 8);
}

void Edit(troupe::TypeCatalog& catalog) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    unsigned char* pixels = nullptr;
    int side = 0;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &side, &side);

    troupe::SceneEditor editor(catalog, troupe::UseJsonFiles(catalog));
    troupe::ViewPanel view(editor, troupe::ViewAdapter::For<Position>());
    const troupe::Entity crate = editor.Create("Crate");
    EXPECT(editor.Add(crate, "Health"));
    ImGui::NewFrame();
    troupe::HierarchyPanel().Draw(editor);
    troupe::InspectorPanel().Draw(editor);
    view.Draw();
    ImGui::Render();
    EXPECT(crate.HasComponent<Health>());
    ImGui::DestroyContext();
}

} // namespace

void PlayIntegrations() {
    troupe::TypeCatalog catalog;
    Describe(catalog);
    troupe::Scene scene;
    EXPECT(troupe::SceneFromJson(scene, catalog, R"({"format": "troupe scene", "version": 1, "entities": [
        {"name": "Crate", "components": {"Position": {}, "Health": {"shielded": false}}}]})"));
    DropACrate(scene);
    RunAScript(catalog);
    Edit(catalog);
}

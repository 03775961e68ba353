// The editor in a level of 1,000 entities, and in one of 10,000 that is as dense.
#include "harness.hpp"

#include <troupe/editor_json.hpp>
#include <troupe/level_editor.hpp>
#include <troupe/links.hpp>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace {

using namespace bench;
using troupe::Entity;
using troupe::SceneEditor;

struct Chaser : troupe::ScriptableEntity {
    void OnUpdate(Position& p, const Velocity& v) const { p.x += prey ? v.x : 0; }
    Entity prey;
};

struct Guards {
    float zeal = 1;
};

/// An untidy level of instances of one prefab, each with a child. Half are roots, and the rest are under one parent.
/// All refer to others and are linked to one hub, and a tenth have been made and deleted again.
class Level {
public:
    explicit Level(std::size_t size) {
        catalog_.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
        catalog_.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
        catalog_.AddScript<Chaser>("Chaser").Field("prey", &Chaser::prey);
        catalog_.AddLink<Guards>("Guards").Field("zeal", &Guards::zeal);
        const troupe::Prefab orc = LoadOrc("orc.json").Value();
        troupe::Scene& scene = editor.GetScene();
        hub = scene.CreateEntity("Hub");
        for (const std::size_t i : Shuffled(size / 2)) {
            const Entity doomed = i % 10 == 0 ? orc.Instantiate(scene) : Entity();
            const Entity made = orc.Instantiate(scene, i % 2 == 0 ? hub : Entity());
            const std::size_t row = i / 20;
            made.GetComponent<Position>() = {2 * static_cast<float>(i % 20), 2 * static_cast<float>(row)};
            made.GetScript<Chaser>().prey = orcs.empty() ? hub : orcs[i % orcs.size()];
            made.Link<Guards>(hub);
            orcs.push_back(made);
            doomed.Destroy();
        }
        editor.Select(orcs[orcs.size() / 2]);
        first_ = Text();
    }

    /// Stops the program unless the level is as it began.
    std::uint64_t Verify() {
        if (Text() != first_) {
            (void)std::fputs("the level was not put back.\n", stderr);
            std::abort();
        }
        return 1;
    }

private:
    troupe::Result<troupe::Prefab> LoadOrc(const std::filesystem::path& path) const {
        const auto read = [](const std::filesystem::path&) -> troupe::Result<std::string> {
            return std::string(R"({"format": "troupe scene", "version": 1, "entities": [
                {"id": "orc", "name": "Orc", "components": {"Position": {}, "Velocity": {}}, "scripts": {"Chaser": {}}},
                {"id": "axe", "name": "Axe", "parent": "orc", "components": {"Position": {"x": 0.5}}}]})");
        };
        return LoadPrefab(catalog_, path, {.readFile = read});
    }

    std::string Text() { return SceneToJson(editor.GetScene(), catalog_, "level.json").Value().json; }

    troupe::TypeCatalog catalog_;
    std::string first_;

public:
    // With a way to load prefabs, so that the toolbar looks for those that have changed.
    SceneEditor editor{catalog_, {.loadPrefab = [this](const std::filesystem::path& path) { return LoadOrc(path); }}};
    Entity hub;
    std::vector<Entity> orcs;
};

/// The toolbar, hierarchy, inspector, view and timeline, with no renderer.
class Panels {
public:
    explicit Panels(SceneEditor& editor)
        : editor_(editor), view_(editor, Adapter(), {.camera = {{20, 20}, 24}}), timeline_(editor) {
        ImGui::SetCurrentContext(context_);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        unsigned char* pixels = nullptr;
        int side = 0;
        io.Fonts->GetTexDataAsAlpha8(&pixels, &side, &side);
    }
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;
    ~Panels() { ImGui::DestroyContext(context_); }

    void Frame() {
        const auto pane = [](const char* title, ImVec2 corner, ImVec2 size, const auto& draw) {
            ImGui::SetNextWindowPos(corner);
            ImGui::SetNextWindowSize(size);
            ImGui::Begin(title);
            draw();
            ImGui::End();
        };
        ImGui::SetCurrentContext(context_);
        editor_.Update(FrameTime);
        ImGui::NewFrame();
        pane("Toolbar", {0, 0}, {1280, 100}, [this] { toolbar_.Draw(editor_), timeline_.Draw(); });
        pane("Hierarchy", {0, 100}, {250, 620}, [this] { hierarchy_.Draw(editor_); });
        pane("View", {250, 100}, {700, 620}, [this] { view_.Draw(); });
        pane("Inspector", {950, 100}, {330, 620}, [this] { inspector_.Draw(editor_); });
        ImGui::Render();
    }

private:
    static troupe::ViewAdapter Adapter() {
        troupe::ViewAdapter adapter = troupe::ViewAdapter::For<Position>();
        adapter.getShape = [](Entity) {
            return std::vector<troupe::ViewPoint>{{-0.4F, -0.4F}, {0.4F, -0.4F}, {0, 0.4F}};
        };
        return adapter;
    }

    ImGuiContext* context_ = ImGui::CreateContext();
    SceneEditor& editor_;
    troupe::ToolbarPanel toolbar_;
    troupe::HierarchyPanel hierarchy_;
    troupe::InspectorPanel inspector_;
    troupe::ViewPanel view_;
    troupe::TimelinePanel timeline_;
};

using Edit = void (*)(Level& level, Entity orc);

/// With no edit, a pass is one frame. Otherwise it edits the next orc and undoes that, `withFrames` after each or not.
class Editing : public Work {
public:
    Editing(std::size_t size, Edit edit, bool withFrames) : level_(size), edit_(edit), withFrames_(withFrames) {
        for (int frame = 0; frame < 5; ++frame) {
            panels_.Frame();
        }
    }

    void Pass() override {
        if (edit_ != nullptr) {
            edit_(level_, level_.orcs[(next_ += 97) % level_.orcs.size()]);
            if (withFrames_) {
                panels_.Frame();
            }
            if (!level_.editor.GetHistory().Undo()) {
                std::abort();
            }
        }
        if (withFrames_) {
            panels_.Frame();
        }
    }

    std::uint64_t Checksum() override { return level_.Verify(); }

private:
    Level level_;
    Panels panels_{level_.editor};
    Edit edit_;
    bool withFrames_;
    std::size_t next_ = 0;
};

void SetField(Level& level, Entity orc) {
    level.editor.Set(orc, "Position", troupe::DataValue::Object{{"x", -7}}).Value();
}

void Delete(Level& level, Entity orc) {
    level.editor.Delete(orc).Value();
}

const Suite suite([] {
    for (const std::size_t size : {1000U, 10'000U}) {
        const auto add = [size](const std::string& name, Edit edit, bool withFrames = false) {
            Add<Editing>({.name = "editor, " + name,
                          .size = size,
                          .warmUpPasses = 20,
                          .rounds = 9,
                          .passes = 100,
                          .total = true},
                         "troupe", edit, withFrames);
        };
        add("idle frame", nullptr, true);
        add("set a field and undo", &SetField);
        add("delete and undo", &Delete);
        add("create and undo", [](Level& level, Entity) { level.editor.Create("New", level.hub); });
        add("duplicate and undo",
            [](Level& level, Entity orc) { level.editor.Select(orc), level.editor.DuplicateSelected(); });
        add("reparent and undo", [](Level& level, Entity orc) {
            level.editor.Reparent(orc, orc.GetParent() ? Entity() : level.hub).Value();
        });
        add("remove a script and undo", [](Level& level, Entity orc) { level.editor.Remove(orc, "Chaser").Value(); });
        add("unlink and undo", [](Level& level, Entity orc) { level.editor.Unlink(orc, "Guards", level.hub).Value(); });
        add("drag to the top and undo",
            [](Level& level, Entity orc) { level.editor.Move({&orc, 1}, {}, level.hub).Value(); });
        add("set a field and undo, with frames", &SetField, true);
        add("delete and undo, with frames", &Delete, true);
    }
});

} // namespace

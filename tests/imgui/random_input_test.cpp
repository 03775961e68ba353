#include "studio.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

ViewAdapter AdapterForTransforms() {
    ViewAdapter adapter;
    adapter.getPose = [](Entity entity) {
        const Transform* const at = entity.TryGetComponent<Transform>();
        return at != nullptr ? std::optional(ViewPose{at->position.x, at->position.y, at->angle}) : std::nullopt;
    };
    adapter.setPose = [](Entity entity, const ViewPose& pose) {
        entity.SetComponent<Transform>(Transform{{pose.x, pose.y}, pose.angle});
    };
    adapter.getShape = [](Entity) { return std::vector<ViewPoint>{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}; };
    return adapter;
}

/// Every panel of a level, in a small window so that most clicks hit something.
struct Playground : test::Studio {
    Playground() {
        ImGui::GetIO().DisplaySize = {700, 480};
        screen.draw = [this] {
            const auto child = [](const char* name, ImVec2 size, const auto& draw) {
                ImGui::BeginChild(name, size), draw(), ImGui::EndChild();
            };
            editor->Update(0.05F);
            toolbar.Draw(*editor);
            timeline.Draw();
            child("tree", {230, 190}, [this] { hierarchy.Draw(*editor); });
            ImGui::SameLine();
            child("view", {0, 190}, [this] { view.Draw(); });
            child("files", {230, 0}, [this] { files.Draw(*editor); });
            ImGui::SameLine();
            child("inspector", {0, 0}, [this] { inspector.Draw(*editor); });
        };
    }

    void Poke(test::Random& random) {
        const auto anywhere = [&] {
            return ImVec2(static_cast<float>(random.Below(700)), static_cast<float>(random.Below(480)));
        };
        const ImVec2 at = anywhere();
        if (const std::vector<Entity> roots = GetRootEntities(editor->GetScene());
            !editor->GetSelection() && !roots.empty()) {
            editor->Select(roots[random.Below(roots.size())]);
        }
        switch (random.Below(14)) {
        case 0:
        case 8:
        case 9: return screen.Press("ACDGVXYZVD"[random.Below(10)], true);
        case 1:
            return screen.Press(random.OneIn(4) ? ImGuiKey_Delete : random.OneIn(2) ? ImGuiKey_Enter : ImGuiKey_Escape);
        case 2: return screen.Type(random.OneIn(2) ? "7" : "e9");
        case 3:
            return screen.RightClick(at), screen.Click(ImVec2(at.x + 30, at.y + static_cast<float>(random.Below(220))));
        case 4: return random.OneIn(2) ? editor->Stop() : random.OneIn(3) ? editor->Play() : screen.Wheel(at, 1);
        case 5:
        case 6:
        case 7: return screen.Drag(at, anywhere());
        default: return screen.Click(at, random.OneIn(6) ? 2 : 1);
        }
    }

    ToolbarPanel toolbar;
    HierarchyPanel hierarchy;
    InspectorPanel inspector;
    FilesPanel files;
    TimelinePanel timeline{*editor};
    ViewPanel view{*editor, AdapterForTransforms()};
    test::Screen screen;
};

} // namespace

TEST_CASE("whatever random clicks, drags and keys do to the panels can be undone") {
    std::size_t steps = 0;
    for (std::uint64_t seed = 0; seed < test::Seeds(3); ++seed) {
        CAPTURE(seed);
        Playground ground;
        test::Random random(seed);
        const std::string first = ground.Level();
        for (int poke = 0; poke < 150; ++poke) {
            ground.Poke(random);
        }
        ground.editor->Stop();
        for (; ground.editor->GetHistory().Undo(); ++steps) {
        }
        CHECK(ground.Level() == first);
    }
    CHECK(steps > 5);
}

#include "screen.hpp"

#include <troupe/level_editor.hpp>

#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

using namespace troupe;

namespace {

struct Spot {
    float x = 0, y = 0, angle = 0;
};

/// A box, or the triangle within it that points up.
struct Slab {
    float width = 2, height = 2;
    bool pointed = false;
};

/// A view of 40 units from top to bottom, around the origin.
struct Easel {
    Easel() {
        catalog.AddComponent<Spot>("Spot").Field("x", &Spot::x).Field("y", &Spot::y).Field("angle", &Spot::angle);
        catalog.AddComponent<Slab>("Slab")
            .Field("width", &Slab::width)
            .Field("height", &Slab::height)
            .Field("pointed", &Slab::pointed);
        adapter.getShape = [this](Entity entity) {
            ++shapesAsked;
            const Slab slab = entity.GetComponent<Slab>();
            const float x = slab.width / 2;
            const float y = slab.height / 2;
            return std::vector<ViewPoint>{{-x, -y}, {x, -y}, {slab.pointed ? 0 : x, y}, {slab.pointed ? 0 : -x, y}};
        };
        adapter.getShape = [shape = adapter.getShape](Entity entity) {
            return entity.HasComponent<Slab>() ? shape(entity) : std::vector<ViewPoint>();
        };
        adapter.getSize = [](Entity entity) {
            const Slab* const slab = entity.TryGetComponent<Slab>();
            return slab != nullptr ? std::optional(ViewPoint{slab->width, slab->height}) : std::nullopt;
        };
        adapter.setSize = [](Entity entity, ViewPoint size) { entity.GetComponent<Slab>() = {size.x, size.y}; };
        adapter.draw = [this](Scene&, const ViewFrame& frame) {
            drawn.assign(frame.visible.begin(), frame.visible.end());
        };
        screen.draw = [this] { view->Draw(); };
        Open();
    }

    void Open() {
        view.emplace(editor, adapter, ViewSettings{.camera = {{}, 40}});
        screen.Frames();
    }

    Entity Make(Spot spot, Slab slab = {}, Entity parent = {}) {
        const Entity entity = editor.GetScene().CreateEntity();
        entity.AddComponent<Spot>(spot);
        entity.AddComponent<Slab>(slab);
        return entity.SetParent(parent), entity;
    }

    /// The pixel at a point of the world, and some pixels to the right of that and up.
    [[nodiscard]] ImVec2 At(float x, float y, float right = 0, float up = 0) const {
        const ViewPoint pixel = view->GetFrame().ToPixel({x, y});
        return {std::round(pixel.x + right), std::round(pixel.y - up)};
    }

    static bool IsAt(Entity entity, float x, float y, float degrees = 0) {
        const Spot& spot = entity.GetComponent<Spot>();
        return spot.x == x && spot.y == y && std::abs(spot.angle * 180 / std::numbers::pi_v<float> - degrees) < 0.01F;
    }

    Spot saved{-1, -1}; ///< The root of the last prefab.
    TypeCatalog catalog;
    SceneEditor editor{catalog, {.savePrefab = [this](Entity root, const auto&) {
                           return saved = root.GetComponent<Spot>(), std::vector<DataError>();
                       }}};
    ViewAdapter adapter = ViewAdapter::For<Spot>();
    std::optional<ViewPanel> view;
    std::vector<Entity> drawn;
    int shapesAsked = 0;
    test::Screen screen;
};

} // namespace

TEST_CASE_FIXTURE(Easel, "a click picks by the true shape, and never what is locked") {
    const Entity hill = Make({0, 0}, {10, 10, true});
    const Entity beam = Make({0, -10, std::numbers::pi_v<float> / 2}, {8, 1});
    const Entity stone = Make({0, -2});
    const auto picked = [this](float x, float y) { return screen.Click(At(x, y)), editor.GetSelection(); };
    CHECK((picked(0, 3) == hill && !picked(3, 3) && picked(0, -2) == stone));
    CHECK((picked(0, -13) == beam && !picked(3, -10)));
    editor.SetLocked(stone, true);
    CHECK(picked(0, -2) == hill);
}

TEST_CASE_FIXTURE(Easel, "a drag moves onto the grid as one step, and children follow") {
    SUBCASE("with relative transforms") {}
    SUBCASE("with transforms in the world, and y down") {
        adapter.isRelative = adapter.yUp = false;
        Open();
    }
    const Entity ledge = Make({0.1F, 0.47F}, {4, 1});
    const Entity coin = Make({0, 3}, {}, ledge);
    screen.Drag(At(1, 0.5F), At(4.1F, 0.6F));
    CHECK((IsAt(ledge, 3, 0.47F) && IsAt(coin, adapter.isRelative ? 0 : 2.9F, 3)));
    CHECK(
        (editor.GetHistory().Undo() && IsAt(ledge, 0.1F, 0.47F) && IsAt(coin, 0, 3) && !editor.GetHistory().CanUndo()));
    test::Screen::Hold(true);
    screen.Drag(At(1, 0.5F), At(1.7F, 0.5F));
    CHECK(std::abs(ledge.GetComponent<Spot>().x - 0.8F) < 0.05F);
}

TEST_CASE_FIXTURE(Easel, "handles move along one axis, resize from the opposite side, and turn by 15 degrees") {
    const Entity crate = Make({0, 0});
    editor.Select(crate);
    screen.Drag(At(1, 0, 26), At(3, 5, 26));
    CHECK(IsAt(crate, 2, 0));
    screen.Drag(At(3, 0, 7), At(5.1F, 2, 7));
    CHECK((IsAt(crate, 3, 0) && crate.GetComponent<Slab>().width == 4 && crate.GetComponent<Slab>().height == 2));
    screen.Drag(At(5, 1, 26, 26), At(2, 2, -26, 26));
    CHECK(IsAt(crate, 3, 0, 90));
    screen.Drag(At(3, 2, 0, 7), At(3, 4, 0, 7));
    CHECK((IsAt(crate, 3, 1, 90) && crate.GetComponent<Slab>().width == 6));
}

TEST_CASE_FIXTURE(Easel, "a box selects what is wholly in it, to move and delete together") {
    const Entity a = Make({-4, 0});
    const Entity b = Make({0, 0});
    const Entity c = Make({4, 0});
    screen.Drag(At(-7, 3), At(4, -3));
    CHECK(editor.GetSelected() == std::vector{a, b});
    screen.Drag(At(-4, 0), At(-4, 5));
    CHECK((IsAt(a, -4, 5) && IsAt(b, 0, 5) && IsAt(c, 4, 0)));
    screen.Press(ImGuiKey_Delete);
    CHECK((!a && !b && drawn == std::vector{c}));
}

TEST_CASE_FIXTURE(Easel, "an entity stays in place under a new parent, and a paste comes into sight") {
    const Entity wheel = Make({5, 5, std::numbers::pi_v<float> / 2});
    const Entity bolt = Make({5, 8});
    editor.Reparent(bolt, wheel).Value();
    CHECK(IsAt(bolt, 3, 0, -90));
    CHECK((editor.GetHistory().Undo() && IsAt(bolt, 5, 8) && !bolt.GetParent()));
    editor.SetSelected(std::vector{wheel, bolt});
    editor.MakePrefab("both.json").Value();
    CHECK((IsAt(editor.GetSelection(), 5, 6.5F) && IsAt(bolt, 0, 1.5F) && saved.x == 0 && saved.y == 0));

    editor.CopySelected();
    view->GetSettings().camera.centre = {500, 0};
    screen.Frames();
    editor.Paste();
    CHECK(IsAt(editor.GetSelection(), 500, 0));
    screen.RightClick(At(495, -10));
    screen.Click("Paste");
    CHECK(IsAt(editor.GetSelection(), 495, -10));
}

TEST_CASE_FIXTURE(Easel, "a child that is pasted without its parent looks as it did, and degrees stay exact") {
    adapter.inDegrees = true;
    Open();
    editor.Select(Make({2, 0, -60}, {}, Make({1, 1, 90})));
    editor.CopySelected();
    editor.New();
    editor.Paste();
    screen.Drag(At(1, 3), At(4, 3));
    const Spot spot = editor.GetSelection().GetComponent<Spot>();
    CHECK((spot.x == 4 && spot.y == 3 && spot.angle == 30));
}

TEST_CASE_FIXTURE(Easel, "the view pans, zooms around the mouse and focuses, and Stop puts its camera back") {
    const ViewCamera& camera = view->GetSettings().camera;
    screen.Drag(At(0, 0), At(5, 0), ImGuiMouseButton_Right);
    CHECK((std::abs(camera.centre.x + 5) < 0.1F && screen.Count("Paste") == 0));
    const ImVec2 held = At(3, 7);
    screen.Wheel(held, 3);
    CHECK((camera.height < 30 && std::abs(At(3, 7).x - held.x) <= 1 && std::abs(At(3, 7).y - held.y) <= 1));
    editor.Select(Make({70, 80}));
    screen.Press('F');
    editor.Play();
    view->GetSettings().camera = {{1, 1}, 1};
    editor.Stop();
    CHECK((camera.centre.x == 70 && camera.centre.y == 80 && camera.height == 8));
}

TEST_CASE_FIXTURE(Easel, "the view draws the game's lines, and a frame or an edit measures only a few entities") {
    adapter.getLines = [](Entity entity) {
        const Spot spot = entity.GetComponent<Spot>();
        return std::vector<ViewLine>{{{{spot.x, spot.y}, {spot.x - 5, spot.y}}, false, IM_COL32(1, 2, 3, 255)}};
    };
    Open();
    for (int i = 0; i < 3000; ++i) {
        Make({16 + 20 * static_cast<float>(i), 0});
    }
    screen.Frames();
    REQUIRE(drawn.size() == 1); // only its line reaches into sight
    CHECK(test::Screen::HasColourNear(IM_COL32(1, 2, 3, 255), At(11, 0), 3));
    shapesAsked = 0;
    editor.Delete(drawn[0]).Value();
    screen.Frames(1);
    CHECK(drawn.empty());
    editor.GetHistory().Undo();
    screen.Frames(1);
    CHECK((drawn.size() == 1 && shapesAsked < 100));
}

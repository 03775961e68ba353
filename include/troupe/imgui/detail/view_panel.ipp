#pragma once

#include "../view_panel.hpp"

#include "imgui_api.hpp"

#ifndef TROUPE_IMGUI_DETAIL_REFUSED

#include "../scene_editor.hpp"
#include "entity_menu.hpp"
#include "shortcuts.hpp"
#include "view_index.hpp"
#include "view_mouse.hpp"
#include "view_painter.hpp"
#include "view_picking.hpp"
#include "view_space.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe {

/// The camera and the menu, and what the view does when the editor moves or makes entities.
class ViewPanel::Parts {
public:
    Parts(SceneEditor& editor, ViewAdapter adapter, ViewSettings given)
        : settings(given), editor_(editor), space_(std::move(adapter)), index_(space_), mouse_(editor, space_, index_) {
        frame.yUp = space_.adapter.yUp;
        frame.camera = settings.camera;
        if (IsUsable()) {
            EventChannel& events = editor.GetEvents();
            listeners_.push_back(events.Subscribe<&Parts::OnChanged>(*this));
            listeners_.push_back(events.Subscribe<&Parts::OnPlay>(*this));
            listeners_.push_back(events.Subscribe<&Parts::OnReparented>(*this));
            listeners_.push_back(events.Subscribe<&Parts::OnPlaced>(*this));
            listeners_.push_back(events.Subscribe<&Parts::OnPrefab>(*this));
            listeners_.push_back(events.Subscribe<&Parts::OnCopied>(*this));
        }
    }

    [[nodiscard]] bool IsUsable() const { return space_.adapter.getPose && space_.adapter.setPose; }

    void Focus() {
        const imgui_detail::Bounds bounds =
            space_.Extent(editor_.GetSelection() ? editor_.GetSelected() : GetRootEntities(editor_.GetScene()));
        if (!bounds.IsEmpty()) {
            const float aspect = (frame.high.x - frame.low.x) / (frame.high.y - frame.low.y);
            const float height = (std::max)(bounds.Size().y, bounds.Size().x / aspect) * 1.25F;
            settings.camera = {bounds.At(0, 0), (std::max)(height, 16 * settings.step)};
        }
    }

    void Draw() {
        DrawControls();
        const ImVec2 low = ImGui::GetCursorScreenPos();
        const ImVec2 size((std::max)(ImGui::GetContentRegionAvail().x, 8.0F),
                          (std::max)(ImGui::GetContentRegionAvail().y, 8.0F));
        ImGui::InvisibleButton("canvas", size,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
        frame.low = {low.x, low.y};
        frame.high = {low.x + size.x, low.y + size.y};
        MoveCamera();
        UpdateIndex();
        mouse_.Update(frame, settings.snaps != ImGui::GetIO().KeyCtrl ? settings.step : 0);
        TakeDropAndMenu();
        if (imgui_detail::HasPlainKeys()) {
            if (imgui_detail::IsDeletePressed()) {
                editor_.DeleteSelected();
            }
            if (imgui_detail::IsLetterPressed('F')) {
                Focus();
            }
        }
        ImGui::PushClipRect(low, {frame.high.x, frame.high.y}, true);
        Paint();
        ImGui::PopClipRect();
    }

    ViewSettings settings;
    ViewFrame frame;

private:
    [[nodiscard]] imgui_detail::Bounds Sight() const { return imgui_detail::SightOf(frame); }

    [[nodiscard]] ViewPoint Mouse() const { return frame.ToWorld({ImGui::GetMousePos().x, ImGui::GetMousePos().y}); }

    [[nodiscard]] ViewPoint OnGrid(ViewPoint point) const {
        const float step = settings.snaps ? settings.step : 0;
        return {imgui_detail::Snapped(point.x, step), imgui_detail::Snapped(point.y, step)};
    }

    void UpdateIndex() { index_.Update(editor_.GetScene(), editor_.IsPlaying(), Sight()); }

    /// It has a background of its own, since the window may have none.
    void DrawControls() {
        const ImVec2 low = ImGui::GetWindowPos();
        const float top = ImGui::GetCursorScreenPos().y;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {low.x, top}, {low.x + ImGui::GetWindowWidth(), top + ImGui::GetFrameHeightWithSpacing()},
            ImGui::GetColorU32(ImGuiCol_WindowBg));
        if (imgui_detail::Button("Focus")) {
            Focus();
        }
        ImGui::SameLine();
        ImGui::Checkbox("Outlines", &settings.showsLines);
        ImGui::SameLine();
        ImGui::Checkbox("Grid", &settings.showsGrid);
        ImGui::SameLine();
        ImGui::Checkbox("Snap", &settings.snaps);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(4 * ImGui::GetFontSize());
        ImGui::DragFloat("##step", &settings.step, 0.01F, 0.001F, 1e6F, "%g", ImGuiSliderFlags_AlwaysClamp);
        imgui_detail::Tooltip("The grid's step");
        if (ImGui::IsMouseHoveringRect({frame.low.x, frame.low.y}, {frame.high.x, frame.high.y})) {
            ImGui::SameLine();
            ImGui::TextDisabled("%.2f, %.2f", static_cast<double>(Mouse().x), static_cast<double>(Mouse().y));
        }
    }

    /// Zooming keeps the point under the mouse where it is.
    void MoveCamera() {
        const ImGuiIO& io = ImGui::GetIO();
        ViewCamera& camera = settings.camera;
        if (!(std::abs(camera.centre.x) + std::abs(camera.centre.y) < 1e12F && camera.height > 0)) {
            camera = frame.camera;
        }
        frame.camera = camera;
        const bool pans = ImGui::IsItemActive() &&
                          (ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle));
        if (pans || (ImGui::IsItemHovered() && io.MouseWheel != 0)) {
            const ImVec2 moved = pans && !ImGui::IsItemActivated() ? io.MouseDelta : ImVec2();
            const ViewPoint held = frame.ToWorld({io.MousePos.x - moved.x, io.MousePos.y - moved.y});
            frame.camera.height = std::clamp(camera.height * std::pow(0.85F, io.MouseWheel), 1e-2F, 1e7F);
            camera = {{camera.centre.x + held.x - Mouse().x, camera.centre.y + held.y - Mouse().y},
                      frame.camera.height};
            frame.camera = camera;
        }
    }

    void TakeDropAndMenu() {
        namespace ui = imgui_detail;
        if (const std::filesystem::path prefab = ui::TakePrefab(); !prefab.empty()) {
            wantedAt_ = Mouse();
            (void)editor_.PlacePrefab(prefab);
            ImGui::SetWindowFocus();
        }
        if (ui::IsMenuWanted()) {
            menuAt_ = Mouse();
            const Entity picked = ui::PickAt(editor_, space_, index_, menuAt_, 1 / frame.GetScale());
            if (!ui::SelectedAround(editor_, picked)) {
                editor_.Select(ui::WholeOf(editor_, picked));
            }
            ImGui::OpenPopup("menu");
        }
        if (ImGui::BeginPopup("menu")) {
            wantedAt_ = menuAt_;
            if (ImGui::MenuItem("Add an entity here")) {
                editor_.GetHistory().Group("Create", [this] { GivePose(editor_.Create("Entity"), menuAt_); });
            }
            ImGui::Separator();
            ui::DrawEntityMenu(editor_, prefabName_);
            ImGui::EndPopup();
        }
        wantedAt_.reset();
    }

    void Paint() {
        frame.camera = settings.camera;
        if (!index_.IsCurrent(editor_.GetScene(), Sight())) {
            UpdateIndex();
        }
        ViewFrame whole = frame;
        whole.visible = index_.visible;
        whole.poses = index_.poses;
        if (space_.adapter.draw) {
            space_.adapter.draw(editor_.GetScene(), whole);
        }
        imgui_detail::ViewPainter painter(editor_, space_, whole);
        if (settings.showsGrid && !editor_.IsPlaying()) {
            painter.DrawGrid(settings.step);
        }
        painter.DrawEntities(settings.showsLines);
        mouse_.Draw(frame);
    }

    void GivePose(Entity entity, ViewPoint at) {
        (void)editor_.Change("", {&entity, 1},
                             [&] { return space_.Place(entity, {OnGrid(at).x, OnGrid(at).y}), Result<>(); });
    }

    /// Places what must be placed to move these, each at `poseFor(entity)` in the world.
    template <class PoseFor>
    void Replace(std::span<const Entity> entities, const PoseFor& poseFor) {
        const std::vector<Entity> movable = space_.Movable(entities);
        (void)editor_.Change("", space_.Affected(movable), [&] {
            std::ranges::for_each(movable, [&](Entity entity) { space_.Place(entity, poseFor(entity)); });
            return Result<>();
        });
    }

    /// Puts an entity where it would be in the world if it were still in another space.
    void KeepAsIn(const ViewPose& space, Entity entity) {
        Replace({&entity, 1}, [&](Entity each) { return imgui_detail::Outward(space, *space_.OwnPose(each)); });
    }

    void OnChanged(const SceneEditor::ChangedEvent& event) {
        index_.NoteChange(editor_.GetScene(), event);
        mouse_.NoteChange();
    }

    void OnPlay(const SceneEditor::PlayEvent& event) {
        if (event.isPlaying) {
            beforePlay_ = settings.camera;
        } else {
            settings.camera = beforePlay_.value_or(settings.camera);
        }
        index_.Clear();
        mouse_.Reset();
    }

    void OnReparented(const SceneEditor::ReparentedEvent& event) {
        KeepAsIn(space_.SpaceUnder(event.oldParent), event.entity);
    }

    void OnCopied(const SceneEditor::CopiedEvent& event) {
        copiedFrom_.clear();
        for (const Entity root : event.roots) {
            copiedFrom_.push_back(space_.SpaceUnder(root.GetParent()));
        }
    }

    /// A paste that has lost its parent looks as it did. What would be out of sight goes to the middle of the view.
    void OnPlaced(const SceneEditor::PlacedEvent& event) {
        for (std::size_t i = 0; event.isPaste && event.roots.size() == copiedFrom_.size() && i < copiedFrom_.size();
             ++i) {
            if (!event.roots[i].GetParent()) {
                KeepAsIn(copiedFrom_[i], event.roots[i]);
            }
        }
        const std::vector<Entity> movable = space_.Movable(event.roots);
        if (const std::optional<ViewPose> first = movable.empty() ? std::nullopt : space_.PoseOf(movable.front());
            first && (wantedAt_ || !Sight().Reaches(imgui_detail::OriginOf(*first)))) {
            const ViewPoint to = OnGrid(wantedAt_.value_or(settings.camera.centre));
            Replace(movable, [&](Entity each) {
                return imgui_detail::Outward({to.x - first->x, to.y - first->y}, *space_.PoseOf(each));
            });
        }
    }

    /// A prefab's root has a transform, and is at the origin in its file. So each instance has a place of its own.
    void OnPrefab(const SceneEditor::PrefabEvent& event) {
        const std::optional<ViewPose> own = space_.OwnPose(event.root);
        const ViewPose above = space_.SpaceUnder(event.root.GetParent());
        if (own && event.isSaving) {
            space_.Place(event.root, imgui_detail::Outward(above, {0, 0, own->angle, own->scale}));
        } else if (const imgui_detail::Bounds bounds = space_.Extent({&event.root, 1}); !own && !bounds.IsEmpty()) {
            GivePose(event.root, bounds.At(0, 0));
            event.root.EachChild([&](Entity child) { KeepAsIn(above, child); });
        }
    }

    SceneEditor& editor_;
    imgui_detail::ViewSpace space_;
    imgui_detail::ViewIndex index_;
    imgui_detail::ViewMouse mouse_;
    std::optional<ViewCamera> beforePlay_;
    std::optional<ViewPoint> wantedAt_; ///< Where to put what is being placed or pasted.
    ViewPoint menuAt_;
    std::string prefabName_;
    std::vector<ViewPose> copiedFrom_; ///< The space that each root on the clipboard was in.
    std::vector<Subscription> listeners_;
};

TROUPE_DETAIL_ONCE ViewPanel::ViewPanel(SceneEditor& editor, ViewAdapter adapter, ViewSettings settings)
    : parts_(std::make_unique<Parts>(editor, std::move(adapter), settings)) {}

TROUPE_DETAIL_ONCE ViewPanel::~ViewPanel() = default;

TROUPE_DETAIL_ONCE ViewSettings& ViewPanel::GetSettings() noexcept {
    return parts_->settings;
}

TROUPE_DETAIL_ONCE ViewFrame ViewPanel::GetFrame() const noexcept {
    return parts_->frame;
}

TROUPE_DETAIL_ONCE void ViewPanel::Focus() {
    if (parts_->IsUsable()) {
        parts_->Focus();
    }
}

TROUPE_DETAIL_ONCE void ViewPanel::Draw() {
    const imgui_detail::IdScope id("view");
    if (parts_->IsUsable()) {
        parts_->Draw();
    } else {
        imgui_detail::ShowNote("The view's adapter needs both getPose and setPose.", true);
    }
}

} // namespace troupe

#endif

#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "tree_walk.hpp"
#include "unique_name.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE Entity SceneEditor::GetSelection() noexcept {
    return selection_.LastIn(GetScene());
}

TROUPE_DETAIL_ONCE void SceneEditor::Select(Entity entity) noexcept {
    SetSelected({&entity, 1});
}

TROUPE_DETAIL_ONCE std::vector<Entity> SceneEditor::GetSelected() {
    return selection_.AllIn(GetScene());
}

TROUPE_DETAIL_ONCE void SceneEditor::SetSelected(std::span<const Entity> entities) {
    std::vector<EntityId> ids;
    for (const Entity entity : entities) {
        if (IsOurs(entity)) {
            ids.push_back(entity);
        }
    }
    selection_.Set(std::move(ids));
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsSelected(Entity entity) noexcept {
    return selection_.Has(entity.GetId()) && IsOurs(entity);
}

TROUPE_DETAIL_ONCE void SceneEditor::ToggleSelected(Entity entity) {
    std::vector<Entity> entities = GetSelected();
    if (std::erase(entities, entity) == 0) {
        entities.push_back(entity);
    }
    SetSelected(entities);
}

TROUPE_DETAIL_ONCE void SceneEditor::KeepingSelection(const std::function<void()>& replaceEntities) {
    std::vector<std::string> stableIds;
    for (const Entity entity : GetSelected()) {
        stableIds.push_back(GetStableId(entity));
    }
    replaceEntities();
    std::vector<Entity> found;
    found.reserve(stableIds.size());
    for (const std::string& id : stableIds) {
        found.push_back(FindByStableId(GetScene(), id));
    }
    SetSelected(found);
}

TROUPE_DETAIL_ONCE void SceneEditor::SetLocked(Entity entity, bool locked) {
    if (IsOurs(entity)) {
        level_.SetLocked(entity, locked);
    }
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsLocked(Entity entity) const {
    return level_.IsLocked(entity);
}

TROUPE_DETAIL_ONCE void SceneEditor::AddCopies(std::string label, const std::function<CopyReport()>& copy,
                                               bool renames) {
    Perform(std::move(label), {}, [&](std::vector<Entity>& made) {
        const CopyReport report = copy();
        notice_.Add(report);
        made = edit_tools::ListTopmost(report.roots); // those that observers have left alive
        if (renames) {
            std::ranges::for_each(made, &imgui_detail::MakeNameUnique);
        }
        return SetSelected(made), Result<>();
    }).Value();
}

TROUPE_DETAIL_ONCE void SceneEditor::DuplicateSelected() {
    AddCopies("Duplicate", [this] { return edit_tools::Duplicate(GetSelected(), catalog_); });
}

TROUPE_DETAIL_ONCE void SceneEditor::DeleteSelected() {
    const std::vector<Entity> doomed = edit_tools::ListTopmost(GetSelected());
    Perform("Delete", {.entities = doomed, .deletes = true}, [&](auto&) {
        std::ranges::for_each(doomed, [](Entity entity) { entity.Destroy(); });
        return Result<>();
    }).Value();
}

TROUPE_DETAIL_ONCE void SceneEditor::GroupSelected(std::string_view name) {
    const std::vector<Entity> members = imgui_detail::TopmostInOrder(GetSelected());
    if (members.empty()) {
        return;
    }
    history_.Group("Group", [&] {
        const Entity group = Create(name, members.front().GetParent());
        (void)Move({&group, 1}, members.front().GetParent(), members.front());
        (void)Move(members, group);
        Select(group);
    });
}

TROUPE_DETAIL_ONCE void SceneEditor::CopySelected() {
    FillClipboard(false);
}

TROUPE_DETAIL_ONCE void SceneEditor::CutSelected() {
    FillClipboard(true);
}

TROUPE_DETAIL_ONCE void SceneEditor::FillClipboard(bool cuts) {
    const std::vector<Entity> roots =
        imgui_detail::TopmostInOrder(cuts ? edit_tools::ListDoomed(GetSelected()) : GetSelected());
    if (roots.empty()) {
        return;
    }
    history_.Group("Cut", [&] {
        BeginNotice();
        notice_.Add(cuts && !IsPlaying() ? clipboard_.Cut(roots) : clipboard_.Copy(roots));
        events_.Publish(CopiedEvent{roots});
        if (cuts) {
            DeleteSelected();
        }
    });
}

TROUPE_DETAIL_ONCE bool SceneEditor::CanPaste() const noexcept {
    return !clipboard_.IsEmpty();
}

TROUPE_DETAIL_ONCE void SceneEditor::Paste() {
    if (CanPaste()) {
        history_.Group("Paste", [this] {
            AddCopies("", [this] { return clipboard_.Paste(GetScene()); }, !clipboard_.WouldBringBack(GetScene()));
            const std::vector<Entity> pasted = GetSelected();
            events_.Publish(PlacedEvent{pasted, true});
        });
    }
}

} // namespace troupe

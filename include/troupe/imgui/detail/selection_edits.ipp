#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "tree_walk.hpp"
#include "unique_name.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE Entity SceneEditor::GetSelection() noexcept {
    for (std::size_t i = selection_.size(); i-- != 0;) {
        if (const Entity entity = GetScene().GetEntity(selection_[i])) {
            return entity;
        }
    }
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::Select(Entity entity) noexcept {
    SetSelected({&entity, 1});
}

TROUPE_DETAIL_ONCE std::vector<Entity> SceneEditor::GetSelected() {
    std::vector<Entity> entities;
    for (const EntityId id : selection_) {
        if (const Entity entity = GetScene().GetEntity(id)) {
            entities.push_back(entity);
        }
    }
    return entities;
}

TROUPE_DETAIL_ONCE void SceneEditor::SetSelected(std::span<const Entity> entities) {
    std::vector<EntityId> ids;
    for (const Entity entity : entities) {
        IsOurs(entity) ? ids.push_back(entity) : void();
    }
    SelectIds(std::move(ids));
}

TROUPE_DETAIL_ONCE void SceneEditor::SelectIds(std::vector<EntityId> ids) {
    selected_ = std::unordered_set<std::uint64_t>(); // and not `clear`, which costs what the largest selection did
    std::erase_if(ids, [this](EntityId id) { return !selected_.insert(id.ToInteger()).second; });
    selection_ = std::move(ids);
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsSelected(Entity entity) noexcept {
    return selected_.contains(entity.GetId().ToInteger()) && IsOurs(entity);
}

TROUPE_DETAIL_ONCE void SceneEditor::ToggleSelected(Entity entity) {
    std::vector<Entity> entities = GetSelected();
    std::erase(entities, entity) == 0 ? entities.push_back(entity) : void();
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
        locked ? void(locked_[path_].insert(GetStableId(entity))) : void(locked_[path_].erase(GetStableId(entity)));
    }
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsLocked(Entity entity) const {
    const auto level = locked_.find(path_);
    for (; level != locked_.end() && !level->second.empty() && entity; entity = entity.GetParent()) {
        if (level->second.contains(GetStableId(entity))) {
            return true;
        }
    }
    return false;
}

TROUPE_DETAIL_ONCE void SceneEditor::AddCopies(std::string label, const std::function<CopyReport()>& copy) {
    Perform(std::move(label), {}, [&](std::vector<Entity>& made) {
        const CopyReport report = copy();
        Note(report.warnings);
        NoteLost(report.skipped);
        made = edit_tools::ListTopmost(report.roots); // those that observers have left alive
        std::ranges::for_each(made, &imgui_detail::MakeNameUnique);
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
    const std::vector<Entity> roots = imgui_detail::TopmostInOrder(GetSelected());
    if (roots.empty()) {
        return;
    }
    const bool keepsIds = cuts && !IsPlaying();
    const CopyReport report = keepsIds ? clipboard_.Cut(roots) : clipboard_.Copy(roots);
    cutLinks_.clear();
    for (const std::string& kind : catalog_.GetNames(TypeDescription::Role::Link)) {
        imgui_detail::WalkTrees(roots, [&](Entity target, int /*depth*/) {
            for (const Entity source : keepsIds ? catalog_.GetSources(target, kind) : std::vector<Entity>()) {
                cutLinks_.push_back({source, target, kind, catalog_.GetLink(source, kind, target).Value()});
            }
            return keepsIds;
        });
    }
    events_.Publish(CopiedEvent{roots});
    message_.clear();
    cuts ? DeleteSelected() : void();
    Note(report.warnings);
    NoteLost(report.skipped);
}

TROUPE_DETAIL_ONCE bool SceneEditor::CanPaste() const noexcept {
    return !clipboard_.IsEmpty();
}

TROUPE_DETAIL_ONCE void SceneEditor::Paste() {
    if (CanPaste()) {
        history_.Group("Paste", [this] {
            const bool wereGone = !cutLinks_.empty() && !cutLinks_.front().target;
            AddCopies("", [this] { return clipboard_.Paste(GetScene()); });
            for (const CutLink& link : wereGone ? cutLinks_ : std::vector<CutLink>()) {
                if (IsOurs(link.source) && IsOurs(link.target) &&
                    !catalog_.GetLink(link.source, link.kind, link.target)) {
                    Change("", {&link.target, 1}, [&] {
                        return (void)catalog_.Link(link.source, link.kind, link.target, link.fields), Result<>();
                    }).Value();
                }
            }
            const std::vector<Entity> pasted = GetSelected();
            events_.Publish(PlacedEvent{pasted, true});
        });
    }
}

} // namespace troupe

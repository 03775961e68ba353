#pragma once

#include "../scene_editor.hpp"

#include "../../edit_tools.hpp"
#include "plain_text.hpp"
#include "tree_walk.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace troupe {

TROUPE_DETAIL_ONCE Entity SceneEditor::Create(std::string_view name, Entity parent) {
    Perform("Create", {}, [&](std::vector<Entity>& made) {
        made.emplace_back(GetScene().CreateEntity(name)).SetParent(OursOrNull(parent));
        return SetSelected(made), Result<>();
    }).Value();
    return GetSelection();
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Duplicate(Entity entity) {
    if (!IsOurs(entity)) {
        return RefuseStranger();
    }
    return Perform("Duplicate", {}, [&](std::vector<Entity>& made) {
        const CopyReport report = edit_tools::Duplicate({&entity, 1}, catalog_);
        notice_.Add(report);
        return SetSelected(made = report.roots), Result<>();
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Delete(Entity entity) {
    if (!IsOurs(entity)) {
        return RefuseStranger();
    }
    return Perform("Delete", {.entities = {&entity, 1}, .deletes = true},
                   [&](auto&) { return entity.Destroy(), Result<>(); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::RequireParent(std::span<const Entity> entities, Entity parent) {
    const std::unordered_set<Entity> moved(entities.begin(), entities.end());
    for (Entity above = parent; above.GetId(); above = above.GetParent()) {
        if (moved.contains(above) || !IsOurs(above)) {
            return Refuse({"", 0, "", "an entity can be moved only under another of its scene, and not under itself."});
        }
    }
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Reparent(Entity entity, Entity parent) {
    Result<> done = RequireParent({&entity, 1}, parent);
    const Entity oldParent = IsOurs(entity) ? entity.GetParent() : Entity();
    history_.Group("Reparent", [&] {
        done = done ? PerformOn("", entity, [&] { return entity.SetParent(parent), Result<>(); }) : done;
        if (done && oldParent != parent) {
            events_.Publish(ReparentedEvent{entity, oldParent});
        }
    });
    return done;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Move(std::span<const Entity> entities, Entity parent, Entity before) {
    std::vector<Entity> moved(entities.begin(), entities.end());
    std::erase_if(moved, [this](Entity entity) { return !IsOurs(entity); });
    moved = imgui_detail::TopmostInOrder(moved);
    if (Result<> allowed = RequireParent(moved, parent); !allowed) {
        return allowed;
    }
    std::vector<ReparentedEvent> reparented;
    const auto move = [&] {
        const Entity next = IsOurs(before) && before.GetParent() == parent ? before : Entity();
        for (const Entity entity : moved) {
            if (entity.GetParent() != parent) {
                reparented.push_back({entity, entity.GetParent()});
            }
            entity.SetParent(parent);
            if (entity) {
                edit_tools::PlaceBefore(entity, next);
            }
        }
        if (const auto pivot = std::ranges::find(moved, next); pivot != moved.end() && pivot + 1 != moved.end()) {
            edit_tools::PlaceBefore(next, pivot[1]); // it is itself among them
        }
        return Result<>();
    };
    history_.Group("Move", [&] {
        Change("", moved, move).Value();
        for (const ReparentedEvent& event : reparented) {
            events_.Publish(event);
        }
    });
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetSiblingIndex(Entity entity, std::size_t index, std::uint64_t gesture) {
    return PerformOn("Reorder", entity, [&] { return entity.SetSiblingIndex(index), Result<>(); }, gesture);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Rename(Entity entity, const std::string& name, std::uint64_t gesture) {
    return PerformOn("Rename", entity, [entity, name] { return entity.SetName(name), Result<>(); }, gesture);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetEnabled(Entity entity, bool enabled) {
    return PerformOn(enabled ? "Enable" : "Disable", entity, [&] { return entity.SetEnabled(enabled), Result<>(); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Set(Entity entity, const std::string& part, const DataValue& fields,
                                             std::uint64_t gesture) {
    return PerformOn("Change " + part, entity, [&] { return catalog_.Set(entity, part, fields); }, gesture);
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Add(Entity entity, const std::string& part) {
    return PerformOn("Add " + part, entity, [&] { return catalog_.Add(entity, part); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Remove(Entity entity, const std::string& part) {
    return PerformOn("Remove " + part, entity, [&] { return catalog_.Remove(entity, part); });
}

TROUPE_DETAIL_ONCE Result<DataValue> SceneEditor::CallAsStep(std::string label, Entity entity,
                                                             const std::function<Result<DataValue>()>& invoke) {
    DataValue result;
    const Result<> called = Perform(std::move(label), {.everything = true, .called = entity}, [&](auto&) -> Result<> {
        Result<DataValue> returned = invoke();
        if (!returned) {
            return returned.Error();
        }
        result = std::move(returned.Value());
        return {};
    });
    if (!called) {
        return called.Error();
    }
    if (!result.Is(DataValue::Kind::Null)) {
        notice_.Set("It returned " + imgui_detail::SpellPlain(result) + ".");
    }
    return result;
}

TROUPE_DETAIL_ONCE Result<DataValue> SceneEditor::Call(Entity entity, const std::string& part,
                                                       const std::string& method, const DataValue::List& arguments) {
    entity = OursOrNull(entity);
    return CallAsStep(method, entity, [&] { return catalog_.Call(entity, part, method, arguments); });
}

TROUPE_DETAIL_ONCE Result<DataValue> SceneEditor::CallResource(const std::string& name, const std::string& method,
                                                               const DataValue::List& arguments) {
    return CallAsStep(method, {}, [&] { return catalog_.CallResource(GetScene(), name, method, arguments); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetResource(const std::string& name, const DataValue& fields,
                                                     std::uint64_t gesture) {
    const bool isThere = catalog_.HasResource(GetScene(), name);
    return Perform((isThere ? "Change " : "Add ") + name, {.resources = true, .gesture = isThere ? gesture : 0},
                   [&](auto&) { return catalog_.SetResource(GetScene(), name, fields); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::RemoveResource(const std::string& name) {
    if (catalog_.HasResource(GetScene(), name) && !catalog_.IsLevelResource(GetScene(), name)) {
        return Refuse({"", 0, name, "this resource belongs to the game, and not to the level."});
    }
    return Perform("Remove " + name, {.resources = true},
                   [&](auto&) { return catalog_.RemoveResource(GetScene(), name); });
}

// A link belongs to both its ends, so it is enough to watch one. Undo shows the one that is selected.

TROUPE_DETAIL_ONCE Result<> SceneEditor::Link(Entity source, const std::string& kind, Entity target,
                                              const DataValue& fields, std::uint64_t gesture) {
    const bool isThere = static_cast<bool>(catalog_.GetLink(OursOrNull(source), kind, OursOrNull(target)));
    const Entity watched = isThere && IsSelected(target) ? target : OursOrNull(source);
    return Perform((isThere ? "Change " : "Link ") + kind,
                   {.entities = {&watched, 1}, .gesture = isThere ? gesture : 0},
                   [&](auto&) { return catalog_.Link(OursOrNull(source), kind, OursOrNull(target), fields); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Unlink(Entity source, const std::string& kind, Entity target) {
    const Entity watched = IsSelected(target) ? target : OursOrNull(source);
    return Perform("Unlink " + kind, {.entities = {&watched, 1}},
                   [&](auto&) { return catalog_.Unlink(OursOrNull(source), kind, OursOrNull(target)); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Retarget(Entity source, const std::string& kind, Entity target,
                                                  Entity newTarget) {
    const Result<DataValue> fields = catalog_.GetLink(OursOrNull(source), kind, OursOrNull(target));
    if (!fields || newTarget == target) {
        return fields ? Result<>() : Refuse(fields.Error());
    }
    if (catalog_.GetLink(source, kind, OursOrNull(newTarget))) {
        return Refuse({"", 0, kind, "the source has a link to that target already."});
    }
    return PerformOn("Retarget " + kind, source, [&] {
        Result<> made = catalog_.Link(source, kind, OursOrNull(newTarget), fields.Value());
        if (made) {
            (void)catalog_.Unlink(source, kind, target); // a kind with one target has lost it already
        }
        return made;
    });
}

} // namespace troupe

#pragma once

#include "../scene_editor.hpp"

#include "../../reflect.hpp"
#include "plain_text.hpp"
#include "portable_data.hpp"
#include "scene_mirror.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {
namespace imgui_detail {

inline DataError NoFiles() {
    return {"", 0, "", "the editor was given no way to load or save."};
}

} // namespace imgui_detail

/// The other side of a step that added or removed something. Undo and redo both trade places with it.
struct SceneEditor::Snapshot {
    std::unique_ptr<Scene> scene = std::make_unique<Scene>();
    std::string selection;
    std::filesystem::path path;
    std::uint64_t version = 0;
};

template <class Edit>
Result<> SceneEditor::IfOurs(Entity entity, const Edit& edit) {
    return IsOurs(entity) ? (edit(), Result<>()) : Refuse({"", 0, "", "the entity is dead, or of another scene."});
}

template <class Switch>
void SceneEditor::Reselect(const Switch& change) {
    const std::string id = SelectedId();
    change();
    selection_ = FindByStableId(GetScene(), id);
}

template <class Apply>
void SceneEditor::NoteChange(std::string label, Entity entity, const DataValue& before, const DataValue& after,
                             std::uint64_t gesture, const Apply& apply, const TypeDescription* type) {
    using imgui_detail::PortableData;
    message_.clear();
    if (IsPlaying() || (entity.GetId() && !entity) ||
        PortableData(before, edited_).For(edited_) == PortableData(after, edited_).For(edited_)) {
        return;
    }
    const auto step = [&](const DataValue& from, const DataValue& to, std::uint64_t version) {
        return [this, apply, version, id = entity ? GetStableId(entity) : "",
                data = PortableData(imgui_detail::FieldsToSet(from, to, type), edited_)] {
            Stop();
            Select(FindByStableId(edited_, id));
            const Result<> applied =
                GetSelection() || id.empty() ? apply(GetSelection(), data.For(edited_)) : Result<>();
            message_ = applied ? "" : applied.Error().ToString();
            version_ = version;
        };
    };
    const std::uint64_t old = std::exchange(version_, ++versions_);
    history_.Record(std::move(label), step(after, before, old), step(before, after, version_), gesture);
}

template <class Edit>
Result<> SceneEditor::TryToRestructure(std::string label, const Edit& edit) {
    message_.clear();
    const auto other = IsPlaying() ? nullptr : std::make_shared<Snapshot>(TakeSnapshot());
    if (const Result<> done = edit(); !done || other == nullptr) {
        return done ? done : Refuse(done.Error());
    }
    const auto trade = [this, other, moved = other->path != path_] {
        Stop();
        const Snapshot wanted = std::exchange(*other, TakeSnapshot());
        edited_.Clear();
        catalog_.RemoveLevelResources(edited_);
        imgui_detail::Mirror(*wanted.scene, edited_, catalog_);
        selection_ = FindByStableId(edited_, wanted.selection);
        path_ = moved ? wanted.path : path_;
        version_ = wanted.version;
    };
    version_ = ++versions_;
    history_.Record(std::move(label), trade, trade);
    return {};
}

template <class Edit>
void SceneEditor::Restructure(std::string label, const Edit& edit) {
    TryToRestructure(std::move(label), [&] { return edit(), Result<>(); }).Value();
}

template <class Invoke>
Result<DataValue> SceneEditor::CallAsStep(std::string label, const Invoke& invoke) {
    const std::shared_ptr<Scene> running = playing_; // the method may call Stop
    DataValue result;
    const Result<> called = TryToRestructure(std::move(label), [&] {
        Result<DataValue> returned = invoke();
        return returned ? (result = std::move(returned.Value()), Result<>()) : returned.Error();
    });
    if (!called) {
        return called.Error();
    }
    if (!result.Is(DataValue::Kind::Null)) {
        message_ = "It returned " + imgui_detail::SpellPlain(result) + ".";
    }
    return result;
}

TROUPE_DETAIL_ONCE SceneEditor::SceneEditor(const TypeCatalog& catalog, SceneEditorOptions options)
    : catalog_(catalog), options_(std::move(options)) {}

TROUPE_DETAIL_ONCE SceneEditor::~SceneEditor() = default;

TROUPE_DETAIL_ONCE Scene& SceneEditor::GetScene() noexcept {
    return playing_ != nullptr ? *playing_ : edited_;
}

TROUPE_DETAIL_ONCE Entity SceneEditor::GetSelection() noexcept {
    return GetScene().GetRegistry().IsAlive(selection_) ? GetScene().GetEntity(selection_) : Entity();
}

TROUPE_DETAIL_ONCE void SceneEditor::Select(Entity entity) noexcept {
    selection_ = IsOurs(entity) ? entity.GetId() : EntityId();
}

TROUPE_DETAIL_ONCE Entity SceneEditor::Create(std::string_view name, Entity parent) {
    Restructure("Create", [&] {
        const Entity made = GetScene().CreateEntity(name);
        made.SetParent(OursOrNull(parent));
        Select(made);
    });
    return GetSelection();
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Duplicate(Entity entity) {
    return IfOurs(entity,
                  [&] { Restructure("Duplicate", [&] { Select(imgui_detail::Twin(entity, catalog_, message_)); }); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Delete(Entity entity) {
    return IfOurs(entity, [&] { Restructure("Delete", [&] { entity.Destroy(); }); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Reparent(Entity entity, Entity parent) {
    for (Entity above = parent; above.GetId(); above = above.GetParent()) {
        if (above == entity || !IsOurs(above)) {
            return Refuse({"", 0, "", "an entity can be moved only under another of its scene, and not under itself."});
        }
    }
    return IfOurs(entity, [&] {
        entity.GetParent() != parent ? Restructure("Reparent", [&] { entity.SetParent(parent); }) : void();
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetSiblingIndex(Entity entity, std::size_t index, std::uint64_t gesture) {
    return IfOurs(entity, [&] {
        const std::uint64_t before = entity.GetSiblingIndex();
        entity.SetSiblingIndex(index);
        NoteChange("Reorder", entity, before, std::uint64_t{entity.GetSiblingIndex()}, gesture,
                   [](Entity child, const DataValue& to) {
                       return child.SetSiblingIndex(static_cast<std::uint32_t>(to.AsUnsigned())), Result<>();
                   });
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Rename(Entity entity, const std::string& name, std::uint64_t gesture) {
    return IfOurs(entity, [&] {
        const DataValue before = entity.GetName();
        const DataValue after = name; // it may be the name itself
        entity.SetName(after.AsString());
        NoteChange("Rename", entity, before, after, gesture,
                   [](Entity target, const DataValue& text) { return target.SetName(text.AsString()), Result<>(); });
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetEnabled(Entity entity, bool enabled) {
    return IfOurs(entity, [&] {
        const bool before = entity.IsEnabledSelf();
        entity.SetEnabled(enabled);
        NoteChange(enabled ? "Enable" : "Disable", entity, before, enabled, 0,
                   [](Entity target, const DataValue& on) { return target.SetEnabled(on.AsBool()), Result<>(); });
    });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Set(Entity entity, const std::string& part, const DataValue& fields,
                                             std::uint64_t gesture) {
    const Result<DataValue> before = catalog_.GetSettings(OursOrNull(entity), part);
    if (!before) {
        return Refuse(before.Error());
    }
    if (const Result<> set = catalog_.Set(entity, part, fields); !set) {
        return Refuse(set.Error());
    }
    const Result<DataValue> after = catalog_.GetSettings(entity, part);
    NoteChange(
        "Change " + part, entity, before.Value(), after ? after.Value() : fields, gesture,
        [this, part](Entity target, const DataValue& value) { return catalog_.RestoreSettings(target, part, value); },
        catalog_.Find(part));
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Add(Entity entity, const std::string& part) {
    return TryToRestructure("Add " + part, [&] { return catalog_.Add(OursOrNull(entity), part); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Remove(Entity entity, const std::string& part) {
    return TryToRestructure("Remove " + part, [&] { return catalog_.Remove(OursOrNull(entity), part); });
}

TROUPE_DETAIL_ONCE Result<DataValue> SceneEditor::Call(Entity entity, const std::string& part,
                                                       const std::string& method, const DataValue::List& arguments) {
    return CallAsStep(method, [&] { return catalog_.Call(OursOrNull(entity), part, method, arguments); });
}

TROUPE_DETAIL_ONCE Result<DataValue> SceneEditor::CallResource(const std::string& name, const std::string& method,
                                                               const DataValue::List& arguments) {
    return CallAsStep(method, [&] { return catalog_.CallResource(GetScene(), name, method, arguments); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::SetResource(const std::string& name, const DataValue& fields,
                                                     std::uint64_t gesture) {
    const auto set = [&] { return catalog_.SetResource(GetScene(), name, fields); };
    const Result<DataValue> before = catalog_.GetResource(GetScene(), name);
    if (!before) {
        return TryToRestructure("Add " + name, set);
    }
    if (const Result<> changed = set(); !changed) {
        return Refuse(changed.Error());
    }
    NoteChange(
        "Change " + name, {}, before.Value(), catalog_.GetResource(GetScene(), name).Value(), gesture,
        [this, name](Entity, const DataValue& value) { return catalog_.SetResource(edited_, name, value); },
        catalog_.Find(name));
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::RemoveResource(const std::string& name) {
    if (catalog_.HasResource(GetScene(), name) && !catalog_.IsLevelResource(GetScene(), name)) {
        return Refuse({"", 0, name, "this resource belongs to the game, and not to the level."});
    }
    return TryToRestructure("Remove " + name, [&] { return catalog_.RemoveResource(GetScene(), name); });
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Link(Entity source, const std::string& kind, Entity target,
                                              const DataValue& fields, std::uint64_t gesture) {
    const auto link = [&] { return catalog_.Link(OursOrNull(source), kind, OursOrNull(target), fields); };
    const Result<DataValue> before = catalog_.GetLink(OursOrNull(source), kind, OursOrNull(target));
    if (!before) {
        return TryToRestructure("Link " + kind, link);
    }
    if (const Result<> set = link(); !set) {
        return Refuse(set.Error());
    }
    NoteChange(
        "Change " + kind, GetSelection() == target ? target : source, before.Value(),
        catalog_.GetLink(source, kind, target).Value(), gesture,
        [this, kind, from = GetStableId(source), to = GetStableId(target)](Entity, const DataValue& value) {
            return catalog_.Link(FindByStableId(edited_, from), kind, FindByStableId(edited_, to), value);
        },
        catalog_.Find(kind));
    return {};
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Unlink(Entity source, const std::string& kind, Entity target) {
    return TryToRestructure("Unlink " + kind,
                            [&] { return catalog_.Unlink(OursOrNull(source), kind, OursOrNull(target)); });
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
    return TryToRestructure("Retarget " + kind, [&] {
        Result<> made = catalog_.Link(source, kind, OursOrNull(newTarget), fields.Value());
        if (made) {
            (void)catalog_.Unlink(source, kind, target); // a kind with one target has lost it already
        }
        return made;
    });
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsPlaying() const noexcept {
    return playing_ != nullptr;
}

TROUPE_DETAIL_ONCE void SceneEditor::Play() {
    if (playing_ == nullptr) {
        auto copy = std::make_shared<Scene>();
        if (options_.prepare) {
            options_.prepare(*copy);
        }
        NoteLost(imgui_detail::Mirror(edited_, *copy, catalog_));
        Reselect([&] { playing_ = std::move(copy); });
    }
    playing_->SetPaused(false);
}

TROUPE_DETAIL_ONCE void SceneEditor::Pause() {
    Play();
    playing_->SetPaused(true);
}

TROUPE_DETAIL_ONCE void SceneEditor::Step() {
    Pause();
    const std::shared_ptr<Scene> running = playing_;
    running->Step();
}

TROUPE_DETAIL_ONCE void SceneEditor::Stop() {
    Reselect([this] { playing_.reset(); });
}

TROUPE_DETAIL_ONCE void SceneEditor::Update(Timestep dt) {
    if (const std::shared_ptr<Scene> running = playing_) {
        running->Update(dt);
    }
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsModified() const noexcept {
    return version_ != savedVersion_;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Open(const std::filesystem::path& path) {
    Scene loaded;
    const Result<std::vector<DataError>> warnings =
        options_.load ? options_.load(loaded, path) : imgui_detail::NoFiles();
    if (!warnings) {
        return Refuse(warnings.Error());
    }
    Stop();
    const auto open = [&] {
        edited_.Clear();
        catalog_.RemoveLevelResources(edited_);
        imgui_detail::Mirror(loaded, edited_, catalog_);
        path_ = path;
    };
    edited_.GetRegistry().Size() != 0 || history_.CanUndo() || history_.CanRedo() ? Restructure("Open", open) : open();
    return Settle(warnings.Value());
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Save(const std::filesystem::path& path) {
    const Result<std::vector<DataError>> warnings =
        options_.save ? options_.save(edited_, path) : imgui_detail::NoFiles();
    if (!warnings) {
        return Refuse(warnings.Error());
    }
    path_ = path;
    return Settle(warnings.Value());
}

TROUPE_DETAIL_ONCE bool SceneEditor::IsOurs(Entity entity) noexcept {
    return entity == GetScene().GetEntity(entity.GetId()) && entity.IsAlive();
}

TROUPE_DETAIL_ONCE Entity SceneEditor::OursOrNull(Entity entity) noexcept {
    return IsOurs(entity) ? entity : Entity();
}

TROUPE_DETAIL_ONCE std::string SceneEditor::SelectedId() {
    return GetSelection() ? GetStableId(GetSelection()) : "";
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Refuse(const DataError& error) {
    message_ = error.ToString();
    return error;
}

TROUPE_DETAIL_ONCE Result<> SceneEditor::Settle(const std::vector<DataError>& warnings) {
    savedVersion_ = version_;
    history_.EndGesture();
    message_.clear();
    for (const DataError& warning : warnings) {
        message_.append(message_.empty() ? "" : "\n").append(warning.ToString());
    }
    return {};
}

TROUPE_DETAIL_ONCE void SceneEditor::NoteLost(const std::vector<std::string>& types) {
    message_.clear();
    for (const std::string& type : types) {
        message_.append(message_.empty() ? "Play and undo leave out what the catalog does not describe: " : ", ")
            .append(type);
    }
}

TROUPE_DETAIL_ONCE SceneEditor::Snapshot SceneEditor::TakeSnapshot() {
    Snapshot snapshot{.selection = SelectedId(), .path = path_, .version = version_};
    NoteLost(imgui_detail::Mirror(edited_, *snapshot.scene, catalog_));
    return snapshot;
}

} // namespace troupe

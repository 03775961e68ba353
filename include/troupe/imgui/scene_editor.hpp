#pragma once

#include "../reflect.hpp"
#include "detail/portable_data.hpp"
#include "detail/scene_mirror.hpp"
#include "edit_history.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

struct SceneEditorOptions {
    /// Each gives its warnings. `load` is given an empty scene.
    using FileFunction = std::function<Result<std::vector<DataError>>(Scene&, const std::filesystem::path&)>;

    /// Gives a scene that is about to be played its systems and resources.
    std::function<void(Scene&)> prepare{};
    FileFunction load{};
    FileFunction save{};
};

/// A scene being edited, with its selection and history; and during Play, the copy that runs. It draws nothing, so a
/// game's own tools can make the same edits as the panels do. Undoing what was added or removed makes every entity
/// afresh: keep a stable id, not an `Entity`. The catalog must outlive it.
class SceneEditor {
public:
    explicit SceneEditor(const TypeCatalog& catalog, SceneEditorOptions options = {})
        : catalog_(catalog), options_(std::move(options)) {}
    SceneEditor(const SceneEditor&) = delete;
    SceneEditor& operator=(const SceneEditor&) = delete;

    [[nodiscard]] const TypeCatalog& GetCatalog() const noexcept { return catalog_; }
    [[nodiscard]] EditHistory& GetHistory() noexcept { return history_; }

    /// The one to draw and to edit: during Play, the copy.
    [[nodiscard]] Scene& GetScene() noexcept { return playing_ != nullptr ? *playing_ : edited_; }

    /// Null once it has been destroyed.
    [[nodiscard]] Entity GetSelection() noexcept {
        return GetScene().GetRegistry().IsAlive(selection_) ? GetScene().GetEntity(selection_) : Entity();
    }
    void Select(Entity entity) noexcept { selection_ = IsOurs(entity) ? entity.GetId() : EntityId(); }

    /// The latest error or warnings, for the user. The next edit that succeeds clears it.
    [[nodiscard]] const std::string& GetNotice() const noexcept { return message_; }

    // Edits. Each that changes anything is one step of the history. During Play they change the copy, and are not
    // recorded.

    Entity Create(std::string_view name, Entity parent = {}) {
        Restructure("Create", [&] {
            const Entity made = GetScene().CreateEntity(name);
            made.SetParent(IsOurs(parent) ? parent : Entity());
            Select(made);
        });
        return GetSelection();
    }

    Result<> Duplicate(Entity entity) {
        return IfOurs(entity, [&] { Restructure("Duplicate", [&] { Select(imgui_detail::Twin(entity, catalog_)); }); });
    }

    Result<> Delete(Entity entity) {
        return IfOurs(entity, [&] { Restructure("Delete", [&] { entity.Destroy(); }); });
    }

    /// `parent` may be null.
    Result<> Reparent(Entity entity, Entity parent) {
        for (Entity above = parent; above.GetId(); above = above.GetParent()) {
            if (above == entity || !IsOurs(above)) {
                return Refuse(
                    {"", 0, "", "an entity can be moved only under another of its scene, and not under itself."});
            }
        }
        return IfOurs(entity, [&] {
            entity.GetParent() != parent ? Restructure("Reparent", [&] { entity.SetParent(parent); }) : void();
        });
    }

    Result<> Rename(Entity entity, const std::string& name, std::uint64_t gesture = 0) {
        return IfOurs(entity, [&] {
            const DataValue before = entity.GetName();
            const DataValue after = name; // it may be the name itself
            entity.SetName(after.AsString());
            NoteChange("Rename", entity, before, after, gesture, [](Entity target, const DataValue& text) {
                return target.SetName(text.AsString()), Result<>();
            });
        });
    }

    Result<> SetEnabled(Entity entity, bool enabled) {
        return IfOurs(entity, [&] {
            const bool before = entity.IsEnabledSelf();
            entity.SetEnabled(enabled);
            NoteChange(enabled ? "Enable" : "Disable", entity, before, enabled, 0,
                       [](Entity target, const DataValue& on) { return target.SetEnabled(on.AsBool()), Result<>(); });
        });
    }

    /// As the catalog's functions of these names. `gesture` is as in `EditHistory::Record`.
    Result<> Set(Entity entity, const std::string& part, const DataValue& fields, std::uint64_t gesture = 0) {
        const Result<DataValue> before = catalog_.Get(IsOurs(entity) ? entity : Entity(), part);
        if (!before) {
            return Refuse(before.Error());
        }
        if (const Result<> set = catalog_.Set(entity, part, fields); !set) {
            return Refuse(set.Error());
        }
        const Result<DataValue> after = catalog_.Get(entity, part);
        NoteChange("Change " + part, entity, before.Value(), after ? after.Value() : fields, gesture,
                   [this, part](Entity target, const DataValue& value) { return catalog_.Set(target, part, value); });
        return {};
    }

    Result<> Add(Entity entity, const std::string& part) {
        return TryToRestructure("Add " + part, [&] { return catalog_.Add(IsOurs(entity) ? entity : Entity(), part); });
    }

    Result<> Remove(Entity entity, const std::string& part) {
        return TryToRestructure("Remove " + part,
                                [&] { return catalog_.Remove(IsOurs(entity) ? entity : Entity(), part); });
    }

    // Playing. Call these from the game's loop, and not from inside the scene that is playing.

    [[nodiscard]] bool IsPlaying() const noexcept { return playing_ != nullptr; }

    /// Also resumes.
    void Play() {
        if (playing_ == nullptr) {
            auto copy = std::make_unique<Scene>();
            if (options_.prepare) {
                options_.prepare(*copy);
            }
            NoteLost(imgui_detail::Mirror(edited_, *copy, catalog_));
            Reselect([&] { playing_ = std::move(copy); });
        }
        playing_->SetPaused(false);
    }

    void Pause() {
        Play();
        playing_->SetPaused(true);
    }

    /// One frame, and then it stays paused.
    void Step() {
        Pause();
        playing_->Step();
    }

    void Stop() {
        Reselect([this] { playing_.reset(); });
    }

    /// Runs a frame of the copy, if there is one. The edited scene never runs.
    void Update(Timestep dt) {
        if (playing_ != nullptr) {
            playing_->Update(dt);
        }
    }

    // Files

    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return path_; }

    /// Whether the scene has been edited since it was opened or saved.
    [[nodiscard]] bool IsModified() const noexcept { return version_ != savedVersion_; }

    /// Ends Play. If there was anything in the scene, undo brings it back.
    Result<> Open(const std::filesystem::path& path) {
        Scene loaded;
        const Result<std::vector<DataError>> warnings = options_.load ? options_.load(loaded, path) : NoFiles();
        if (!warnings) {
            return Refuse(warnings.Error());
        }
        Stop();
        const auto open = [&] {
            edited_.Clear();
            imgui_detail::Mirror(loaded, edited_, catalog_);
            path_ = path;
        };
        edited_.GetRegistry().Size() != 0 || history_.CanUndo() || history_.CanRedo() ? Restructure("Open", open)
                                                                                      : open();
        return Settle(warnings.Value());
    }

    /// Saves the edited scene, during Play too.
    Result<> Save(const std::filesystem::path& path) {
        const Result<std::vector<DataError>> warnings = options_.save ? options_.save(edited_, path) : NoFiles();
        if (!warnings) {
            return Refuse(warnings.Error());
        }
        path_ = path;
        return Settle(warnings.Value());
    }

private:
    /// The other side of a step that added or removed something. Undo and redo both trade places with it.
    struct Snapshot {
        std::unique_ptr<Scene> scene = std::make_unique<Scene>();
        std::string selection;
        std::filesystem::path path;
        std::uint64_t version = 0;
    };

    static DataError NoFiles() { return {"", 0, "", "the editor was given no way to load or save."}; }

    [[nodiscard]] bool IsOurs(Entity entity) noexcept {
        return entity == GetScene().GetEntity(entity) && entity.IsAlive();
    }
    [[nodiscard]] std::string SelectedId() { return GetSelection() ? GetStableId(GetSelection()) : ""; }

    Result<> Refuse(const DataError& error) {
        message_ = error.ToString();
        return error;
    }

    template <class Edit>
    Result<> IfOurs(Entity entity, const Edit& edit) {
        return IsOurs(entity) ? (edit(), Result<>()) : Refuse({"", 0, "", "the entity is dead, or of another scene."});
    }

    Result<> Settle(const std::vector<DataError>& warnings) {
        savedVersion_ = version_;
        history_.EndGesture();
        message_.clear();
        for (const DataError& warning : warnings) {
            message_.append(message_.empty() ? "" : "\n").append(warning.ToString());
        }
        return {};
    }

    void NoteLost(const std::vector<std::string>& types) {
        message_.clear();
        for (const std::string& type : types) {
            message_.append(message_.empty() ? "Play and undo leave out what the catalog does not describe: " : ", ")
                .append(type);
        }
    }

    template <class Switch>
    void Reselect(const Switch& change) {
        const std::string id = SelectedId();
        change();
        selection_ = FindByStableId(GetScene(), id);
    }

    /// Records an edit that has been made in place, and that `apply(entity, value)` can make again.
    template <class Apply>
    void NoteChange(std::string label, Entity entity, const DataValue& before, const DataValue& after,
                    std::uint64_t gesture, const Apply& apply) {
        using imgui_detail::PortableData;
        message_.clear();
        if (IsPlaying() || !entity ||
            PortableData(before, edited_).For(edited_) == PortableData(after, edited_).For(edited_)) {
            return;
        }
        const auto step = [&](const DataValue& from, const DataValue& to, std::uint64_t version) {
            return [this, apply, version, id = GetStableId(entity),
                    data = PortableData(imgui_detail::FieldsToSet(from, to), edited_)] {
                Stop();
                Select(FindByStableId(edited_, id));
                const Result<> applied = GetSelection() ? apply(GetSelection(), data.For(edited_)) : Result<>();
                message_ = applied ? "" : applied.Error().ToString();
                version_ = version;
            };
        };
        const std::uint64_t old = std::exchange(version_, ++versions_);
        history_.Record(std::move(label), step(after, before, old), step(before, after, version_), gesture);
    }

    Snapshot TakeSnapshot() {
        Snapshot snapshot{.selection = SelectedId(), .path = path_, .version = version_};
        NoteLost(imgui_detail::Mirror(edited_, *snapshot.scene, catalog_));
        return snapshot;
    }

    template <class Edit>
    Result<> TryToRestructure(std::string label, const Edit& edit) {
        message_.clear();
        const auto other = IsPlaying() ? nullptr : std::make_shared<Snapshot>(TakeSnapshot());
        if (const Result<> done = edit(); !done || other == nullptr) {
            return done ? done : Refuse(done.Error());
        }
        const auto trade = [this, other, moved = other->path != path_] {
            Stop();
            const Snapshot wanted = std::exchange(*other, TakeSnapshot());
            edited_.Clear();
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
    void Restructure(std::string label, const Edit& edit) {
        TryToRestructure(std::move(label), [&] { return edit(), Result<>(); }).Value();
    }

    const TypeCatalog& catalog_;
    SceneEditorOptions options_;
    Scene edited_;
    std::unique_ptr<Scene> playing_;
    EditHistory history_;
    EntityId selection_;
    std::filesystem::path path_;
    std::string message_;
    std::uint64_t version_ = 0; ///< Each state of the edited scene has a number.
    std::uint64_t versions_ = 0;
    std::uint64_t savedVersion_ = 0;
};

} // namespace troupe

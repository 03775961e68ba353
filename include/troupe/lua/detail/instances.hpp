#pragma once

#include "../../core/detail/lists.hpp"
#include "../../core/detail/override.hpp"
#include "../../reflect.hpp"
#include "../../reflect/detail/settings_keeper.hpp"
#include "first_properties.hpp"
#include "kept_scripts.hpp"
#include "properties.hpp"
#include "runtime.hpp"
#include "source_files.hpp"
#include "values.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Lua scripts on entities, as a catalog lists, saves and loads them.
namespace troupe::detail::lua {

/// Null if the entity is dead or has none.
inline Instance* FindInstance(const Runtime& runtime, Entity entity, std::string_view name) {
    const auto file = runtime.files.find(name);
    const bool possible = file != runtime.files.end() && file->second->type != nullptr && entity.IsAlive();
    return possible ? static_cast<Instance*>(FindOn(entity.GetScene(), entity, file->second->type->description))
                    : nullptr;
}

/// Null if the script is missing or broken. No caller can be given its fault, so that is reported, once.
inline std::shared_ptr<SourceFile> FindSound(Runtime& runtime, std::string_view name) {
    const auto awaited = runtime.awaited.find(name);
    if ((awaited != runtime.awaited.end() && IsStillBroken(awaited->second)) || !Exists(runtime, name)) {
        return nullptr;
    }
    Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime, name);
    if (file) {
        return std::move(file.Value());
    }
    if (const auto broken = runtime.files.find(name); broken != runtime.files.end()) {
        runtime.awaited[std::string(name)] = broken->second;
    }
    if (runtime.fault.message != file.Error().cause) { // otherwise it has a traceback too
        runtime.SetFault(file.Error().cause);
        runtime.fault.file = name;
    }
    runtime.Report();
    return nullptr;
}

class Provider final : public SettingsKeeper {
public:
    explicit Provider(Runtime& runtime) noexcept : runtime_(runtime) {}

    bool Provides(std::string_view name) override { return runtime_.IsOpen() && Exists(runtime_, name); }
    bool MayProvide(std::string_view name) override { return runtime_.IsOpen() && IsScriptName(name); }
    std::vector<std::string> GetNames() override { return ListFiles(runtime_); }

    Result<DataValue> GetDefaults(std::string_view name) override {
        const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name);
        return file ? Result<DataValue>(file.Value()->defaults) : file.Error();
    }

    Result<const DataValue*> FindDefaults(std::string_view name) override {
        if (!Provides(name)) {
            return static_cast<const DataValue*>(nullptr);
        }
        const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name);
        return file ? Result<const DataValue*>(&file.Value()->defaults) : file.Error();
    }

    std::vector<std::string> List(Entity entity) override {
        std::vector<std::string> names;
        const World& world = WorldOf(entity.GetScene().GetRegistry());
        world.entities.ForEachPool(entity.GetId().GetIndex(), [&](std::uint32_t number) {
            const TypeInfo& info = *world.pools[number].Type().info;
            if (info.module == nullptr && FindInstance(runtime_, entity, info.name) != nullptr) {
                names.emplace_back(info.name);
            }
        });
        SortList(names);
        return names;
    }

    Result<DataValue> Get(Entity entity, std::string_view name) override {
        const Instance* const script = FindInstance(runtime_, entity, name);
        if (script == nullptr || !script->self) {
            return DataError{std::string(name), 0, "", "the entity has no such script."};
        }
        SceneCell* const cell = CellOf(runtime_, entity.GetScene());
        DataValue::Object properties;
        properties.reserve(script->file->defaults.AsObject().size());
        for (const DataMember& declared : script->file->defaults.AsObject()) {
            Result<DataValue> live = ReadProperty(*script, cell, declared.key);
            if (!live) {
                return live;
            }
            properties.push_back({declared.key, std::move(live.Value())});
        }
        return DataValue(std::move(properties));
    }

    Result<Settings> GetSettings(Entity entity, std::string_view name) override {
        const Result<DataValue> live = Get(entity, name);
        if (!live) {
            return live.Error();
        }
        Instance& script = *FindInstance(runtime_, entity, name);
        SceneCell* const cell = CellOf(runtime_, entity.GetScene());
        for (std::size_t i = 0; i < live.Value().AsObject().size(); ++i) {
            NoteLiveValue(script, cell, script.file->defaults, i, live.Value().AsObject()[i].value);
        }
        return script.settings;
    }

    void Set(Entity entity, std::string_view name, const DataValue& properties) override {
        PutSettings(entity, name, SettingsOf({.name = {}, .value = properties}));
    }

    void Add(Entity entity, const Part& part, std::span<const EntityId> entities) override {
        const std::shared_ptr<SourceFile> file = FindSound(runtime_, part.name);
        if (file != nullptr && entity.IsAlive() && !entity.HasComponent<KeptParts>() &&
            FindOn(entity.GetScene(), entity, file->type->description) == nullptr) {
            FirstProperties properties(part, entities, file->defaults);
            return Attach(entity, file, properties);
        }
        Settings settings = SettingsOf(part);
        Retarget(settings, [entities](EntityId id) { return entities.empty() ? id : entities[id.GetIndex()]; });
        PutSettings(entity, part.name, std::move(settings));
    }

    void PutSettings(Entity entity, std::string_view name, Settings settings) override {
        const std::shared_ptr<SourceFile> file = FindSound(runtime_, name);
        if (!entity.IsAlive()) { // running the file has destroyed it
            return;
        }
        if (entity.HasComponent<KeptParts>()) {
            TakeKeptSettings(entity.GetComponent<KeptParts>(), name, file.get(), settings);
        }
        if (file == nullptr) {
            AwaitScript(runtime_, entity, name, std::move(settings));
        } else if (Instance* const old = FindInstance(runtime_, entity, name); old != nullptr && old->self) {
            Replace(entity, *old, std::move(settings));
        } else {
            FirstProperties properties(std::move(settings));
            Attach(entity, file, properties);
        }
    }

    void Change(Entity entity, std::string_view name, const DataValue& changes, const DataValue& present) override {
        Instance& script = *FindInstance(runtime_, entity, name);
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        SceneCell* const cell = CellOf(runtime_, entity.GetScene());
        bool written = true;
        for (std::size_t i = 0; i < present.AsObject().size(); ++i) {
            const DataMember& declared = script.file->defaults.AsObject()[i];
            if (const DataValue* const change = changes.Find(declared.key)) {
                const DataValue& live = present.AsObject()[i].value;
                if (change->Is(DataValue::Kind::Object)) { // it changes only some members
                    NoteLiveValue(script, cell, script.file->defaults, i, live);
                }
                ChangeProperty(script.settings, declared, *change);
                DataValue scratch;
                const DataValue& value =
                    PropertyValue(FindSetting(script.settings, declared.key), declared.value, scratch);
                written = (value == live || WriteProperty(script, cell, declared.key, value)) && written;
            }
        }
        StopUnless(written, script);
    }

    bool Remove(Entity entity, std::string_view name) override {
        const Instance* const script = FindInstance(runtime_, entity, name);
        if (script == nullptr) {
            return false;
        }
        KeepUnknownSettings(*script, entity);
        return RemoveFrom(entity.GetScene(), entity, script->file->type->description);
    }

    void Reserve(Scene& scene, std::string_view name) override {
        if (const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name)) {
            Prepare(scene, file.Value());
        }
    }

    void Join(Scene& scene) override { runtime_.IsOpen() ? void(CellOf(runtime_, scene)) : void(); }

private:
    /// The caller has been told that this cannot fail.
    void Attach(Entity entity, const std::shared_ptr<SourceFile>& file, FirstProperties& properties) {
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        SceneCell* const cell = Prepare(entity.GetScene(), file);
        if (cell == nullptr) {
            return runtime_.Report();
        }
        std::vector<std::string> misfits;
        ListMisfits(*file, entity, properties.settings, misfits);
        AttachTo(entity.GetScene(), entity, file->type->description, nullptr, [&](void* object) {
            Instance& script = *static_cast<Instance*>(object);
            StopUnless(MakeSelf(script, cell, entity) && properties.Give(script, cell), script);
        });
        ReportMisfits(*file, misfits);
    }

    void Replace(Entity entity, Instance& script, Settings settings) {
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        const std::shared_ptr<SourceFile> file = script.file;
        SceneCell* const cell = CellOf(runtime_, entity.GetScene());
        for (std::size_t i = 0; script.setInSelf != 0 && i < file->defaults.AsObject().size(); ++i) {
            if (const Result<DataValue> live = ReadProperty(script, cell, file->defaults.AsObject()[i].key)) {
                NoteLiveValue(script, cell, file->defaults, i, live.Value());
            }
        }
        std::vector<std::string> misfits;
        ListMisfits(*file, entity, settings, misfits);
        script.settings.swap(settings);
        StopUnless(UpdateProperties(script, cell, settings, file->defaults), script);
        ReportMisfits(*file, misfits);
    }

    void StopUnless(bool sound, Instance& script) const {
        if (!sound) {
            script.stopped = true;
            runtime_.Report();
        }
    }

    /// The scene's pool points into the file, so the scene keeps it.
    SceneCell* Prepare(Scene& scene, const std::shared_ptr<SourceFile>& file) {
        SceneCell* const cell = CellOf(runtime_, scene);
        if (cell != nullptr) {
            runtime_.scenes[&scene].types.insert(file.get()).second ? StateOf(scene).Keep(file) : void();
            (void)PoolOf(scene, file->type->description); // a snapshot or a saved game may have made it forget the type
        }
        return cell;
    }

    bool MakeSelf(Instance& script, SceneCell* cell, EntityId id) {
        int slot = 0;
        const bool made = runtime_.Protect([&](lua_State* L) {
            // With room to grow in place.
            lua_createtable(L, 0, 4 + static_cast<int>(script.file->defaults.AsObject().size()));
            PushEntity(L, runtime_, cell, id);
            lua_setfield(L, 1, "entity");
            Vm::Push(L, cell->slot);
            lua_setfield(L, 1, "scene");
            Vm::Push(L, script.file->metatable.Slot());
            lua_setmetatable(L, 1);
            const void* const address = lua_topointer(L, 1);
            slot = runtime_.Keep(L);
            script.footprint.self = address;
        });
        script.self = Anchor(runtime_, slot);
        return made && runtime_.instances.emplace(script.footprint.self, &script).second;
    }

    Runtime& runtime_;
};

} // namespace troupe::detail::lua

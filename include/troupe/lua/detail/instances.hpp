#pragma once

#include "../../core/detail/override.hpp"
#include "../../reflect.hpp"
#include "runtime.hpp"
#include "source_files.hpp"
#include "values.hpp"

#include <algorithm>
#include <memory>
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

class Provider final : public ScriptProvider {
public:
    explicit Provider(Runtime& runtime) noexcept : runtime_(runtime) {}

    bool Provides(std::string_view name) override { return runtime_.IsOpen() && Exists(runtime_, name); }
    std::vector<std::string> GetNames() override { return ListFiles(runtime_); }

    Result<DataValue> GetDefaults(std::string_view name) override {
        const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name);
        return file ? Result<DataValue>(file.Value()->defaults) : file.Error();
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
        std::sort(names.begin(), names.end());
        return names;
    }

    Result<DataValue> Get(Entity entity, std::string_view name) override {
        const Instance* const script = FindInstance(runtime_, entity, name);
        if (script == nullptr || !script->self) {
            return DataError{std::string(name), 0, "", "the entity has no such script."};
        }
        DataValue::Object properties = script->file->defaults.AsObject();
        DataReader reader(runtime_, CellOf(runtime_, entity.GetScene()));
        for (DataMember& property : properties) {
            const StackMark mark(runtime_.current);
            const auto fetch = [&](lua_State* L) {
                Vm::Push(L, script->self.Slot()), PushText(L, property.key), lua_rawget(L, 1);
            };
            if (!runtime_.Protect(fetch)) {
                return runtime_.Failure();
            }
            property.value = reader.Read(-1, nullptr, {nullptr, property.key});
        }
        return reader.findings.error ? Result<DataValue>(*reader.findings.error) : DataValue(std::move(properties));
    }

    void Set(Entity entity, std::string_view name, const DataValue& properties) override {
        InternalChange(entity, name, properties, {});
    }

    bool Remove(Entity entity, std::string_view name) override {
        const Instance* const script = FindInstance(runtime_, entity, name);
        return script != nullptr && RemoveFrom(entity.GetScene(), entity, script->file->type->description);
    }

    void Reserve(Scene& scene, std::string_view name) override {
        if (const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name)) {
            Prepare(scene, file.Value());
        }
    }

private:
    void InternalChange(Entity entity, std::string_view name, const DataValue& properties,
                        const DataValue& present) override {
        const Result<std::shared_ptr<SourceFile>> file = RequireScript(runtime_, name);
        // The caller has been told that this cannot fail.
        const Override<std::size_t> unlimited(runtime_.memory->limit, 0);
        SceneCell* const cell = file ? Prepare(entity.GetScene(), file.Value()) : nullptr;
        if (cell == nullptr) {
            return runtime_.Report();
        }
        Instance* const old = FindInstance(runtime_, entity, name);
        const auto fill = [&](void* object) {
            Instance& script = *static_cast<Instance*>(object);
            if ((!script.self && !MakeSelf(script, cell, entity)) || !Assign(script, cell, properties, present)) {
                script.stopped = true;
                runtime_.Report();
            }
        };
        old != nullptr ? fill(old)
                       : AttachTo(entity.GetScene(), entity, file.Value()->type->description, nullptr, fill);
    }

    /// The scene's pool points into the file, so the scene keeps it.
    SceneCell* Prepare(Scene& scene, const std::shared_ptr<SourceFile>& file) {
        SceneCell* const cell = CellOf(runtime_, scene);
        if (cell != nullptr && runtime_.scenes[&scene].types.insert(file.get()).second) {
            StateOf(scene).Keep(file);
            (void)PoolOf(scene, file->type->description);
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
            script.address = address;
        });
        script.self = Anchor(runtime_, slot);
        return made && runtime_.instances.emplace(script.address, &script).second;
    }

    /// A property that is as it was is left alone, so that a table keeps its identity and its metatable.
    bool Assign(const Instance& script, SceneCell* cell, const DataValue& properties, const DataValue& present) {
        return runtime_.Protect([&](lua_State* L) {
            Vm::Push(L, script.self.Slot());
            for (const DataMember& property : properties.AsObject()) {
                const DataValue* const old = present.Find(property.key);
                if (script.file->defaults.Find(property.key) != nullptr && (old == nullptr || *old != property.value)) {
                    PushText(L, property.key);
                    PushData(L, runtime_, property.value, cell);
                    lua_rawset(L, 1);
                }
            }
            lua_settop(L, 0);
        });
    }

    Runtime& runtime_;
};

} // namespace troupe::detail::lua

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/override.hpp"
#include "api_function.hpp"
#include "handles.hpp"
#include "runtime.hpp"
#include "values.hpp"

#include <exception>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace troupe::detail::lua {

/// What a C++ function that Lua has called works with. Nothing here raises: a failure is noted, the first is kept, and
/// it becomes a Lua error once the function has returned and its destructors have run.
class Call {
public:
    /// A function returns how many results it has pushed, or one of these.
    static constexpr int Failed = -1;
    static constexpr int Yielded = -2;

    Call(Runtime& host, lua_State* thread) noexcept : runtime(host), L(thread) {}

    int Fail(std::initializer_list<std::string_view> parts) {
        if (!std::exchange(failed, true)) {
            lua_Debug self;
            const bool named = lua_getstack(L, 0, &self) != 0 && lua_getinfo(L, "n", &self) != 0 &&
                               self.name != nullptr && std::string_view(self.namewhat) != "metamethod";
            message = Join({named ? self.name : "", named ? ": " : "", Join(parts)});
        }
        return Failed;
    }

    int Fail(const DataError& error) { return Fail({error.ToString()}); }
    int Finish(const Result<>& result) { return result ? 0 : Fail(result.Error()); }

    int Expected(int index, std::string_view wanted) {
        return Fail(
            {"expected ", wanted, ", but got ", IsEntityTable(L, index) ? "an entity" : luaL_typename(L, index), "."});
    }

    bool Expect(int index, int type, std::string_view wanted) {
        return lua_type(L, index) == type || (Expected(index, wanted), false);
    }

    std::string_view Text(int index, std::string_view wanted = "a name") {
        Expect(index, LUA_TSTRING, wanted);
        return TextAt(L, index);
    }

    /// How many names there are in a row, which is at least one. It makes room for as many results.
    int Names(int first) {
        Text(first);
        int count = 1;
        while (lua_type(L, first + count) == LUA_TSTRING) {
            ++count;
        }
        if (count > 1 && lua_checkstack(L, count + LUA_MINSTACK) == 0) {
            Fail({"there are too many names."});
        }
        return count;
    }

    /// The running script whose `self` is there, or null.
    [[nodiscard]] Instance* ScriptAt(int index) const {
        const auto found = runtime.instances.find(lua_topointer(L, index));
        return found != runtime.instances.end() ? found->second : nullptr;
    }

    /// An entity, living or not, or a script's `self` for its entity. Null if it is neither.
    [[nodiscard]] const EntityHandle* EntityAt(int index) const {
        if (!lua_istable(L, index)) {
            return HandleAt<EntityHandle>(L, index, runtime.entityMeta);
        }
        int pushed = 1;
        if (lua_rawgetp(L, index, &handleKey) == LUA_TNIL) {
            Vm::PushAnchors(L);
            lua_rawgeti(L, -1, runtime.entityKey.slot);
            pushed = 3;
            if (lua_rawget(L, index < 0 ? index - pushed : index) == LUA_TTABLE) {
                lua_rawgetp(L, -1, &handleKey);
                ++pushed;
            }
        }
        const auto* const entity = HandleAt<EntityHandle>(L, -1, runtime.entityMeta);
        return lua_pop(L, pushed), entity; // the table keeps the handle alive
    }

    /// The cell is null after a failure.
    EntityHandle AnyEntity(int index) {
        const EntityHandle* const entity = EntityAt(index);
        if (entity == nullptr) {
            Expected(index, index == 1 ? "an entity or a script (call it with a colon)" : "an entity");
        }
        return entity != nullptr ? *entity : EntityHandle{};
    }

    EntityHandle LivingEntity(int index) {
        const EntityHandle entity = AnyEntity(index);
        if (!failed && !entity.Get().IsAlive()) {
            Fail({"the entity has been destroyed. Test IsAlive first if it may have been."});
        }
        return entity;
    }

    /// One that can be given components or children.
    EntityHandle WholeEntity(int index) {
        const EntityHandle entity = LivingEntity(index);
        if (!failed && entity.Get().IsBeingDestroyed()) {
            Fail({"the entity is being destroyed, so nothing can be added to it."});
        }
        return entity;
    }

    void ExpectIn(const SceneCell* cell, const EntityHandle& entity) {
        if (entity.cell != cell) {
            Fail({"the entity is in another scene."});
        }
    }

    /// A scene, or the scene of an entity or a script. Null after a failure.
    SceneCell* LivingScene(int index) {
        auto* cell = HandleAt<SceneCell>(L, index, runtime.sceneMeta);
        if (const EntityHandle* const entity = cell == nullptr ? EntityAt(index) : nullptr) {
            cell = entity->cell;
        }
        if (cell == nullptr || cell->scene == nullptr) {
            cell == nullptr ? Expected(index, "a scene or a script (call it with a colon)")
                            : Fail({"the scene has been destroyed."});
        }
        return failed ? nullptr : cell;
    }

    DataValue Data(int index, const TypeDescription* type, SceneCell* cell, std::string_view name) {
        DataReader reader(runtime, cell);
        DataValue data = reader.Read(index, type, {nullptr, name});
        if (reader.findings.error) {
            Fail({reader.Fault()});
        }
        return data;
    }

    /// Pushes the results with `push(L)`, which may raise, and whose stack begins with the values at `indices`.
    template <class Push, class... Indices>
    int Return(const Push& push, Indices... indices) {
        const int top = lua_gettop(L);
        return failed                              ? Failed
               : runtime.Protect(push, indices...) ? lua_gettop(L) - top
                                                   : Fail({runtime.fault.message});
    }

    int ReturnText(std::string_view text) {
        return Return([text](lua_State* to) { PushText(to, text); });
    }
    int ReturnData(const DataValue& data, SceneCell* cell) {
        return Return([&](lua_State* to) { PushData(to, runtime, data, cell); });
    }
    int ReturnEntity(SceneCell* cell, EntityId id) { return ReturnData(id, cell); }

    int ReturnEntities(SceneCell* cell, std::span<const Entity> entities) {
        runtime.Charge(entities.size()); // or an endless loop of these would take hours to reach the limit
        DataValue::List ids;
        for (const Entity entity : entities) {
            ids.emplace_back(entity.GetId());
        }
        return ReturnData(std::move(ids), cell);
    }

    [[nodiscard]] int ReturnBool(bool value) const noexcept { return lua_pushboolean(L, value ? 1 : 0), 1; }
    [[nodiscard]] int ReturnCount(std::size_t count) const noexcept {
        return lua_pushinteger(L, static_cast<lua_Integer>(count)), 1;
    }
    [[nodiscard]] int ReturnNumber(double value) const noexcept { return lua_pushnumber(L, value), 1; }

    Runtime& runtime;
    lua_State* L;
    bool failed = false;
    std::string message;
};

using BoundFunction = int (*)(Call&);

/// An exception becomes a Lua error too: it must not pass through Lua's own frames.
inline int Invoke(Runtime& runtime, lua_State* L, BoundFunction function) noexcept {
    const Override current(runtime.current, L);
    Call call(runtime, L);
    int results = Call::Failed;
#if TROUPE_DETAIL_EXCEPTIONS
    try {
        results = function(call);
    } catch (const std::exception& error) {
        call.Fail({"C++ threw an exception: ", error.what()});
    } catch (...) {
        call.Fail({"C++ threw an exception."});
    }
#else
    results = function(call);
#endif
    if (!call.failed && results != Call::Failed) {
        return results;
    }
    runtime.raised = std::move(call.message);
    return Call::Failed;
}

/// For a closure whose first upvalue is the box. If the function yields, `then` goes on from there. Raises.
inline int Dispatch(lua_State* L, BoundFunction function, lua_KFunction then = nullptr) {
    Runtime* const runtime = RuntimeInUpvalue(L);
    if (runtime == nullptr) {
        return luaL_error(L, "troupe's Lua host has been closed.");
    }
    const int results = Invoke(*runtime, L, function);
    if (results == Call::Failed) {
        lua_settop(L, 0);
        luaL_where(L, 1);
        PushText(L, runtime->raised);
        lua_concat(L, 2);
        return lua_error(L);
    }
    return results == Call::Yielded ? lua_yieldk(L, 0, 0, then) : results;
}

template <BoundFunction Function>
int Bound(lua_State* L) {
    return Dispatch(L, Function);
}

} // namespace troupe::detail::lua

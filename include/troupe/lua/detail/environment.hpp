#pragma once

#include "../../core/detail/lists.hpp"
#include "call.hpp"
#include "entity_api.hpp"
#include "entity_identity.hpp"
#include "global_api.hpp"
#include "hierarchy_api.hpp"
#include "input_api.hpp"
#include "job_api.hpp"
#include "link_api.hpp"
#include "prelude.hpp"
#include "reference_api.hpp"
#include "resource_api.hpp"
#include "scene_api.hpp"
#include "table_functions.hpp"

#include <initializer_list>
#include <new>
#include <span>
#include <string_view>

// Builds what scripts see. The state's own globals are not changed. Everything here raises.
namespace troupe::detail::lua {

/// Pops the value on top.
inline Runtime::Fixture Fix(lua_State* L, Runtime& runtime) {
    const void* const address = lua_topointer(L, -1);
    return {runtime.Keep(L), address};
}

using ApiLists = std::initializer_list<std::span<const ApiFunction>>;

inline void PushFunctions(lua_State* L, ApiLists lists, CalledAs form = CalledAs::Function) {
    lua_newtable(L);
    for (const std::span<const ApiFunction> list : lists) {
        SetFunctions(L, list, form);
    }
}

/// The `__index` of a table of functions, so that a misspelt one is not just nil.
inline int UnknownFunction(Call& call) {
    if (IsBeingCompared(call.L)) {
        return 0;
    }
    std::vector<std::string> names;
    for (lua_pushnil(call.L); lua_istable(call.L, 1) && lua_next(call.L, 1) != 0; lua_pop(call.L, 1)) {
        names.emplace_back(TextAt(call.L, -2));
    }
    SortList(names);
    const std::string_view name = TextAt(call.L, 2);
    const TypeDescription* const type = call.runtime.catalog.Find(name);
    const char* const meant =
        type != nullptr && type->role == TypeDescription::Role::Link ? "GetTarget" : "GetComponent";
    return call.Fail(
        {"there is no function ", Quote(name), " here.",
         type != nullptr ? Join({" Did you mean ", meant, "(", Quote(name), ")?"}) : SuggestNearest(name, names)});
}

inline void PushStrictFunctions(lua_State* L, ApiLists lists, CalledAs form = CalledAs::Function) {
    static constexpr ApiFunction strict[] = {{"__index", &Bound<UnknownFunction>}};
    PushFunctions(L, lists, form);
    PushFunctions(L, {strict});
    lua_setmetatable(L, -2);
}

/// A handle's metatable is hidden, so that no script can call its metamethods on something else.
inline Runtime::Fixture MakeMetatable(lua_State* L, Runtime& runtime, const char* name, ApiLists metamethods,
                                      ApiLists methods) {
    lua_createtable(L, 0, 64); // sparse, so that each field access finds its metamethod at the first try
    for (const std::span<const ApiFunction> list : metamethods) {
        SetFunctions(L, list, CalledAs::Method);
    }
    if (methods.size() != 0) {
        PushStrictFunctions(L, methods, CalledAs::Method);
        lua_setfield(L, -2, "__index");
    }
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(L, name);
        lua_setfield(L, -2, key);
    }
    return Fix(L, runtime);
}

inline void OpenLibrary(lua_State* L, lua_CFunction open) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
}

/// Pushes a fresh base library, which Lua puts in whatever table the registry calls the globals.
inline void PushBaseLibrary(lua_State* L) {
    lua_pushglobaltable(L);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushcfunction(L, &luaopen_base);
    const int status = lua_pcall(L, 0, 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    if (status != LUA_OK) {
        lua_error(L);
    }
}

/// Adds fresh copies of the harmless libraries to the table on top.
inline void OpenSafeLibraries(lua_State* L) {
    const int globals = lua_gettop(L);
    lua_pushliteral(L, "");
    const bool hadStrings = lua_getmetatable(L, -1) != 0;
    for (const luaL_Reg library : {luaL_Reg{"string", &luaopen_string},
                                   {"table", &luaopen_table},
                                   {"math", &luaopen_math},
                                   {"utf8", &luaopen_utf8},
                                   {"coroutine", &luaopen_coroutine}}) {
        OpenLibrary(L, library.func);
        lua_setfield(L, globals, library.name);
    }
    if (hadStrings) { // the game's, which opening the library replaced
        lua_setmetatable(L, globals + 1);
    }
    lua_settop(L, globals);
}

inline void PushGlobals(lua_State* L, const Runtime& runtime) {
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    PushFunctions(L, {GlobalFunctions()});
    PushStrictFunctions(L, {InputFunctions()});
    lua_setfield(L, -2, "Input");
    PushStrictFunctions(L, {ActionFunctions()});
    lua_setfield(L, -2, "Actions");
    lua_pushlightuserdata(L, &noEntity);
    lua_setfield(L, -2, "NoEntity");
    lua_newtable(L);
    lua_setfield(L, -2, "Saved");
    if (!runtime.options.trusted) {
        OpenSafeLibraries(L);
    }
    if (luaL_loadbufferx(L, Prelude.data(), Prelude.size(), OwnSource, "t") != LUA_OK) {
        lua_error(L);
    }
    lua_pushvalue(L, -2);
    PushBaseLibrary(L);
    OpenLibrary(L, &luaopen_table);
    for (const lua_CFunction function : {&ForLists, &Bound<IsReference>, &Bound<FillerOf>, &Bound<WriteLine>,
                                         &Bound<IsOverBudget>, &Bound<ChargeForCoroutine>}) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        lua_pushcclosure(L, function, 1);
    }
    runtime.options.trusted ? lua_pushglobaltable(L) : lua_pushnil(L);
    lua_pushcfunction(L, &TypeOf);
    lua_call(L, 11, 0);
    if (runtime.options.trusted) {
        lua_newtable(L);
        for (const char* key : {"__index", "__newindex"}) {
            lua_pushglobaltable(L);
            lua_setfield(L, -2, key);
        }
        lua_setmetatable(L, -2);
    }
}

/// The game has closed a state that it lent.
inline int OnStateClosed(lua_State* L) {
    if (Vm* const vm = static_cast<Box*>(lua_touserdata(L, 1))->vm) {
        static_cast<Runtime*>(vm)->Close();
    }
    return 0;
}

inline void BuildEnvironment(lua_State* L, Runtime& runtime) {
    runtime.box = ::new (lua_newuserdatauv(L, sizeof(Box), 0)) Box{&runtime};
    lua_newtable(L);
    lua_pushcfunction(L, &OnStateClosed);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &boxKey);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &anchorsKey);

    static constexpr ApiFunction shown[] = {{"__tostring", &Bound<Inspect>}};
    runtime.entityMeta = MakeMetatable(L, runtime, "entity", {shown, EntityMetamethods()},
                                       {EntityFunctions(), HierarchyFunctions(), EntityLinkFunctions()});
    runtime.sceneMeta = MakeMetatable(L, runtime, "scene", {shown},
                                      {SceneFunctions(), SceneLinkFunctions(), ResourceFunctions(), OwnerFunctions()});
    runtime.jobMeta = MakeMetatable(L, runtime, "task", {shown}, {TaskFunctions()});
    runtime.referenceMeta = MakeMetatable(L, runtime, "component", {ReferenceMetamethods()}, {});
    PushFunctions(L,
                  {EntityFunctions(), HierarchyFunctions(), EntityLinkFunctions(), SceneFunctions(),
                   SceneLinkFunctions(), ResourceFunctions(), OwnerFunctions()},
                  CalledAs::Method);
    runtime.scriptBase = Fix(L, runtime);
    lua_pushliteral(L, "entity");
    runtime.entityKey = Fix(L, runtime);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    runtime.formerNames = Fix(L, runtime);
    PushGlobals(L, runtime);
    runtime.options.trusted ? void(lua_pushglobaltable(L)) : lua_pushvalue(L, -1);
    runtime.generator.Find(L, runtime);
    runtime.globals = Fix(L, runtime);
}

} // namespace troupe::detail::lua

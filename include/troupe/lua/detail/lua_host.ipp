#pragma once

#include "../lua_host.hpp"

#include "lua_api.hpp"

#ifndef TROUPE_DETAIL_LUA_REFUSED

#include "../../core/detail/contains.hpp"
#include "../../core/misuse.hpp"
#include "debug_library.hpp"
#include "environment.hpp"
#include "globals.hpp"
#include "instances.hpp"
#include "reload.hpp"
#include "saved_variables.hpp"
#include "scene_participant.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

namespace detail::lua {

TROUPE_DETAIL_ONCE Runtime& RuntimeOf(const LuaHost& host) noexcept {
    return *host.runtime_;
}

/// `CallPushed` for what was looked up by name, and so may be nil.
inline Result<> CallFound(Runtime& runtime, int function, std::string_view name, OutgoingList args,
                          IncomingList results) {
    if (lua_isnil(runtime.current, function)) {
        return DataError{"", 0, std::string(name), "there is no such function."};
    }
    return CallPushed(runtime, function, name, args, results);
}

} // namespace detail::lua

TROUPE_DETAIL_ONCE LuaHost::LuaHost(TypeCatalog& catalog, LuaOptions options)
    : LuaHost(luaL_newstate(), true, catalog, std::move(options)) {}

TROUPE_DETAIL_ONCE LuaHost::LuaHost(lua_State* state, TypeCatalog& catalog, LuaOptions options)
    : LuaHost(state, false, catalog, std::move(options)) {}

TROUPE_DETAIL_ONCE LuaHost::LuaHost(lua_State* state, bool owns, TypeCatalog& catalog, LuaOptions options)
    : runtime_(std::make_shared<detail::lua::Runtime>(catalog, std::move(options))),
      provider_(std::make_unique<detail::lua::Provider>(*runtime_)), catalog_(catalog), owns_(owns) {
    if (state == nullptr || lua_checkstack(state, LUA_MINSTACK) == 0 || detail::lua::Vm::Of(state) != nullptr) {
        detail::Misuse({"LuaHost: the state is null, or has a host already."});
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD); // what was given may be a coroutine
    runtime_->current = runtime_->hook.mainThread = state_ = lua_tothread(state, -1);
    runtime_->isExposed = !owns;
    lua_pop(state, 1);
    runtime_->memory = detail::lua::MemoryMeter::Install(state_);
    const bool built = runtime_->Protect([&](lua_State* L) {
        if (!owns) {
            runtime_->memory->OutliveStrings(L);
        } else if (runtime_->options.trusted) {
            luaL_openlibs(L);
        }
        detail::lua::BuildEnvironment(L, *runtime_);
        if (runtime_->options.trusted && runtime_->options.instructionLimit != 0) {
            detail::lua::ShareDebugLibrary(L, runtime_->globals.slot);
        }
    });
    if (!built) {
        detail::PrintAndAbort("troupe: LuaHost: " + runtime_->fault.message); // only if the game has run out of memory
    }
    runtime_->join = &detail::lua::SceneParticipant::Join;
    for (ScriptProvider* const other : detail::IndexOf(catalog).providers) {
        runtime_->number += detail::SettingsKeeper::Of(other) != nullptr ? 1U : 0U;
    }
    catalog.AddProvider(*provider_);
}

TROUPE_DETAIL_ONCE LuaHost::~LuaHost() {
    if (runtime_->IsRunning()) {
        detail::Misuse({"a LuaHost was destroyed from inside Lua. Destroy it after that has returned."});
    }
    catalog_.RemoveProvider(*provider_);
    if (runtime_->IsOpen()) {
        runtime_->Close();
        for (const char* key : {&detail::lua::boxKey, &detail::lua::anchorsKey}) {
            lua_pushnil(state_);
            lua_rawsetp(state_, LUA_REGISTRYINDEX, key);
        }
        owns_ ? lua_close(state_) : runtime_->memory->Remove(state_);
    }
}

TROUPE_DETAIL_ONCE Result<> LuaHost::AddScript(Entity entity, std::string_view script, DataValue properties) {
    const auto file = detail::lua::RequireScript(*runtime_, script);
    return file ? catalog_.Add(entity, script, std::move(properties)) : file.Error();
}

TROUPE_DETAIL_ONCE Result<> LuaHost::SetSource(std::string_view name, std::string text) {
    if (!runtime_->IsOpen() || !detail::lua::IsScriptName(name)) {
        return runtime_->IsOpen() ? DataError{std::string(name), 0, "",
                                              R"(a script's name is a relative path with "/", ending in ".lua".)"}
                                  : detail::lua::ClosedError();
    }
    const std::shared_ptr<detail::lua::SourceFile> file = detail::lua::AddFile(*runtime_, name);
    if (file->loading) {
        return DataError{file->name, 0, "", "the file is running."};
    }
    file->onDisk = false;
    file->text = std::move(text);
    Result<> reloaded = file->value ? detail::lua::Reload(file) : Result<>();
    detail::lua::SupplyAwaited(*runtime_, true);
    return reloaded;
}

TROUPE_DETAIL_ONCE std::size_t LuaHost::ReloadChanged() {
    return detail::lua::ReloadChanged(*runtime_);
}

TROUPE_DETAIL_ONCE bool LuaHost::IsScriptRunning(Entity entity, std::string_view script) const {
    const detail::lua::Instance* const found = detail::lua::FindInstance(*runtime_, entity, script);
    return found != nullptr && !found->stopped;
}

TROUPE_DETAIL_ONCE Result<> LuaHost::CallScriptUntyped(Entity entity, std::string_view script, std::string_view method,
                                                       detail::lua::OutgoingList args,
                                                       detail::lua::IncomingList results) {
    const detail::lua::Instance* const found = detail::lua::FindInstance(*runtime_, entity, script);
    if (found == nullptr || found->stopped) {
        return DataError{std::string(script), 0, "", "the entity has no such script, or it has stopped."};
    }
    const DeferScope keepScript = entity.GetScene().GetRegistry().Defer();
    const detail::lua::StackMark mark(runtime_->current);
    const bool pushed = runtime_->Run([&](lua_State* L) {
        detail::lua::Vm::Push(L, found->self.Slot());
        detail::lua::PushText(L, method);
        lua_gettable(L, 1);
        lua_insert(L, 1);
    });
    return pushed ? detail::lua::CallFound(*runtime_, mark.First(), method, args, results) : runtime_->Failure();
}

TROUPE_DETAIL_ONCE void LuaHost::AddPrefab(std::string_view name, const Prefab& prefab) {
    runtime_->prefabs.insert_or_assign(std::string(name), prefab);
}

TROUPE_DETAIL_ONCE void LuaHost::AddEventHook(std::string_view method, std::string_view event) {
    if (!detail::lua::IsEvent(*runtime_, event) || runtime_->eventHooks.size() == 64) {
        detail::Misuse({"AddEventHook: ", runtime_->eventHooks.size() < 64
                                              ? detail::lua::UnknownEvent(*runtime_, event).cause
                                              : "there are 64 already."});
    }
    if (!detail::Contains(runtime_->eventHooks, method, &detail::lua::EventHook::method)) {
        runtime_->eventHooks.push_back({std::string(method), std::string(event)});
    }
}

TROUPE_DETAIL_ONCE Result<> LuaHost::RunStringUntyped(std::string_view code, const std::string& name,
                                                      detail::lua::IncomingList results) {
    if (!runtime_->IsOpen()) {
        return detail::lua::ClosedError();
    }
    const detail::lua::StackMark mark(runtime_->current);
    return detail::lua::Compile(*runtime_, code, name)
               ? detail::lua::CallPushed(*runtime_, mark.First(), name, {}, results)
               : runtime_->Failure();
}

TROUPE_DETAIL_ONCE Result<> LuaHost::RunFileUntyped(const std::filesystem::path& path,
                                                    detail::lua::IncomingList results) {
    const Result<std::string> text = detail::lua::ReadSource(path);
    return text ? RunStringUntyped(text.Value(), detail::DisplayPath(path), results) : text.Error();
}

TROUPE_DETAIL_ONCE Result<std::string> LuaHost::Compile(std::string_view code, const std::string& name) {
    return runtime_->IsOpen() ? detail::lua::ToBytecode(*runtime_, code, name) : detail::lua::ClosedError();
}

TROUPE_DETAIL_ONCE Result<> LuaHost::CallUntyped(std::string_view function, detail::lua::OutgoingList args,
                                                 detail::lua::IncomingList results) {
    if (!runtime_->IsOpen()) {
        return detail::lua::ClosedError();
    }
    const detail::lua::StackMark mark(runtime_->current);
    return detail::lua::PushGlobal(*runtime_, function)
               ? detail::lua::CallFound(*runtime_, mark.First(), function, args, results)
               : runtime_->Failure();
}

TROUPE_DETAIL_ONCE Result<> LuaHost::GetGlobalUntyped(std::string_view name, const detail::lua::Incoming& value) {
    if (!runtime_->IsOpen()) {
        return detail::lua::ClosedError();
    }
    const detail::lua::StackMark mark(runtime_->current);
    return detail::lua::PushGlobal(*runtime_, name) ? detail::lua::ReadValue(*runtime_, mark.First(), value, name)
                                                    : runtime_->Failure();
}

TROUPE_DETAIL_ONCE Result<> LuaHost::SetGlobalUntyped(std::string_view name, const detail::lua::Outgoing& value) {
    if (!runtime_->IsOpen()) {
        return detail::lua::ClosedError();
    }
    const detail::lua::StackMark mark(runtime_->current);
    return value.push(*runtime_, value.at) && detail::lua::SetGlobal(*runtime_, name) ? Result<>()
                                                                                      : runtime_->Failure();
}

TROUPE_DETAIL_ONCE void LuaHost::AddCommand(std::string_view name, std::string_view help,
                                            std::function<Result<std::string>(std::string_view)> run) {
    if (!detail::lua::IsCommandName(name) || !run) {
        detail::Misuse({"AddCommand: a command needs a function, and a name of letters, digits, - and _ that is "
                        "not \"help\"."});
    }
    runtime_->commands[std::string(name)] = {std::string(help), std::move(run)};
}

TROUPE_DETAIL_ONCE Result<> LuaHost::LoadVariables(const std::filesystem::path& path) {
    return detail::lua::LoadVariables(*runtime_, path);
}

TROUPE_DETAIL_ONCE Result<> LuaHost::SaveVariables(const std::filesystem::path& path) {
    return detail::lua::SaveVariables(*runtime_, path);
}

TROUPE_DETAIL_ONCE const std::string& LuaHost::GetTraceback() const noexcept {
    return runtime_->fault.traceback;
}

TROUPE_DETAIL_ONCE std::size_t LuaHost::GetMemoryUsed() const noexcept {
    return runtime_->memory->bytes;
}

TROUPE_DETAIL_ONCE NamedEvents& LuaHost::GetNamedEvents() noexcept {
    return runtime_->Events();
}

TROUPE_DETAIL_ONCE lua_State* LuaHost::GetState() const noexcept {
    runtime_->isExposed = true;
    return runtime_->IsOpen() ? state_ : nullptr;
}

} // namespace troupe

#endif

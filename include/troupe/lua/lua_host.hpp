#pragma once

#include "../core/detail/pinned.hpp"
#include "../core/misuse.hpp"
#include "../reflect.hpp"
#include "detail/environment.hpp"
#include "detail/instances.hpp"
#include "detail/marshal.hpp"
#include "detail/registered.hpp"
#include "detail/reload.hpp"
#include "detail/saved_variables.hpp"
#include "lua_function.hpp"
#include "lua_options.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

class LuaHost;

namespace detail::lua {
inline Runtime& RuntimeOf(const LuaHost& host) noexcept;
}

/// Runs Lua scripts on the entities of any number of scenes, on one thread. Scenes, the host and a lent state may end
/// in any order, but the catalog outlives the host.
///
/// A function with `Results` gives none, one, or a tuple. Values are those that a described field can hold, and
/// `LuaFunction`, `DataValue` and `Scene&`.
class LuaHost : detail::Pinned {
public:
    /// From now on the catalog knows the folder's scripts by their paths, such as `enemies/guard.lua`.
    explicit LuaHost(TypeCatalog& catalog, LuaOptions options = {})
        : LuaHost(luaL_newstate(), true, catalog, std::move(options)) {}

    /// Uses a state that the game has, and leaves its globals alone.
    LuaHost(lua_State* state, TypeCatalog& catalog, LuaOptions options = {})
        : LuaHost(state, false, catalog, std::move(options)) {}

    /// Scripts that are still on entities fall silent, without `OnDestroy`.
    ~LuaHost() {
        if (runtime_->IsRunning()) {
            detail::Misuse({"a LuaHost was destroyed from inside Lua. Destroy it after that has returned."});
        }
        catalog_.RemoveProvider(provider_);
        if (runtime_->IsOpen()) {
            runtime_->Close();
            for (const char* key : {&detail::lua::boxKey, &detail::lua::anchorsKey}) {
                lua_pushnil(state_);
                lua_rawsetp(state_, LUA_REGISTRYINDEX, key);
            }
            owns_ ? lua_close(state_) : void();
        }
    }

    // Scripts

    /// Its hooks begin with the next phase, as a C++ script's do.
    Result<> AddScript(Entity entity, std::string_view script, DataValue properties = {}) {
        const auto file = detail::lua::RequireScript(*runtime_, script);
        return file ? catalog_.Add(entity, script, std::move(properties)) : file.Error();
    }

    /// Gives a script or module as text, in place of any file. If it is in use, this is a reload.
    Result<> SetSource(std::string_view name, std::string text) {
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
        return file->value ? detail::lua::Reload(file) : Result<>();
    }

    /// Reloads the files in use that have changed, and returns how many. A broken one is reported once, and the old
    /// code stays. Cheap enough for each frame: it asks for the time and size of each file.
    std::size_t ReloadChanged() { return detail::lua::ReloadChanged(*runtime_); }

    /// Whether the script is there, and has not been stopped by an error.
    [[nodiscard]] bool IsScriptRunning(Entity entity, std::string_view script) const {
        const detail::lua::Instance* const found = detail::lua::FindInstance(*runtime_, entity, script);
        return found != nullptr && !found->stopped;
    }

    /// Calls `self:method(args...)`. An error is returned, and does not stop the script.
    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> CallScript(Entity entity, std::string_view script, std::string_view method,
                                                 Args&&... args) {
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
        return CallPushed<Results...>(pushed, mark.First(), method, std::forward<Args>(args)...);
    }

    /// Lets `scene:Spawn(name)` make it.
    void AddPrefab(std::string_view name, const Prefab& prefab) {
        runtime_->prefabs.insert_or_assign(std::string(name), prefab);
    }

    /// A script that has this method is subscribed, as it is created, to that event addressed to its entity.
    void AddEventHook(std::string_view method, std::string_view event) {
        if (!detail::lua::IsEvent(*runtime_, event) || runtime_->eventHooks.size() == 64) {
            detail::Misuse({"AddEventHook: ", runtime_->eventHooks.size() < 64
                                                  ? detail::lua::UnknownEvent(*runtime_, event).cause
                                                  : "there are 64 already."});
        }
        if (std::ranges::count(runtime_->eventHooks, method, &detail::lua::EventHook::method) == 0) {
            runtime_->eventHooks.push_back({std::string(method), std::string(event)});
        }
    }

    // Running code

    /// `name` stands for the file in errors.
    template <class... Results>
    detail::lua::ResultOf<Results...> RunString(std::string_view code, const std::string& name = "string") {
        if (!runtime_->IsOpen()) {
            return detail::lua::ClosedError();
        }
        const detail::lua::StackMark mark(runtime_->current);
        return CallPushed<Results...>(detail::lua::Compile(*runtime_, code, name), mark.First(), name);
    }

    /// Runs any file, each time it is asked. The path is not relative to the script folder.
    template <class... Results>
    detail::lua::ResultOf<Results...> RunFile(const std::filesystem::path& path) {
        const Result<std::string> text = detail::lua::ReadSource(path);
        return text ? RunString<Results...>(text.Value(), detail::DisplayPath(path)) : text.Error();
    }

    /// Bytecode for this version of Lua, with its line numbers. Only a host with `allowBytecode` runs it.
    Result<std::string> Compile(std::string_view code, const std::string& name = "string") {
        return runtime_->IsOpen() ? detail::lua::ToBytecode(*runtime_, code, name) : detail::lua::ClosedError();
    }

    /// Calls a global function. This and the names below may have dots, as in `Game.Audio.Play`.
    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> Call(std::string_view function, Args&&... args) {
        if (!runtime_->IsOpen()) {
            return detail::lua::ClosedError();
        }
        const detail::lua::StackMark mark(runtime_->current);
        return CallPushed<Results...>(detail::lua::PushGlobal(*runtime_, function), mark.First(), function,
                                      std::forward<Args>(args)...);
    }

    /// Ask for a `std::optional` if it may be nil.
    template <class T>
    Result<T> GetGlobal(std::string_view name) {
        if (!runtime_->IsOpen()) {
            return detail::lua::ClosedError();
        }
        const detail::lua::StackMark mark(runtime_->current);
        detail::lua::Marshal marshal(*runtime_);
        T value{};
        if (!detail::lua::PushGlobal(*runtime_, name)) {
            return runtime_->Failure();
        }
        return marshal.Read(mark.First(), value, name, 0) ? Result<T>(std::move(value)) : marshal.error;
    }

    template <class T>
    Result<> SetGlobal(std::string_view name, T&& value) {
        if (!runtime_->IsOpen()) {
            return detail::lua::ClosedError();
        }
        const detail::lua::StackMark mark(runtime_->current);
        const bool set =
            detail::lua::Marshal(*runtime_).Push(std::forward<T>(value)) && detail::lua::SetGlobal(*runtime_, name);
        return set ? Result<>() : runtime_->Failure();
    }

    /// Makes a function or lambda a global. It may return nothing, a value, a tuple or pair of them, or a `Result`,
    /// whose error is raised in Lua, as an exception is. An `Entity` parameter is alive; a `std::optional` of one
    /// admits nil. It is misuse if a script has made part of the name something else.
    template <class Function>
        requires detail::Signature<Function>::Known
    void Register(std::string_view name, Function function) {
        RegisterAs(name, std::move(function), typename detail::Signature<Function>::Parameters{});
    }

    /// `Register<&Audio::Play>("Play", audio)`. The object must last while Lua may call it.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Register(std::string_view name, Object& object) {
        RegisterAs(
            name,
            [&object](auto&&... args) -> decltype(auto) {
                return (object.*Member)(std::forward<decltype(args)>(args)...);
            },
            typename detail::Signature<decltype(Member)>::Parameters{});
    }

    /// A slash command for any `LuaConsole`. It is given the rest of the line, and replaces any of that name.
    void AddCommand(std::string_view name, std::string_view help,
                    std::function<Result<std::string>(std::string_view)> run) {
        if (!detail::lua::IsCommandName(name) || !run) {
            detail::Misuse({"AddCommand: a command needs a function, and a name of letters, digits, - and _ that is "
                            "not \"help\"."});
        }
        runtime_->commands[std::string(name)] = {std::string(help), std::move(run)};
    }

    // The global table `Saved`. It is written atomically, and read as data. A file that is not there is no error.

    Result<> LoadVariables(const std::filesystem::path& path) { return detail::lua::LoadVariables(*runtime_, path); }
    Result<> SaveVariables(const std::filesystem::path& path) { return detail::lua::SaveVariables(*runtime_, path); }

    /// Of the latest error that one of these functions returned from Lua.
    [[nodiscard]] const std::string& GetTraceback() const noexcept { return runtime_->fault.traceback; }

    [[nodiscard]] std::size_t GetMemoryUsed() const noexcept { return runtime_->memory->bytes; }
    [[nodiscard]] NamedEvents& GetNamedEvents() noexcept { return runtime_->Events(); }

    /// Null once the game has closed a state that it lent.
    [[nodiscard]] lua_State* GetState() const noexcept { return runtime_->IsOpen() ? state_ : nullptr; }

private:
    friend detail::lua::Runtime& detail::lua::RuntimeOf(const LuaHost&) noexcept;

    LuaHost(lua_State* state, bool owns, TypeCatalog& catalog, LuaOptions options)
        : runtime_(std::make_shared<detail::lua::Runtime>(catalog, std::move(options))), provider_(*runtime_),
          catalog_(catalog), owns_(owns) {
        if (state == nullptr || lua_checkstack(state, LUA_MINSTACK) == 0 || detail::lua::Vm::Of(state) != nullptr) {
            detail::Misuse({"LuaHost: the state is null, or has a host already."});
        }
        lua_rawgeti(state, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD); // what was given may be a coroutine
        runtime_->current = state_ = lua_tothread(state, -1);
        lua_pop(state, 1);
        runtime_->memory = detail::lua::MemoryMeter::Install(state_);
        const bool built = runtime_->Protect([&](lua_State* L) {
            if (owns && runtime_->options.trusted) {
                luaL_openlibs(L);
            }
            detail::lua::BuildEnvironment(L, *runtime_);
        });
        if (!built) {
            detail::PrintAndAbort("troupe: LuaHost: " +
                                  runtime_->fault.message); // only if the game has run out of memory
        }
        catalog.AddProvider(provider_);
    }

    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> CallPushed(bool pushed, int function, std::string_view name, Args&&... args) {
        if (pushed && lua_isnil(runtime_->current, function)) {
            return DataError{"", 0, std::string(name), "there is no such function."};
        }
        return pushed
                   ? detail::lua::Marshal(*runtime_).CallWith<Results...>(function, name, std::forward<Args>(args)...)
                   : runtime_->Failure();
    }

    template <class Function, class Parameters>
    void RegisterAs(std::string_view name, Function function, Parameters /*parameters*/) {
        auto call = [function = std::move(function)](detail::lua::Call& from) mutable {
            return detail::lua::CallRegistered(from, function, Parameters{});
        };
        if (const Result<> made =
                detail::lua::Register(*runtime_, name, detail::Function<int(detail::lua::Call&)>(std::move(call)));
            !made) {
            detail::Misuse({"LuaHost::Register: ", name, ": ", made.Error().ToString()});
        }
    }

    std::shared_ptr<detail::lua::Runtime> runtime_;
    detail::lua::Provider provider_;
    TypeCatalog& catalog_;
    lua_State* state_ = nullptr;
    bool owns_;
};

inline detail::lua::Runtime& detail::lua::RuntimeOf(const LuaHost& host) noexcept {
    return *host.runtime_;
}

} // namespace troupe

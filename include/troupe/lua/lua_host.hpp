/// @file
/// `LuaHost`, which runs Lua scripts on entities, and lets Lua and C++ call each other. Include `<troupe/lua.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/result.hpp"
#include "../reflect.hpp"
#include "detail/lua_api.hpp"
#include "detail/marshal.hpp"
#include "detail/registered.hpp"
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
Runtime& RuntimeOf(const LuaHost& host) noexcept;
}

/// Runs Lua scripts on the entities of any number of scenes, on one thread. Scripts can use each type in the catalog.
///
/// ```cpp
/// TypeCatalog catalog;
/// LuaHost lua(catalog, {.folder = "scripts"});
/// Result<> added = lua.AddScript(troll, "heal.lua");
///
/// lua.Register("Twice", [](int number) { return 2 * number; });
/// Result<int> four = lua.RunString<int>("return Twice(2)");
/// ```
///
/// A value that passes between C++ and Lua may be anything that a described field can hold, or a `LuaFunction`, a
/// `DataValue` or a `Scene&`. Use `Entity` and not `EntityId`, which does not say which scene it is of. A struct passes
/// as a copy, in a table. Passing a struct or an enum that is not in the catalog is misuse. A value from Lua that has
/// the wrong type is an error.
///
/// A function that takes `Results` returns `Result<>` for none, `Result<T>` for one, and
/// `Result<std::tuple<Results...>>` for more. A result that Lua does not give counts as nil.
///
/// A host cannot be copied or moved. The catalog must outlive it. Scenes, the host and a state that the game lent it
/// may end in any order.
class LuaHost : detail::Pinned {
public:
    /// Makes a host with a Lua state of its own. While the host lives, the catalog knows the folder's scripts by their
    /// paths, such as `enemies/guard.lua`, so they are copied, saved and loaded as C++ scripts are.
    explicit LuaHost(TypeCatalog& catalog, LuaOptions options = {});

    /// Makes a host that uses the game's Lua state. It wraps the state's allocator until it ends, shares the state's
    /// hook with a debugger, and leaves its globals alone, since scripts have a table of globals of their own. Misuse
    /// if the state is null, or has a host already.
    LuaHost(lua_State* state, TypeCatalog& catalog, LuaOptions options = {});

    /// Closes the state, if the host made it. Scripts that are still on entities get no more hooks, not even
    /// `OnDestroy`. Misuse from inside Lua, as in a registered function.
    ~LuaHost();

    // Scripts

    /// Adds a script to the entity. `script` is its path in the folder, and `properties` is an object of values for
    /// any of its declared properties. Its hooks begin with the next phase, as a C++ script's do. Returns an error if
    /// the file is missing or broken, or a property is wrong.
    Result<> AddScript(Entity entity, std::string_view script, DataValue properties = {});

    /// Gives a script or a module as text, in place of any file of that name. If it is in use, it is reloaded, and an
    /// error in the new text is returned. It is also an error if `name` is not a relative path that ends in `.lua`, or
    /// if that file's top level is running. Entities that were loaded while the script was missing get it now.
    Result<> SetSource(std::string_view name, std::string text);

    /// Reloads the scripts and modules in use whose files have changed, and returns how many. A broken file is reported
    /// to `LuaOptions::onError` once, and its old code stays. This is cheap enough for each frame: it asks for the time
    /// and size of each file. A script that was missing when entities were loaded is added to them once it is there.
    std::size_t ReloadChanged();

    /// Returns whether the entity has the script, and no error has stopped it.
    [[nodiscard]] bool IsScriptRunning(Entity entity, std::string_view script) const;

    /// Calls `self:method(args...)` on the entity's script, and returns its results. An error in the method is
    /// returned, and does not stop the script. It is also an error if the script is absent or has stopped, or has no
    /// such method.
    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> CallScript(Entity entity, std::string_view script, std::string_view method,
                                                 Args&&... args) {
        return detail::lua::Collect<Results...>([&](detail::lua::IncomingList results) {
            return CallScriptUntyped(entity, script, method, {detail::lua::Send(args)...}, results);
        });
    }

    /// Lets Lua's `scene:Spawn(name)` make the prefab. The host keeps a copy, which replaces any of that name.
    void AddPrefab(std::string_view name, const Prefab& prefab);

    /// Makes `method` a hook: each script that has it is subscribed, as it is created, to `event` addressed to its
    /// entity. A method keeps the first event that it was given. Misuse if the event is neither in the catalog nor a
    /// declared named event, or if there are 64 such hooks already.
    void AddEventHook(std::string_view method, std::string_view event);

    // Running code

    /// Runs Lua code with the scripts' globals, and returns its results or its error. `name` stands for the file in
    /// errors.
    template <class... Results>
    detail::lua::ResultOf<Results...> RunString(std::string_view code, const std::string& name = "string") {
        return detail::lua::Collect<Results...>(
            [&](detail::lua::IncomingList results) { return RunStringUntyped(code, name, results); });
    }

    /// Reads a file and runs it as `RunString` does, each time that it is called. The path is not relative to the
    /// script folder, and `ReloadChanged` does not watch the file.
    template <class... Results>
    detail::lua::ResultOf<Results...> RunFile(const std::filesystem::path& path) {
        return detail::lua::Collect<Results...>(
            [&](detail::lua::IncomingList results) { return RunFileUntyped(path, results); });
    }

    /// Returns the code as bytecode for this version of Lua, with its line numbers; or its syntax error. `name` stands
    /// for the file in errors. Only a host with `LuaOptions::allowBytecode` runs bytecode.
    Result<std::string> Compile(std::string_view code, const std::string& name = "string");

    /// Calls a global function with `args`, and returns its results or its error. The name may have dots, as in
    /// `Game.Audio.Play`. It is an error if there is no such function.
    template <class... Results, class... Args>
    detail::lua::ResultOf<Results...> Call(std::string_view function, Args&&... args) {
        return detail::lua::Collect<Results...>([&](detail::lua::IncomingList results) {
            return CallUntyped(function, {detail::lua::Send(args)...}, results);
        });
    }

    /// Returns the value of a global, or an error if that is not a `T`. The name may have dots. Ask for a
    /// `std::optional` if the global may be nil.
    template <class T>
    Result<T> GetGlobal(std::string_view name) {
        T value{};
        const Result<> read = GetGlobalUntyped(name, detail::lua::Receive(value));
        return read ? Result<T>(std::move(value)) : read.Error();
    }

    /// Sets a global. The name may have dots, and the tables that it passes through are made if they are missing.
    /// Returns an error if one of those is something that cannot be indexed, or if memory runs out.
    template <class T>
    Result<> SetGlobal(std::string_view name, T&& value) {
        return SetGlobalUntyped(name, detail::lua::Send(value));
    }

    /// Makes a function or a lambda a global, under a name that may have dots. It must have one signature, and so no
    /// `auto` parameters. It is given copies, so it takes each parameter by value or as const, except a `Scene&`.
    ///
    /// It may return nothing, a value, a tuple or a pair of values, or a `Result` of one of those. An error that it
    /// returns, or an exception that it throws, is raised in Lua. So is a wrong argument, or one too many. An `Entity`
    /// parameter is always alive; take a `std::optional<Entity>` to admit nil.
    ///
    /// Misuse if the global cannot be set, as when a script has made part of the name a number.
    template <class Function>
        requires detail::Signature<Function>::Known
    void Register(std::string_view name, Function function) {
        detail::lua::RegisterAs<typename detail::Signature<Function>::Parameters>(*runtime_, name, std::move(function));
    }

    /// Makes a member function of `object` a global, as in `Register<&Audio::Play>("Audio.Play", audio)`. The rules are
    /// those of the other overload. The object must last while Lua may call the function.
    template <auto Member, class Object>
        requires detail::MemberFunction<Member>
    void Register(std::string_view name, Object& object) {
        detail::lua::RegisterAs<typename detail::Signature<decltype(Member)>::Parameters>(
            *runtime_, name, [&object](auto&&... args) -> decltype(auto) {
                return (detail::AsDeclarer(detail::AddressOf(object), Member)->*Member)(
                    std::forward<decltype(args)>(args)...);
            });
    }

    /// Adds `/name` to each `LuaConsole` of this host, in place of any command of that name. `run` is given the rest of
    /// the line, and returns the reply. `/help` shows `help`. Misuse if `run` is empty, or if the name is `help` or is
    /// not made of letters, digits, `-` and `_`.
    void AddCommand(std::string_view name, std::string_view help,
                    std::function<Result<std::string>(std::string_view)> run);

    // Saved variables

    /// Refills the global table `Saved` from a file that `SaveVariables` wrote. The file is read as data, and never
    /// run. A file that is not there is no error, and changes nothing. A broken one is an error, and changes nothing.
    Result<> LoadVariables(const std::filesystem::path& path);

    /// Writes the global table `Saved` to a file, atomically. Returns an error, and keeps the old file, if the table
    /// holds a function, an entity, a cycle or a table as a key, or if the file cannot be written. An old file that
    /// cannot be read as variables is first copied to `NAME.unread`.
    Result<> SaveVariables(const std::filesystem::path& path);

    // The state

    /// Returns the stack traceback of the latest Lua error, such as one that a function above has just returned.
    [[nodiscard]] const std::string& GetTraceback() const noexcept;

    /// Returns the bytes that the Lua state holds, which is what `LuaOptions::memoryLimit` limits.
    [[nodiscard]] std::size_t GetMemoryUsed() const noexcept;

    /// Returns the named events that scripts use: those of `LuaOptions::events`, or else the host's own.
    [[nodiscard]] NamedEvents& GetNamedEvents() noexcept;

    /// Returns the Lua state, or null once the game has closed a state that it lent.
    [[nodiscard]] lua_State* GetState() const noexcept;

private:
    friend detail::lua::Runtime& detail::lua::RuntimeOf(const LuaHost&) noexcept;

    LuaHost(lua_State* state, bool owns, TypeCatalog& catalog, LuaOptions options);

    Result<> CallScriptUntyped(Entity entity, std::string_view script, std::string_view method,
                               detail::lua::OutgoingList args, detail::lua::IncomingList results);
    Result<> RunStringUntyped(std::string_view code, const std::string& name, detail::lua::IncomingList results);
    Result<> RunFileUntyped(const std::filesystem::path& path, detail::lua::IncomingList results);
    Result<> CallUntyped(std::string_view function, detail::lua::OutgoingList args, detail::lua::IncomingList results);
    Result<> GetGlobalUntyped(std::string_view name, const detail::lua::Incoming& value);
    Result<> SetGlobalUntyped(std::string_view name, const detail::lua::Outgoing& value);

    std::shared_ptr<detail::lua::Runtime> runtime_;
    std::unique_ptr<ScriptProvider> provider_;
    TypeCatalog& catalog_;
    lua_State* state_ = nullptr;
    bool owns_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/lua_host.ipp"
#endif

/// @file
/// The settings of a `LuaHost`, and the errors that it reports. Include `<troupe/lua.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/entity_id.hpp"
#include "../input/action_map.hpp"
#include "../named_events.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace troupe {

/// An error in Lua code that has no C++ caller to be returned to: one in a hook, a handler, a timer, a coroutine or a
/// reloaded file. `LuaOptions::onError` is given each one.
struct LuaError {
    std::string file;       ///< The file that the error arose in. Empty if that is not known.
    std::size_t line = 0;   ///< The line, from 1. Zero if it is not known, as when memory runs out.
    std::string message;    ///< What went wrong, without the file and the line.
    std::string traceback;  ///< Lua's stack traceback. Empty if there is none, as when memory runs out.
    std::string script;     ///< The name of the script that the error has stopped. Empty if it stopped none.
    EntityId entity;        ///< The entity of the script that has stopped. Null if none has.
    std::string entityName; ///< The name of that entity, if it has one.

    /// Returns `guard.lua:12: message`, then a line on the script that has stopped and its entity, then the traceback.
    [[nodiscard]] std::string ToString() const;
};

/// The settings of a `LuaHost`. Give only those that differ from the defaults:
///
/// ```cpp
/// LuaHost lua(catalog, {.folder = "scripts", .instructionLimit = 0});
/// ```
///
/// The limits catch mistakes, such as an endless loop. They are not a defence against hostile scripts.
struct LuaOptions {
    /// The folder that holds the scripts, and the modules for `require`. If it is empty, only `LuaHost::SetSource`
    /// gives scripts.
    std::filesystem::path folder{};

    /// The bytes that the whole Lua state may hold. A script that asks for more gets an error. Zero means no limit.
    std::size_t memoryLimit = std::size_t{256} << 20U;

    /// The instructions that each call into Lua may run before it gets an error. Zero means no limit, which is faster.
    std::uint64_t instructionLimit = 20'000'000;

    /// Whether scripts also read and write the state's own globals. In a state that the host makes, those are all of
    /// Lua's standard libraries, including `os`, `io` and `debug`.
    bool trusted = false;

    /// Whether the host takes the bytecode of `LuaHost::Compile` wherever it takes text. Lua does not verify bytecode,
    /// and bad bytecode can crash the game.
    bool allowBytecode = false;

    /// The map that Lua's `Actions` queries, if any. It must last while scripts run.
    const ActionMap* actions = nullptr;

    /// The game's named events, which must last while the host is in use. If it is null, the host has a set of its own.
    NamedEvents* events = nullptr;

    /// Is called with each `LuaError`, and must not throw. If it is empty, errors go to stderr.
    std::function<void(const LuaError&)> onError{};

    /// Is called with each line that Lua's `print` writes, and must not throw. If it is empty, lines go to stdout.
    std::function<void(std::string_view line)> onPrint{};
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/lua_options.ipp"
#endif

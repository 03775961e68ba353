#pragma once

#include "../core/entity_id.hpp"
#include "../core/misuse.hpp"
#include "../core/result.hpp"
#include "../input/action_map.hpp"
#include "../named_events.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace troupe {

/// A mistake in Lua code that no caller was waiting to hear of: in a hook, a handler, a timer or a reloaded file.
struct LuaError {
    std::string file;
    std::size_t line = 0; ///< Zero if it is not known, as when memory runs out.
    std::string message;
    std::string traceback;
    std::string script; ///< The script that has been stopped, if any.
    EntityId entity;    ///< Its entity.
    std::string entityName;

    /// `guard.lua:12: message`, then the script and its entity, then the traceback.
    [[nodiscard]] std::string ToString() const {
        std::string text = DataError{file, line, "", message}.ToString();
        if (!script.empty()) {
            text += detail::Join({"\n", script, " has stopped on entity ", std::to_string(entity.GetIndex()),
                                  entityName.empty() ? "" : " (" + detail::Quote(entityName) + ")", "."});
        }
        return traceback.empty() ? text : detail::Join({text, "\n", traceback});
    }
};

struct LuaOptions {
    /// Where scripts and `require` are found. With none, only `SetSource` gives scripts.
    std::filesystem::path folder{};

    /// Of the whole state, in bytes; and for each call into Lua. Zero means no limit.
    std::size_t memoryLimit = std::size_t{256} << 20U;
    std::uint64_t instructionLimit = 20'000'000;

    /// Scripts also see the state's own globals: for a state that troupe makes, every standard library.
    bool trusted = false;

    /// Lua does not verify bytecode, and bad bytecode can crash the game.
    bool allowBytecode = false;

    /// Lent, if given. Without `events`, the host has a set of its own.
    const ActionMap* actions = nullptr;
    NamedEvents* events = nullptr;

    /// By default these write to stderr and stdout. They must not throw.
    std::function<void(const LuaError&)> onError{};
    std::function<void(std::string_view line)> onPrint{};
};

} // namespace troupe

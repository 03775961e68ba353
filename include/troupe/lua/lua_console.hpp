/// @file
/// `LuaConsole`, a Lua prompt for any UI. Include `<troupe/lua.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "lua_host.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A Lua prompt with no screen of its own: any UI gives it lines, and shows its replies.
///
/// ```cpp
/// LuaConsole console(lua);
/// LuaConsole::Reply reply = console.Submit("1 + 2");
/// std::puts(reply.text.c_str()); // 3
/// ```
///
/// Lines share the scripts' globals and limits, and a `local` lasts for one statement. A console may outlive its host,
/// and then replies to each line with an error.
class LuaConsole {
public:
    /// What to show for a line.
    struct Reply {
        /// What the line printed, and then its values or its error. It may be empty, and has no final newline.
        std::string text;
        bool isError = false; ///< Whether the line failed.
    };

    /// Makes a console that runs its lines in the host's state.
    explicit LuaConsole(const LuaHost& host);

    /// Runs an expression, a statement or a `/command`, and returns what to show. If the line leaves a statement
    /// unfinished, nothing runs yet, the reply is empty, and the next line continues the statement. `/help` lists the
    /// commands, which come from `LuaHost::AddCommand` or from Lua's `AddCommand`.
    Reply Submit(std::string_view line);

    /// Returns whether a statement is unfinished, so that the next line will continue it.
    [[nodiscard]] bool IsContinuing() const noexcept { return !pending_.empty(); }

    /// Returns the prompt to show: `"> "`, or `">> "` while a statement is unfinished.
    [[nodiscard]] std::string_view GetPrompt() const noexcept { return IsContinuing() ? ">> " : "> "; }

    /// Forgets the unfinished statement, if there is one.
    void Cancel() noexcept { pending_.clear(); }

    /// Returns the last 1,000 entries that were submitted, oldest first. A statement of several lines is one entry, and
    /// so is a run of the same entry.
    [[nodiscard]] const std::vector<std::string>& GetHistory() const noexcept { return history_; }

    /// Returns each way to finish the name, field, method, kind of link or command that `line` ends in. Each is the
    /// whole line, and they are sorted. It runs no Lua code.
    [[nodiscard]] std::vector<std::string> Complete(std::string_view line) const;

private:
    static constexpr std::size_t MaxHistory = 1000;

    [[nodiscard]] std::vector<std::string> CommandNames() const;
    Result<std::string> RunCommand(std::string_view line) const;
    Result<std::string> Evaluate(const std::string& input);

    std::shared_ptr<detail::lua::Runtime> runtime_;
    std::string pending_;
    std::vector<std::string> history_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/lua_console.ipp"
#endif

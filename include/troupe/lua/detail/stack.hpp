#pragma once

#include "lua_api.hpp"

#include <cstddef>
#include <string_view>

// A Lua error is a longjmp, which skips destructors; or an exception, which `catch (...)` would swallow. So code here
// is of two kinds. Code that "raises" may call any of Lua's functions, but holds nothing that has a destructor, and
// runs only under `Vm::Protect` or Lua itself. All other code calls only those of Lua's functions that never raise.
namespace troupe::detail::lua {

/// Empty unless it is a string. Unlike `lua_tolstring`, it converts no number, and so never raises.
inline std::string_view TextAt(lua_State* L, int index) noexcept {
    std::size_t size = 0;
    const char* const text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    return {text, size};
}

/// Raises.
inline void PushText(lua_State* L, std::string_view text) {
    lua_pushlstring(L, text.empty() ? "" : text.data(), text.size());
}

/// Puts the stack back as it was.
class StackMark {
public:
    explicit StackMark(lua_State* L) noexcept : L_(L), top_(lua_gettop(L)) {}
    StackMark(const StackMark&) = delete;
    StackMark& operator=(const StackMark&) = delete;
    ~StackMark() { lua_settop(L_, top_); }

    /// The index of the first value that was pushed since, and how many there are.
    [[nodiscard]] int First() const noexcept { return top_ + 1; }
    [[nodiscard]] int Count() const noexcept { return lua_gettop(L_) - top_; }

private:
    lua_State* L_;
    int top_;
};

} // namespace troupe::detail::lua

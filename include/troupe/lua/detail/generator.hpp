#pragma once

#include "vm.hpp"

#include <array>
#include <cstdint>
#include <cstring>

namespace troupe::detail::lua {

/// The state of the scripts' `math.random`, which Lua keeps as that function's upvalue.
class Generator {
public:
    using State = std::array<std::uint64_t, 4>;

    /// Pops a table of globals. It finds nothing if the game has taken `math.random` away, or replaced it. Raises.
    void Find(lua_State* L, Vm& vm) {
        const int globals = lua_gettop(L);
        const auto field = [L](const char* key) { return lua_pushstring(L, key), lua_rawget(L, -2); };
        if (field("math") == LUA_TTABLE && field("random") == LUA_TFUNCTION && lua_iscfunction(L, -1) != 0 &&
            lua_getupvalue(L, -1, 1) != nullptr && lua_type(L, -1) == LUA_TUSERDATA &&
            lua_rawlen(L, -1) == sizeof(State) && lua_getmetatable(L, -1) == 0) {
            void* const bytes = lua_touserdata(L, -1);
            vm.Keep(L);
            bytes_ = bytes;
            first_ = Get();
        }
        lua_settop(L, globals - 1);
    }

    [[nodiscard]] State Get() const noexcept {
        State state{};
        bytes_ != nullptr ? void(std::memcpy(state.data(), bytes_, sizeof(State))) : void();
        return state;
    }

    void Set(const State& state) const noexcept {
        bytes_ != nullptr ? void(std::memcpy(bytes_, state.data(), sizeof(State))) : void();
    }

    /// Until it is seeded or used, its state is an accident of the process, and no part of the game.
    [[nodiscard]] bool IsUntouched() const noexcept { return Get() == first_; }

    void MakeUntouched() const noexcept { Set(first_); }

private:
    void* bytes_ = nullptr;
    State first_{};
};

} // namespace troupe::detail::lua

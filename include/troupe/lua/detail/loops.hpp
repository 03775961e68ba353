#pragma once

#include "../../core/detail/buffer.hpp"
#include "call.hpp"
#include "link_access.hpp"

#include <cstddef>
#include <cstdint>
#include <new>

// Lua's loops over links and relatives. Each goes through a list that Lua owns, and checks each item at its turn. So
// nothing is open in C++ while the body runs, and the body may wait, fail or break out.
namespace troupe::detail::lua {

/// What a loop will visit. For a relative, the ends are the loop's entity and itself.
struct Visit {
    HeldLink ends;
    std::uint64_t stamp = 0; ///< A link's serial, or the hierarchy's count of moves.
};

enum class Over : std::uint8_t { Targets, Sources, Links, Children, Descendants };

/// A userdata, in which the visits follow this.
struct LoopState {
    Over over;
    SceneCell* cell;
    const TypeDescription* kind = nullptr; ///< Null for relatives.
    const Visit* next = nullptr;
    const Visit* end = nullptr;
};

/// For an iterator that `ReturnLoop` made.
inline LoopState& RunningLoop(const Call& call) noexcept {
    return *static_cast<LoopState*>(lua_touserdata(call.L, lua_upvalueindex(2)));
}

/// Returns `next` as an iterator over the visits, after the function at `body` if there is one.
inline int ReturnLoop(Call& call, int body, LoopState loop, const Buffer<Visit>& visits, lua_CFunction next) {
    call.runtime.Charge(visits.Size());
    const bool hasBody = lua_gettop(call.L) >= body && call.Expect(body, LUA_TFUNCTION, "a function, or nothing");
    const auto push = [&](lua_State* L) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        void* const memory = lua_newuserdatauv(L, sizeof(LoopState) + visits.Size() * sizeof(Visit), 0);
        auto* at = static_cast<Visit*>(Offset(memory, sizeof(LoopState)));
        ::new (memory) LoopState{loop.over, loop.cell, loop.kind, at, at + visits.Size()};
        for (const Visit& visit : visits) {
            ::new (at++) Visit(visit);
        }
        Vm::Push(L, loop.cell->slot); // which keeps the cell in memory
        lua_pushcclosure(L, next, 3);
    };
    lua_settop(call.L, body);
    return call.Return(push) != 1 ? Call::Failed : hasBody ? 2 : 1;
}

/// The stack begins with the body and the iterator. Lua calls this again after a body has waited. Raises.
inline int RunLoop(lua_State* L, int /*status*/, lua_KContext /*context*/) {
    for (;;) {
        lua_settop(L, 2);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 0, LUA_MULTRET);
        if (lua_gettop(L) == 3) {
            return 0;
        }
        lua_callk(L, lua_gettop(L) - 3, 0, 0, &RunLoop);
    }
}

/// Binds a function that ends with `ReturnLoop`. Raises.
template <BoundFunction Begin>
int BoundLoop(lua_State* L) {
    return Dispatch(L, Begin) == 1 ? 1 : (lua_rotate(L, 1, 2), RunLoop(L, LUA_OK, 0));
}

} // namespace troupe::detail::lua

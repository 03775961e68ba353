#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../platform/detail/thread_stack.hpp"
#include "lua_api.hpp"

#include <cstdint>
#include <new>

namespace troupe::detail::lua {

/// What `lua_sethook` is given.
struct DebugHook {
    static DebugHook Of(lua_State* L) noexcept {
        const lua_Hook function = lua_gethook(L);
        return function != nullptr ? DebugHook{function, lua_gethookmask(L), lua_gethookcount(L)} : DebugHook{};
    }

    void SetOn(lua_State* L) const noexcept { lua_sethook(L, function, mask, count); }

    [[nodiscard]] bool Wants(int event) const noexcept {
        return (mask & (event == LUA_HOOKTAILCALL ? LUA_MASKCALL : 1 << event)) != 0 &&
               (event != LUA_HOOKCOUNT || count > 0);
    }

    friend bool operator==(const DebugHook&, const DebugHook&) = default;

    lua_Hook function = nullptr;
    int mask = 0;
    int count = 0;
};

/// The registry's key for a table, with weak keys, of the guests of threads that are not on loan.
inline char guestsKey = 0;

/// A thread of Lua has one hook, and both the limits and a debugger need it. So the host's hook stands in for the
/// other, its *guest*, and passes events on to it.
///
/// A coroutine inherits the host's hook. Until it is given a guest of its own, it has that of the thread that runs it.
class SharedHook : Pinned {
public:
    /// The time for which C++ has called into a thread. At its end, the guest gets its place back.
    struct Loan {
        lua_State* thread = nullptr; ///< Null if the host did not need the hook.
        Loan* outer = nullptr;
        DebugHook guest;
        bool hasGuest = false; ///< Even if that is no hook. It is set in the outermost loan of a thread only.
    };

    SharedHook(lua_Hook own, bool counts) noexcept : own_(own), counts_(counts) {}

    TROUPE_DETAIL_INLINE void Begin(Loan& loan, lua_State* L) noexcept {
        loan.thread = L;
        loan.outer = innermost_;
        innermost_ = &loan;
        const lua_Hook present = lua_gethook(L);
        const bool isShared = watchesCalls || hadGuest_;
        if (!isShared && present == nullptr && loan.outer == nullptr) {
            loan.hasGuest = true;
            lua_sethook(L, own_, LUA_MASKCOUNT, Period);
        } else if (isShared || present != own_ || (loan.outer == nullptr && lua_gethook(mainThread) != nullptr)) {
            Take(L);
        }
    }

    TROUPE_DETAIL_INLINE void End(const Loan& loan) noexcept {
        if (loan.hasGuest && lua_gethook(loan.thread) == own_) {
            loan.guest.SetOn(loan.thread);
        }
        innermost_ = loan.outer;
        if (innermost_ != nullptr && TROUPE_DETAIL_RARELY(lua_gethook(innermost_->thread) != own_)) {
            Take(innermost_->thread);
        }
    }

    /// Whether the host needs the thread's hook, and something else has it.
    [[nodiscard]] bool IsDisplaced(lua_State* thread) const noexcept {
        return innermost_ != nullptr && lua_gethook(thread) != own_;
    }

    /// Makes a guest of a hook that was set while a script ran. Raises in `L`.
    void Reclaim(lua_State* L, lua_State* thread) {
        if (IsDisplaced(thread)) {
            Adopt(L, thread, DebugHook::Of(thread));
        }
    }

    /// The thread's hook, as it would be without the host.
    [[nodiscard]] DebugHook Apparent(lua_State* thread) const noexcept {
        return lua_gethook(thread) == own_ ? GuestOf(thread) : DebugHook::Of(thread);
    }

    /// Whether this is a guest that calls the hook which it replaced.
    [[nodiscard]] bool IsEcho(const lua_Debug* event, std::uintptr_t position) const noexcept {
        return event == relayed_ && position < relayedAt_;
    }

    /// Returns how many instructions an event stands for. A guest that sets a hook at each of its events keeps Lua's
    /// count from ever ending, and then those events are counted instead.
    [[nodiscard]] std::uint64_t InstructionsAt(lua_State* L, const lua_Debug& event) noexcept {
        uncounted_ = event.event == LUA_HOOKCOUNT || uncounted_ == 2 * Period ? 0 : uncounted_ + 1;
        return static_cast<std::uint64_t>(event.event == LUA_HOOKCOUNT ? lua_gethookcount(L)
                                          : uncounted_ == 0            ? 2 * Period
                                                                       : 0);
    }

    /// Passes an event on to the guest. Raises.
    void Relay(lua_State* L, lua_Debug* event, std::uintptr_t position) {
        const DebugHook guest = GuestOf(L);
        if (!guest.Wants(event->event)) {
            return;
        }
        const DebugHook before = DebugHook::Of(L);
        if (event->event == LUA_HOOKCOUNT) {
            if (owed_ += before.count; owed_ < guest.count) {
                return;
            }
            owed_ %= guest.count;
        }
        relayed_ = event;
        relayedAt_ = position;
        guest.function(L, event);
        relayed_ = nullptr;
        const DebugHook after = DebugHook::Of(L);
        if (after.function != own_) {
            Adopt(L, L, after);
        } else if (after.mask != before.mask && after.mask != Combined(GuestOf(L)).mask) {
            // It has changed the mask of what it took for its own hook.
            Adopt(L, L, {guest.function, after.mask & (guest.mask | ~LUA_MASKCOUNT), guest.count});
        }
    }

    /// For a thread that has the host's hook: makes that ask for what the host and the guest want now.
    void Arm(lua_State* L) const noexcept {
        const DebugHook wanted = Combined(GuestOf(L));
        if (wanted.mask != lua_gethookmask(L) || wanted.count != lua_gethookcount(L)) {
            wanted.SetOn(L);
        }
    }

    /// For an event in a coroutine that has outlived the host, whose hook is `own`. Raises.
    static void Retire(lua_State* L, lua_Debug* event, lua_Hook own) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
        lua_State* const main = lua_tothread(L, -1);
        lua_pop(L, 1);
        if (lua_gethook(L) != own) {
            return;
        }
        const DebugHook* const kept = FindKept(L);
        const DebugHook guest = kept != nullptr ? *kept : lua_gethook(main) != own ? DebugHook::Of(main) : DebugHook{};
        guest.SetOn(L);
        if (event->event != LUA_HOOKCOUNT && guest.Wants(event->event)) {
            guest.function(L, event);
        }
    }

    lua_State* mainThread = nullptr;
    bool watchesCalls = false;
    bool countsEach = false; ///< Whether the host wants an event at every instruction.

private:
    static constexpr int Period = 1000;

    /// For a thread that is on loan.
    TROUPE_DETAIL_NOINLINE void Take(lua_State* L) noexcept {
        countsEach = false;
        uncounted_ = innermost_->outer != nullptr ? uncounted_ : 0;
        lua_gethook(L) == own_ ? Arm(L) : Adopt(*LoanOf(L), DebugHook::Of(L));
        hadGuest_ = hadGuest_ || GuestOf(L).function != nullptr;
    }

    /// Lua's count begins again with each loan, so a guest's count is made up of much smaller steps.
    [[nodiscard]] DebugHook Combined(const DebugHook& guest) const noexcept {
        const int step = guest.Wants(LUA_HOOKCOUNT) ? Lesser(guest.count / 256 + 1, Period) : Period;
        return {own_, guest.mask | (counts_ ? LUA_MASKCOUNT : 0) | (watchesCalls ? LUA_MASKCALL : 0),
                countsEach ? 1 : step};
    }

    /// The thread's outermost, or null.
    [[nodiscard]] Loan* LoanOf(const lua_State* thread) const noexcept {
        Loan* found = nullptr;
        for (Loan* loan = innermost_; loan != nullptr; loan = loan->outer) {
            found = loan->thread == thread ? loan : found;
        }
        return found;
    }

    [[nodiscard]] DebugHook GuestOf(lua_State* thread) const noexcept {
        const DebugHook* inherited = nullptr;
        for (const Loan* loan = innermost_; loan != nullptr; loan = loan->outer) {
            if (loan->hasGuest && loan->thread == thread) {
                return loan->guest;
            }
            inherited = inherited == nullptr && loan->hasGuest ? &loan->guest : inherited;
        }
        if (const DebugHook* const kept = hadGuest_ ? FindKept(thread) : nullptr) {
            return *kept;
        }
        const DebugHook guest = inherited != nullptr ? *inherited : DebugHook::Of(mainThread);
        return guest.function != own_ ? guest : DebugHook{};
    }

    void Adopt(Loan& loan, const DebugHook& guest) noexcept {
        hadGuest_ = hadGuest_ || guest.function != nullptr;
        loan.guest = guest;
        loan.hasGuest = true;
        Combined(guest).SetOn(loan.thread);
    }

    /// Raises in `L`.
    void Adopt(lua_State* L, lua_State* thread, const DebugHook& guest) {
        if (Loan* const loan = LoanOf(thread)) {
            return Adopt(*loan, guest);
        }
        Combined(guest).SetOn(thread);
        if (lua_checkstack(thread, 1) == 0 || lua_checkstack(L, 4) == 0) {
            return;
        }
        if (lua_rawgetp(L, LUA_REGISTRYINDEX, &guestsKey) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
            lua_newtable(L);
            lua_pushliteral(L, "k");
            lua_setfield(L, -2, "__mode");
            lua_setmetatable(L, -2);
            lua_pushvalue(L, -1);
            lua_rawsetp(L, LUA_REGISTRYINDEX, &guestsKey);
        }
        lua_pushthread(thread);
        lua_xmove(thread, L, 1);
        ::new (lua_newuserdatauv(L, sizeof(DebugHook), 0)) DebugHook(guest);
        lua_rawset(L, -3);
        lua_pop(L, 1);
        hadGuest_ = true;
    }

    static const DebugHook* FindKept(lua_State* thread) noexcept {
        if (lua_checkstack(thread, 2) == 0) {
            return nullptr;
        }
        const void* kept = nullptr;
        if (lua_rawgetp(thread, LUA_REGISTRYINDEX, &guestsKey) == LUA_TTABLE) {
            lua_pushthread(thread);
            lua_rawget(thread, -2);
            kept = lua_touserdata(thread, -1);
            lua_pop(thread, 1);
        }
        lua_pop(thread, 1);
        return static_cast<const DebugHook*>(kept);
    }

    lua_Hook own_;
    bool counts_;
    bool hadGuest_ = false; ///< Until then, a thread that has the host's hook needs no look.
    Loan* innermost_ = nullptr;
    int uncounted_ = 0;     ///< Events since the last count.
    std::int64_t owed_ = 0; ///< Instructions since a guest's last count event.
    const lua_Debug* relayed_ = nullptr;
    std::uintptr_t relayedAt_ = 0; ///< Tells an echo from a later event, if the guest raised an error.
};

} // namespace troupe::detail::lua

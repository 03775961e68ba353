#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/text.hpp"
#include "../../core/misuse.hpp"
#include "../../core/result.hpp"
#include "../lua_options.hpp"
#include "meter.hpp"
#include "shared_hook.hpp"
#include "stack.hpp"
#include "stack_gauge.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail::lua {

class Vm;

/// How Lua finds the host. It belongs to the state, so it outlives a host that goes first.
struct Box {
    Vm* vm;
};

/// Registry keys. Not const, so that each has an address of its own.
inline char boxKey = 0;
inline char anchorsKey = 0;

/// The chunk name of the Lua that is part of troupe. Errors are not placed in it.
inline constexpr const char* OwnSource = "=troupe";

/// A Lua state, and the only ways into it: with errors caught and explained, and within the limits.
class Vm : Pinned {
public:
    explicit Vm(LuaOptions given) : options(std::move(given)), hook(&OnHook, options.instructionLimit != 0) {}

    [[nodiscard]] bool IsOpen() const noexcept { return current != nullptr; }
    [[nodiscard]] bool IsRunning() const noexcept { return depth_ != 0; }
    [[nodiscard]] bool IsOverBudget() const noexcept {
        return options.instructionLimit != 0 && spent_ > options.instructionLimit;
    }
    [[nodiscard]] bool IsOutOfStack() const noexcept {
        return hook.watchesCalls && stack_.Read() == StackGauge::Room::Exhausted;
    }

    /// Null if there is none.
    static Vm* Of(lua_State* L) noexcept {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &boxKey);
        const auto* const box = static_cast<const Box*>(lua_touserdata(L, -1));
        lua_pop(L, 1);
        return box != nullptr ? box->vm : nullptr;
    }

    /// Runs `body(L)`, which may raise. Its stack begins with copies of the values at `indices`, and what it leaves
    /// above them is left for the caller. On an error it leaves nothing, and sets `fault`.
    template <class Body, class... Indices>
    bool Protect(const Body& body, Indices... indices) {
        lua_State* const L = current;
        if (lua_checkstack(L, LUA_MINSTACK) == 0) {
            SetFault("stack overflow");
            return false;
        }
        const int handler = lua_gettop(L) + 1;
        lua_pushcfunction(L, &Explain);
        lua_pushcfunction(L, (&Enter<Body, sizeof...(Indices)>));
        (lua_pushvalue(L, indices < 0 ? handler + indices : indices), ...);
        lua_pushlightuserdata(L, const_cast<Body*>(&body));
        return Conclude(L, handler, lua_pcall(L, sizeof...(Indices) + 1, LUA_MULTRET, handler));
    }

    /// The same for a body that runs scripts' code.
    template <class Body, class... Indices>
    bool Run(const Body& body, Indices... indices) {
        const Limits limits(*this, current);
        return limits.refused ? Refuse() : Protect(body, indices...);
    }

    /// Calls the function at an absolute index with the values above it, and leaves its results in their place.
    bool CallFrom(int function) {
        lua_State* const L = current;
        if (lua_checkstack(L, LUA_MINSTACK) == 0) {
            SetFault("stack overflow");
            return false;
        }
        const Limits limits(*this, L);
        if (limits.refused) {
            lua_settop(L, function - 1);
            return Refuse();
        }
        lua_pushcfunction(L, &Explain);
        lua_insert(L, function);
        return Conclude(L, function, lua_pcall(L, lua_gettop(L) - function - 1, LUA_MULTRET, function));
    }

    /// Resumes a coroutine with the values on its stack. Returns Lua's status, and sets `fault` on an error.
    int Resume(lua_State* thread, int arguments) {
        int status = LUA_OK;
        int results = 0;
        {
            const Limits limits(*this, thread);
            if (limits.refused) {
                lua_pop(thread, arguments);
                return Refuse(), LUA_ERRRUN;
            }
            status = lua_resume(thread, current, arguments, &results);
            // The caller does not see the error, and so might cause millions of them.
            spent_ += status != LUA_OK && status != LUA_YIELD ? options.instructionLimit / 1000 : 0;
        }
        if (status == LUA_OK || status == LUA_YIELD) {
            if (results != 0) {
                lua_pop(thread, results);
            }
            return status;
        }
        if (status == LUA_ERRMEM) {
            SetMemoryFault();
        } else {
            Protect([&](lua_State* L) { Examine(L, thread, 0); });
        }
        lua_pop(thread, 1); // a script may still hold the thread, and Lua needs the room to refuse to resume it
        return status;
    }

    /// For after the game's code has run inside a script, since that may have attached a debugger.
    void ReclaimHook() {
        if (TROUPE_DETAIL_RARELY(isExposed && IsOpen() && hook.IsDisplaced(current))) {
            Charge(1); // Lua's count has begun again
            Protect([this](lua_State* L) { hook.Reclaim(L, L); });
        }
    }

    /// Gives the next call within one `Run` a full budget.
    void RenewBudget() noexcept { spent_ = 0; }

    /// For work that the count of instructions would miss.
    void Charge(std::uint64_t instructions) noexcept { spent_ += IsRunning() ? instructions : 0; }

    /// Spares the caller the cost of the call that has just ended. Sound only if that call cannot be made again.
    void Refund() noexcept { spent_ -= Lesser(spent_, std::exchange(lastCost_, 0)); }

    void SetFault(std::string message) {
        fault = {};
        fault.message = Legible(std::move(message));
    }

    /// `fault`, for a caller.
    [[nodiscard]] DataError Failure() const { return {fault.file, fault.line, "", fault.message}; }

    /// Tells the game of `fault`.
    void Report() const {
        const LuaError error = fault; // the handler may run Lua
        options.onError ? options.onError(error) : PrintLine("troupe: " + error.ToString());
    }

    // Values that C++ keeps are in a table of troupe's own, which a host that goes first can drop at once. A free slot
    // holds the number of the next.

    /// Pops a value, and returns its slot. Raises.
    int Keep(lua_State* L) {
        PushAnchors(L);
        const int slot = freeSlot_ != 0 ? freeSlot_ : slots_ + 1;
        lua_rawgeti(L, -1, slot);
        const auto next = static_cast<int>(lua_tointeger(L, -1));
        lua_pushvalue(L, -3);
        lua_rawseti(L, -3, slot);
        lua_pop(L, 3);
        freeSlot_ != 0 ? freeSlot_ = next : ++slots_;
        return slot;
    }

    static void PushAnchors(lua_State* L) noexcept { lua_rawgetp(L, LUA_REGISTRYINDEX, &anchorsKey); }

    static void Push(lua_State* L, int slot) noexcept {
        PushAnchors(L);
        lua_rawgeti(L, -1, slot);
        lua_remove(L, -2);
    }

    void Drop(int slot) noexcept {
        if (slot != 0 && IsOpen() && lua_checkstack(current, 2) != 0) {
            PushAnchors(current);
            lua_pushinteger(current, std::exchange(freeSlot_, slot));
            lua_rawseti(current, -2, slot);
            lua_pop(current, 1);
        }
    }

    LuaOptions options;
    /// The thread that called C++ last, so that Lua sees how deep calls go. Null once closed.
    lua_State* current = nullptr;
    std::shared_ptr<MemoryMeter> memory;
    LuaError fault;
    SharedHook hook;
    bool isExposed = false; ///< Whether the game has the `lua_State`.

private:
    /// A call within a call has a budget of its own, and is charged to the outer one as well.
    class Limits : Pinned {
    public:
        Limits(Vm& vm, lua_State* L) noexcept
            : vm_(vm), outer_(std::exchange(vm.spent_, 0)), memory_(vm.memory->limit, vm.options.memoryLimit),
              watching_(vm.hook.watchesCalls, false) {
            if (vm.depth_++ == 0) {
                vm.stack_.MarkStart();
            }
            if (const StackGauge::Room room = vm.stack_.Read(); TROUPE_DETAIL_RARELY(room != StackGauge::Room::Ample)) {
                vm.hook.watchesCalls = true;
                refused = room == StackGauge::Room::Exhausted;
            }
            if (vm.options.instructionLimit != 0 || vm.hook.watchesCalls) {
                vm.hook.Begin(loan_, L);
            }
        }

        ~Limits() {
            vm_.lastCost_ = vm_.spent_;
            vm_.spent_ = --vm_.depth_ != 0 ? vm_.spent_ + outer_ : 0;
            if (loan_.thread != nullptr) {
                vm_.hook.End(loan_);
            }
        }

        bool refused = false; ///< There is no room on the stack for the call.

    private:
        Vm& vm_;
        std::uint64_t outer_;
        Override<std::size_t> memory_;
        Override<bool> watching_;
        SharedHook::Loan loan_;
    };

    static constexpr const char* StackOverflow = "stack overflow: calls are nested too deeply. Is a recursion endless?";

    /// Sets `fault` for a call that has no room on the stack. Always false.
    TROUPE_DETAIL_COLD bool Refuse() {
        return Protect([](lua_State* L) {
            lua_pushstring(L, StackOverflow);
            lua_error(L);
        });
    }

    /// Once over budget it raises at every instruction, so that `pcall` cannot carry on.
    static void OnHook(lua_State* L, lua_Debug* event) {
        Vm* const vm = Of(L);
        if (vm == nullptr) {
            return SharedHook::Retire(L, event, &OnHook);
        }
        const std::uintptr_t position = StackPosition();
        if (vm->hook.IsEcho(event, position)) {
            return;
        }
        const int kind = event->event;
        vm->Charge(vm->hook.InstructionsAt(L, *event));
        vm->hook.Relay(L, event, position);
        vm->hook.countsEach = vm->IsOverBudget();
        if (lua_gethook(L) == &OnHook) {
            vm->hook.Arm(L);
        }
        if (lua_status(L) == LUA_YIELD) { // by the guest
            return;
        }
        if (vm->hook.countsEach && kind == LUA_HOOKCOUNT) {
            lua_pushfstring(L, "this call ran past the limit of %I instructions. Is a loop endless?",
                            static_cast<lua_Integer>(vm->options.instructionLimit));
            lua_error(L);
        }
        if (kind == LUA_HOOKCALL && vm->IsOutOfStack() && !IsCallOfC(L, event)) {
            lua_pushstring(L, StackOverflow);
            lua_error(L);
        }
    }

    /// Calls of C functions are let through, so that `Protect` and the message handler work at any depth.
    static bool IsCallOfC(lua_State* L, lua_Debug* call) noexcept {
        return lua_getinfo(L, "S", call) != 0 && *call->what == 'C';
    }

    template <class Body, int Given>
    static int Enter(lua_State* L) {
        const Body& body = *static_cast<const Body*>(lua_touserdata(L, -1));
        lua_pop(L, 1);
        body(L);
        return lua_gettop(L) - Given;
    }

    bool Conclude(lua_State* L, int handler, int status) {
        if (const int results = status == LUA_OK ? lua_gettop(L) - handler : 0; results != 0) {
            results == 1 ? lua_replace(L, handler) : lua_remove(L, handler);
            (void)lua_checkstack(L, LUA_MINSTACK);
        } else {
            lua_settop(L, handler - 1);
        }
        if (status == LUA_ERRMEM) {
            SetMemoryFault();
        } else if (status == LUA_ERRERR) {
            SetFault("stack overflow");
        }
        return status == LUA_OK;
    }

    void SetMemoryFault() {
        SetFault(Join({"not enough memory: the limit is ", std::to_string(options.memoryLimit), " bytes."}));
    }

    /// The message handler.
    static int Explain(lua_State* L) {
        if (Vm* const vm = Of(L)) {
            vm->Examine(L, L, 1);
        }
        return 1; // `load` returns the error of its reader to the script
    }

    /// Fills in `fault` from the error on top of `thread`. Raises, but the limit is off, as a traceback takes memory.
    void Examine(lua_State* L, lua_State* thread, int level) {
        memory->limit = 0;
        Locate(thread, level);
        luaL_traceback(L, thread, nullptr, level);
        fault.traceback = Legible(std::string(TextAt(L, -1)));
        lua_pop(L, 1);
        memory->limit = IsRunning() ? options.memoryLimit : 0;
    }

    /// The place is the function that the message begins by naming, or else the innermost script's.
    void Locate(lua_State* thread, int level) noexcept {
        const bool isText = lua_type(thread, -1) == LUA_TSTRING;
        SetFault(isText ? std::string(TextAt(thread, -1))
                        : Join({"the error is a ", luaL_typename(thread, -1), ", and not a message."}));
        lua_Debug frame;
        for (const int end = level + 32; level < end && lua_getstack(thread, level, &frame) != 0; ++level) {
            lua_getinfo(thread, "Sl", &frame);
            const std::string prefix = Join({Legible(frame.short_src), ":", std::to_string(frame.currentline), ": "});
            const bool named = fault.message.starts_with(prefix);
            fault.message.erase(0, named ? prefix.size() : 0);
            if (frame.currentline > 0 && std::string_view(frame.source) != OwnSource && (named || fault.line == 0)) {
                fault.file = *frame.source == '@' || *frame.source == '=' ? frame.source + 1 : Legible(frame.short_src);
                fault.line = static_cast<std::size_t>(frame.currentline);
                if (named) {
                    return;
                }
            }
        }
    }

    StackGauge stack_;
    std::uint64_t spent_ = 0;
    std::uint64_t lastCost_ = 0;
    int depth_ = 0;
    int slots_ = 0;
    int freeSlot_ = 0;
};

} // namespace troupe::detail::lua

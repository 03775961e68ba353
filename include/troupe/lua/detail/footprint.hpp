#pragma once

#include "../../core/config.hpp"
#include "anchor.hpp"
#include "stack.hpp"
#include "vm.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail::lua {

/// Where a script's `self`, and the first few references in it, lie in Lua's heap. Once scripts have come and gone,
/// these lie scattered, and a loop that did not ask for them ahead would spend most of its time waiting for memory.
/// Nothing is read through them, so a reference that is out of date does no harm.
class Footprint {
public:
    /// Notes the references that `table` holds now.
    void Survey(lua_State* L, const Anchor& table, const void* referenceMetatable) noexcept {
        if (lua_checkstack(L, 4) == 0) {
            return;
        }
        const StackMark mark(L);
        Vm::Push(L, table.Slot());
        lua_pushnil(L);
        for (std::size_t count = 0; count < MaxReferences && lua_next(L, -2) != 0; lua_settop(L, mark.First() + 1)) {
            if (lua_type(L, -1) == LUA_TUSERDATA && lua_getmetatable(L, -1) != 0 &&
                lua_topointer(L, -1) == referenceMetatable) {
                references_[count++] = reinterpret_cast<std::uintptr_t>(lua_touserdata(L, -2));
            }
        }
    }

    /// `running` is that of the script whose turn it is, a little before this one's.
    TROUPE_DETAIL_INLINE void Prefetch(const Footprint& running) const noexcept {
        // The table, and its fields, which Lua allocates next.
        PrefetchAt<0, 64, 128, 192>(reinterpret_cast<std::uintptr_t>(self));
        // The processor fetches references that lie in order by itself, and asking as well would cost 2%.
        if (references_[0] - running.references_[0] > InOrderWithin) {
            for (std::size_t i = 0; i < MaxReferences && references_[i] != 0; ++i) {
                // From Lua's header to the last member that reading a field needs.
                PrefetchAt<-46, 0, 31>(references_[i]);
            }
        }
    }

    const void* self = nullptr; ///< Also the key of the script in `Runtime::instances`, so it must stay right.

private:
    static constexpr std::size_t MaxReferences = 3;
    static constexpr std::uintptr_t InOrderWithin = 4096;

    template <int... Offsets>
    TROUPE_DETAIL_INLINE static void PrefetchAt(std::uintptr_t address) noexcept {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object
        (TROUPE_DETAIL_PREFETCH(reinterpret_cast<const void*>(address + static_cast<std::uintptr_t>(Offsets))), ...);
    }

    std::uintptr_t references_[MaxReferences]{}; ///< Zero after the last.
};

} // namespace troupe::detail::lua

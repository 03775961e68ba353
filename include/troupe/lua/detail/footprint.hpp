#pragma once

#include "../../core/config.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail::lua {

/// Where a script's `self`, and the first few references in it, lie in Lua's heap. Once scripts have come and gone,
/// these lie scattered, and a loop that did not ask for them ahead would spend most of its time waiting for memory.
/// Nothing is read through them, so a reference that is out of date does no harm.
class Footprint {
public:
    static constexpr std::size_t MaxReferences = 3;

    void NoteReference(std::size_t place, const void* reference) noexcept {
        references_[place] = reinterpret_cast<std::uintptr_t>(reference);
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
    static constexpr std::uintptr_t InOrderWithin = 4096;

    template <int... Offsets>
    TROUPE_DETAIL_INLINE static void PrefetchAt(std::uintptr_t address) noexcept {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object
        (TROUPE_DETAIL_PREFETCH(reinterpret_cast<const void*>(address + static_cast<std::uintptr_t>(Offsets))), ...);
    }

    std::uintptr_t references_[MaxReferences]{}; ///< Zero after the last.
};

} // namespace troupe::detail::lua

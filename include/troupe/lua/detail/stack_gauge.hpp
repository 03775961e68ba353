#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/lesser_greater.hpp"
#include "../../platform/detail/thread_stack.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail::lua {

/// Tells how much of the C++ stack is left. Lua limits nested C calls to 200, but troupe's and the game's frames may be
/// far larger than its own.
class StackGauge {
public:
    enum class Room : std::uint8_t {
        Ample,    ///< Lua's own limit is enough.
        Scarce,   ///< Each call must be checked.
        Exhausted ///< What is left is for reporting the error, and for functions that do not recurse.
    };

    /// For the outermost call into Lua.
    TROUPE_DETAIL_INLINE void MarkStart() noexcept { start_ = StackPosition(); }

    /// Only while that call lasts.
    [[nodiscard]] TROUPE_DETAIL_INLINE Room Read() const noexcept {
        const std::uintptr_t here = StackPosition();
        ThreadStack stack = ThreadStack::Get();
        if (!stack.Contains(here)) { // it is unknown, or this is a fiber
            stack = {start_ - AssumedBytes, AssumedBytes};
        }
        const std::uintptr_t left = here - stack.low; // vast on yet another stack, which is then not checked
        return left >= AmpleBytes                             ? Room::Ample
               : left >= Lesser(stack.size / 4, ReserveBytes) ? Room::Scarce
                                                              : Room::Exhausted;
    }

private:
    /// Lua's deepest recursion, through `string.gsub` and then an error handler, takes 444 KiB on x86-64.
    static constexpr std::size_t AmpleBytes = std::size_t{480} << 10U;
    /// A thread of 512 KiB, less a little for the game.
    static constexpr std::size_t AssumedBytes = std::size_t{496} << 10U;
    /// Lua's parser takes up to 76 KiB.
    static constexpr std::size_t ReserveBytes = std::size_t{128} << 10U;

    std::uintptr_t start_ = 0;
};

} // namespace troupe::detail::lua

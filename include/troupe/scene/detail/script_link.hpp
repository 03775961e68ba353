#pragma once

#include "../../core/config.hpp"
#include "../../ecs/detail/index.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

class WorldHost;

/// All that a script carries for troupe: eight bytes, so that its loop stays near the speed of plain arrays.
/// It belongs to the script's place and not to its value: a copy is unattached, and assignment leaves it alone.
class ScriptLink {
public:
    static constexpr std::uint32_t Created = 1U << 31; ///< Its turn for OnCreate has come in this run.
    static constexpr std::uint32_t Started = 1U << 30;
    static constexpr std::uint32_t Awake = 1U << 29; ///< The last it heard, it was enabled.
    static constexpr std::uint32_t Subscribed = 1U << 28;
    static constexpr std::uint32_t Removed = 1U << 27;

    ScriptLink() = default;
    ScriptLink(const ScriptLink& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it assigns nothing
    ScriptLink& operator=(const ScriptLink& /*other*/) noexcept { return *this; }
    ~ScriptLink() = default;

    void Attach(const std::byte* context, std::uint32_t index) noexcept {
        distance_ = static_cast<std::uint32_t>(reinterpret_cast<const std::byte*>(this) - context);
        word_ = index;
    }

    [[nodiscard]] TROUPE_DETAIL_INLINE bool IsAttached() const noexcept { return distance_ != 0; }
    [[nodiscard]] TROUPE_DETAIL_INLINE std::uint32_t Index() const noexcept { return word_ & IndexMask; }

    /// Reads the context at the head of the script's slab.
    [[nodiscard]] TROUPE_DETAIL_INLINE WorldHost* Host() const noexcept {
        // Through an integer, since the compiler takes an address before `this` for an overrun of the script.
        const std::uintptr_t context = reinterpret_cast<std::uintptr_t>(this) - distance_;
        return static_cast<WorldHost*>(*reinterpret_cast<void* const*>(context)); // NOLINT(performance-no-int-to-ptr)
    }

    [[nodiscard]] bool Is(std::uint32_t state) const noexcept { return (word_ & state) != 0; }
    void Set(std::uint32_t state, bool on) noexcept { word_ = on ? word_ | state : word_ & ~state; }

private:
    std::uint32_t distance_ = 0;
    std::uint32_t word_ = 0;
};

} // namespace troupe::detail

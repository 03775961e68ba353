#pragma once

#include "../../core/detail/pinned.hpp"

#include <cstddef>

namespace troupe::detail {

/// Tells whether a script's own code is running outside a phase's loop: a constructor, a hook or a listener.
/// Invariant: it counts the `InHook`s that exist.
class HookDepth : Pinned {
public:
    [[nodiscard]] bool IsInHook() const noexcept { return depth_ != 0; }

private:
    friend class InHook;

    std::size_t depth_ = 0;
};

/// A scope guard for such code. While one exists, `Start`, `Stop` and `Clear` wait, and running a frame is misuse.
class InHook : Pinned {
public:
    explicit InHook(HookDepth& hooks) noexcept : hooks_(hooks) { ++hooks_.depth_; }
    ~InHook() { --hooks_.depth_; }

private:
    HookDepth& hooks_;
};

} // namespace troupe::detail

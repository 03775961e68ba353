/// @file
/// `DeferScope`, which keeps references to components good. Include `<troupe/ecs.hpp>`.
#pragma once

#include "../core/detail/exchange.hpp"
#include "../core/detail/gate.hpp"
#include "../core/fwd.hpp"

namespace troupe {

/// While one of these lives, a removed component stays in memory and no component moves, as inside a loop.
///
/// `Registry::Defer` makes one. Use it to keep references good across code that may remove components.
class [[nodiscard]] DeferScope {
public:
    /// Takes over the scope of `other`.
    DeferScope(DeferScope&& other) noexcept : gate_(detail::Exchange(other.gate_, nullptr)) {}
    DeferScope& operator=(DeferScope&&) = delete;

    /// Ends the scope. If it is the outermost, what was put off runs now: destructors, and any `Sort` or `Compact`.
    ~DeferScope() noexcept(false) { // NOLINT(performance-noexcept-destructor): a postponed Sort may throw
        if (gate_ != nullptr) {
            gate_->Leave();
        }
    }

private:
    friend class Registry;

    // A frozen registry is held already, and its gate must not be touched from other threads.
    explicit DeferScope(detail::Gate& gate) noexcept : gate_(gate.frozen == nullptr ? &gate : nullptr) {
        if (gate_ != nullptr) {
            gate_->Enter();
        }
    }

    detail::Gate* gate_;
};

} // namespace troupe

/// @file
/// `DeferScope`, which keeps references to components good. Include `<troupe/ecs.hpp>`.
#pragma once

#include "../core/detail/exchange.hpp"
#include "../core/detail/gate.hpp"
#include "../core/detail/open_scope.hpp"
#include "../core/fwd.hpp"

namespace troupe {

/// While one of these lives, a removed component stays in memory and no component moves, as inside a loop.
///
/// `Registry::Defer` makes one. Use it to keep references good across code that may remove components. In a
/// coroutine, it ends at the next wait, with a warning.
class [[nodiscard]] DeferScope : detail::OpenScope {
public:
    /// Takes over the scope of `other`.
    DeferScope(DeferScope&& other) noexcept : gate_(detail::Exchange(other.gate_, nullptr)) {
        other.Unlist();
        gate_ != nullptr ? ListWithCoroutine(&EndAtWait) : void();
    }
    DeferScope& operator=(DeferScope&&) = delete;

    /// Ends the scope. If it is the outermost, what was put off runs now: destructors, and any `Sort` or `Compact`.
    ~DeferScope() noexcept(false) { // NOLINT(performance-noexcept-destructor): a postponed Sort may throw
        if (gate_ != nullptr) {
            Unlist();
            gate_->Leave();
        }
    }

private:
    friend class Registry;

    // A frozen registry is held already, and its gate must not be touched from other threads.
    explicit DeferScope(detail::Gate& gate) noexcept : gate_(gate.frozen == nullptr ? &gate : nullptr) {
        if (gate_ != nullptr) {
            gate_->Enter();
            ListWithCoroutine(&EndAtWait);
        }
    }

    TROUPE_DETAIL_COLD static bool EndAtWait(detail::OpenScope& scope) noexcept {
        detail::Gate& gate = *detail::Exchange(static_cast<DeferScope&>(scope).gate_, nullptr);
        if (!detail::Exchange(gate.warnedOfWait, true)) {
            detail::PrintLine("troupe: warning: a coroutine waited inside a DeferScope. The scope ends there, or the "
                              "registry could free nothing meanwhile. Get the components again after the wait.");
        }
        gate.LeaveWithoutThrowing();
        return true;
    }

    detail::Gate* gate_;
};

} // namespace troupe

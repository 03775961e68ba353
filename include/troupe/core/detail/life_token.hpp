#pragma once

#include "../config.hpp"
#include "atomic.hpp"

namespace troupe::detail {

/// A member that lets others find out that its owner has been destroyed. A copy has a life of its own. It allocates
/// nothing until it is watched, which threads may begin to do at once.
class LifeToken {
    struct State; // a `std::weak_ptr` would bring <memory> into each file

public:
    /// May outlive the token, and be copied on any thread.
    class Watch {
    public:
        /// Watches nothing, and so never ends.
        Watch() = default;
        explicit Watch(const LifeToken& token);
        Watch(const Watch& other) noexcept;
        Watch& operator=(Watch other) noexcept;
        ~Watch();

        [[nodiscard]] bool HasEnded() const noexcept;

    private:
        State* state_ = nullptr; ///< Shared by count.
    };

    LifeToken() = default;
    LifeToken(const LifeToken& /*other*/) noexcept {}
    LifeToken& operator=(const LifeToken& /*other*/) noexcept { return *this; }
    ~LifeToken();

private:
    static void Drop(State* state) noexcept;

    mutable Atomic<State*> state_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "life_token.ipp"
#endif

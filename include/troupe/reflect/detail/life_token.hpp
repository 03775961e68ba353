#pragma once

#include "../../core/config.hpp"

namespace troupe::detail {

/// A member that lets others find out that its owner has been destroyed. A copy has a life of its own.
class LifeToken {
    struct State; // a `std::weak_ptr` would bring <memory> into each file that describes a type

public:
    /// May outlive the token, and be copied on any thread.
    class Watch {
    public:
        explicit Watch(const LifeToken& token) noexcept;
        Watch(const Watch& other) noexcept;
        Watch& operator=(Watch other) noexcept;
        ~Watch();

        [[nodiscard]] bool HasEnded() const noexcept;

    private:
        friend class LifeToken;

        Watch();

        State* state_; ///< Shared by count.
    };

    LifeToken() = default;
    LifeToken(const LifeToken& /*other*/) {}
    LifeToken& operator=(const LifeToken& /*other*/) noexcept { return *this; }
    ~LifeToken();

private:
    Watch own_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "life_token.ipp"
#endif

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/life_token.hpp"
#include "../../core/misuse.hpp"

namespace troupe::detail {

/// Points to one of the game's objects, which has a `LifeToken life_`, and reports a use after that has died.
template <class T>
class Borrowed {
public:
    Borrowed() = default;
    explicit Borrowed(const T& object) : object_(&object), life_(object.life_) {}

    /// Null if nothing is borrowed. Misuse, in the words of `complaint`, if it has died.
    [[nodiscard]] const T* Get(const char* complaint) const {
        if (TROUPE_DETAIL_RARELY(life_.HasEnded())) {
            Misuse({complaint});
        }
        return object_;
    }

private:
    const T* object_ = nullptr;
    LifeToken::Watch life_;
};

} // namespace troupe::detail

#pragma once

#include "../../core/detail/address_of.hpp"
#include "../../core/detail/pinned.hpp"

#include <new>
#include <type_traits>

namespace troupe::detail {

/// Room for a value of the game's that is made late or destroyed early. A `std::optional` would cost several times as
/// much to compile, and there is one for each lambda.
template <class T>
class KeptValue : Pinned {
public:
    KeptValue() noexcept {}
    ~KeptValue() { Reset(); }

    template <class Source>
    void Emplace(Source&& source) {
        Reset();
        ::new (static_cast<void*>(AddressOf(value))) Stored(static_cast<Source&&>(source));
        full_ = true;
    }

    void Reset() noexcept {
        if (full_) {
            full_ = false;
            value.~Stored();
        }
    }

    [[nodiscard]] bool IsFull() const noexcept { return full_; }

    using Stored = std::remove_const_t<T>;

    union {
        Stored value; ///< Only while it is full.
    };

private:
    bool full_ = false;
};

} // namespace troupe::detail

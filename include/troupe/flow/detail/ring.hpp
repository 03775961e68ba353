#pragma once

#include "../../core/detail/pinned.hpp"

namespace troupe::detail {

/// A member of a circular list, or its head. It leaves the list when it dies.
class Ring : Pinned {
public:
    Ring() = default;
    ~Ring() { Unlink(); }

    [[nodiscard]] bool IsAlone() const noexcept { return next_ == this; }

    /// Of a head, the first member. After the last member comes the head.
    [[nodiscard]] Ring& Next() const noexcept { return *next_; }

    void Unlink() noexcept {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        next_ = previous_ = this;
    }

    void Append(Ring& member) noexcept {
        member.Unlink();
        member.previous_ = previous_;
        member.next_ = this;
        previous_->next_ = &member;
        previous_ = &member;
    }

    /// Takes every member of another list.
    void AppendAll(Ring& head) noexcept {
        if (!head.IsAlone()) {
            previous_->next_ = head.next_;
            head.next_->previous_ = previous_;
            head.previous_->next_ = this;
            previous_ = head.previous_;
            head.next_ = head.previous_ = &head;
        }
    }

private:
    Ring* next_ = this;
    Ring* previous_ = this;
};

} // namespace troupe::detail

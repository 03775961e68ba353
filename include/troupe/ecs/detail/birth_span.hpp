#pragma once

#include "../../core/detail/pinned.hpp"
#include "entity_table.hpp"

#include <cstdint>

namespace troupe::detail {

/// The entities that were created between two moments. Creating one costs no more than it does under a loop.
/// Invariant: from `Open` to `Reset` it counts as one loop over the entity table, so that the table dates births.
class BirthSpan : Pinned {
public:
    explicit BirthSpan(EntityTable& entities) noexcept : entities_(entities) {}

    /// Makes it empty, and takes in each entity that is created from now on.
    void Open() noexcept {
        state_ == State::Unused ? entities_.BeginLoop() : void();
        state_ = State::Open;
        from_ = entities_.MarkMoment();
    }

    void Close() noexcept {
        state_ = State::Closed;
        to_ = entities_.MarkMoment();
    }

    void Reset() noexcept {
        state_ != State::Unused ? entities_.EndLoop() : void();
        state_ = State::Unused;
    }

    [[nodiscard]] bool IsUsed() const noexcept { return state_ != State::Unused; }

    /// For a living entity.
    [[nodiscard]] bool Contains(std::uint32_t index) const noexcept {
        return IsUsed() && entities_.IsBornAfter(index, from_) &&
               (state_ == State::Open || !entities_.IsBornAfter(index, to_));
    }

private:
    enum class State : std::uint8_t { Unused, Open, Closed };

    EntityTable& entities_;
    EntityTable::Moment from_{};
    EntityTable::Moment to_{};
    State state_ = State::Unused;
};

} // namespace troupe::detail

#pragma once

#include "../../core/detail/buffer.hpp"
#include "change_clock.hpp"
#include "entity_table.hpp"
#include "pool_table.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// How fast a world is changing: all that the layout learns from. It reads only counts of changes, so that no query and
/// no clock has a say in any order.
class Traffic {
public:
    /// The frames between two measurements.
    static constexpr std::uint64_t Period = 8;

    explicit Traffic(const Heap& heap) noexcept : meters_(heap) {}

    void Measure(const EntityTable& entities, const PoolTable& pools);

    /// Whether a type has been switched, or sorted anew, for some time.
    [[nodiscard]] bool IsRestless(const Pool& pool) const noexcept { return MeterOf(pool).restless; }
    [[nodiscard]] bool IsCalm(const Pool& pool) const noexcept { return MeterOf(pool).heat == 0; }

    /// Whether entities come and go too fast for their order to repay the moving.
    [[nodiscard]] bool IsChurning() const noexcept { return churning_; }

    /// Births, deaths and switches so far.
    [[nodiscard]] static std::uint64_t Changes(const EntityTable& entities, const PoolTable& pools) noexcept;

    void Reset() noexcept {
        meters_.Truncate();
        started_ = false;
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        tape(meters_, lives_, churning_, started_);
    }

private:
    friend class LayoutRecord;

    struct Meter {
        /// It takes two busy periods to become restless, and up to 32 calm ones to cease.
        void Note(bool busy) noexcept;

        std::uint64_t switches = 0;
        Stamp reorderedAt{};
        int heat = 0;
        bool restless = false;
    };

    [[nodiscard]] Meter MeterOf(const Pool& pool) const noexcept;

    Buffer<Meter> meters_;
    std::uint64_t lives_ = 0;
    bool churning_ = false;
    bool started_ = false;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "traffic.ipp"
#endif

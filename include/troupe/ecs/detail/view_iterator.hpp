#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "loop.hpp"

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

namespace troupe::detail {

struct ViewEnd {};

/// Steps through a view for range-for. It is the loop: it holds rule 3 while it lives, and does not copy or move.
template <class Handle, class Spec, class List, class Indices = std::make_index_sequence<List::Size>>
class ViewIterator;

template <class Handle, class Spec, class... Ts, std::size_t... I>
class ViewIterator<Handle, Spec, TypeList<Ts...>, std::index_sequence<I...>> {
public:
    using Row = std::tuple<Handle, typename Fetch<Ts>::Result...>;

    explicit ViewIterator(World& world) : loop_(world) { Refill(); }

    TROUPE_DETAIL_INLINE Row operator*() const noexcept {
        const Batch& batch = loop_.cursor.batch;
        if (batch.offsets == nullptr) {
            return Row(Name(at_), Fetch<Ts>::Step(Fetch<Ts>::Base(batch.cells[I]), at_)...);
        }
        const std::uint32_t offset = batch.offsets[at_];
        return Row(Name(offset), Fetch<Ts>::At(batch.cells[I * batch.stride + offset])...);
    }

    TROUPE_DETAIL_INLINE ViewIterator& operator++() {
        if (TROUPE_DETAIL_RARELY(++at_ == loop_.cursor.batch.count || loop_.cursor.world.clock.now != seen_)) {
            Refill();
        }
        return *this;
    }

    TROUPE_DETAIL_INLINE bool operator==(ViewEnd) const noexcept { return loop_.cursor.batch.count == 0; }

private:
    [[nodiscard]] TROUPE_DETAIL_INLINE Handle Name(std::uint32_t offset) const noexcept {
        return Namer<Handle, Spec::Leading>(loop_.cursor).Name(offset);
    }

    void Refill() {
        (void)loop_.cursor.Next(at_);
        at_ = loop_.cursor.batch.first;
        seen_ = loop_.cursor.world.clock.now;
    }

    CursorFor<Spec> loop_;
    std::uint32_t at_ = 0;
    Stamp seen_{};
};

} // namespace troupe::detail

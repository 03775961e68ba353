#pragma once

#include "../core/config.hpp"
#include "../core/signature.hpp"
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
        const Cursor& cursor = loop_.cursor;
        if (cursor.isRun) {
            return Row(HandleMaker<Handle>::Make(cursor.world.host, cursor.IdAt(at_)),
                       Fetch<Ts>::Offset(static_cast<typename Fetch<Ts>::Type*>(bases_[I]), at_)...);
        }
        return Row(HandleMaker<Handle>::Make(cursor.world.host, cursor.IdAt(at_)),
                   Fetch<Ts>::Offset(Fetch<Ts>::Find(cursor.pools[I]->pages.Table(), cursor.Position(I, at_)), 0)...);
    }

    TROUPE_DETAIL_INLINE ViewIterator& operator++() {
        if (TROUPE_DETAIL_RARELY(++at_ == loop_.cursor.count || loop_.cursor.world.clock.now != seen_)) {
            Refill();
        }
        return *this;
    }

    TROUPE_DETAIL_INLINE bool operator==(ViewEnd) const noexcept { return loop_.cursor.count == 0; }

private:
    void Refill() {
        if (Cursor& cursor = loop_.cursor; cursor.Next(at_) && cursor.isRun) {
            ((bases_[I] =
                  cursor.positions[I] != Absent ? cursor.pools[I]->pages.Address(cursor.positions[I]) : nullptr),
             ...);
        }
        at_ = loop_.cursor.first;
        seen_ = loop_.cursor.world.clock.now;
    }

    CursorFor<Spec> loop_;
    void* bases_[sizeof...(Ts) + 1] = {}; ///< Of the present run.
    std::uint32_t at_ = 0;
    Stamp seen_{};
};

} // namespace troupe::detail

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "loop.hpp"
#include "view_row.hpp"
#include "view_walk.hpp"

#include <cstddef>
#include <cstdint>
#include <span> // for the iterator tags, since <iterator> is slow to compile
#include <type_traits>
#include <utility>

namespace troupe::detail {

/// Steps through a view. Until it has reached the end, it is a loop in progress, and so is each copy.
template <class Handle, class Spec, class List, class Indices = std::make_index_sequence<List::Size>>
class ViewIterator;

template <class Handle, class Spec, class... Ts, std::size_t... I>
class ViewIterator<Handle, Spec, TypeList<Ts...>, std::index_sequence<I...>> {
public:
    using value_type = ViewRow<Handle, typename Fetch<Ts>::Result...>;
    using reference = const value_type;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag; // the older kind of forward iterator must give a reference

    /// The end.
    TROUPE_DETAIL_INLINE ViewIterator() noexcept {} // NOLINT(modernize-use-equals-default): that would clear the room

    TROUPE_DETAIL_INLINE explicit ViewIterator(World& world) { walk_.Begin(world, Spec::Spec); }
    ViewIterator(const ViewIterator& other) { walk_.CopyFrom(other.walk_); }
    ViewIterator(ViewIterator&& other) noexcept { walk_.MoveFrom(other.walk_); }
    ~ViewIterator() = default;

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the walk handles it
    ViewIterator& operator=(const ViewIterator& other) {
        walk_.CopyFrom(other.walk_);
        return *this;
    }

    ViewIterator& operator=(ViewIterator&& other) noexcept {
        walk_.MoveFrom(other.walk_);
        return *this;
    }

    TROUPE_DETAIL_INLINE reference operator*() const {
        if (!TROUPE_DETAIL_OFTEN_NOT(!walk_.IsInRun())) {
            return value_type(Name(walk_.Element()), Fetch<Ts>::Back(ends_[I], walk_.Left())...);
        }
        if (TROUPE_DETAIL_RARELY(!walk_.IsOpen())) {
            const EntityId id = walk_.ListedId();
            return value_type(HandleMaker<Handle>::Make(walk_.Host(), id),
                              Fetch<Ts>::At(walk_.LookUp(id, I, !std::is_pointer_v<Ts>))...);
        }
        const Batch& batch = walk_.GetCursor().batch;
        const std::uint32_t offset = batch.offsets[walk_.Element()];
        return value_type(Name(offset), Fetch<Ts>::At(batch.cells[I * batch.stride + offset])...);
    }

    TROUPE_DETAIL_INLINE ViewIterator& operator++() {
        walk_.Step();
        return *this;
    }

    ViewIterator operator++(int) {
        ViewIterator before = *this;
        walk_.Step();
        return before;
    }

    TROUPE_DETAIL_INLINE bool operator==(const ViewIterator& other) const noexcept {
        return walk_.IsLevelWith(other.walk_);
    }

private:
    [[nodiscard]] TROUPE_DETAIL_INLINE Handle Name(std::uint32_t offset) const noexcept {
        return Namer<Handle, Spec::Leading>(walk_.GetCursor()).Name(offset);
    }

    CursorRoom<Spec::TermCount> room_;
    Cell ends_[sizeof...(Ts) + 1];
    ViewWalk walk_{room_.terms, room_.rows, ends_};
};

} // namespace troupe::detail

#pragma once

#include "../core/detail/signature.hpp"
#include "../core/entity_id.hpp"
#include "detail/loop.hpp"
#include "detail/terms.hpp"
#include "detail/view_iterator.hpp"
#include "detail/world.hpp"

#include <cstddef>
#include <type_traits>

namespace troupe {

namespace detail {

/// Defined in parallel_loop.hpp, which needs the whole of `Registry`.
template <class Handle, class Spec, class Fetched>
struct ParallelLoop;

/// The entities that match a query. It is one pointer, always current, and good for as long as its registry.
/// Spell it `View<...>` or `SceneView<...>`.
template <class Handle, class... Ts>
class BasicView {
    using Spec = SpecOf<Handle, Ts...>;
    using Fetched = FetchedOf<Ts...>;
    using Iterator = ViewIterator<Handle, Spec, Fetched>;

public:
    explicit BasicView(World& world) noexcept : world_(&world) {}

    /// Calls `body(components...)`, or `body(entity, components...)`, for each match.
    template <class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        if constexpr (SignatureOf<Body>::Known) {
            (void)CheckQueryParameters(typename BodyParameters<typename SignatureOf<Body>::Parameters>::Components{});
        }
        static_assert(Loop<Fetched>::template Accepts<Body, Handle>(),
                      "troupe: View::Each takes a function of the view's components, in order and no less const, "
                      "after an optional entity.");
        CursorFor<Spec> loop(*world_);
        Loop<Fetched>::template Each<typename Loop<Fetched>::template LeadFor<Body, Handle>>(loop, body);
    }

    /// Calls `body(spans...)`, or `body(ids, spans...)`, for each run. An absent optional component's span is empty.
    template <class Body>
    void EachSpan(Body&& body) const {
        CursorFor<Spec> loop(*world_);
        Loop<Fetched>::EachSpan(loop.cursor, body);
    }

    /// As `Each`, split into tasks of at least `grain` entities. `executor(count, task)` must call `task(i)` once for
    /// each `i` below `count`, on any threads, and return when all have. The body may take a `CommandBuffer&` first.
    template <class Executor, class Body>
    void ParallelEach(Executor&& executor, const Body& body, std::size_t grain = 512) const {
        ParallelLoop<Handle, Spec, Fetched>::Run(*world_, executor, body, grain);
    }

    /// How many entities match. It walks the view.
    [[nodiscard]] std::size_t Count() const {
        CursorFor<Spec> loop(*world_);
        std::size_t total = 0;
        while (loop.cursor.Next(loop.cursor.batch.count)) {
            total += loop.cursor.batch.count;
        }
        return total;
    }

    [[nodiscard]] Iterator begin() const { return Iterator(*world_); }
    [[nodiscard]] ViewEnd end() const noexcept { return {}; }

private:
    World* world_;
};

} // namespace detail

/// What `Registry::View<Ts...>()` returns.
template <class... Ts>
using View = detail::BasicView<EntityId, Ts...>;

} // namespace troupe

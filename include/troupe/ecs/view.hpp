/// @file
/// `View`, a query that can be kept and looped over. Include `<troupe/ecs.hpp>`.
#pragma once

#include "../core/entity_id.hpp"
#include "detail/loop.hpp"
#include "detail/membership.hpp"
#include "detail/terms.hpp"
#include "detail/view_iterator.hpp"
#include "detail/world.hpp"

#include <cstddef>
#include <span> // for the traits of ranges, since <ranges> is slow to compile
#include <tuple>
#include <type_traits>

namespace troupe {

namespace detail {
template <class Handle, class Spec, class Fetched>
struct ParallelLoop; // it needs the whole of Registry, which needs this
} // namespace detail

/// The entities that match a query. `Registry::View` returns one.
///
/// ```cpp
/// auto view = registry.View<Position, const Velocity, Without<Frozen>>();
/// view.Each([](auto& p, auto& v) { p.x += v.x; });
/// for (auto [id, p, v] : view) { if (p.x > 9) break; }
/// for (EntityId id : view) { view.Get<Position>(id).y = 0; }
/// ```
///
/// `Ts` are required components as `T` or `const T`, optional ones as `T*` or `const T*`, and the filters `With`,
/// `Without` and `IncludeDisabled`.
/// A view names an entity by its `EntityId`. A `SceneView` has the same members, and gives an `Entity` instead.
///
/// A view is one pointer, is always current, and is good for as long as its registry. Any change is safe inside its
/// loops, by the rules of `Registry::Each`.
template <class... Ts>
class View {
    using Handle = typename detail::HandleOf<Ts...>::Type;
    using Spec = detail::SpecOf<Handle, Ts...>;
    using Fetched = detail::FetchedOf<Ts...>;
    using Iterator = detail::ViewIterator<Handle, Spec, Fetched>;
    using Loop = detail::Loop<Fetched>;

public:
    /// Only troupe calls this. Get a view from `Registry::View` or `Scene::View`.
    explicit View(detail::World& world) noexcept : world_(&world) {}

    /// Calls `body(components...)`, or `body(entity, components...)`, for each match. The components come in the
    /// order of `Ts`, as references, or as pointers if they are optional.
    template <class Body>
    TROUPE_DETAIL_INLINE void Each(Body&& body) const {
        detail::CheckBody<Body>();
        static_assert(Loop::template Accepts<Body, Handle>(),
                      "troupe: View::Each takes a function of the view's components, in order and no less const, "
                      "after an optional entity.");
        detail::CursorFor<Spec> loop(*world_);
        Loop::template Each<typename Loop::template LeadFor<Body, Handle>>(loop, body);
    }

    /// Calls `body(spans...)`, or `body(ids, spans...)`, for each run of matches that lie together in memory. Each
    /// component is a `std::span<T>`, which is empty for an absent optional one, and `ids` is a
    /// `std::span<const EntityId>`. The body may change the registry. Its own spans stay as they were, and later runs
    /// follow the change.
    template <class Body>
    void EachSpan(Body&& body) const {
        detail::CursorFor<Spec> loop(*world_);
        Loop::EachSpan(loop.cursor, body);
    }

    /// As `Each`, but split into at most 64 tasks of at least `grain` entities, for the game's own threads.
    ///
    /// `executor(count, task)` must call `task(i)` once for each `i` below `count`, on any threads, and return when all
    /// have. Changing the registry from the body is misuse. Take a `CommandBuffer&` first, before any entity, instead:
    /// its commands run when the loop ends, in the loop's order. If the body throws, the exception reaches the caller
    /// and no command runs.
    template <class Executor, class Body>
    void ParallelEach(Executor&& executor, const Body& body, std::size_t grain = 512) const {
        detail::ParallelLoop<Handle, Spec, Fetched>::Run(*world_, executor, body, grain);
    }

    /// Returns how many entities match. It walks the view to find out.
    [[nodiscard]] std::size_t Count() const {
        detail::CursorFor<Spec> loop(*world_);
        std::size_t total = 0;
        while (loop.cursor.Next(loop.cursor.batch.count)) {
            total += loop.cursor.batch.count;
        }
        return total;
    }

    /// Returns the entity that a loop would visit first, or null if none matches.
    [[nodiscard]] Handle First() const {
        detail::CursorFor<Spec> loop(*world_);
        return loop.cursor.Next(0) ? detail::HandleMaker<Handle>::Make(world_->Host(), loop.cursor.IdAt(0)) : Handle();
    }

    /// True if no entity matches. It stops at the first that does.
    [[nodiscard]] bool IsEmpty() const {
        detail::CursorFor<Spec> loop(*world_);
        return !loop.cursor.Next(0);
    }

    /// True if the entity matches. False for a dead or null id.
    [[nodiscard]] bool Contains(EntityId::Argument id) const {
        return detail::Matches(*world_, world_->Own("Contains", id), Spec{});
    }

    /// Returns the entity's `T`, which is one of the view's components, and is const if it is const in the view. Misuse
    /// if the entity is dead or has no `T`.
    template <detail::Component T>
    [[nodiscard]] TROUPE_DETAIL_INLINE detail::AsFetched<T, Fetched>& Get(EntityId::Argument id) const {
        return world_->Get<detail::AsFetched<T, Fetched>>("Get", world_->Own("Get", id));
    }

    /// Returns a tuple of references to several: `auto [p, v] = view.Get<Position, Velocity>(id)`.
    template <detail::Component A, detail::Component B, detail::Component... More>
    [[nodiscard]] auto Get(EntityId::Argument id) const {
        return std::tie(Get<A>(id), Get<B>(id), Get<More>(id)...);
    }

    /// @{
    /// For range-for and standard algorithms: a view is a forward range. Each element is a tuple of the entity and its
    /// components, and also converts to the entity.
    ///
    /// An iterator counts as a loop in progress until it reaches the end or is destroyed, so do not keep one. If a
    /// coroutine waits inside a range-for, the loop lets go of the registry, and later goes on with the entities that
    /// still match. The references that it gave before the wait are then no longer good.
    [[nodiscard]] TROUPE_DETAIL_INLINE Iterator begin() const { return Iterator(*world_); }
    [[nodiscard]] TROUPE_DETAIL_INLINE Iterator end() const noexcept { return {}; }
    /// @}

private:
    detail::World* world_;
};

} // namespace troupe

// These let a view be a temporary in a `std::ranges` algorithm or adaptor.
/// @cond
template <class... Ts>
inline constexpr bool std::ranges::enable_borrowed_range<troupe::View<Ts...>> = true;
template <class... Ts>
inline constexpr bool std::ranges::enable_view<troupe::View<Ts...>> = true;
/// @endcond

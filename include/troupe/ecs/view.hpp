/// @file
/// `View`, a query that can be kept and looped over. Include `<troupe/ecs.hpp>`.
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

/// The entities that match a query. Spell its type `View<...>` for a registry, and `SceneView<...>` for a scene.
///
/// ```cpp
/// auto view = registry.View<Position, const Velocity, Without<Frozen>>();
/// view.Each([](auto& p, auto& v) { p.x += v.x; });
/// for (auto [id, p, v] : view) { if (p.x > 9) break; }
/// ```
///
/// `Ts` are required components as `T` or `const T`, optional ones as `T*` or `const T*`, and the filters `With`,
/// `Without` and `IncludeDisabled`. `Handle` is how it names an entity: `EntityId` for a registry, `Entity` for a
/// scene.
///
/// A view is one pointer, is always current, and is good for as long as its registry. Any change is safe inside its
/// loops, by the rules of `Registry::Each`.
template <class Handle, class... Ts>
class BasicView {
    using Spec = SpecOf<Handle, Ts...>;
    using Fetched = FetchedOf<Ts...>;
    using Iterator = ViewIterator<Handle, Spec, Fetched>;

public:
    /// Only troupe calls this. Get a view from `Registry::View` or `Scene::View`.
    explicit BasicView(World& world) noexcept : world_(&world) {}

    /// Calls `body(components...)`, or `body(entity, components...)`, for each match. The components come in the
    /// order of `Ts`, as references, or as pointers if they are optional.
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

    /// Calls `body(spans...)`, or `body(ids, spans...)`, for each run of matches that lie together in memory. Each
    /// component is a `std::span<T>`, which is empty for an absent optional one, and `ids` is a
    /// `std::span<const EntityId>`. A change that the body makes is heeded between runs.
    template <class Body>
    void EachSpan(Body&& body) const {
        CursorFor<Spec> loop(*world_);
        Loop<Fetched>::EachSpan(loop.cursor, body);
    }

    /// As `Each`, but split into at most 64 tasks of at least `grain` entities, for the game's own threads.
    ///
    /// `executor(count, task)` must call `task(i)` once for each `i` below `count`, on any threads, and return when all
    /// have. Changing the registry from the body is misuse. Take a `CommandBuffer&` as the first parameter instead: its
    /// commands run when the loop ends, in the loop's order. If the body throws, the exception reaches the caller and
    /// no command runs.
    template <class Executor, class Body>
    void ParallelEach(Executor&& executor, const Body& body, std::size_t grain = 512) const {
        ParallelLoop<Handle, Spec, Fetched>::Run(*world_, executor, body, grain);
    }

    /// Returns how many entities match. It walks the view to find out.
    [[nodiscard]] std::size_t Count() const {
        CursorFor<Spec> loop(*world_);
        std::size_t total = 0;
        while (loop.cursor.Next(loop.cursor.batch.count)) {
            total += loop.cursor.batch.count;
        }
        return total;
    }

    /// @{
    /// For range-for, which gives a tuple of the entity and its components. The iterator does not copy or move.
    [[nodiscard]] Iterator begin() const { return Iterator(*world_); }
    [[nodiscard]] ViewEnd end() const noexcept { return {}; }
    /// @}

private:
    World* world_;
};

} // namespace detail

/// What `Registry::View<Ts...>()` returns. `detail::BasicView` lists its members.
template <class... Ts>
using View = detail::BasicView<EntityId, Ts...>;

} // namespace troupe

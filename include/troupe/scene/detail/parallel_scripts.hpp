#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/signature.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../../ecs/detail/parallel_tasks.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace troupe::detail {

/// Runs one turn of a parallel script type, on the scene's executor or else on this thread.
void RunParallelTurn(World& world, std::uint32_t extent, ParallelTasks::Share share);

/// One update hook of a parallel script. `Before` are the components that it takes before its `CommandBuffer&`, `After`
/// those that follow, and `Buffer` is that parameter or nothing.
template <class S, Leader How, class Before, class Buffer, class After>
struct ParallelHook;

template <class S, Leader How, class... Before, class... Buffer, class... After>
struct ParallelHook<S, How, TypeList<Before...>, TypeList<Buffer...>, TypeList<After...>> {
    using Spec = SpecFor<Owner::Disabled | Owner::Dormant, How, 1 + sizeof...(Before) + sizeof...(After), KeyOf<S>,
                         KeyOf<std::remove_reference_t<Before>>..., KeyOf<std::remove_reference_t<After>>...>;

    /// `body(0, script, parameters...)` calls the hook.
    template <class Body>
    static void Run(World& world, const Body& body) {
        const CursorFor<Spec> whole(world);
        const auto work = [&](std::uint32_t begin, std::uint32_t end, [[maybe_unused]] CommandBuffer& commands) {
            CursorFor<Spec> share(world);
            share.cursor.Narrow(begin, end);
            const auto call = [&, body](S& script, Before... before, After... after) {
                body(0, script, before..., static_cast<Buffer>(commands)..., after...);
            };
            Loop<TypeList<S, std::remove_reference_t<Before>..., std::remove_reference_t<After>...>>::template Each<
                void>(share, call);
        };
        RunParallelTurn(world, whole.cursor.End(), ParallelTasks::Share(work));
    }
};

/// Finds the `ParallelHook` for a hook's parameters.
template <class S, Leader How, class Before, class... Rest>
struct ParallelHookFor : ParallelHook<S, How, Before, TypeList<>, TypeList<>> {};

template <class S, Leader How, class... Before, class Next, class... Rest>
struct ParallelHookFor<S, How, TypeList<Before...>, Next, Rest...>
    : std::conditional_t<std::is_same_v<Next, CommandBuffer&>,
                         ParallelHook<S, How, TypeList<Before...>, TypeList<Next>, TypeList<Rest...>>,
                         ParallelHookFor<S, How, TypeList<Before..., Next>, Rest...>> {};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "parallel_scripts.ipp"
#endif

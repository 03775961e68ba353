#pragma once

#include "../../core/detail/gate.hpp"
#include "../command_buffer.hpp"
#include "../view.hpp"
#include "loop.hpp"
#include "parallel_tasks.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace troupe::detail {

template <class List>
inline constexpr bool StartsWithCommands = false;

template <class... Rest>
inline constexpr bool StartsWithCommands<TypeList<CommandBuffer&, Rest...>> = true;

template <class Handle, class Spec, class Fetched>
struct ParallelLoop {
    template <class Executor, class Body>
    static void Run(World& world, Executor& executor, const Body& body, std::size_t grain) {
        world.gate.RequireThawed("ParallelEach");
        CursorFor<Spec> whole(world);
        if (whole.cursor.End() == 0) {
            return;
        }
        const auto work = [&](std::uint32_t begin, std::uint32_t end, CommandBuffer& commands) {
            CursorFor<Spec> share(world);
            share.cursor.Narrow(begin, end);
            RunShare(share, body, commands);
        };
        ParallelTasks tasks(world, "ParallelEach", whole.cursor.End(), grain, ParallelTasks::Share(work));
        const ParallelTasks::Runner task{&tasks};
        {
            const Freeze freeze(world.gate, "inside a parallel loop. Take a CommandBuffer& as the body's first "
                                            "parameter, and record the change there.");
            executor(tasks.Count(), task);
        }
        tasks.Finish();
    }

private:
    template <class First, class... Rest>
    static TypeList<Rest...> DropFirst(TypeList<First, Rest...>);

    template <class Body>
    static void RunShare(CursorFor<Spec>& share, const Body& body, CommandBuffer& commands) {
        using Inner = Loop<Fetched>;
        if constexpr (TakesCommands<Body>()) {
            using Rest = decltype(DropFirst(typename SignatureOf<Body>::Parameters{}));
            (void)CheckQueryParameters(typename BodyParameters<Rest>::Components{});
            auto bound = [&](auto&&... arguments) { body(commands, arguments...); };
            Inner::template Each<typename Inner::template LeadFor<const Body, Handle, CommandBuffer&>>(share, bound);
        } else {
            CheckBody<Body>();
            static_assert(Inner::template Accepts<const Body, Handle>(),
                          "troupe: ParallelEach takes a function, not mutable, of the view's components, after an "
                          "optional CommandBuffer& and an optional entity.");
            Inner::template Each<typename Inner::template LeadFor<const Body, Handle>>(share, body);
        }
    }

    template <class Body>
    static constexpr bool TakesCommands() noexcept {
        if constexpr (SignatureOf<Body>::Known) {
            return StartsWithCommands<typename SignatureOf<Body>::Parameters>;
        } else {
            return false;
        }
    }
};

} // namespace troupe::detail

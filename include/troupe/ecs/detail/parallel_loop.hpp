#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/misuse.hpp"
#include "../../core/module_context.hpp"
#include "../command_buffer.hpp"
#include "../view.hpp"
#include "loop.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <type_traits>

namespace troupe::detail {

/// The tasks of one parallel loop. How it is cut depends on the world alone, so the result does not depend on the
/// number of threads or on their timing.
class ParallelTasks : Pinned {
public:
    ParallelTasks(std::uint32_t extent, std::size_t grain) noexcept
        : extent_(extent), count_(Greater<std::size_t>(Lesser(extent / Greater<std::size_t>(grain, 1), MaxTasks), 1)),
          input_(CurrentThreadInput()) {}

    [[nodiscard]] std::size_t Count() const noexcept { return count_; }

    /// Calls `work(begin, end, commands)` for one task.
    template <class Work>
    void Run(std::size_t task, const Work& work) {
        if (task >= count_ || tasks_[task].started.exchange(true)) {
            Misuse({"ParallelEach: the executor ran a task twice, or one that does not exist."});
        }
        // The body reads the input of the thread that began the loop. It cannot poll that input.
        const Override input(CurrentThreadInput(), ThreadInput{input_.snapshot, nullptr});
#if TROUPE_DETAIL_EXCEPTIONS
        try {
            work(Boundary(task), Boundary(task + 1), tasks_[task].commands);
        } catch (...) {
            tasks_[task].exception = std::current_exception();
        }
#else
        work(Boundary(task), Boundary(task + 1), tasks_[task].commands);
#endif
        finished_.fetch_add(1);
    }

    /// Passes on the exception of the first task that threw.
    void RequireSuccess() const {
        if (finished_.load() != count_) {
            Misuse({"ParallelEach: the executor returned before every task had finished. It must wait for them."});
        }
#if TROUPE_DETAIL_EXCEPTIONS
        for (const Task& task : tasks_) {
            if (task.exception != nullptr) {
                std::rethrow_exception(task.exception);
            }
        }
#endif
    }

    void ApplyCommands(Registry& registry) {
        for (Task& task : tasks_) {
            task.commands.Apply(registry);
        }
    }

private:
    static constexpr std::size_t MaxTasks = 64;

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4324) // the padding is the purpose
#endif
    struct alignas(64) Task {
        CommandBuffer commands;
        std::exception_ptr exception;
        std::atomic<bool> started{false};
    };
#ifdef _MSC_VER
#pragma warning(pop)
#endif

    [[nodiscard]] std::uint32_t Boundary(std::size_t task) const noexcept {
        return static_cast<std::uint32_t>(std::uint64_t{extent_} * task / count_);
    }

    Task tasks_[MaxTasks];
    std::uint32_t extent_;
    std::size_t count_;
    ThreadInput input_;
    std::atomic<std::size_t> finished_{0};
};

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
        ParallelTasks tasks(whole.cursor.End(), grain);
        const auto work = [&](std::uint32_t begin, std::uint32_t end, CommandBuffer& commands) {
            CursorFor<Spec> share(world);
            share.cursor.Narrow(begin, end);
            RunShare(share, body, commands);
        };
        const auto task = [&](std::size_t number) { tasks.Run(number, work); };
        {
            const Freeze freeze(world.gate, "inside a parallel loop. Take a CommandBuffer& as the body's first "
                                            "parameter, and record the change there.");
            executor(tasks.Count(), task);
        }
        tasks.RequireSuccess();
        tasks.ApplyCommands(world.registry);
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
            if constexpr (SignatureOf<Body>::Known) {
                (void)CheckQueryParameters(
                    typename BodyParameters<typename SignatureOf<Body>::Parameters>::Components{});
            }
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

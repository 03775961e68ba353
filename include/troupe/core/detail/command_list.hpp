#pragma once

#include "../config.hpp"

#include <cstddef>
#include <new>

namespace troupe::detail {

/// Callables of any types, which wait in order. They lie in blocks that it keeps, so a steady use allocates nothing.
/// The blocks come from `operator new`, since any thread may fill a list.
class CommandList {
public:
    CommandList() = default;
    CommandList(CommandList&& other) noexcept;
    CommandList& operator=(CommandList&& other) noexcept;
    ~CommandList();

    [[nodiscard]] bool Empty() const noexcept { return state_.first == nullptr; }

    /// Adds a command, which will be called with the `Context&` that `RunFirst` is given.
    template <class Context, class Command>
    TROUPE_DETAIL_INLINE void Push(Command command) {
        Append(::new (Allocate(sizeof(Command), alignof(Command))) Command(static_cast<Command&&>(command)),
               &Finish<Context, Command>);
    }

    /// Takes the first command off the list, and runs it.
    void RunFirst(void* context);

    /// Destroys the commands that are left, and keeps the memory.
    void Clear() noexcept;

    /// Takes its first block now, if it has none.
    void Prime();

private:
    using Finisher = void (*)(void* command, void* context);

    /// It lies just before its command.
    struct Header {
        Finisher finish;
        Header* next;
    };

    struct Block {
        Block* next;
        std::size_t size; ///< With this head.
    };

    struct State {
        Header* first = nullptr;
        Header* last = nullptr;
        Block* blocks = nullptr;
        Block* current = nullptr; ///< Null before the first.
        std::size_t used = 0;     ///< Of that one.
    };

    static constexpr std::size_t FirstBlockSize = 4096;

    /// Destroys a command, and runs it unless `context` is null. It runs from the stack, so it may do anything to the
    /// list.
    template <class Context, class Command>
    static void Finish(void* address, void* context) {
        auto* const kept = static_cast<Command*>(address);
        if (context == nullptr) {
            return kept->~Command();
        }
        Command command(static_cast<Command&&>(*kept));
        kept->~Command();
        (void)command(*static_cast<Context*>(context));
    }

    void* Allocate(std::size_t size, std::size_t alignment);
    void Append(void* command, Finisher finish) noexcept;

    State state_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "command_list.ipp"
#endif

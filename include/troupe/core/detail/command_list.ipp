#pragma once

#include "command_list.hpp"

#include "exchange.hpp"
#include "heap.hpp"
#include "lesser_greater.hpp"

#include <cstddef>
#include <cstdint>
#include <new>

namespace troupe::detail {

TROUPE_DETAIL_ONCE CommandList::CommandList(CommandList&& other) noexcept : state_(Exchange(other.state_, State{})) {}

TROUPE_DETAIL_ONCE CommandList& CommandList::operator=(CommandList&& other) noexcept {
    CommandList old(static_cast<CommandList&&>(other));
    state_ = Exchange(old.state_, state_);
    return *this;
}

TROUPE_DETAIL_ONCE CommandList::~CommandList() {
    Clear();
    while (Block* const block = state_.blocks) {
        state_.blocks = block->next;
        globalHeap.Free(block, block->size, alignof(Block));
    }
}

TROUPE_DETAIL_ONCE void CommandList::RunFirst(void* context) {
    Header* const header = Exchange(state_.first, state_.first->next);
    header->finish(header + 1, context);
}

TROUPE_DETAIL_ONCE void CommandList::Clear() noexcept {
    while (!Empty()) {
        RunFirst(nullptr);
    }
    state_.current = nullptr;
}

TROUPE_DETAIL_ONCE void CommandList::Prime() {
    if (state_.blocks == nullptr) {
        (void)Allocate(0, 1);
    }
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void* CommandList::Allocate(std::size_t size, std::size_t alignment) {
    alignment = Greater(alignment, alignof(Header));
    const std::size_t most = sizeof(Header) + alignment + size;
    while (state_.current == nullptr || state_.current->size - state_.used < most) {
        Block*& next = state_.current != nullptr ? state_.current->next : state_.blocks;
        if (next == nullptr) {
            const std::size_t usual = state_.current != nullptr ? 2 * state_.current->size : FirstBlockSize;
            const std::size_t bytes = Greater(usual, sizeof(Block) + most);
            next = ::new (globalHeap.Allocate(bytes, alignof(Block))) Block{nullptr, bytes};
        }
        state_.current = next;
        state_.used = sizeof(Block);
    }
    auto* const base = reinterpret_cast<std::byte*>(state_.current);
    std::size_t offset = state_.used + sizeof(Header);
    offset += (0 - reinterpret_cast<std::uintptr_t>(base + offset)) & (alignment - 1);
    state_.used = offset + size;
    return base + offset;
}

TROUPE_DETAIL_ONCE void CommandList::Append(void* command, Finisher finish) noexcept {
    auto* const header = ::new (static_cast<Header*>(command) - 1) Header{finish, nullptr};
    (Empty() ? state_.first : state_.last->next) = header;
    state_.last = header;
}

} // namespace troupe::detail

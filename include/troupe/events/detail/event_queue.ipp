#pragma once

#include "event_queue.hpp"

#include "../../core/detail/buffer.hpp"

#include <cstddef>
#include <cstdint>
#include <new>

namespace troupe::detail {

struct EventQueue::Chunk {
    Chunk* next;
    std::size_t size; ///< With this header.

    [[nodiscard]] std::byte* Bytes() noexcept { return reinterpret_cast<std::byte*>(this); }
    [[nodiscard]] bool Holds(const void* address) const noexcept {
        return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(this) < size;
    }
};

TROUPE_DETAIL_ONCE EventQueue::~EventQueue() {
    Drop();
    FreeChunks(spare_);
    FreeChunks(first_);
}

TROUPE_DETAIL_ONCE bool EventQueue::Drop(const EventType* only, std::uint32_t spared) noexcept {
    bool any = false;
    for (Batch* batch = head_; batch != nullptr; batch = batch->next) {
        if ((only != nullptr && batch->type != only) || (spared != 0 && batch->tag == spared)) {
            continue;
        }
        Seal(); // each time, since a destructor may queue more
        std::byte* const end = batch->back;
        batch->back = batch->front;
        any = any || batch->front != end;
        for (std::byte* event = batch->front; event != end && batch->type->destroy != nullptr; event += batch->size) {
            batch->type->destroy(event);
        }
    }
    return any;
}

TROUPE_DETAIL_ONCE void EventQueue::Recycle() noexcept {
    while (first_ != nullptr && (head_ == nullptr || !first_->Holds(head_))) {
        Chunk* const chunk = first_;
        first_ = chunk->next;
        chunk->next = spare_;
        spare_ = chunk;
    }
    if (head_ == nullptr) {
        tail_ = nullptr;
        last_ = nullptr;
    }
}

TROUPE_DETAIL_ONCE void EventQueue::FreeChunks(Chunk* chunk) const noexcept {
    while (chunk != nullptr) {
        Chunk* const spent = chunk;
        chunk = chunk->next;
        heap_.Free(spent, spent->size, alignof(Chunk));
    }
}

TROUPE_DETAIL_ONCE std::byte* EventQueue::AlignUp(std::byte* address, std::size_t alignment) noexcept {
    return address + ((0 - reinterpret_cast<std::uintptr_t>(address)) & (alignment - 1));
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void EventQueue::Open(EventType& type, EntityId target, std::size_t size,
                                                                std::size_t alignment) {
    const std::size_t needed = alignof(Batch) + sizeof(Batch) + alignment + size;
    Seal();
    std::byte* start = back_;
    if (tail_ == nullptr || static_cast<std::size_t>(end_ - start) < needed) {
        start = AddChunk(sizeof(Chunk) + needed);
    }
    start = AlignUp(start, alignof(Batch));
    std::byte* const events = AlignUp(start + sizeof(Batch), alignment);
    auto* const batch = ::new (static_cast<void*>(start))
        Batch{&type, target, events, events, static_cast<std::uint32_t>(size), tag_, nullptr};
    (head_ != nullptr ? tail_->next : head_) = batch;
    tail_ = batch;
    open_ = &type;
    openTarget_ = target;
    back_ = events;
}

TROUPE_DETAIL_ONCE std::byte* EventQueue::AddChunk(std::size_t size) {
    Chunk** link = &spare_;
    while (*link != nullptr && (*link)->size < size) {
        link = &(*link)->next;
    }
    Chunk* chunk = *link;
    if (chunk != nullptr) {
        *link = chunk->next;
        chunk->next = nullptr;
    } else {
        size = Greater(size, ChunkSize);
        chunk = ::new (heap_.Allocate(size, alignof(Chunk))) Chunk{nullptr, size};
    }
    (last_ != nullptr ? last_->next : first_) = chunk;
    last_ = chunk;
    end_ = chunk->Bytes() + chunk->size;
    return chunk->Bytes() + sizeof(Chunk);
}

} // namespace troupe::detail

#pragma once

#include "frame_memory.hpp"

#include "../../scene/detail/scene_access.hpp"

#include <cstddef>
#include <new>

namespace troupe::detail {

TROUPE_DETAIL_ONCE const Heap* SceneHint::HeapOfScript(const ScriptableEntity& script) noexcept {
    const ScriptLink& link = ScriptTraits<const ScriptableEntity>::LinkOf(script);
    return link.IsAttached() ? &static_cast<SceneState*>(link.Host())->heap : nullptr;
}

TROUPE_DETAIL_ONCE void* FrameMemory::Allocate(std::size_t size, std::initializer_list<const Heap*> heaps) {
    const Heap* heap = nullptr;
    for (const Heap* const offered : heaps) {
        heap = heap != nullptr ? heap : offered;
    }
    heap = heap != nullptr ? heap : &globalHeap;
    void* const block = heap->Allocate(HeaderSize + size, Alignment);
    ::new (block) Heap(*heap);
    return static_cast<std::byte*>(block) + HeaderSize;
}

TROUPE_DETAIL_ONCE void FrameMemory::Free(void* frame, std::size_t size) noexcept {
    void* const block = static_cast<std::byte*>(frame) - HeaderSize;
    const Heap heap = *static_cast<const Heap*>(block);
    heap.Free(block, HeaderSize + size, Alignment);
}

} // namespace troupe::detail

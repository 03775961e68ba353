#pragma once

#include "../../core/detail/heap.hpp"
#include "../../scene.hpp"

#include <cstddef>
#include <new>
#include <type_traits>

namespace troupe::detail {

/// What one of a coroutine's arguments says of its scene.
struct SceneHint {
    SceneHint() = default;

    template <class Argument>
    SceneHint([[maybe_unused]] const Argument& argument) noexcept {
        if constexpr (std::is_convertible_v<const Argument*, const ScriptableEntity*>) {
            const ScriptLink& link = ScriptTraits<const ScriptableEntity>::LinkOf(argument);
            heap = link.IsAttached() ? &static_cast<SceneState*>(link.Host())->heap : nullptr;
        } else if constexpr (std::is_same_v<Argument, Entity>) {
            heap = argument.GetId() ? &HeapOf(argument.GetScene()) : nullptr;
        } else if constexpr (std::is_same_v<Argument, Scene>) {
            heap = &HeapOf(argument);
        }
    }

    const Heap* heap = nullptr;
};

/// A base for promises. A frame is allocated before it has an owner, so its arguments choose the heap.
struct FrameMemory {
    /// Set while `StartCoroutine` calls a lambda, whose captures cannot be seen.
    static inline thread_local constinit const Heap* starting = nullptr;

    // Not a template, which g++ would take for a mismatch with operator delete.
    // NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): a coroutine calls the sized form
    static void* operator new(std::size_t size, SceneHint a = {}, SceneHint b = {}, SceneHint c = {}, SceneHint d = {},
                              SceneHint e = {}, SceneHint f = {}, SceneHint g = {}, SceneHint h = {}) {
        const Heap* heap = starting;
        for (const SceneHint hint : {a, b, c, d, e, f, g, h}) {
            heap = heap != nullptr ? heap : hint.heap;
        }
        heap = heap != nullptr ? heap : &globalHeap;
        void* const block = heap->Allocate(HeaderSize + size, Alignment);
        ::new (block) Heap(*heap);
        return static_cast<std::byte*>(block) + HeaderSize;
    }

    static void operator delete(void* frame, std::size_t size) noexcept {
        void* const block = static_cast<std::byte*>(frame) - HeaderSize;
        const Heap heap = *static_cast<const Heap*>(block);
        heap.Free(block, HeaderSize + size, Alignment);
    }

private:
    static constexpr std::size_t Alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
    static constexpr std::size_t HeaderSize = (sizeof(Heap) + Alignment - 1) / Alignment * Alignment;
};

} // namespace troupe::detail

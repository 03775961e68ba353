#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/heap.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/scene_access.hpp"

#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace troupe::detail {

/// What one of a coroutine's arguments says of its scene.
struct SceneHint {
    SceneHint() = default;

    template <class Argument>
    SceneHint([[maybe_unused]] const Argument& argument) noexcept {
        if constexpr (std::is_convertible_v<const Argument*, const ScriptableEntity*>) {
            heap = HeapOfScript(argument);
        } else if constexpr (std::is_same_v<Argument, Entity>) {
            heap = argument.GetId() ? &HeapOf(argument.GetScene()) : nullptr;
        } else if constexpr (std::is_same_v<Argument, Scene>) {
            heap = &HeapOf(argument);
        }
    }

    /// Null if the script is in no scene.
    static const Heap* HeapOfScript(const ScriptableEntity& script) noexcept;

    const Heap* heap = nullptr;
};

/// A base for promises. A frame is allocated before it has an owner, so its arguments choose the heap.
struct FrameMemory {
    /// Set while `StartCoroutine` calls a lambda, whose captures cannot be seen. Each module has its own, so only
    /// inline code may use it.
    static inline thread_local constinit const Heap* starting = nullptr;

    // Not a template, which g++ would take for a mismatch with operator delete.
    // NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): a coroutine calls the sized form
    static void* operator new(std::size_t size, SceneHint a = {}, SceneHint b = {}, SceneHint c = {}, SceneHint d = {},
                              SceneHint e = {}, SceneHint f = {}, SceneHint g = {}, SceneHint h = {}) {
        return Allocate(size, {starting, a.heap, b.heap, c.heap, d.heap, e.heap, f.heap, g.heap, h.heap});
    }

    static void operator delete(void* frame, std::size_t size) noexcept { Free(frame, size); }

private:
    static constexpr std::size_t Alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
    static constexpr std::size_t HeaderSize = (sizeof(Heap) + Alignment - 1) / Alignment * Alignment;

    /// Uses the first heap that is not null, or else the global one. A copy of it goes before the frame.
    static void* Allocate(std::size_t size, std::initializer_list<const Heap*> heaps);
    static void Free(void* frame, std::size_t size) noexcept;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "frame_memory.ipp"
#endif

#pragma once

#include "script_loop.hpp"

#include "../../core/detail/heap.hpp"

#include <cstddef>

namespace troupe::detail {

TROUPE_DETAIL_ONCE ScriptLoop::ScriptLoop(const Pool& scripts, const Heap& heap) noexcept
    : scripts_(scripts), query_(heap) {}

TROUPE_DETAIL_ONCE ScriptLoop::~ScriptLoop() = default;

TROUPE_DETAIL_ONCE void ScriptLoop::Reset() noexcept {
    declared_ = nullptr;
    learntCount_ = 0;
    for (std::size_t i = 0; i < SlotCount; ++i) {
        slots_[i] = {};
        requests_[i] = {};
    }
}

TROUPE_DETAIL_ONCE void ScriptLoop::ReleaseMemory() noexcept {
    query_.ReleaseMemory();
}

TROUPE_DETAIL_ONCE void ScriptLoop::Validate(World& world) const {
    declared_ != nullptr ? query_.Validate(world.entities, world.clock.now) : void();
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void ScriptLoop::Revise(World& world, const QuerySpec& declared) {
    if (declared_ != &declared) {
        Reset();
        query_.Bind(declared.shape, declared.terms, world.pools);
        declared_ = &declared;
    }
    for (std::size_t i = 0; i < SlotCount; ++i) {
        const auto count = static_cast<std::size_t>(requests_[i].count);
        requests_[i].count = Count{};
        world.work.unfetched += count;
        // A type that few scripts ask for would cost more in shorter runs than it saves.
        if (count > scripts_.Count() / 4 && slots_[i].learnt == nullptr && learntCount_ < MaxLearnt &&
            Attempt([&] { query_.AddOptional(world.pools.Assure(*requests_[i].type)); })) {
            slots_[i].learnt = requests_[i].type;
            learnt_[learntCount_++] = &slots_[i];
        }
    }
    misses_ = Count{};
}

TROUPE_DETAIL_NOINLINE TROUPE_DETAIL_ONCE void ScriptLoop::Locate(const Cursor& cursor) noexcept {
    const Batch& batch = cursor.batch;
    for (std::size_t i = 0; i < learntCount_; ++i) {
        Slot& slot = *learnt_[i];
        const std::size_t column = cursor.Columns() - learntCount_ + i;
        slot.column = batch.offsets != nullptr ? batch.cells + column * batch.stride : nullptr;
        slot.base = batch.offsets == nullptr ? batch.cells[column] : nullptr;
        slot.inRun = slot.base != nullptr ? slot.learnt : nullptr;
    }
}

} // namespace troupe::detail

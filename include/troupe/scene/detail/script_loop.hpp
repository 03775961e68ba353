#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/cursor.hpp"
#include "../../ecs/detail/query.hpp"
#include "../../ecs/detail/world.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace troupe::detail {

class ScriptLink;

/// The query behind one hook of one script class.
///
/// It notices which components most of the scripts fetch with `GetComponent`, and adds them to the query as optional
/// terms. `GetComponent` then reads what the loop has found already, and is nearly as fast as a parameter.
class ScriptLoop : Pinned {
public:
    static constexpr std::size_t MaxLearnt = 6;

    explicit ScriptLoop(const Heap& heap) noexcept : query_(heap) {}

    /// Forgets its query, and all that it has learnt.
    void Reset() noexcept {
        declared_ = nullptr;
        learntCount_ = 0;
        for (std::size_t i = 0; i < SlotCount; ++i) {
            slots_[i] = {};
            wishes_[i] = {};
        }
    }

    void ReleaseMemory() noexcept { query_.ReleaseMemory(); }

    void Validate(World& world) const {
        declared_ != nullptr ? query_.Validate(world.entities, world.clock.now) : void();
    }

    /// Makes the query ready for a pass over `scripts` scripts.
    TROUPE_DETAIL_INLINE Query& Prepare(World& world, const QuerySpec& declared, std::size_t scripts) {
        if (TROUPE_DETAIL_RARELY(declared_ != &declared || misses_ != Count{})) {
            Revise(world, declared, scripts);
        }
        return query_;
    }

    /// Says where the learnt components of a batch are.
    TROUPE_DETAIL_INLINE void BeginBatch(const Cursor& cursor) noexcept {
        if (learntCount_ != 0) {
            Locate(cursor);
        }
        // Set last and in plain sight, so that the optimiser knows them in the loop, and drops the tests in `Running`.
        current = this;
        scattered_ = cursor.batch.offsets != nullptr;
        clock_ = &cursor.world.clock;
        seen_ = clock_->now;
    }

    TROUPE_DETAIL_INLINE void BeginScript(const ScriptLink& link, std::size_t element) noexcept {
        script_ = &link;
        element_ = Count{element};
    }

    /// True if this script is being run as part of a run that has a T for each. Apart from `FindOtherwise`, so that the
    /// caller has no null to test for, which would keep its loop from being vectorised.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool FindInRun(const ScriptLink& link, T*& found) noexcept {
        const ScriptLoop* const loop = Running(link);
        if (loop == nullptr) {
            return false;
        }
        const Slot& slot = loop->slots_[TypeHash<T> % SlotCount];
        T* const base = static_cast<T*>(slot.base); // ahead of the test, so that it is read once for the loop
        if (slot.inRun != &componentTypeOf<T>) {
            return false;
        }
        found = base + static_cast<std::size_t>(loop->element_);
        return true;
    }

    /// True if the loop has looked up this script's T already, or found that it has none. If not, it notes the wish.
    template <class T>
    [[nodiscard]] TROUPE_DETAIL_INLINE static bool FindOtherwise(const ScriptLink& link, T*& found) noexcept {
        ScriptLoop* const loop = Running(link);
        if (loop == nullptr) {
            return false;
        }
        const ComponentType* const type = &componentTypeOf<T>;
        const Slot& slot = loop->slots_[TypeHash<T> % SlotCount];
        if (loop->scattered_ && slot.learnt == type) {
            found = reinterpret_cast<T*>(slot.column[static_cast<std::size_t>(loop->element_)]);
            return true;
        }
        Wish& wish = loop->wishes_[TypeHash<T> % SlotCount];
        wish = {type, Count{static_cast<std::size_t>(wish.count) + 1}};
        loop->misses_ = Count{1};
        return false;
    }

    /// The loop that this thread is in. Only a short cut, so each module may have its own.
    static inline thread_local constinit ScriptLoop* current = nullptr;

private:
    static constexpr std::size_t SlotCount = 32;

    /// A type of its own, so that writing one disturbs nothing that the optimiser knows.
    enum class Count : std::size_t {};

    struct Slot {
        const ComponentType* inRun = nullptr; ///< Set while the batch is a run that has this type.
        void* base = nullptr;
        const ComponentType* learnt = nullptr;
        const Cell* column = nullptr; ///< Set while the batch is part of a table.
    };

    struct Wish {
        const ComponentType* type = nullptr;
        Count count{};
    };

    /// The loop that is in this script's hook, if what it knows still holds.
    [[nodiscard]] TROUPE_DETAIL_INLINE static ScriptLoop* Running(const ScriptLink& link) noexcept {
        ScriptLoop* const loop = current;
        return loop != nullptr && loop->script_ == &link && loop->clock_->now == loop->seen_ ? loop : nullptr;
    }

    TROUPE_DETAIL_NOINLINE void Revise(World& world, const QuerySpec& declared, std::size_t scripts) {
        if (declared_ != &declared) {
            Reset();
            query_.Bind(declared.shape, declared.terms, world.pools);
            declared_ = &declared;
        }
        for (std::size_t i = 0; i < SlotCount; ++i) {
            const auto count = static_cast<std::size_t>(std::exchange(wishes_[i].count, Count{}));
            world.work.unfetched += count;
            // A type that few scripts ask for would cost more in shorter runs than it saves.
            if (count > scripts / 4 && slots_[i].learnt == nullptr && learntCount_ < MaxLearnt &&
                Attempt([&] { query_.AddOptional(world.pools.Assure(*wishes_[i].type)); })) {
                slots_[i].learnt = wishes_[i].type;
                learnt_[learntCount_++] = &slots_[i];
            }
        }
        misses_ = Count{};
    }

    TROUPE_DETAIL_NOINLINE void Locate(const Cursor& cursor) noexcept {
        const Batch& batch = cursor.batch;
        for (std::size_t i = 0; i < learntCount_; ++i) {
            Slot& slot = *learnt_[i];
            const std::size_t column = cursor.Columns() - learntCount_ + i;
            slot.column = batch.offsets != nullptr ? batch.cells + column * batch.stride : nullptr;
            slot.base = batch.offsets == nullptr ? batch.cells[column] : nullptr;
            slot.inRun = slot.base != nullptr ? slot.learnt : nullptr;
        }
    }

    const ScriptLink* script_ = nullptr;
    Count element_{};
    const ChangeClock* clock_ = nullptr;
    Stamp seen_{};
    Count misses_{};
    bool scattered_ = false;
    std::size_t learntCount_ = 0;
    const QuerySpec* declared_ = nullptr; ///< Changes when another module's hooks take over.
    Query query_;
    Slot* learnt_[MaxLearnt] = {};
    Slot slots_[SlotCount];
    Wish wishes_[SlotCount];
};

} // namespace troupe::detail

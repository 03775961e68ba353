#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/cursor.hpp"
#include "../../ecs/detail/query.hpp"
#include "../../ecs/detail/world.hpp"
#include "script_link.hpp"

#include <cstddef>

namespace troupe::detail {

/// The query behind one hook of one script class.
///
/// It notices which components most of the scripts fetch with `GetComponent`, and adds them to the query as optional
/// terms. `GetComponent` then reads what the loop has found already, and is nearly as fast as a parameter.
class ScriptLoop : Pinned {
public:
    static constexpr std::size_t MaxLearnt = 6;

    ScriptLoop(const Pool& scripts, const Heap& heap) noexcept;
    ~ScriptLoop();

    /// Forgets its query, and all that it has learnt.
    void Reset() noexcept;

    void ReleaseMemory() noexcept;
    void Validate(World& world) const;

    /// Makes the query ready for a pass over the scripts.
    TROUPE_DETAIL_INLINE Query& Prepare(World& world, const QuerySpec& declared) {
        if (TROUPE_DETAIL_RARELY(declared_ != &declared || misses_ != Count{})) {
            Revise(world, declared);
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

    /// True if the loop has looked up this script's T already, or found that it has none. If not, it counts the
    /// request.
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
        Request& request = loop->requests_[TypeHash<T> % SlotCount];
        request = {type, Count{static_cast<std::size_t>(request.count) + 1}};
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

    struct Request {
        const ComponentType* type = nullptr;
        Count count{};
    };

    /// The loop that is in this script's hook, if what it knows still holds.
    [[nodiscard]] TROUPE_DETAIL_INLINE static ScriptLoop* Running(const ScriptLink& link) noexcept {
        ScriptLoop* const loop = current;
        return loop != nullptr && loop->script_ == &link && loop->clock_->now == loop->seen_ ? loop : nullptr;
    }

    void Revise(World& world, const QuerySpec& declared);
    void Locate(const Cursor& cursor) noexcept;

    const ScriptLink* script_ = nullptr;
    Count element_{};
    const ChangeClock* clock_ = nullptr;
    Stamp seen_{};
    Count misses_{};
    bool scattered_ = false;
    std::size_t learntCount_ = 0;
    const QuerySpec* declared_ = nullptr; ///< Changes when another module's hooks take over.
    const Pool& scripts_;
    Query query_;
    Slot* learnt_[MaxLearnt] = {};
    Slot slots_[SlotCount];
    Request requests_[SlotCount];
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "script_loop.ipp"
#endif

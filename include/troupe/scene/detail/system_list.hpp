#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/fwd.hpp"
#include "../../core/timestep.hpp"
#include "../phase.hpp"
#include "../system_id.hpp"
#include "timeline.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// A scene's systems. The list may change while it is being walked.
///
/// Adding one does not link it, and removing one does not unlink it: both are done for many at once, so that neither
/// costs a walk.
/// Invariant: `all_` has them by rising id. All but the last `unlinked_` are linked by phase, in rising order, then
/// turn.
class SystemList : Pinned {
public:
    struct System {
        explicit System(const Heap& heap) noexcept : name(heap) {}

        Function<void(Scene&, Timestep)> run;
        SystemId id{};
        std::uint64_t turn = 0; ///< Its place among those of its order. See `Meet`.
        Phase phase = Phase::Update;
        int order = 0;
        bool isOwn = false; ///< One of troupe's, which was added on first use.
        bool removed = false;
        bool runsWhenPaused = false;
        bool swept = false;           ///< Its function has gone.
        const void* module = nullptr; ///< Where its code is.
        Buffer<char> name;
        System* next = nullptr;
        System* nextRemoved = nullptr;
    };

    /// Searches add their length to `steps`.
    SystemList(const Heap& heap, std::uint64_t& steps) noexcept : all_(heap), steps_(steps) {}

    ~SystemList() {
        while (!all_.Empty()) {
            Clear();
        }
    }

    /// Begins a walk of a phase's, which also meets some that have been removed.
    [[nodiscard]] TROUPE_DETAIL_INLINE System* First(Phase phase) noexcept {
        if (TROUPE_DETAIL_RARELY(unlinked_ != 0)) {
            Link();
        }
        return first_[static_cast<std::size_t>(phase)];
    }

    /// Some of them have been removed.
    [[nodiscard]] const Buffer<System*>& All() const noexcept { return all_; }

    [[nodiscard]] SystemId Latest() const noexcept { return latest_; }

    /// Null if there is none.
    [[nodiscard]] System* Find(SystemId id) const noexcept {
        for (std::size_t low = 0, high = all_.Size(); low != high; ++steps_) {
            const std::size_t middle = (low + high) / 2;
            if (all_[middle]->id == id) {
                return all_[middle]->removed ? nullptr : all_[middle];
            }
            all_[middle]->id < id ? low = middle + 1 : high = middle;
        }
        return nullptr;
    }

    SystemId Add(Phase phase, Function<void(Scene&, Timestep)>&& run, int order, const void* module) {
        all_.MakeRoom(1);
        System& system = *all_.GetHeap().New<System>(all_.GetHeap());
        system.run = std::move(run);
        system.id = latest_ = SystemId{static_cast<std::uint64_t>(latest_) + 1};
        system.turn = TurnOf(system.id);
        system.phase = phase;
        system.order = order;
        system.module = module;
        all_.Push(&system);
        ++unlinked_;
        return system.id;
    }

    /// Its function stays until `Sweep`, since it may be running.
    bool Remove(SystemId id) noexcept {
        System* const system = Find(id);
        if (system != nullptr) {
            system->removed = true;
            (removed_ != nullptr ? lastRemoved_->nextRemoved : removed_) = system;
            lastRemoved_ = system;
        }
        return system != nullptr;
    }

    /// None may be running.
    void Clear() noexcept {
        for (const System* const system : all_) {
            Remove(system->id);
        }
        Sweep();
    }

    /// Destroys the functions of those that were removed. None may be running.
    void Sweep() noexcept {
        while (TROUPE_DETAIL_RARELY(removed_ != nullptr)) {
            SweepOne();
        }
    }

    // troupe's own systems take their turns in the order in which the game first needed them. A snapshot or a saved
    // game may go back to before that. The system then stays, *unmet*, and gets a new turn when it is next needed.

    static constexpr std::uint64_t Unmet = 0;

    /// Call each time that such a system is needed.
    void Meet(SystemId id) noexcept {
        if (System* const system = unmet_ != 0 ? Find(id) : nullptr; system != nullptr && system->turn == Unmet) {
            latest_ = SystemId{static_cast<std::uint64_t>(latest_) + 1};
            SetTurn(*system, TurnOf(latest_));
        }
    }

    void SetTurn(System& system, std::uint64_t turn) noexcept {
        if (system.turn != turn) {
            unmet_ += turn == Unmet ? 1U : 0U;
            unmet_ -= Exchange(system.turn, turn) == Unmet ? 1U : 0U;
            Unlink();
        }
    }

    template <class Tape>
    void Transfer(Tape& tape) {
        const SystemId latest = tape.Pass(latest_);
        for (System* const system : all_) { // they go only with a plug-in, and so do the snapshots
            if (system->isOwn && !system->removed) {
                SetTurn(*system, system->id <= latest ? tape.Pass(system->turn) : Unmet);
            }
        }
    }

private:
    /// It leaves room for the turns that a saved game gives.
    [[nodiscard]] static std::uint64_t TurnOf(SystemId id) noexcept { return static_cast<std::uint64_t>(id) << 16U; }

    /// Has the next walk link them all again. One that is in progress goes on.
    void Unlink() noexcept {
        for (System*& first : first_) {
            first = nullptr;
        }
        unlinked_ = all_.Size();
    }

    TROUPE_DETAIL_NOINLINE void SweepOne() noexcept {
        // This dies last, since a capture's destructor may add or remove systems.
        const Function<void(Scene&, Timestep)> run = std::move(removed_->run);
        removed_->swept = true;
        removed_ = removed_->nextRemoved;
        if (++swept_ * 2 > all_.Size()) {
            steps_ += all_.Size();
            std::size_t kept = 0;
            for (System* const system : all_) {
                system->swept ? all_.GetHeap().Delete(system) : void(all_[kept++] = system);
            }
            all_.Truncate(kept);
            Unlink();
            swept_ = 0;
        }
    }

    TROUPE_DETAIL_NOINLINE void Link() noexcept {
        for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
            first_[phase] = Merge(first_[phase], Sort(static_cast<Phase>(phase), all_.end() - unlinked_, unlinked_));
        }
        unlinked_ = 0;
    }

    /// Links those of the phase among `count`, which is at least one. Returns the first, or null.
    TROUPE_DETAIL_NOINLINE System* Sort(Phase phase, System* const* systems, std::size_t count) const noexcept {
        if (count > 1) {
            return Merge(Sort(phase, systems, count / 2), Sort(phase, systems + count / 2, count - count / 2));
        }
        if (systems[0]->phase != phase) {
            return nullptr;
        }
        systems[0]->next = nullptr;
        return systems[0];
    }

    TROUPE_DETAIL_NOINLINE System* Merge(System* older, System* newer) const noexcept {
        System* first = nullptr;
        System** end = &first;
        for (; older != nullptr && newer != nullptr; ++steps_) {
            const bool overtakes =
                newer->order != older->order ? newer->order < older->order : newer->turn < older->turn;
            System*& taken = overtakes ? newer : older;
            *end = taken;
            end = &taken->next;
            taken = taken->next;
        }
        *end = older != nullptr ? older : newer;
        return first;
    }

    Buffer<System*> all_;
    std::uint64_t& steps_;
    System* first_[PhaseCount] = {};
    System* removed_ = nullptr; ///< The first of those that wait for `Sweep`.
    System* lastRemoved_ = nullptr;
    std::size_t unlinked_ = 0;
    std::size_t swept_ = 0;
    std::size_t unmet_ = 0;
    SystemId latest_{};
};

} // namespace troupe::detail

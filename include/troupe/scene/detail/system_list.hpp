#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/fwd.hpp"
#include "../../core/timestep.hpp"
#include "../phase.hpp"
#include "../system_id.hpp"

#include <cstdint>
#include <utility>

namespace troupe::detail {

/// A scene's systems. The list may change while it is being walked.
/// Invariant: they are linked by rising order, and then by rising id. One that is removed stays linked until `Sweep`.
class SystemList : Pinned {
public:
    struct System {
        explicit System(const Heap& heap) noexcept : name(heap) {}

        Function<void(Scene&, Timestep)> run;
        SystemId id{};
        Phase phase = Phase::Update;
        int order = 0;
        bool removed = false;
        bool runsWhenPaused = false;
        const void* module = nullptr; ///< Where its code is.
        Buffer<char> name;
        System* next = nullptr;
    };

    explicit SystemList(const Heap& heap) noexcept : heap_(heap) {}

    ~SystemList() {
        while (first_ != nullptr) {
            Clear();
        }
    }

    [[nodiscard]] System* First() const noexcept { return first_; }
    [[nodiscard]] SystemId Latest() const noexcept { return latest_; }

    /// Null if there is none.
    [[nodiscard]] System* Find(SystemId id) const noexcept {
        System* system = first_;
        while (system != nullptr && (system->id != id || system->removed)) {
            system = system->next;
        }
        return system;
    }

    SystemId Add(Phase phase, Function<void(Scene&, Timestep)>&& run, int order, const void* module) {
        System& system = *heap_.New<System>(heap_);
        system.run = std::move(run);
        system.id = latest_ = SystemId{static_cast<std::uint64_t>(latest_) + 1};
        system.phase = phase;
        system.order = order;
        system.module = module;
        System** place = &first_;
        while (*place != nullptr && (*place)->order <= order) {
            place = &(*place)->next;
        }
        system.next = *place;
        *place = &system;
        return system.id;
    }

    /// It stays in memory until `Sweep`, since it may be running.
    bool Remove(SystemId id) noexcept {
        System* const system = Find(id);
        return system != nullptr && (anyRemoved_ = system->removed = true);
    }

    /// None may be running.
    void Clear() noexcept {
        for (System* system = first_; system != nullptr; system = system->next) {
            anyRemoved_ = system->removed = true;
        }
        Sweep();
    }

    /// Deletes those that were removed. None may be running.
    void Sweep() noexcept {
        if (!anyRemoved_) {
            return;
        }
        anyRemoved_ = false;
        // Set aside first, since a capture's destructor may add or remove systems.
        System** end = &swept_;
        while (*end != nullptr) {
            end = &(*end)->next;
        }
        for (System** place = &first_; System* const system = *place;) {
            if (system->removed) {
                *place = system->next;
                system->next = nullptr;
                *end = system;
                end = &system->next;
            } else {
                place = &system->next;
            }
        }
        while (System* const system = swept_) {
            swept_ = system->next;
            heap_.Delete(system);
        }
    }

private:
    const Heap& heap_;
    System* first_ = nullptr;
    System* swept_ = nullptr; ///< Those that a `Sweep` in progress has yet to delete.
    SystemId latest_{};
    bool anyRemoved_ = false;
};

} // namespace troupe::detail

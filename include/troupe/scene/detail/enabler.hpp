#pragma once

#include "../../core/detail/buffer.hpp"
#include "../../core/detail/finally.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/persist.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/world.hpp"
#include "hierarchy.hpp"
#include "scene_events.hpp"
#include "script_lifecycle.hpp"
#include "switch_follower.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Enables and disables entities as the hierarchy's switches say.
/// Invariant: whenever user code runs, an entity is disabled exactly when it or an ancestor is switched off.
class Enabler : Pinned {
public:
    Enabler(World& world, const Hierarchy& hierarchy, Buffer<std::uint32_t>& stack, ScriptLifecycle& lifecycle) noexcept
        : world_(world), hierarchy_(hierarchy), lifecycle_(lifecycle), switched_(stack) {}

    ~Enabler() {
        while (followers_ != nullptr) {
            followers_->Leave();
        }
    }

    void Add(SwitchFollower& follower) noexcept { follower.Join(followers_); }

    /// Call before changing a switch or a parent, so that the `Spread` that follows cannot fail.
    void MakeRoom() { switched_.MakeRoom(hierarchy_.Children() + 1); }

    /// Brings a subtree into line with its switches: every flag and follower first, then listeners, then hooks,
    /// parents before children.
    void Spread(std::uint32_t root) {
        const std::uint32_t parent = hierarchy_.Parent(root);
        const bool disabled = hierarchy_.IsSwitchedOff(root) || (parent != Absent && IsDisabled(parent));
        if (disabled == IsDisabled(root)) {
            return;
        }
        const Hold hold(world_.gate);
        const std::size_t first = switched_.Size();
        ListSubtree(root);
        const std::size_t end = switched_.Size();
        bool told = false;
        const Finally finish([&] {
            if (!told) { // a listener or a hook threw
                lifecycle_.NoteLapse();
            }
            switched_.Truncate(first);
        });
        for (std::size_t i = first; i < end; ++i) {
            world_.SetDisabled(switched_[i], disabled);
            for (SwitchFollower* follower = followers_; follower != nullptr; follower = follower->Next()) {
                follower->follow(*follower, world_.entities.IdAt(switched_[i]), !disabled);
            }
            if (!disabled) {
                lifecycle_.QueueUnstarted(switched_[i]);
            }
        }
        std::size_t announced = first;
        std::size_t broadcast = lifecycle_.IsSwitchingHeard() ? first : end;
        Persist([this, &announced, &broadcast, end, disabled] { // or the timers that were not told would never wake
            while (broadcast < end) {
                Broadcast(switched_[broadcast++], disabled);
            }
            while (announced < end) {
                Announce(switched_[announced++]);
            }
        });
        for (std::size_t i = first; i < end; ++i) {
            if (world_.entities.IsAlive(switched_[i])) {
                lifecycle_.TellEnabled(switched_[i]);
            }
        }
        told = true;
    }

    void ReleaseMemory() noexcept { switched_.ShrinkToFit(hierarchy_.Children() + 1); }

private:
    [[nodiscard]] bool IsDisabled(std::uint32_t index) const noexcept {
        return world_.entities.Is(index, EntityTable::Disabled);
    }

    void Broadcast(std::uint32_t index, bool disabled) {
        if (world_.entities.IsAlive(index)) {
            lifecycle_.Broadcast(SwitchedEvent{world_.entities.IdAt(index), !disabled});
        }
    }

    void Announce(std::uint32_t index) {
        if (world_.entities.IsAlive(index)) {
            const bool off = IsDisabled(index); // a listener may have switched it again
            lifecycle_.Announce(index, {off ? LifecycleEvent::Kind::Disabled : LifecycleEvent::Kind::Enabled});
        }
    }

    /// Lists the root, and the descendants that no switch of their own holds off.
    void ListSubtree(std::uint32_t root) {
        hierarchy_.Walk(
            root,
            [&](std::uint32_t index) {
                const bool follows = index == root || !hierarchy_.IsSwitchedOff(index);
                if (follows) {
                    switched_.Push(index);
                }
                return follows;
            },
            [](std::uint32_t) {});
    }

    World& world_;
    const Hierarchy& hierarchy_;
    ScriptLifecycle& lifecycle_;
    Buffer<std::uint32_t>& switched_; ///< Each `Spread` in progress has a stretch of this stack.
    SwitchFollower* followers_ = nullptr;
};

} // namespace troupe::detail

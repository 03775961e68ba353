#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/invariant.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../ecs/detail/birth_span.hpp"
#include "../../ecs/detail/runtime_query.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../events/event_channel.hpp"
#include "hook_depth.hpp"
#include "scene_events.hpp"
#include "script_subscriptions.hpp"
#include "script_table.hpp"
#include "script_type.hpp"
#include "start_queue.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Takes scripts from waiting, through OnCreate and OnStart, to OnDestroy.
///
/// Invariant: a step is noted in the script's link before its hook is called, so each happens once however hooks nest.
/// A script is dormant in its pool exactly when it has not started. Nothing is queued unless the scene is running.
class ScriptLifecycle : Pinned {
public:
    ScriptLifecycle(World& world, EventChannel& events, const ScriptTable& types, ScriptSubscriptions& subscriptions,
                    HookDepth& hookDepth, const BirthSpan& nextLevel) noexcept
        : world_(world), events_(events), types_(types), subscriptions_(subscriptions), hookDepth_(hookDepth),
          nextLevel_(nextLevel) {}

    // The scene's run

    [[nodiscard]] bool IsRunning() const noexcept { return running_; }

    /// From `Stop` to `Begin`. A scene that has never begun is neither running nor stopped.
    [[nodiscard]] bool IsStopped() const noexcept { return stopped_; }

    void Begin() {
        running_ = true;
        stopped_ = false;
        ForEveryScript(&ScriptLifecycle::Queue);
    }

    /// No script is created or started after this, until `Begin`.
    void Halt() noexcept {
        running_ = false;
        ClearQueue();
    }

    /// Ends every script's run, and leaves it waiting.
    void Stop() {
        Halt();
        stopped_ = true;
        const Hold hold(world_.gate);
        ForEveryScript(&ScriptLifecycle::End);
    }

    // Starting

    /// Gives a script that is being added its turn in the next phase.
    void QueueNew(ScriptType& type, std::uint32_t index) {
        if (running_) {
            type.waiting.MakeRoom();
            Queue(type, index);
        }
    }

    /// Queues the scripts that were passed over while their entity was disabled.
    void QueueUnstarted(std::uint32_t index) noexcept {
        for (ScriptTable::EntityWalk walk(types_, index); ScriptType* const type = walk.Next();) {
            if (!type->hooks->link(type->Find(index)).Is(ScriptLink::Started)) {
                Queue(*type, index);
            }
        }
    }

    /// Says that some script has missed its news. The next phase looks for it.
    void NoteLapse() noexcept { queue_.NoteLapse(); }

    void StartWaiting() {
        if (!queue_.HasWork()) {
            return;
        }
        const Hold hold(world_.gate);
        if (queue_.Lapses() != 0) {
            CatchUpAll();
        }
        // A script that spawns its like for ever must not hang the frame: the rest wait for the next phase.
        for (std::size_t wave = 0; wave < MaxWaves && queue_.Uncreated() + queue_.Unstarted() != 0; ++wave) {
            for (ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
                for (std::size_t left = type->waiting.Uncreated(); left != 0; --left) {
                    Create(*type, queue_.PopUncreated(type->waiting));
                }
            }
            for (ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
                while (queue_.Uncreated() == 0 && type->waiting.Unstarted() != 0) {
                    Start(*type, queue_.PopUnstarted(type->waiting));
                }
            }
        }
    }

    // News

    /// Only a watched entity can have listeners of its own.
    void Announce(std::uint32_t index, LifecycleEvent event) {
        if (world_.entities.Is(index, EntityTable::Watched)) {
            Deliver(index, event);
        }
    }

    [[nodiscard]] bool IsSwitchingHeard() const noexcept { return events_.types_.Find<SwitchedEvent>() != nullptr; }

    /// Tells the general listeners.
    template <class Event>
    void Broadcast(const Event& event) {
        events_.Announce(EntityId{}, event);
    }

    /// Tells each started script whether its entity is enabled, if that is news. The caller holds the gate.
    void TellEnabled(std::uint32_t index) {
        for (ScriptTable::EntityWalk walk(types_, index); ScriptType* const type = walk.Next();) {
            void* const script = type->Find(index);
            ScriptLink& link = type->hooks->link(script);
            const bool enabled = !world_.entities.Is(index, EntityTable::Disabled);
            if (link.Is(ScriptLink::Started) && link.Is(ScriptLink::Awake) != enabled) {
                link.Set(ScriptLink::Awake, enabled);
                Call(enabled ? type->hooks->onEnable : type->hooks->onDisable, script);
            }
        }
    }

    // Ending

    void Remove(const ScriptType& type, std::uint32_t index) noexcept {
        void* const script = type.Find(index);
        if (ScriptLink& link = type.hooks->link(script); !link.Is(ScriptLink::Removed)) {
            link.Set(ScriptLink::Removed, true);
            EndRun(type, script);
        }
    }

    void RemoveAll(std::uint32_t index) noexcept {
        for (ScriptTable::EntityWalk walk(types_, index); const ScriptType* const type = walk.Next();) {
            Remove(*type, index);
        }
    }

    /// Call after `ScriptTable::ForgetTypesOf`.
    void ForgetVacantTypes() noexcept {
        for (ScriptType* type : types_.AllTypes()) {
            if (type->users.Empty()) {
                queue_.Clear(type->waiting);
            }
        }
    }

    // Snapshots and saved games. No hook runs.

    /// Empties the queue, and says how the scene stands.
    void Reset(bool running, bool stopped) noexcept {
        ClearQueue();
        queue_.ForgetLapses(queue_.Lapses());
        running_ = running;
        stopped_ = stopped;
    }

    /// After the script types.
    template <class Tape>
    void Transfer(Tape& tape) {
        tape(running_, stopped_);
        queue_.Transfer(tape);
        for (ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
            queue_.Transfer(tape, type->waiting);
        }
    }

    /// Gives a script a turn, if the scene is running.
    void Queue(ScriptType& type, std::uint32_t index) noexcept {
        if (running_) {
            queue_.PushUncreated(type.waiting, world_.entities.IdAt(index));
        }
    }

    void Validate() const {
        std::size_t uncreated = 0;
        std::size_t unstarted = 0;
        for (const ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
            uncreated += type->waiting.Uncreated();
            unstarted += type->waiting.Unstarted();
        }
        Ensure(uncreated == queue_.Uncreated() && unstarted == queue_.Unstarted(), "the queue's totals are right");
        Ensure(running_ || uncreated + unstarted == 0, "only a running scene queues scripts");
    }

private:
    static constexpr std::size_t MaxWaves = 100000;

    void ForEveryScript(void (ScriptLifecycle::*visit)(ScriptType& type, std::uint32_t index)) {
        for (ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
            for (RuntimeQuery query(world_, type->pool); query.Next();) {
                (this->*visit)(*type, query.Index());
            }
        }
    }

    void ClearQueue() noexcept {
        for (ScriptType* type = types_.FirstType(); type != nullptr; type = type->next) {
            queue_.Clear(type->waiting);
        }
    }

    TROUPE_DETAIL_COLD void CatchUpAll() {
        const std::size_t known = queue_.Lapses();
        ClearQueue(); // or a shortage that lasts would fill it with the same scripts
        ForEveryScript(&ScriptLifecycle::CatchUp);
        queue_.ForgetLapses(known);
    }

    void CatchUp(ScriptType& type, std::uint32_t index) {
        if (type.hooks->link(type.Find(index)).Is(ScriptLink::Started)) {
            TellEnabled(index);
        } else if (!world_.entities.Is(index, EntityTable::Disabled)) {
            Queue(type, index);
        }
    }

    TROUPE_DETAIL_NOINLINE void Deliver(std::uint32_t index, LifecycleEvent event) {
        const InHook inHook(hookDepth_);
        events_.Announce(world_.entities.IdAt(index), event);
    }

    void Call(ScriptClass::Hook hook, void* script) {
        if (hook != nullptr) {
            const InHook inHook(hookDepth_);
            const WatchedCall watched(world_.gate.calls);
            hook(script);
        }
    }

    /// Null if the script has gone, or its entity is disabled.
    [[nodiscard]] void* FindEnabled(const ScriptType& type, EntityId id) const noexcept {
        const bool enabled = world_.entities.IsAlive(id) &&
                             !world_.entities.Is(id.GetIndex(), EntityTable::Disabled | EntityTable::Dying);
        return enabled ? type.Find(id.GetIndex()) : nullptr;
    }

    void Create(ScriptType& type, EntityId id) {
        void* const script = FindEnabled(type, id);
        if (script == nullptr) {
            return;
        }
        if (TROUPE_DETAIL_RARELY(nextLevel_.Contains(id.GetIndex()))) {
            return NoteLapse(); // it starts after the Clear, which would take what its hooks made
        }
        if (!queue_.PushUnstarted(type.waiting, id)) {
            return;
        }
        if (ScriptLink& link = type.hooks->link(script); !link.Is(ScriptLink::Created | ScriptLink::Removed)) {
            link.Set(ScriptLink::Created, true);
            Call(type.hooks->onCreate, script);
        }
    }

    void Start(ScriptType& type, EntityId id) {
        void* const script = FindEnabled(type, id);
        if (script == nullptr) {
            return;
        }
        if (ScriptLink& link = type.hooks->link(script);
            link.Is(ScriptLink::Created) && !link.Is(ScriptLink::Started)) {
            link.Set(ScriptLink::Started | ScriptLink::Awake, true);
            type.pool.SetFlag(type.pool.Find(id.GetIndex()), Owner::Dormant, false);
            Call(type.hooks->onStart, script);
        }
    }

    void End(ScriptType& type, std::uint32_t index) noexcept { EndRun(type, type.Find(index)); }

    void EndRun(const ScriptType& type, void* script) noexcept {
        ScriptLink& link = type.hooks->link(script);
        if (link.Is(ScriptLink::Created)) {
            link.Set(ScriptLink::Created | ScriptLink::Started | ScriptLink::Awake, false);
            type.pool.SetFlag(type.pool.Find(link.Index()), Owner::Dormant, true);
            Call(type.hooks->onDestroy, script);
        }
        // The link is the base's only member, so they share an address.
        Announce(link.Index(), {LifecycleEvent::Kind::ScriptEnded, reinterpret_cast<const ScriptableEntity*>(&link)});
        subscriptions_.CancelAll(link);
    }

    World& world_;
    EventChannel& events_;
    const ScriptTable& types_;
    ScriptSubscriptions& subscriptions_;
    HookDepth& hookDepth_;
    const BirthSpan& nextLevel_; ///< The entities that a waiting `Clear` will leave.
    StartQueue queue_;
    bool running_ = false;
    bool stopped_ = false;
};

} // namespace troupe::detail

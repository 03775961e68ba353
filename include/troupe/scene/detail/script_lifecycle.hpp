#pragma once

#include "../../core/detail/containers.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/subscription.hpp"
#include "../../ecs/detail/world.hpp"
#include "../../events/event_channel.hpp"
#include "scene_events.hpp"
#include "script_table.hpp"
#include "script_type.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::detail {

/// Takes scripts from waiting, through OnCreate and OnStart, to OnDestroy. The state in each script's link makes
/// every step happen once, however hooks nest.
class ScriptLifecycle : public ScriptTable {
public:
    ScriptLifecycle(World& world, EventChannel& events) : ScriptTable(world), events_(events) {}

    /// Marks the time in which a script's own code runs outside a phase's loop.
    class InHook : detail::Pinned {
    public:
        explicit InHook(ScriptLifecycle& scripts) noexcept : depth_(scripts.hookDepth_, scripts.hookDepth_ + 1) {}

    private:
        Override<std::size_t> depth_;
    };

    [[nodiscard]] bool IsInHook() const noexcept { return hookDepth_ != 0; }
    [[nodiscard]] bool IsRunning() const noexcept { return running_; }

    /// From `Stop` to `Begin`. A scene that has never begun is neither running nor stopped.
    [[nodiscard]] bool IsStopped() const noexcept { return stopped_; }

    void ForgetTypesOf(const void* module) noexcept {
        ScriptTable::ForgetTypesOf(module);
        for (ScriptType* type : types_) {
            if (type->users.Empty()) {
                Dequeue(*type);
            }
        }
    }

    /// Gives a script that is being added its turn in the next phase.
    void QueueNew(ScriptType& type, std::uint32_t index) {
        if (running_) {
            type.uncreated.MakeRoom();
            Queue(type, index);
        }
    }

    void Begin() {
        running_ = true;
        stopped_ = false;
        ForEveryScript([this](ScriptType& type, std::uint32_t index) { Queue(type, index); });
    }

    /// No script is created or started after this, until `Begin`.
    void Halt() noexcept {
        running_ = false;
        for (ScriptType* type : types_) {
            Dequeue(*type);
        }
    }

    /// Ends every script's run, and leaves it waiting.
    void Stop() {
        Halt();
        stopped_ = true;
        const Hold hold(world_.gate);
        ForEveryScript([this](ScriptType& type, std::uint32_t index) { End(type, type.Find(index)); });
    }

    void StartWaiting() {
        if (uncreated_ + unstarted_ + lapses_ == 0) {
            return;
        }
        const Hold hold(world_.gate);
        if (lapses_ != 0) {
            CatchUp();
        }
        // A script that spawns its like for ever must not hang the frame: the rest wait for the next phase.
        for (std::size_t wave = 0; wave < MaxWaves && uncreated_ + unstarted_ != 0; ++wave) {
            for (ScriptType* type = FirstType(); type != nullptr; type = type->next) {
                for (std::size_t left = type->uncreated.Size(); left != 0; --left) {
                    --uncreated_;
                    Create(*type, type->uncreated.Pop());
                }
            }
            for (ScriptType* type = FirstType(); type != nullptr; type = type->next) {
                while (uncreated_ == 0 && type->unstarted.Size() != 0) {
                    --unstarted_;
                    Start(*type, type->unstarted.Pop());
                }
            }
        }
    }

    /// Queues the scripts that were passed over while their entity was disabled.
    void QueueUnstarted(std::uint32_t index) noexcept {
        ForEachScriptOf(index, [&](ScriptType& type, void* script) {
            if (!type.hooks->link(script).Is(ScriptLink::Started)) {
                Queue(type, index);
            }
        });
    }

    /// Only a watched entity can have listeners of its own.
    void Announce(std::uint32_t index, LifecycleEvent event) {
        if (world_.entities.Is(index, EntityTable::Watched)) {
            const InHook inHook(*this);
            events_.Announce(world_.entities.IdAt(index), event);
        }
    }

    /// Tells each started script whether its entity is enabled, if that is news. The caller holds the gate.
    void TellEnabled(std::uint32_t index) {
        ForEachScriptOf(index, [&](ScriptType& type, void* script) {
            ScriptLink& link = type.hooks->link(script);
            const bool enabled = !world_.entities.Is(index, EntityTable::Disabled);
            if (link.Is(ScriptLink::Started) && link.Is(ScriptLink::Awake) != enabled) {
                link.Set(ScriptLink::Awake, enabled);
                Call(enabled ? type.hooks->onEnable : type.hooks->onDisable, script);
            }
        });
    }

    /// Says that some script has missed its turn to start, or its news. The next phase looks for it.
    void NoteLapse() noexcept { ++lapses_; }

    void Remove(ScriptType& type, void* script) noexcept {
        if (ScriptLink& link = type.hooks->link(script); !link.Is(ScriptLink::Removed)) {
            link.Set(ScriptLink::Removed, true);
            End(type, script);
        }
    }

    /// Makes a subscription end with a script's run.
    void Keep(ScriptLink& link, Subscription subscription) {
        HeapVector<Subscription>& kept = subscriptions_.try_emplace(&link, world_.heap).first->second;
        link.Set(ScriptLink::Subscribed, true);
        if (kept.size() == kept.capacity()) {
            // Those addressed to entities that have died would otherwise pile up.
            std::erase_if(kept, [](const Subscription& old) { return !old.IsActive(); });
            kept.reserve(kept.size() * 2);
        }
        kept.push_back(std::move(subscription));
    }

private:
    static constexpr std::size_t MaxWaves = 100000;

    void Queue(ScriptType& type, std::uint32_t index) noexcept {
        if (running_) {
            ++(type.uncreated.TryPush(world_.entities.IdAt(index)) ? uncreated_ : lapses_);
        }
    }

    void Dequeue(ScriptType& type) noexcept {
        uncreated_ -= type.uncreated.Size();
        unstarted_ -= type.unstarted.Size();
        type.uncreated.Clear();
        type.unstarted.Clear();
    }

    TROUPE_DETAIL_COLD void CatchUp() {
        const std::size_t known = lapses_;
        for (ScriptType* type : types_) {
            Dequeue(*type); // or a shortage that lasts would fill the queues with the same scripts
        }
        ForEveryScript([this](ScriptType& type, std::uint32_t index) {
            if (type.hooks->link(type.Find(index)).Is(ScriptLink::Started)) {
                TellEnabled(index);
            } else if (!world_.entities.Is(index, EntityTable::Disabled)) {
                Queue(type, index);
            }
        });
        lapses_ -= known;
    }

    void Call(ScriptClass::Hook hook, void* script) {
        if (hook != nullptr) {
            const InHook inHook(*this);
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
        if (!type.unstarted.TryPush(id)) {
            NoteLapse();
            return;
        }
        ++unstarted_;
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

    void End(const ScriptType& type, void* script) noexcept {
        ScriptLink& link = type.hooks->link(script);
        if (link.Is(ScriptLink::Created)) {
            link.Set(ScriptLink::Created | ScriptLink::Started | ScriptLink::Awake, false);
            type.pool.SetFlag(type.pool.Find(link.Index()), Owner::Dormant, true);
            Call(type.hooks->onDestroy, script);
        }
        // The link is the base's only member, so they share an address.
        Announce(link.Index(), {LifecycleEvent::Kind::ScriptEnded, reinterpret_cast<const ScriptableEntity*>(&link)});
        if (link.Is(ScriptLink::Subscribed)) {
            link.Set(ScriptLink::Subscribed, false);
            subscriptions_.erase(&link);
            ShrinkIfSparse(subscriptions_);
        }
    }

    EventChannel& events_;
    HeapMap<const ScriptLink*, HeapVector<Subscription>> subscriptions_{world_.heap};
    std::size_t lapses_ = 0;
    std::size_t uncreated_ = 0;
    std::size_t unstarted_ = 0;
    std::size_t hookDepth_ = 0;
    bool running_ = false;
    bool stopped_ = false;
};

} // namespace troupe::detail

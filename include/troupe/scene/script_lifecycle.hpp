#pragma once

#include "../core/buffer.hpp"
#include "../core/gate.hpp"
#include "../core/pinned.hpp"
#include "../core/subscription.hpp"
#include "../ecs/world.hpp"
#include "script_type.hpp"

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Takes scripts from waiting, through OnCreate and OnStart, to OnDestroy. The state in each script's link makes
/// every step happen once, however hooks nest.
class ScriptLifecycle : Pinned {
public:
    explicit ScriptLifecycle(World& world) noexcept : world_(world) {}

    /// Marks the time in which a script's own code runs outside a phase's loop.
    class InHook : Pinned {
    public:
        explicit InHook(ScriptLifecycle& scripts) noexcept : depth_(scripts.hookDepth_, scripts.hookDepth_ + 1) {}

    private:
        Override<std::size_t> depth_;
    };

    [[nodiscard]] bool IsInHook() const noexcept { return hookDepth_ != 0; }
    [[nodiscard]] bool IsRunning() const noexcept { return running_; }
    [[nodiscard]] ScriptType* FirstType() const noexcept { return first_; }

    void Register(const ScriptClass& hooks, Pool& pool) {
        ScriptType& type = types_.Emplace(hooks, pool, types_.Size());
        ScriptType** link = &first_;
        while (*link != nullptr && (*link)->RunsBefore(type)) {
            link = &(*link)->next;
        }
        type.next = std::exchange(*link, &type);
        pool.script = &type;
        pool.birthFlags = Owner::Waiting;
        world_.ExpectUserCode(pool);
    }

    /// Gives a script that has not started its turn in the next phase.
    void Queue(ScriptType& type, std::uint32_t index) {
        if (running_) {
            type.uncreated.Push(world_.entities.IdAt(index));
            ++uncreated_;
        }
    }

    void Begin() {
        running_ = true;
        ForEveryScript([this](ScriptType& type, std::uint32_t index) { Queue(type, index); });
    }

    /// No script is created or started after this, until `Begin`.
    void Halt() noexcept {
        running_ = false;
        for (ScriptType* type : types_) {
            type->uncreated.Clear();
            type->unstarted.Clear();
        }
        uncreated_ = unstarted_ = 0;
    }

    /// Ends every script's run, and leaves it waiting.
    void Stop() {
        Halt();
        const Hold hold(world_.gate);
        ForEveryScript([this](ScriptType& type, std::uint32_t index) { End(type, type.Find(index)); });
    }

    void StartWaiting() {
        if (uncreated_ + unstarted_ == 0) {
            return;
        }
        const Hold hold(world_.gate);
        // A script that spawns its like for ever must not hang the frame: the rest wait for the next phase.
        for (std::size_t wave = 0; wave < MaxWaves && uncreated_ + unstarted_ != 0; ++wave) {
            for (ScriptType* type = first_; type != nullptr; type = type->next) {
                for (std::size_t left = type->uncreated.Size(); left != 0; --left) {
                    --uncreated_;
                    Create(*type, type->uncreated.Pop());
                }
            }
            for (ScriptType* type = first_; type != nullptr; type = type->next) {
                while (uncreated_ == 0 && type->unstarted.Size() != 0) {
                    --unstarted_;
                    Start(*type, type->unstarted.Pop());
                }
            }
        }
    }

    /// Queues the scripts that were passed over while their entity was disabled.
    void QueueUnstarted(std::uint32_t index) {
        ForEachScriptOf(index, [&](ScriptType& type, void* script) {
            if (!type.hooks.link(script).Is(ScriptLink::Started)) {
                Queue(type, index);
            }
        });
    }

    /// Tells each started script whether its entity is enabled, if that is news. The caller holds the gate.
    void TellEnabled(std::uint32_t index) {
        ForEachScriptOf(index, [&](ScriptType& type, void* script) {
            ScriptLink& link = type.hooks.link(script);
            const bool enabled = !world_.entities.Is(index, EntityTable::Disabled);
            if (link.Is(ScriptLink::Started) && link.Is(ScriptLink::Awake) != enabled) {
                link.Set(ScriptLink::Awake, enabled);
                Call(enabled ? type.hooks.onEnable : type.hooks.onDisable, script);
            }
        });
    }

    void Remove(ScriptType& type, void* script) noexcept {
        type.hooks.link(script).Set(ScriptLink::Removed, true);
        End(type, script);
    }

    /// Makes a subscription end with a script's run.
    void Keep(ScriptLink& link, Subscription subscription) {
        std::vector<Subscription>& kept = subscriptions_[&link];
        link.Set(ScriptLink::Subscribed, true);
        if (kept.size() == kept.capacity()) {
            // Those addressed to entities that have died would otherwise pile up.
            std::erase_if(kept, [](const Subscription& old) { return !old.IsActive(); });
            kept.reserve(kept.size() * 2);
        }
        kept.push_back(std::move(subscription));
    }

    /// Visits the entity's scripts in running order. `visit` may change anything while the gate is held.
    template <class Visit>
    void ForEachScriptOf(std::uint32_t index, Visit visit) {
        const std::size_t first = listed_.Size();
        const Finally pop([this, first] { listed_.Truncate(first); });
        world_.entities.ForEachPool(index, [&](std::uint32_t number) {
            if (ScriptType* type = world_.pools[number].script) {
                listed_.Push(type);
                for (std::size_t i = listed_.Size() - 1; i > first && type->RunsBefore(*listed_[i - 1]); --i) {
                    std::swap(listed_[i], listed_[i - 1]);
                }
            }
        });
        for (std::size_t i = first, end = listed_.Size(); i < end; ++i) {
            if (void* script = listed_[i]->Find(index)) {
                visit(*listed_[i], script);
            }
        }
    }

    /// Only reads, so it is safe in a parallel loop.
    [[nodiscard]] void* FindInterface(std::uint32_t index, const TypeInfo& wanted) const noexcept {
        const ScriptType* best = nullptr;
        void* found = nullptr;
        world_.entities.ForEachPool(index, [&](std::uint32_t number) {
            const ScriptType* const type = world_.pools[number].script;
            if (type != nullptr && (best == nullptr || type->RunsBefore(*best))) {
                for (const InterfaceCast& offered : type->hooks.interfaces) {
                    if (IsSameType(*offered.type, wanted)) {
                        best = type;
                        found = offered.cast(type->Find(index));
                    }
                }
            }
        });
        return found;
    }

private:
    static constexpr std::size_t MaxWaves = 100000;

    template <class Visit>
    void ForEveryScript(Visit visit) {
        for (ScriptType* type = first_; type != nullptr; type = type->next) {
            for (std::uint32_t position = 0, end = type->pool.Extent(); position < end; ++position) {
                const std::uint32_t owner = type->pool.OwnerOf(position);
                if ((owner & Owner::Special) == 0) {
                    visit(*type, owner & IndexMask);
                }
            }
        }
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
        type.unstarted.Push(id);
        ++unstarted_;
        if (ScriptLink& link = type.hooks.link(script); !link.Is(ScriptLink::Created | ScriptLink::Removed)) {
            link.Set(ScriptLink::Created, true);
            Call(type.hooks.onCreate, script);
        }
    }

    void Start(ScriptType& type, EntityId id) {
        void* const script = FindEnabled(type, id);
        if (script == nullptr) {
            return;
        }
        if (ScriptLink& link = type.hooks.link(script); link.Is(ScriptLink::Created) && !link.Is(ScriptLink::Started)) {
            link.Set(ScriptLink::Started | ScriptLink::Awake, true);
            type.pool.SetFlag(type.pool.Find(id.GetIndex()), Owner::Waiting, false);
            Call(type.hooks.onStart, script);
        }
    }

    void End(const ScriptType& type, void* script) noexcept {
        ScriptLink& link = type.hooks.link(script);
        if (link.Is(ScriptLink::Created)) {
            link.Set(ScriptLink::Created | ScriptLink::Started | ScriptLink::Awake, false);
            type.pool.SetFlag(type.pool.Find(link.Index()), Owner::Waiting, true);
            Call(type.hooks.onDestroy, script);
        }
        if (link.Is(ScriptLink::Subscribed)) {
            link.Set(ScriptLink::Subscribed, false);
            subscriptions_.erase(&link);
            if (subscriptions_.bucket_count() > 1024 && subscriptions_.size() < subscriptions_.bucket_count() / 16) {
                subscriptions_.rehash(0);
            }
        }
    }

    World& world_;
    OwningList<ScriptType> types_;
    ScriptType* first_ = nullptr;
    Buffer<ScriptType*> listed_;
    std::unordered_map<const ScriptLink*, std::vector<Subscription>> subscriptions_;
    std::size_t uncreated_ = 0;
    std::size_t unstarted_ = 0;
    std::size_t hookDepth_ = 0;
    bool running_ = false;
};

} // namespace troupe::detail

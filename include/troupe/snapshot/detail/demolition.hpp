#pragma once

#include "../../flow/detail/binding_table.hpp"
#include "../../flow/detail/machine_runner.hpp"
#include "../../links/detail/link_set.hpp"
#include "../../scene/detail/frame_runner.hpp"
#include "left_out.hpp"
#include "participants.hpp"
#include "queued_events.hpp"
#include "silence.hpp"

namespace troupe::detail {

/// What a scene is about to become.
class Destination {
public:
    [[nodiscard]] virtual bool HasEntity(EntityId id) const noexcept = 0;

    /// For an entity that it has: whether that has its object of this pool where it is now.
    [[nodiscard]] virtual bool HasObject(const Pool& pool, std::uint32_t index) const noexcept = 0;

    [[nodiscard]] virtual bool HasResource(const ResourceTable::Entry& entry) const noexcept = 0;

protected:
    ~Destination() = default;
};

/// Clears the way for a snapshot or a saved game, with no hook, observer or listener. It ends the tasks and the
/// scripts' subscriptions that are not marked, and destroys each object that has a destructor. What is left of the
/// scene can then be written over. The game's destructors run here, while the scene is whole, so they may do anything.
class Demolition : Pinned {
public:
    Demolition(SceneState& state, const Destination& destination, LeftOut& leftOut, Silence& silence) noexcept
        : state_(state), world_(state.GetWorld()), destination_(destination), leftOut_(leftOut), silence_(silence) {}

    void Run() {
        Participants::SetDemolishing(state_, true);
        const Finally finish([this] { Participants::SetDemolishing(state_, false); });
        std::uint64_t seen = ~std::uint64_t{0};
        for (int round = 0;; ++round) {
            if (round == MaxRounds) {
                Misuse({"destructors keep adding to the scene, so a snapshot or a saved game cannot take its place."});
            }
            leftOut_.Survey(state_);
            if (const std::uint64_t serial = ListenerPins::NextSerial(state_.events);
                Exchange(seen, serial) != serial) {
                EndListeners(); // and what they hold, before the scripts that it may use
            } else if (!RemoveObjects()) {
                return;
            }
        }
    }

private:
    static constexpr int MaxRounds = 1000;

    [[nodiscard]] bool Stays(std::uint32_t index) const noexcept {
        return destination_.HasEntity(world_.entities.IdAt(index));
    }

    void EndListeners() {
        const Hold hold(world_.gate);
        ListenerPins::ForEach(state_.events, [this](Listener& listener) {
            const EntityId id = ListenerPins::EntityOf(listener);
            const Task* const task = Task::KeptBy(listener);
            if ((id && !destination_.HasEntity(id)) || (task != nullptr && !listener.marked && !leftOut_.Has(*task))) {
                ListenerList::Cancel(listener);
            } else if (id && !listener.marked && (task != nullptr || listener.role == Listener::Role::Lifeline) &&
                       listener.list == state_.FindLifecycleListeners(id)) {
                TellOfEndedScripts(listener, id);
            }
        });
        state_.parts->subscriptions.ForEach([this](const ScriptLink& script, Listener& listener, const CallbackShape&) {
            listener.marked || (leftOut_.Has(script) && Stays(script.Index())) ? void()
                                                                               : ListenerList::Cancel(listener);
        });
        state_.parts->subscriptions.DropEnded();
    }

    /// For an effect, or a coroutine that belongs to a script.
    void TellOfEndedScripts(Listener& listener, EntityId id) const {
        for (ScriptTable::EntityWalk walk(state_.scripts, id.GetIndex()); const ScriptType* const type = walk.Next();) {
            if (!leftOut_.Has(*type->pool.Type().info) && !destination_.HasObject(type->pool, id.GetIndex())) {
                LifecycleEvent ended{
                    LifecycleEvent::Kind::ScriptEnded,
                    reinterpret_cast<const ScriptableEntity*>(&type->hooks->link(type->Find(id.GetIndex())))};
                (void)listener.call(listener, id, &ended);
            }
        }
    }

    /// Returns whether it found any. Their destructors run when all have been taken out.
    bool RemoveObjects() {
        world_.gate.Enter();
        bool any = QueuedEvents::AreAny(state_.events);
        for (Pool* const pool : world_.pools) {
            any = RemoveComponents(*pool) || any;
        }
        any = RemoveLinks() || any;
        any = RemoveResources() || any;
        DropMachines();
        const auto finish = [this] {
            const Finally open([this] { world_.gate.Leave(); });
            QueuedEvents::Drop(state_.events);
        };
        any ? silence_.During(state_, finish) : finish();
        return any;
    }

    bool RemoveComponents(Pool& pool) {
        const std::size_t before = pool.Count();
        const bool isLeftOut = before != 0 && leftOut_.Has(*pool.Type().info);
        const ScriptType* const scripts = state_.scripts.TypeOf(pool);
        const MachineClass* const machines = isLeftOut && scripts != nullptr ? scripts->hooks->machine : nullptr;
        const bool looks = isLeftOut || pool.Type().destroy != nullptr;
        for (std::uint32_t position = 0; looks && pool.Count() != 0 && position < pool.Extent(); ++position) {
            const Owner owner = pool.OwnerOf(position);
            if (owner.IsLiving() && (!isLeftOut || !Stays(owner.Index()))) {
                if (MachineState* const machine =
                        machines != nullptr ? &machines->state(pool.Address(position)) : nullptr;
                    machine != nullptr && machine->binding != nullptr) {
                    machine->binding->Unseat(*machine);
                }
                world_.entities.LeavePool(owner.Index(), pool.Number());
                world_.deferred.Retire(pool, pool.Vacate(owner.Index()));
            }
        }
        return pool.Count() != before;
    }

    bool RemoveLinks() {
        bool any = false;
        LinkSet* const links = LinkSet::Of(state_);
        for (std::size_t number = 0; links != nullptr && number < links->Tables().Size(); ++number) {
            LinkTable* const table = links->Tables()[number];
            const bool isLeftOut = table != nullptr && leftOut_.Has(*table->type.data->info);
            if (isLeftOut || (table != nullptr && table->type.data->destroy != nullptr)) {
                table->Each([&](std::uint32_t link) {
                    if (!isLeftOut || !Stays(table->Source(link)) || !Stays(table->Target(link))) {
                        links->Remove(*table, link);
                        any = true;
                    }
                });
            }
        }
        return any;
    }

    bool RemoveResources() {
        bool any = false;
        for (const ResourceTable::Entry& entry : world_.resources.Entries()) {
            if (!entry.removed && !destination_.HasResource(entry)) {
                any = world_.RemoveResource(*entry.type) || any;
            }
        }
        return any;
    }

    void DropMachines() const {
        for (const ScriptType* type = state_.scripts.FirstType(); type != nullptr; type = type->next) {
            if (type->hooks->machine != nullptr && !leftOut_.Has(*type->pool.Type().info)) {
                const MachineRunner* const runner = type->hooks->machine->runner(state_.scene, false);
                runner != nullptr ? runner->Bindings().Clear() : void();
            }
        }
    }

    SceneState& state_;
    World& world_;
    const Destination& destination_;
    LeftOut& leftOut_;
    Silence& silence_;
};

/// Misuse unless the scene is between frames.
inline void RequireAtRest(const char* operation, const SceneState& state) {
    if (state.GetWorld().gate.IsHeld() || state.runner->IsBusy()) {
        Misuse({operation, ": called from a loop, hook, system or listener. Call it between frames."});
    }
}

/// The last step in rewriting a scene: makes what is not rewritten agree with the rest.
inline void Reconcile(SceneState& state, std::vector<Listener*>& scratch) {
    World& world = state.GetWorld();
    ListenerPins::Reorder(state.events, scratch);
    ListenerPins::ForEach(state.events, [&world](const Listener& listener) {
        const EntityId id = ListenerPins::EntityOf(listener);
        id ? world.entities.Set(id.GetIndex(), EntityTable::Watched) : void();
    });
}

/// Call once the hierarchy and the links are there. Destroying and switching need no memory afterwards.
inline void MakeRoomForRelatives(SceneState& state) {
    const std::size_t doomed = state.hierarchy.Children() + (state.links != nullptr ? state.links->fatalLinks : 0);
    if (doomed != 0) {
        state.GetWorld().remover.ExpectDescendants(doomed + 1);
        state.parts->enabler.MakeRoom();
    }
}

} // namespace troupe::detail

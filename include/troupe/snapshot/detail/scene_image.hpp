#pragma once

#include "../../core/detail/open_scope.hpp"
#include "../../scene/detail/frame_runner.hpp"
#include "callback_images.hpp"
#include "demolition.hpp"
#include "link_images.hpp"
#include "machine_image.hpp"
#include "participants.hpp"
#include "pool_images.hpp"
#include "queued_events.hpp"
#include "resource_images.hpp"

#include <exception>
#include <utility>
#include <vector>

namespace troupe::detail {

/// All that a `Snapshot` holds. Capturing first plans, which can fail and changes nothing, and then copies. Restoring
/// first demolishes, and then writes each part back in the order in which it was copied.
class SceneImage final : OpenScope, Destination {
public:
    SceneImage() = default;

    ~SceneImage() { Release(); }

    [[nodiscard]] bool IsEmpty() const noexcept { return state_ == nullptr; }

    [[nodiscard]] Result<> Capture(Scene& scene, const PartIndex& index) {
        SceneState& state = StateOf(scene);
        RequireAtRest("Snapshot::Capture", state);
        InviteProviders(scene, index);
        if (Result<> planned = Plan(state, index); !planned) {
            return planned;
        }
        if (state_ != &state) {
            Release();
            state_ = &state;
            ListIn(state.GetWorld().snapshots, [](OpenScope& self) noexcept {
                static_cast<SceneImage&>(self).Release();
                return static_cast<SceneImage&>(self).wasEnded_ = true;
            });
        }
        bool copied = false;
        const Finally undo([&] { copied ? void() : Release(); });
        wasEnded_ = false;
        const std::uint64_t serial = ListenerPins::NextSerial(state.events);
        LetGo();
        // The destructors of what it held may have added to the scene.
        if (Result<> planned =
                serial == ListenerPins::NextSerial(state.events) ? PlanTypes(state, index) : Plan(state, index);
            !planned) {
            return planned;
        }
        leftOut_.Learn(index, state);
        {
            const Freeze freeze(state.GetWorld().gate, WhileCopying);
            Copy(state);
        }
        Participants::Commit(state, this);
        copied = true;
        return {};
    }

    void Restore(Scene& scene) {
        SceneState& state = StateOf(scene);
        if (state_ != &state) {
            Misuse(
                {"Snapshot::Restore: ",
                 state_ != nullptr
                     ? "it is a snapshot of another scene. To move a game to another scene, use SaveGame or CopyScene."
                 : wasEnded_ ? "its scene has been destroyed, or RemoveModule has been called on it, since it was "
                               "captured. Capture it again."
                             : "the snapshot is empty. Test the result of Capture."});
        }
        RequireAtRest("Snapshot::Restore", state);
        state.runner->Rewrite([&] {
            {
                callbacks_.SetMarks(true);
                const Finally unmark([this] { callbacks_.SetMarks(false); });
                Demolition(state, *this, leftOut_, silence_).Run();
            }
            if (!Guard([&] { WriteBack(state); })) {
                thrown_ = nullptr;
                Misuse({"Snapshot::Restore: out of memory, with the scene half restored."});
            }
        });
        const std::exception_ptr thrown = std::exchange(thrown_, nullptr); // a listener may destroy this
        state.events.Publish(RestoredEvent{});
        if (thrown != nullptr) {
            std::rethrow_exception(thrown);
        }
    }

    /// Leaves it empty.
    void Release() noexcept {
        if (state_ != nullptr) {
            LetGo();
            tape_.Clear();
            Participants::Release(*state_, this);
            Unlist();
            if (World& world = Exchange(state_, nullptr)->GetWorld(); world.snapshots == nullptr) {
                world.resources.UnpinAll();
            }
        }
    }

private:
    static constexpr const char* WhileCopying = "while a snapshot is copying objects. A copy constructor must leave "
                                                "the scene alone, and so must a resource's destructor.";

    [[nodiscard]] Result<> PlanTypes(SceneState& state, const PartIndex& index) {
        Result<> planned = pools_.Plan(state, index);
        planned = planned ? links_.Plan(state, index) : planned;
        planned = planned ? resources_.Plan(state.GetWorld(), index) : planned;
        return planned ? events_.Plan(state.scene, index) : planned;
    }

    [[nodiscard]] Result<> Plan(SceneState& state, const PartIndex& index) {
        planned_.Learn(index, state);
        Result<> planned = PlanTypes(state, index);
        planned =
            planned ? Participants::Capture(state) : planned; // before the tasks, since it can say more of its own
        return planned ? CallbackImages::Check(state, planned_) : planned;
    }

    /// Of what it keeps alive. The game's destructors run.
    void LetGo() noexcept {
        callbacks_.Release(*state_);
        machines_.clear();
        objects_.Clear();
        state_->names.Unpin(names_);
    }

    void Copy(SceneState& state) {
        tape_.BeginCapture();
        TransferStructure(state);
        state.names.Capture(tape_, names_);
        pools_.Capture(state, tape_, objects_);
        links_.Capture(state, tape_, objects_);
        resources_.Capture(state.scene, tape_, objects_);
        events_.Capture(state.events, tape_, objects_);
        callbacks_.Capture(state, leftOut_, tape_);
        for (const ScriptType* type = state.scripts.FirstType(); type != nullptr; type = type->next) {
            if (type->hooks->machine != nullptr && !leftOut_.Has(*type->pool.Type().info)) {
                const MachineRunner* const runner = type->hooks->machine->runner(state.scene, false);
                runner != nullptr ? void(machines_.emplace_back(*type, *runner)) : void();
            }
        }
        state.runner->systems.Transfer(tape_);
        tape_.EndCapture();
    }

    /// The parts that are plain numbers.
    void TransferStructure(SceneState& state) {
        World& world = state.GetWorld();
        slotsAt_ = world.entities.Transfer(tape_);
        slotCount_ = world.entities.SlotCount();
        world.layout.Transfer(tape_);
        state.hierarchy.Transfer(tape_);
        state.scripts.Transfer(tape_);
        state.lifecycle.Transfer(tape_);
        state.parts->condemned.Transfer(tape_);
        state.runner->SetStanding(tape_.Pass(state.runner->GetStanding()));
        state.runner->GetInput().Transfer(tape_);
    }

    void WriteBack(SceneState& state) {
        World& world = state.GetWorld();
        const auto guard = [this, &world](const auto& copy) {
            const Freeze freeze(world.gate, WhileCopying);
            return Guard(copy);
        };
        SetAside(state);
        tape_.BeginRestore();
        TransferStructure(state);
        state.names.Restore(tape_, names_);
        pools_.Restore(state, leftOut_, tape_, objects_, guard) ? void() : world.layout.Stop();
        links_.Restore(state, leftOut_, tape_, objects_, guard);
        MakeRoomForRelatives(state);
        resources_.Restore(state.scene, tape_, objects_, guard);
        events_.Restore(state.events, tape_, objects_, guard);
        callbacks_.Restore(state, tape_);
        for (const MachineImage& machines : machines_) {
            machines.Restore(state.scene);
        }
        state.runner->systems.Transfer(tape_);
        TakeUp(state);
        DropLosses(state);
        Participants::ForEach(state, [this](Scene::Participant& participant) {
            (void)Guard([&] { Participants::Restore(participant, this); });
        });
        Reconcile(state, scratch_);
    }

    /// Runs the game's code. An exception waits until the scene is whole.
    template <class Work>
    [[nodiscard]] bool Guard(const Work& work) {
#if TROUPE_DETAIL_EXCEPTIONS
        try {
            work();
        } catch (...) {
            thrown_ = thrown_ != nullptr ? thrown_ : std::current_exception();
            return false;
        }
#else
        work();
#endif
        return true;
    }

    /// Notes what is left out, and must go on afterwards.
    void SetAside(SceneState& state) {
        effects_.Truncate();
        ForEachTask(state, [this](Task& task) { leftOut_.Has(task) ? effects_.Push(&task) : void(); });
        for (Task* const task : effects_) {
            task->Suspend();
        }
        ignoredScripts_.Truncate();
        for (ScriptType* const type : leftOut_.Scripts()) {
            for (const ScriptType::User& user : type->users) {
                type->pool.Count() != 0 ? ignoredScripts_.Push({&type->pool, user}) : void();
            }
        }
        state.lifecycle.Reset(false, false);
    }

    void TakeUp(SceneState& state) {
        for (Task* const task : effects_) {
            task->FollowOwner();
        }
        for (const IgnoredScripts& ignored : ignoredScripts_) {
            state.scripts.Register(ignored.user, *ignored.pool);
        }
        leftOut_.Survey(state);
        for (ScriptType* const type : leftOut_.Scripts()) {
            for (std::uint32_t position = 0; position < type->pool.Extent(); ++position) {
                type->pool.IsLiving(position) ? TakeUpScript(state, *type, position) : void();
            }
        }
    }

    /// Its entity may have been switched.
    static void TakeUpScript(SceneState& state, ScriptType& type, std::uint32_t position) {
        const Owner owner = type.pool.OwnerOf(position);
        void* const script = type.pool.Address(position);
        ScriptLink& link = type.hooks->link(script);
        link.Set(ScriptLink::Awake, link.Is(ScriptLink::Started) && !owner.Has(Owner::Disabled));
        type.pool.SetFlag(position, Owner::Dormant, !link.Is(ScriptLink::Started));
        link.Is(ScriptLink::Started) ? void() : state.lifecycle.Queue(type, owner.Index());
        if (const MachineState* const machine =
                type.hooks->machine != nullptr ? &type.hooks->machine->state(script) : nullptr;
            machine != nullptr && machine->binding != nullptr) {
            machine->binding->SetAwake(*machine, !owner.Has(Owner::Disabled));
        }
    }

    /// Takes out the objects that could not be copied, with no hook or destructor.
    void DropLosses(SceneState& state) {
        World& world = state.GetWorld();
        const auto drop = [&] {
            const Hold hold(world.gate);
            while (!pools_.losses.Empty()) {
                const auto [pool, index] = pools_.losses.Pop();
                if (const ScriptType* const type = state.scripts.TypeOf(*pool)) {
                    type->hooks->link(type->Find(index)).Set(ScriptLink::Created, false);
                    state.lifecycle.Remove(*type, index);
                }
                world.layout.OnChange(*pool, index);
                world.entities.LeavePool(index, pool->Number());
                world.deferred.Abandon(*pool, pool->Vacate(index));
            }
            while (!links_.losses.Empty()) {
                const auto [table, link] = links_.losses.Pop();
                table->Leave(link);
                table->Free(link);
                LinkSet::Of(state)->Recount();
            }
        };
        thrown_ != nullptr ? silence_.During(state, drop) : void();
    }

    [[nodiscard]] bool HasEntity(EntityId id) const noexcept override {
        return id.GetIndex() < slotCount_ &&
               tape_.At<EntityTable::Slot>(slotsAt_)[id.GetIndex()].generation == id.GetGeneration();
    }

    [[nodiscard]] bool HasObject(const Pool& pool, std::uint32_t index) const noexcept override {
        return pools_.HasObject(pool, index, tape_);
    }

    [[nodiscard]] bool HasResource(const ResourceTable::Entry& entry) const noexcept override {
        return resources_.Has(entry, leftOut_);
    }

    struct IgnoredScripts {
        Pool* pool;
        ScriptType::User user;
    };

    SceneState* state_ = nullptr;
    bool wasEnded_ = false; ///< By its scene.

    Tape tape_;
    ObjectStore objects_;
    LeftOut leftOut_;
    std::size_t slotsAt_ = 0; ///< On the tape.
    std::size_t slotCount_ = 0;
    Buffer<NameTable::Pin> names_{globalHeap};
    PoolImages pools_;
    LinkImages links_;
    ResourceImages resources_;
    QueuedEvents events_;
    CallbackImages callbacks_;
    std::vector<MachineImage> machines_;

    // Working memory
    LeftOut planned_;
    Silence silence_;
    Buffer<Task*> effects_{globalHeap};
    Buffer<IgnoredScripts> ignoredScripts_{globalHeap};
    std::vector<Listener*> scratch_;
    std::exception_ptr thrown_;
};

} // namespace troupe::detail

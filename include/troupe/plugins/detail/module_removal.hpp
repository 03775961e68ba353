#pragma once

#include "../../core/detail/gate.hpp"
#include "../../core/detail/override.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/misuse.hpp"
#include "../../flow/detail/graph_access.hpp"
#include "../../flow/state_machine.hpp"
#include "../../links/detail/link_set.hpp"
#include "../../reflect/detail/id_table.hpp"
#include "../../reflect/detail/instance_table.hpp"
#include "../../scene.hpp"
#include "../../scene/detail/frame_runner.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// Takes out of a scene every pointer to one module's code and constants. It ends what lives, which runs the module's
/// hooks and destructors; then it forgets the types, which runs nothing.
class ModuleRemoval : Pinned {
public:
    /// `caller` is the module that asks. It is this one, or one that links to this one.
    ModuleRemoval(const void* module, const void* caller) noexcept : module_(module), caller_(caller) {}

    void From(Scene& scene) {
        World& world = scene.state_.GetWorld();
        Require(world.pools.GetCreator(), world.gate.IsHeld() || scene.runner_->IsBusy());
        OpenScope::InterruptAll(world.snapshots); // any of them may hold the module's code
        UntilNoneIsLeft([&] {
            return EndScripts(scene) || EndComponents(world) || EndLinks(scene) || TakeOverResources(scene) ||
                   EndSystems(*scene.runner_) || EndExecutor(scene) || EndObservers(world) ||
                   EndEvents(scene.GetEvents()) || EndResource(world);
        });
        scene.runner_->TakeOver();
        scene.state_.ForgetScriptTypesOf(module_);
        if (LinkSet* const links = LinkSet::Of(scene.state_)) {
            links->ForgetTypesOf(module_);
        }
        world.ForgetTypesOf(module_);
        ForgetEventTypes(scene.GetEvents());
    }

    void From(Registry& registry) {
        World& world = WorldOf(registry);
        if (world.Host() != nullptr) {
            From(static_cast<SceneState*>(world.Host())->scene);
            return;
        }
        Require(world.pools.GetCreator(), world.gate.IsHeld());
        UntilNoneIsLeft([&] { return EndComponents(world) || EndObservers(world) || EndResource(world); });
        world.ForgetTypesOf(module_);
    }

    void From(EventChannel& events) {
        if (events.addressCheck_.scene != nullptr) {
            From(static_cast<SceneState*>(events.addressCheck_.scene)->scene);
            return;
        }
        Require(events.creator_, events.gate_->IsHeld());
        UntilNoneIsLeft([&] { return EndEvents(events); });
        ForgetEventTypes(events);
    }

private:
    static constexpr int MaxRounds = 10000;

    void Require(const void* creator, bool busy) const {
        if (module_ == nullptr) {
            Misuse({"RemoveModule: the module is null. Have the plug-in return ModuleId::Here()."});
        }
        if (module_ == caller_ || module_ == &thisModule) {
            Misuse({"RemoveModule: a module cannot remove itself. Call this from the host, with the id that ",
                    "ModuleId::Here() gave inside the plug-in."});
        }
        if (module_ == creator) {
            Misuse({"RemoveModule: that module made this scene, registry or channel. Destroy it before unloading."});
        }
        if (busy) {
            Misuse({"RemoveModule: called from a loop, hook, system or listener. Call it between frames."});
        }
    }

    /// `endSome()` returns whether it found anything. What ends may add more, so each time it starts from the top.
    template <class EndSome>
    static void UntilNoneIsLeft(const EndSome& endSome) {
        for (int round = 0; endSome(); ++round) {
            if (round == MaxRounds) {
                Misuse({"RemoveModule: hooks or destructors keep adding the module's types, so it cannot be removed."});
            }
        }
    }

    /// Removes each component of the pool for which `unwanted(component)` holds.
    template <class Unwanted>
    static bool RemoveIf(World& world, Pool& pool, const Unwanted& unwanted) {
        bool any = false;
        for (RuntimeQuery query(world, pool); query.Next();) {
            any = (unwanted(query.Address()) && world.Remove("RemoveModule", &pool, query.Id())) || any;
        }
        return any;
    }

    static bool RemoveAll(World& world, Pool& pool) {
        return RemoveIf(world, pool, [](const void*) { return true; });
    }

    [[nodiscard]] bool IsOnlyUser(const ScriptType& type) const noexcept {
        bool only = !type.users.Empty();
        for (const ScriptType::User& user : type.users) {
            only = only && user.module == module_;
        }
        return only;
    }

    bool EndScripts(Scene& scene) const {
        World& world = scene.state_.GetWorld();
        bool any = false;
        if (Pool* const machines = world.pools.Find<StateMachine>()) {
            any = RemoveIf(world, *machines, [this](const void* machine) {
                return GraphAccess::Of(static_cast<const StateMachine*>(machine)->GetGraph()).module == module_;
            });
        }
        scene.Each<IncludeDisabled>([&](NativeScriptComponent& component) {
            if (component.bound_ != nullptr && IsOnlyUser(*scene.state_.scripts.TypeOf(*component.bound_))) {
                component.Unbind();
                any = true;
            }
        });
        for (ScriptType* type = scene.state_.scripts.FirstType(); type != nullptr; type = type->next) {
            if (IsOnlyUser(*type)) {
                any = RemoveAll(world, type->pool) || any;
            }
        }
        return any;
    }

    bool EndComponents(World& world) const {
        bool any = false;
        for (std::size_t number = 0; number < world.pools.Size(); ++number) {
            if (world.pools.IsUsedOnlyBy(world.pools[number], module_)) {
                any = RemoveAll(world, world.pools[number]) || any;
            }
        }
        return any;
    }

    bool EndLinks(Scene& scene) const {
        LinkSet* const links = LinkSet::Of(scene.state_);
        return links != nullptr && links->EndThoseOf(module_);
    }

    /// troupe's own resources serve every module, whichever came first. This runs no user code.
    bool TakeOverResources(Scene& scene) const {
        ResourceTable& resources = scene.state_.GetWorld().resources;
        (void)resources.TakeOver<IdTable>();
        if (InstanceTable* const instances = resources.TakeOver<InstanceTable>()) {
            instances->ForgetPrefabsOf(module_);
        }
        if (auto* const machines = resources.TakeOver<MachineRunnerFor<StateMachine>>()) {
            MachineCode code = MachineRunnerFor<StateMachine>::Code();
            code.module = caller_; // this code lasts as long as the caller does
            machines->TakeOver(code);
        }
        return false;
    }

    bool EndSystems(FrameRunner& runner) const {
        bool any = runner.profiler.IsSet() && runner.profiler.Module() == module_;
        if (any) {
            runner.profiler.Remove();
        }
        for (const SystemList::System* const system : runner.systems.All()) {
            any = (system->module == module_ && runner.systems.Remove(system->id)) || any;
        }
        runner.systems.Sweep();
        return any;
    }

    bool EndExecutor(Scene& scene) const {
        const bool any = scene.state_.executor && scene.state_.executorModule == module_;
        if (any) {
            scene.RemoveExecutor();
        }
        return any;
    }

    bool EndObservers(World& world) const {
        const Hold hold(world.gate);
        bool any = false;
        for (const Pool* pool : world.pools) {
            any = pool->onAdd.CancelThoseOf(module_) || any;
            any = pool->onRemove.CancelThoseOf(module_) || any;
        }
        return any;
    }

    bool EndResource(World& world) const {
        const Hold hold(world.gate);
        return world.resources.EraseLastOf(module_);
    }

    /// Null unless another module has this type, and knows how to destroy it as well as this one does.
    [[nodiscard]] const EventType::User* HeirOf(const EventType& type) const noexcept {
        for (const EventType::User& user : type.users) {
            if (user.info->module != module_ && (user.destroy != nullptr || type.destroy == nullptr)) {
                return &user;
            }
        }
        return nullptr;
    }

    bool EndEvents(EventChannel& events) const {
        const Hold hold(*events.gate_);
        const Override busy(events.queueBusy_, true);
        bool any = false;
        events.ForEachList([&](const ListenerList& list) { any = list.CancelThoseOf(module_) || any; });
        for (std::size_t i = 0; i < events.typeList_.Size(); ++i) {
            any = (HeirOf(events.typeList_[i]) == nullptr && events.queue_.Drop(&events.typeList_[i])) || any;
        }
        return any;
    }

    void ForgetEventTypes(EventChannel& events) const noexcept {
        events.types_.EraseIf([this](const TypeInfo& type) { return type.module == module_; });
        for (EventType* type : events.typeList_) {
            const EventType::User* const heir = HeirOf(*type);
            type->destroy = heir != nullptr ? heir->destroy : nullptr;
            type->users.EraseIf([this](const EventType::User& user) { return user.info->module == module_; });
        }
    }

    const void* module_;
    const void* caller_;
};

} // namespace troupe::detail

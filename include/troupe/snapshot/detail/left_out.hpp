#pragma once

#include "../../flow/detail/lane.hpp"
#include "../../flow/detail/task.hpp"
#include "../../scene/detail/scene_parts.hpp"
#include "listener_pins.hpp"
#include "treatment.hpp"

namespace troupe::detail {

/// What a catalog leaves out of the game's state: the types that it ignores, and what scripts of those have started.
class LeftOut {
public:
    /// It keeps what it needs of the catalog.
    void Learn(const PartIndex& index, const SceneState& state) {
        types_.Truncate();
        for (const TypeInfo* const info : index.ignored) {
            IsLeftOut(index, *info) ? types_.Push(info) : void();
        }
        Survey(state);
    }

    /// Call again when the scene may have other types of script.
    void Survey(const SceneState& state) {
        scripts_.Truncate();
        for (ScriptType* type = state.scripts.FirstType(); type != nullptr; type = type->next) {
            Has(*type->pool.Type().info) ? scripts_.Push(type) : void();
        }
    }

    [[nodiscard]] bool Has(const TypeInfo& info) const noexcept {
        bool has = false;
        for (const TypeInfo* const type : types_) {
            has = has || IsSameType(*type, info);
        }
        return has;
    }

    [[nodiscard]] bool Has(const ScriptLink& script) const noexcept {
        bool has = false;
        for (const ScriptType* const type : scripts_) {
            void* const found = type->Find(script.Index());
            has = has || (found != nullptr && &type->hooks->link(found) == &script);
        }
        return has;
    }

    [[nodiscard]] bool Has(const Task& task) const noexcept {
        return task.isEffect || (task.GetScript() != nullptr && Has(LinkOf(*task.GetScript())));
    }

    [[nodiscard]] const Buffer<ScriptType*>& Scripts() const noexcept { return scripts_; }

    [[nodiscard]] static ScriptLink& LinkOf(const ScriptableEntity& script) noexcept {
        return ScriptTraits<const ScriptableEntity>::LinkOf(script);
    }

private:
    Buffer<const TypeInfo*> types_{globalHeap};
    Buffer<ScriptType*> scripts_{globalHeap};
};

/// The type of a script that is on its entity.
[[nodiscard]] inline ScriptType& TypeOfScript(const SceneState& state, const ScriptLink& script) noexcept {
    for (ScriptTable::EntityWalk walk(state.scripts, script.Index());;) {
        if (ScriptType& type = *walk.Next(); &type.hooks->link(type.Find(script.Index())) == &script) {
            return type;
        }
    }
}

/// For a message: a script with its entity.
[[nodiscard]] inline std::string NameOwner(const SceneState& state, const ScriptLink& script) {
    return Join({"the ", DisplayName(*TypeOfScript(state, script).pool.Type().info), " of ",
                 NameOwner(state.scene, state.GetWorld().entities.IdAt(script.Index()))});
}

[[nodiscard]] inline std::string NameOwner(const Task& task) {
    return task.GetScript() != nullptr ? NameOwner(StateOf(task.GetScene()), LeftOut::LinkOf(*task.GetScript()))
                                       : NameOwner(task.GetScene(), task.GetEntityId());
}

/// Calls `visit(lane)` for each, whichever module made it.
template <class Visit>
void ForEachLane(const World& world, const Visit& visit) {
    for (const ResourceTable::Entry& entry : world.resources.Entries()) {
        if (entry.type->name == typeInfoOf<PerModule<Lanes>>.name) {
            for (const CountedPtr<Lane>& lane : static_cast<PerModule<Lanes>*>(entry.object)->of) {
                lane ? visit(*lane) : void();
            }
        }
    }
}

/// Calls `visit(task)` for each active one. Those that wait for a turn come last, in the order of their turns.
template <class Visit>
void ForEachTask(const SceneState& state, const Visit& visit) {
    ListenerPins::ForEach(state.events, [&visit](Listener& listener) {
        Task* const task = Task::KeptBy(listener);
        task != nullptr && (task->IsAlone() || task->GetSchedule().wait != Task::Wait::Turn) ? visit(*task) : void();
    });
    ForEachLane(state.GetWorld(), [&visit](const Lane& lane) {
        for (const Ring* const head : {&lane.current, &lane.ready}) {
            for (Ring* at = &head->Next(); at != head; at = &at->Next()) {
                Task& task = static_cast<Task&>(*at);
                task.IsActive() ? visit(task) : void();
            }
        }
    });
}

} // namespace troupe::detail

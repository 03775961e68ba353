#pragma once

#include "scene_state.hpp"

#include "../../core/detail/finally.hpp"
#include "../../core/detail/report.hpp"
#include "../../core/subscription.hpp"
#include "../../ecs/detail/loan_check.hpp"
#include "link_port.hpp"
#include "scene_events.hpp"
#include "scene_parts.hpp"

#include <cstdint>
#include <string_view>
#include <utility>

namespace troupe::detail {

TROUPE_DETAIL_ONCE SceneState::SceneState(Scene& owner, const Heap& memory)
    : heap(memory), kept(heap), registry(heap),
      events(heap, GetWorld().gate, {&CheckAddress, &CheckListenerLoan, this}),
      parts(heap, heap.New<SceneParts>(GetWorld(), events, hookDepth)), names(parts->names),
      hierarchy(parts->hierarchy), scripts(parts->scripts), lifecycle(parts->lifecycle), scene(owner) {
    GetWorld().SetHost(this);
}

TROUPE_DETAIL_ONCE SceneState::~SceneState() {
    OpenScope::InterruptAll(participants);
    if (links != nullptr) {
        links->destroy(*links);
    }
    GetWorld().SetHost(nullptr);
}

TROUPE_DETAIL_ONCE void SceneState::RequireChangeable(const char* operation, EntityId id) const {
    GetWorld().checks.RequireAlive(operation, nullptr, id);
    GetWorld().checks.RequireChangeable(operation, nullptr, id);
}

TROUPE_DETAIL_ONCE void SceneState::SetName(EntityId id, std::string_view name) {
    Watch(id.GetIndex());
    const std::string& former = names.Get(id.GetIndex());
    names.Set(id.GetIndex(), name);
    if (names.HasManyUnused()) {
        GetWorld().gate.IsHeld() ? GetWorld().gate.RequestSettle() : names.Sweep(&former);
    }
}

TROUPE_DETAIL_ONCE std::uint32_t SceneState::FindByName(std::string_view name) const noexcept {
    const std::uint32_t oldest = names.Find(name);
    std::uint32_t index = oldest;
    while (index != Absent && parts->survivors.IsLeftBehind(index)) {
        index = names.NextBearer(index);
    }
    return index != Absent ? index : oldest;
}

TROUPE_DETAIL_ONCE void SceneState::NameNewEntity(EntityId id, std::string_view name) {
    bool named = false;
    const Finally undo([&] { GetWorld().Destroy(named ? EntityId() : id); });
    SetName(id, name);
    named = true;
}

TROUPE_DETAIL_ONCE void SceneState::SetParent(EntityId child, EntityId parent) {
    World& world = GetWorld();
    RequireChangeable("SetParent", child);
    if (parent) {
        if (!world.entities.IsAlive(parent) || world.entities.Is(parent.GetIndex(), EntityTable::Dying)) {
            world.checks.Report("SetParent", nullptr, parent, "is dead or being destroyed, so it cannot be a parent.");
        }
        if (hierarchy.Parent(child.GetIndex()) != parent.GetIndex() &&
            hierarchy.IsWithin(parent.GetIndex(), child.GetIndex(), world.work.steps)) {
            world.checks.Report(
                "SetParent", nullptr, child,
                Join({"cannot be a child of ", world.checks.Describe(parent), ", which is itself or its descendant."}));
        }
        Watch(parent.GetIndex());
    }
    const std::uint32_t above = parent ? parent.GetIndex() : Absent;
    if (hierarchy.Parent(child.GetIndex()) != above) {
        Watch(child.GetIndex());
        world.remover.ExpectDescendants(hierarchy.Children() + (links != nullptr ? links->fatalLinks : 0) + 1);
        parts->enabler.MakeRoom();
        hierarchy.SetParent(child.GetIndex(), above);
        world.clock.Advance(); // so that a loop which takes FromParent looks up
        parts->enabler.Spread(child.GetIndex());
    }
}

TROUPE_DETAIL_ONCE void SceneState::SetEnabled(EntityId id, bool enabled) {
    RequireChangeable("SetEnabled", id);
    Watch(id.GetIndex());
    parts->enabler.MakeRoom();
    hierarchy.SetSwitchedOff(id.GetIndex(), !enabled);
    parts->enabler.Spread(id.GetIndex());
}

TROUPE_DETAIL_ONCE void SceneState::AssureScriptType(Pool& pool, const TypeInfo& type, const ScriptClass& hooks,
                                                     const void* module, EntityId id) {
    const ScriptType* const known = scripts.TypeOf(pool);
    if (TROUPE_DETAIL_RARELY(known == nullptr || known->hooks != &hooks)) {
        GetWorld().checks.RequireAlive("AddScript", &type, id);
        GetWorld().checks.RequireChangeable("AddScript", &type, id);
        scripts.Register({&hooks, module}, pool);
    }
}

TROUPE_DETAIL_ONCE void SceneState::QueueNewScript(const Pool& pool, std::uint32_t index) {
    lifecycle.QueueNew(*scripts.TypeOf(pool), index);
}

TROUPE_DETAIL_ONCE void SceneState::KeepSubscription(ScriptLink& script, Subscription&& subscription,
                                                     const CallbackShape& shape) {
    if (extending == &script) {
        ListenerIn(subscription)->role = Listener::Role::Extension;
    }
    parts->subscriptions.Add(script, std::move(subscription), shape);
}

TROUPE_DETAIL_ONCE void* SceneState::FindInterface(std::uint32_t index, const TypeInfo& wanted) const noexcept {
    return scripts.FindInterface(index, wanted);
}

TROUPE_DETAIL_ONCE const ListenerList* SceneState::FindLifecycleListeners(EntityId id) const noexcept {
    const auto* const type = static_cast<const EventType*>(events.types_.Find<LifecycleEvent>());
    return type != nullptr ? events.addresses_.Find(id, *type) : nullptr;
}

TROUPE_DETAIL_ONCE void SceneState::ForgetScriptTypesOf(const void* module) noexcept {
    scripts.ForgetTypesOf(module);
    lifecycle.ForgetVacantTypes();
}

TROUPE_DETAIL_ONCE bool SceneState::IsStopped() const noexcept {
    return lifecycle.IsStopped();
}

TROUPE_DETAIL_ONCE void SceneState::ClearContents() {
    GetWorld().remover.Clear(&parts->survivors.entities);
    if (registry.Size() == 0) {
        parts->condemned.Clear();
    }
    events.DropQueued(parts->survivors.SparedTag());
}

TROUPE_DETAIL_ONCE void SceneState::AnnounceCleared() {
    events.Announce(EntityId{}, ClearedEvent{});
}

TROUPE_DETAIL_ONCE void SceneState::EndListeners() {
    events.Shutdown();
}

TROUPE_DETAIL_ONCE void SceneState::Validate() const {
    GetWorld().Validate();
    scripts.Validate();
    lifecycle.Validate();
}

TROUPE_DETAIL_ONCE void SceneState::Watch(std::uint32_t index) const noexcept {
    GetWorld().entities.Set(index, EntityTable::Watched);
}

TROUPE_DETAIL_ONCE void SceneState::CheckAddress(WorldHost* self, const TypeInfo& event, EntityId id) {
    const SceneState& state = *static_cast<const SceneState*>(self);
    state.GetWorld().checks.RequireAlive("Subscribe", &event, id);
    state.Watch(id.GetIndex());
}

TROUPE_DETAIL_ONCE void SceneState::CheckListenerLoan(WorldHost* self, const Loan& loan, EntityId id) {
    CheckLoan(static_cast<const SceneState*>(self)->GetWorld(), "a listener", loan, id);
}

TROUPE_DETAIL_ONCE void SceneState::ListDescendants(std::uint32_t root, Buffer<std::uint32_t>& out) noexcept {
    if (links != nullptr && links->fatalLinks != 0) {
        return links->listDoomed(*links, root, out);
    }
    hierarchy.Walk(
        root, [this](std::uint32_t index) { return !GetWorld().entities.Is(index, EntityTable::Dying); },
        [&out, root](std::uint32_t index) {
            if (index != root) {
                out.Push(index);
            }
        });
}

TROUPE_DETAIL_ONCE void SceneState::OnDestroying(std::uint32_t index) noexcept {
    lifecycle.RemoveAll(index);
}

TROUPE_DETAIL_ONCE void SceneState::OnRemoving(const Pool& pool, std::uint32_t index) noexcept {
    lifecycle.Remove(*scripts.TypeOf(pool), index);
}

TROUPE_DETAIL_ONCE void SceneState::Forget(std::uint32_t index) noexcept {
    if (links != nullptr) {
        links->forget(*links, index);
    }
    hierarchy.Erase(index);
    names.Erase(index);
    events.addresses_.CancelFor(GetWorld().entities.IdAt(index));
}

TROUPE_DETAIL_ONCE void SceneState::OnSettled() {
    names.Sweep();
    if (onSettled != nullptr) {
        onSettled(*runner);
    }
}

TROUPE_DETAIL_ONCE void SceneState::ReleaseMemory(std::uint32_t slotCount) noexcept {
    compacted = true;
    if (links != nullptr) {
        links->releaseMemory(*links, slotCount);
    }
    hierarchy.ReleaseMemory(slotCount);
    names.ReleaseMemory(slotCount);
    scripts.ReleaseMemory();
    parts->condemned.ReleaseMemory();
    parts->subscriptions.ReleaseMemory(slotCount);
    parts->enabler.ReleaseMemory();
}

TROUPE_DETAIL_ONCE std::uint32_t SceneState::ParentOf(std::uint32_t index) const noexcept {
    return hierarchy.Parent(index);
}

TROUPE_DETAIL_ONCE std::string_view SceneState::NameOf(std::uint32_t index) const noexcept {
    return names.Get(index);
}

} // namespace troupe::detail

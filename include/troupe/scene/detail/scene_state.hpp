#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/fwd.hpp"
#include "../../ecs/detail/world_host.hpp"
#include "../../ecs/registry.hpp"
#include "../../events/event_channel.hpp"
#include "entity_queue.hpp"
#include "hierarchy.hpp"
#include "name_table.hpp"
#include "script_lifecycle.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// The part of a scene that entities and scripts reach: everything but the running of frames.
class SceneState final : public WorldHost {
public:
    SceneState(Scene& owner, const Heap& memory)
        : heap(memory), registry(heap), events(heap, GetWorld().gate, {&CheckAddress, this}),
          scripts(GetWorld(), events), scene(owner) {
        GetWorld().SetHost(this);
    }

    ~SceneState() { GetWorld().SetHost(nullptr); }

    [[nodiscard]] TROUPE_DETAIL_INLINE World& GetWorld() const noexcept { return WorldOf(registry); }

    void RequireChangeable(const char* operation, EntityId id) const {
        GetWorld().checks.RequireAlive(operation, nullptr, id);
        GetWorld().checks.RequireChangeable(operation, nullptr, id);
    }

    void SetName(EntityId id, std::string_view name) {
        Watch(id.GetIndex());
        names.Set(id.GetIndex(), name);
    }

    /// `parent` may be null.
    void SetParent(EntityId child, EntityId parent) {
        World& world = GetWorld();
        RequireChangeable("SetParent", child);
        if (parent) {
            if (!world.entities.IsAlive(parent) || world.entities.Is(parent.GetIndex(), EntityTable::Dying)) {
                world.checks.Report("SetParent", nullptr, parent,
                                    "is dead or being destroyed, so it cannot be a parent.");
            }
            if (hierarchy.IsWithin(parent.GetIndex(), child.GetIndex())) {
                world.checks.Report("SetParent", nullptr, child,
                                    Join({"cannot be a child of ", world.checks.Describe(parent),
                                          ", which is itself or its descendant."}));
            }
            Watch(parent.GetIndex());
        }
        const std::uint32_t above = parent ? parent.GetIndex() : Absent;
        if (hierarchy.Parent(child.GetIndex()) != above) {
            Watch(child.GetIndex());
            world.remover.ExpectDescendants(hierarchy.Children() + 1);
            switched_.MakeRoom(hierarchy.Children() + 1);
            hierarchy.SetParent(child.GetIndex(), above);
            SpreadEnabled(child.GetIndex());
        }
    }

    void SetEnabled(EntityId id, bool enabled) {
        RequireChangeable("SetEnabled", id);
        Watch(id.GetIndex());
        switched_.MakeRoom(hierarchy.Children() + 1);
        hierarchy.SetSwitchedOff(id.GetIndex(), !enabled);
        SpreadEnabled(id.GetIndex());
    }

    void DropQueuedEvents() { events.DropQueued(); }
    void AnnounceCleared() { events.Announce(EntityId{}, ClearedEvent{}); }
    void EndListeners() { events.Shutdown(); }

    /// See `World::Validate`.
    void Validate() const {
        GetWorld().Validate();
        scripts.Validate();
    }

    /// Keeps something until the registry has gone, such as a script type that was made at run time.
    template <class Owner>
    void Keep(Owner owner) {
        keepsakes.Emplace([kept = std::move(owner)] {}, heap);
    }

    const Heap heap;
    OwningList<Function<void()>> keepsakes{heap};
    Registry registry;
    EventChannel events;
    ScriptLifecycle scripts;
    Hierarchy hierarchy{heap};
    NameTable names{heap};
    EntityQueue condemned{heap}; ///< By `DestroyLater`.
    bool compacted = false;      ///< Set by each `Compact`, for whoever clears it.
    Function<void()> onSettled;
    Scene& scene;

private:
    void Watch(std::uint32_t index) const noexcept { GetWorld().entities.Set(index, EntityTable::Watched); }

    static void CheckAddress(void* self, const TypeInfo& event, EntityId id) {
        const SceneState& state = *static_cast<SceneState*>(self);
        state.GetWorld().checks.RequireAlive("Subscribe", &event, id);
        state.Watch(id.GetIndex());
    }

    /// Brings a subtree into line with its switches: every flag first, then listeners, then hooks, parents before
    /// children. `switched_` has room for the subtree.
    void SpreadEnabled(std::uint32_t root) {
        World& world = GetWorld();
        const std::uint32_t parent = hierarchy.Parent(root);
        const bool disabled =
            hierarchy.IsSwitchedOff(root) || (parent != Absent && world.entities.Is(parent, EntityTable::Disabled));
        if (disabled == world.entities.Is(root, EntityTable::Disabled)) {
            return;
        }
        const Hold hold(world.gate);
        const std::size_t first = switched_.Size();
        const Finally pop([this, first] { switched_.Truncate(first); });
        hierarchy.Walk(
            root,
            [&](std::uint32_t index) {
                const bool follows = index == root || !hierarchy.IsSwitchedOff(index);
                if (follows) {
                    switched_.Push(index);
                }
                return follows;
            },
            [](std::uint32_t) {});
        const std::size_t end = switched_.Size();
        for (std::size_t i = first; i < end; ++i) {
            Switch(switched_[i], disabled);
        }
        for (std::size_t i = first; i < end; ++i) {
            if (world.entities.IsAlive(switched_[i])) {
                const bool off =
                    world.entities.Is(switched_[i], EntityTable::Disabled); // a listener may switch it again
                scripts.Announce(switched_[i], {off ? LifecycleEvent::Kind::Disabled : LifecycleEvent::Kind::Enabled});
            }
        }
        std::size_t told = first;
        const Finally postpone([&] {
            if (told < end) { // a hook threw
                scripts.NoteLapse();
            }
        });
        for (; told < end; ++told) {
            if (world.entities.IsAlive(switched_[told])) {
                scripts.TellEnabled(switched_[told]);
            }
        }
    }

    void Switch(std::uint32_t index, bool disabled) {
        GetWorld().SetDisabled(index, disabled);
        if (!disabled) {
            scripts.QueueUnstarted(index);
        }
    }

    void ListDescendants(std::uint32_t root, Buffer<std::uint32_t>& out) noexcept override {
        hierarchy.Walk(
            root, [this](std::uint32_t index) { return !GetWorld().entities.Is(index, EntityTable::Dying); },
            [&out, root](std::uint32_t index) {
                if (index != root) {
                    out.Push(index);
                }
            });
    }

    void OnDestroying(std::uint32_t index) noexcept override {
        scripts.ForEachScriptOf(index, [this](ScriptType& type, void* script) { scripts.Remove(type, script); });
    }

    void OnRemoving(const Pool& pool, std::uint32_t index) noexcept override {
        ScriptType& type = *scripts.TypeOf(pool);
        scripts.Remove(type, type.Find(index));
    }

    void Forget(std::uint32_t index) noexcept override {
        hierarchy.Erase(index);
        names.Erase(index);
        events.addresses_.CancelFor(GetWorld().entities.IdAt(index));
    }

    void OnSettled() override {
        names.Sweep();
        if (onSettled) {
            onSettled();
        }
    }

    void ReleaseMemory(std::uint32_t slotCount) noexcept override {
        compacted = true;
        hierarchy.ReleaseMemory(slotCount);
        names.ReleaseMemory(slotCount);
        condemned.ReleaseMemory();
        scripts.ReleaseMemory();
        switched_.ShrinkToFit(hierarchy.Children() + 1);
    }

    [[nodiscard]] bool HasParent(std::uint32_t index) const noexcept override {
        return hierarchy.Parent(index) != Absent;
    }
    [[nodiscard]] std::string_view NameOf(std::uint32_t index) const noexcept override { return names.Get(index); }

    Buffer<std::uint32_t> switched_{heap};
};

} // namespace troupe::detail

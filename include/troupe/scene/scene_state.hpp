#pragma once

#include "../core/buffer.hpp"
#include "../core/config.hpp"
#include "../core/function.hpp"
#include "../core/fwd.hpp"
#include "../ecs/registry.hpp"
#include "../ecs/world_host.hpp"
#include "../events/event_channel.hpp"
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
    explicit SceneState(Scene& owner) noexcept
        : events(GetWorld().gate, {&CheckAddress, this}), scripts(GetWorld()), scene(owner) {
        GetWorld().host = this;
    }

    ~SceneState() { GetWorld().host = nullptr; }

    [[nodiscard]] TROUPE_DETAIL_INLINE World& GetWorld() const noexcept { return WorldOf(registry); }

    void RequireChangeable(const char* operation, EntityId id) const {
        GetWorld().RequireAlive(operation, nullptr, id);
        GetWorld().RequireChangeable(operation, nullptr, id);
    }

    void SetName(EntityId id, std::string_view name) {
        Watch(id.GetIndex());
        names.Set(id.GetIndex(), name);
    }

    /// `parent` may be null.
    void SetParent(EntityId child, EntityId parent) {
        const World& world = GetWorld();
        RequireChangeable("SetParent", child);
        if (parent) {
            if (!world.entities.IsAlive(parent) || world.entities.Is(parent.GetIndex(), EntityTable::Dying)) {
                world.Report("SetParent", nullptr, parent, "is dead or being destroyed, so it cannot be a parent.");
            }
            if (hierarchy.IsWithin(parent.GetIndex(), child.GetIndex())) {
                world.Report(
                    "SetParent", nullptr, child,
                    Join({"cannot be a child of ", world.Describe(parent), ", which is itself or its descendant."}));
            }
            Watch(parent.GetIndex());
        }
        const std::uint32_t above = parent ? parent.GetIndex() : Absent;
        if (hierarchy.Parent(child.GetIndex()) != above) {
            Watch(child.GetIndex());
            hierarchy.SetParent(child.GetIndex(), above);
            SpreadEnabled(child.GetIndex());
        }
    }

    void SetEnabled(EntityId id, bool enabled) {
        RequireChangeable("SetEnabled", id);
        Watch(id.GetIndex());
        hierarchy.SetSwitchedOff(id.GetIndex(), !enabled);
        SpreadEnabled(id.GetIndex());
    }

    void DropQueuedEvents() { events.DropQueued(); }
    void EndListeners() { events.Shutdown(); }

    Registry registry;
    EventChannel events;
    ScriptLifecycle scripts;
    Hierarchy hierarchy;
    NameTable names;
    EntityQueue condemned; ///< By `DestroyLater`.
    Function<void()> onSettled;
    Scene& scene;

private:
    void Watch(std::uint32_t index) const noexcept { GetWorld().entities.Word(index) |= EntityTable::Watched; }

    static void CheckAddress(void* self, const TypeInfo& event, EntityId id) {
        const SceneState& state = *static_cast<SceneState*>(self);
        state.GetWorld().RequireAlive("Subscribe", &event, id);
        state.Watch(id.GetIndex());
    }

    /// Brings a subtree into line with its switches: every flag first, then the hooks, parents before children.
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
                scripts.TellEnabled(switched_[i]);
            }
        }
    }

    /// The flag is copied beside each component, so that a loop skips the entity with no look-up.
    void Switch(std::uint32_t index, bool disabled) {
        World& world = GetWorld();
        world.entities.Word(index) ^= EntityTable::Disabled;
        world.entities.ForEachPool(index, [&](std::uint32_t number) {
            world.pools[number].SetFlag(world.pools[number].Find(index), Owner::Disabled, disabled);
        });
        if (!disabled) {
            scripts.QueueUnstarted(index);
        }
    }

    void ListSubtree(std::uint32_t root, Buffer<std::uint32_t>& out) override {
        hierarchy.Walk(
            root, [this](std::uint32_t index) { return !GetWorld().entities.Is(index, EntityTable::Dying); },
            [&out](std::uint32_t index) { out.Push(index); });
    }

    void EndScripts(std::uint32_t index) noexcept override {
        scripts.ForEachScriptOf(index, [this](ScriptType& type, void* script) { scripts.Remove(type, script); });
    }

    void EndScript(ScriptType& type, std::uint32_t index) noexcept override { scripts.Remove(type, type.Find(index)); }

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

    [[nodiscard]] bool HasParent(std::uint32_t index) const noexcept override {
        return hierarchy.Parent(index) != Absent;
    }
    [[nodiscard]] std::string_view NameOf(std::uint32_t index) const noexcept override { return names.Get(index); }

    Buffer<std::uint32_t> switched_;
};

} // namespace troupe::detail

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/function.hpp"
#include "../../core/detail/heap.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/fwd.hpp"
#include "../../ecs/detail/loop.hpp"
#include "../../ecs/detail/parallel_tasks.hpp"
#include "../../ecs/detail/world_host.hpp"
#include "../../ecs/registry.hpp"
#include "../../events/event_channel.hpp"
#include "heap_box.hpp"
#include "hook_depth.hpp"
#include "kept_objects.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace troupe::detail {

class FrameRunner;
class Hierarchy;
class NameTable;
class ScriptLifecycle;
class ScriptLink;
class ScriptTable;
struct CallbackShape;
struct LinkPort;
struct SceneParts;
struct ScriptClass;

/// The part of a scene that entities and scripts reach: everything but the running of frames. What is here is what
/// takes several of its parts at once.
/// Invariant: an entity that has had a name, a relative, a link, a switch or a listener of its own is watched, so that
/// the registry says when it goes.
class SceneState final : public WorldHost {
public:
    using ExecutorFunction = Function<void(std::size_t count, const ParallelTasks::Runner& task)>;

    SceneState(Scene& owner, const Heap& memory);
    ~SceneState();

    [[nodiscard]] TROUPE_DETAIL_INLINE World& GetWorld() const noexcept { return WorldOf(registry); }

    void RequireChangeable(const char* operation, EntityId id) const;

    // Entities

    void SetName(EntityId id, std::string_view name);

    /// The same, but destroys the entity if there is no memory for the name.
    void NameNewEntity(EntityId id, std::string_view name);

    /// The entity that has borne the name longest, or `Absent`. For the caller of a `Clear`, its own come first.
    [[nodiscard]] std::uint32_t FindByName(std::string_view name) const noexcept;

    /// `parent` may be null.
    void SetParent(EntityId child, EntityId parent);

    void SetEnabled(EntityId id, bool enabled);

    // Scripts

    /// Makes sure that the pool is one of scripts, and that `module` is known to use it, before `id` is given one.
    void AssureScriptType(Pool& pool, const TypeInfo& type, const ScriptClass& hooks, const void* module, EntityId id);

    /// See `ScriptLifecycle::QueueNew`.
    void QueueNewScript(const Pool& pool, std::uint32_t index);

    /// Makes a subscription end with a script's run.
    void KeepSubscription(ScriptLink& script, Subscription&& subscription, const CallbackShape& shape);

    /// See `ScriptTable::FindInterface`.
    [[nodiscard]] void* FindInterface(std::uint32_t index, const TypeInfo& wanted) const noexcept;

    /// Those addressed to an entity, or null.
    [[nodiscard]] const ListenerList* FindLifecycleListeners(EntityId id) const noexcept;

    /// See `ScriptTable::ForgetTypesOf`.
    void ForgetScriptTypesOf(const void* module) noexcept;

    // The whole scene

    /// See `ScriptLifecycle::IsStopped`.
    [[nodiscard]] bool IsStopped() const noexcept;

    /// Destroys every entity and queued event but the `Survivors`.
    void ClearContents();

    void AnnounceCleared();
    void EndListeners();

    /// See `World::Validate`.
    void Validate() const;

    /// Keeps something until the registry has gone, such as a script type that was made at run time.
    template <class T>
    void Keep(T object) {
        kept.Add(static_cast<T&&>(object));
    }

    const Heap heap;
    KeptObjects kept;
    Registry registry;
    EventChannel events;
    HookDepth hookDepth;
    HeapBox<SceneParts> parts;
    NameTable& names;
    Hierarchy& hierarchy;
    ScriptTable& scripts;
    ScriptLifecycle& lifecycle;
    Scene& scene;
    LinkPort* links = nullptr; ///< Owned. Null until the first link is made.
    bool compacted = false;    ///< Set by each `Compact`, for whoever clears it.

    ExecutorFunction executor;            ///< For parallel scripts. It may be empty.
    const void* executorModule = nullptr; ///< Where its code is.

    FrameRunner* runner = nullptr;

    /// Unless it is null, called when the last loop, hook or listener has returned.
    void (*onSettled)(FrameRunner& runner) = nullptr;

    OpenScope* participants = nullptr;     ///< Each `Scene::Participant`, newest first.
    const ScriptLink* extending = nullptr; ///< The script whose extensions are running.

private:
    void Watch(std::uint32_t index) const noexcept;
    static void CheckAddress(WorldHost* self, const TypeInfo& event, EntityId id);
    static void CheckListenerLoan(WorldHost* self, const Loan& loan, EntityId id);

    // Marked here too. If one were not declared inline, g++ would emit them all, and all that they call, in every file.
    TROUPE_DETAIL_ONCE void ListDescendants(std::uint32_t root, Buffer<std::uint32_t>& out) noexcept override;
    TROUPE_DETAIL_ONCE void OnDestroying(std::uint32_t index) noexcept override;
    TROUPE_DETAIL_ONCE void OnRemoving(const Pool& pool, std::uint32_t index) noexcept override;
    TROUPE_DETAIL_ONCE void Forget(std::uint32_t index) noexcept override;
    TROUPE_DETAIL_ONCE void OnSettled() override;
    TROUPE_DETAIL_ONCE void ReleaseMemory(std::uint32_t slotCount) noexcept override;
    [[nodiscard]] TROUPE_DETAIL_ONCE std::uint32_t ParentOf(std::uint32_t index) const noexcept override;
    [[nodiscard]] TROUPE_DETAIL_ONCE std::string_view NameOf(std::uint32_t index) const noexcept override;
};

/// Lets a scene's loops hand out an `Entity`. It is a template so that it can come before that class.
template <class Handle>
    requires std::is_same_v<Handle, Entity>
struct HandleMaker<Handle> {
    TROUPE_DETAIL_INLINE static Handle Make(WorldHost* host, EntityId id) noexcept {
        return {static_cast<SceneState*>(host), id};
    }
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "scene_state.ipp"
#endif

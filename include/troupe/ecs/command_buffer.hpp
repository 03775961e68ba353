/// @file
/// `CommandBuffer`, which records changes to make later. Include `<troupe/ecs.hpp>`.
#pragma once

#include "../core/detail/command_list.hpp"
#include "../core/entity_id.hpp"
#include "detail/component_type.hpp"
#include "registry.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {
class ParallelTasks;
} // namespace detail

/// Changes to a registry, recorded now and made later.
///
/// Only a parallel loop or script needs one, since any change is safe inside other loops. A buffer touches no registry
/// until `Apply`, so any one thread may fill it. A command for an entity that has died by then is skipped. A buffer
/// keeps its memory for the next commands. It moves, and does not copy.
class CommandBuffer {
public:
    /// Records the creation of an entity with these components. To name it, or give it a parent or a script, create it
    /// in `Run` instead.
    template <detail::Component... Ts>
    void Create(Ts... components) {
        Run([... components = std::move(components)](Registry& registry) mutable {
            [[maybe_unused]] const EntityId id = registry.Create();
            ((registry.IsAlive(id) ? (void)registry.Add<Ts>(id, std::move(components)) : void()), ...);
        });
    }

    /// Records the destruction of an entity.
    void Destroy(EntityId::Argument id);

    /// Builds a `T` from `args` now, and records giving it to the entity. There is no plain `Add`, since another
    /// command may have added the type by then.
    template <detail::Component T, class... Args>
    void AddOrReplace(EntityId::Argument id, Args&&... args) {
        Run([id = Note(id), value = detail::Make<T>(std::forward<Args>(args)...)](Registry& registry) mutable {
            if (registry.IsAlive(id)) {
                registry.AddOrReplace<T>(id, std::move(value));
            }
        });
    }

    /// Records the removal of the entity's `T`, if it has one by then.
    template <detail::Component T>
    void Remove(EntityId::Argument id) {
        Run([id = Note(id)](Registry& registry) { registry.Remove<T>(id); });
    }

    /// Records any other work, as a function that takes the `Registry&`.
    template <std::invocable<Registry&> Command>
    void Run(Command command) {
        commands_.Push<Registry>(std::move(command));
    }

    /// Runs the commands in order, and empties the buffer. If one throws, those after it stay. A command that is
    /// recorded meanwhile runs in the same call. For a scene, pass `scene.GetRegistry()`. Misuse if a command was given
    /// an `Entity` of another scene.
    void Apply(Registry& registry);

    /// True if no command is waiting.
    [[nodiscard]] bool IsEmpty() const noexcept { return commands_.Empty(); }

private:
    friend class detail::ParallelTasks;

    /// Remembers the scene of an `Entity`, for `Apply` to check.
    EntityId Note(const EntityId::Argument& id) {
        if (const detail::WorldHost* const scene = detail::ArgumentScene::Of(id); scene != nullptr) {
            named_ = detail::ArgumentScene::Of(named_) == nullptr ? id : named_;
            (void)detail::OwnId("CommandBuffer", scene, named_);
        }
        return id;
    }

    EntityId::Argument named_; ///< The first `Entity` that a waiting command was given.
    detail::CommandList commands_;
};

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/command_buffer.ipp"
#endif

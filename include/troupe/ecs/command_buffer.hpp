#pragma once

#include "../core/detail/function.hpp"
#include "../core/detail/pinned.hpp"
#include "../core/entity_id.hpp"
#include "detail/component_type.hpp"
#include "registry.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

/// Changes of structure, recorded now and made later. It touches no registry until `Apply`, so any one thread may
/// fill it. A command for an entity that has died by then is skipped.
class CommandBuffer {
public:
    /// Creates an entity with these components.
    template <detail::Component... Ts>
    void Create(Ts... components) {
        Run([... components = std::move(components)](Registry& registry) mutable {
            [[maybe_unused]] const EntityId id = registry.Create();
            ((registry.IsAlive(id) ? (void)registry.Add<Ts>(id, std::move(components)) : void()), ...);
        });
    }

    void Destroy(EntityId id) {
        Run([id](Registry& registry) { registry.Destroy(id); });
    }

    /// Builds the value now. There is no plain `Add`, since another command may have added the type by then.
    template <detail::Component T, class... Args>
    void AddOrReplace(EntityId id, Args&&... args) {
        Run([id, value = detail::Make<T>(std::forward<Args>(args)...)](Registry& registry) mutable {
            if (registry.IsAlive(id)) {
                registry.AddOrReplace<T>(id, std::move(value));
            }
        });
    }

    template <detail::Component T>
    void Remove(EntityId id) {
        Run([id](Registry& registry) { registry.Remove<T>(id); });
    }

    /// Records anything else.
    template <std::invocable<Registry&> Command>
    void Run(Command command) {
        commands_.emplace_back(std::move(command));
    }

    /// Runs the commands in order, and empties the buffer. If one throws, those after it stay.
    void Apply(Registry& registry) {
        while (next_ < commands_.size()) {
            detail::Function<void(Registry&)> command = std::move(commands_[next_++]);
            command(registry);
        }
        commands_.clear();
        next_ = 0;
    }

    [[nodiscard]] bool IsEmpty() const noexcept { return next_ >= commands_.size(); }

private:
    std::vector<detail::Function<void(Registry&)>> commands_;
    std::size_t next_ = 0;
};

} // namespace troupe

#pragma once

#include "../../scene.hpp"

#include <type_traits>

namespace troupe::box2d_detail {

/// An `EntityId` that knows the handle that it was made from, if any.
class RememberedId : public EntityId {
public:
    using TroupeFieldType = EntityId; ///< What a catalog takes it for.

    constexpr RememberedId() noexcept = default;
    constexpr RememberedId(EntityId id) noexcept : EntityId(id) {}

    template <class Named>
        requires std::is_convertible_v<Named&, EntityId> && (!std::is_base_of_v<EntityId, std::remove_cvref_t<Named>>)
    constexpr RememberedId(Named&& named) : RememberedId(IdOf(named)) {
        if constexpr (std::is_convertible_v<Named&, const Entity&>) {
            handle_ = named;
        }
    }

    /// It may have been given another id since, as a plain `EntityId`.
    [[nodiscard]] bool IsOfOtherThan(const Scene& scene) const {
        const EntityId id = *this;
        return id && handle_.GetId() == id && handle_ != scene.GetEntity(id);
    }

private:
    static constexpr EntityId IdOf(EntityId id) noexcept { return id; }

    Entity handle_;
};

} // namespace troupe::box2d_detail

#pragma once

#include "../../core/config.hpp"
#include "../../links/detail/link_type.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"

namespace troupe::detail {

/// Changes links of described kinds. Only `AddLink` names this code, so a game with no link compiles none of it.
struct LinkOperations {
    /// What goes into a new link: a new object or a copy of `original`, for which `fill(context, object)` is called.
    struct Contents {
        const void* original;
        void (*fill)(const void* context, void* object);
        const void* context;
    };

    void (*make)(Scene&, const TypeDescription&, EntityId source, EntityId target, Contents);
    void (*remove)(Scene&, const TypeDescription&, EntityId source, EntityId target); ///< For a link that is there.
};

void DescribeLinking(TypeDescription& type, const LinkType& link) noexcept;

/// Links two entities with a new object, or a copy of `original`, on which it calls `fill(object)`.
template <class Fill>
void MakeLink(Scene& scene, const TypeDescription& type, EntityId source, EntityId target, const void* original,
              const Fill& fill) {
    const auto call = [](const void* context, void* object) { (*static_cast<const Fill*>(context))(object); };
    type.internal.linking->make(scene, type, source, target, {original, call, &fill});
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "link_operations.ipp"
#endif

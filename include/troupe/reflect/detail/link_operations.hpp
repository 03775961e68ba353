#pragma once

#include "../../core/config.hpp"
#include "../../links/detail/link_type.hpp"
#include "../../scene.hpp"
#include "../type_description.hpp"

namespace troupe::detail {

/// The entities that a new link joins. If either is dead or is being destroyed, no link is made.
struct LinkEnds {
    EntityId source;
    EntityId target;
    bool isNew = false; ///< They are known to have no link of the kind yet.
};

/// Changes links of described kinds. Only `AddLink` names this code, so a game with no link compiles none of it.
struct LinkOperations {
    /// What goes into a new link: a new object or a copy of `original`, for which `fill(context, object)` is called.
    struct Contents {
        const void* original;
        void (*fill)(const void* context, void* object);
        const void* context;
    };

    void (*make)(Scene&, const TypeDescription&, LinkEnds, Contents);
    void (*remove)(Scene&, const TypeDescription&, EntityId source, EntityId target); ///< For a link that is there.
};

void DescribeLinking(TypeDescription& type, const LinkType& link) noexcept;

/// Links two entities with a new object, or a copy of `original`, on which it calls `fill(object)`.
template <class Fill>
void MakeLink(Scene& scene, const TypeDescription& type, LinkEnds ends, const void* original, const Fill& fill) {
    const auto call = [](const void* context, void* object) { (*static_cast<const Fill*>(context))(object); };
    type.internal.linking->make(scene, type, ends, {original, call, &fill});
}

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "link_operations.ipp"
#endif

#pragma once

#include "../copy.hpp"

#include "copier.hpp"
#include "id_table.hpp"

namespace troupe {

TROUPE_DETAIL_ONCE CopyReport CopyEntity(Entity original, Scene& to, const TypeCatalog& catalog) {
    Scene& from = original.GetScene();
    const EntityId root = original;
    detail::WorldOf(from.GetRegistry()).checks.RequireAlive("CopyEntity", nullptr, root);
    return detail::Copier(from, detail::WithDescendants(from, {&root, 1}), to, catalog).Copy(false);
}

TROUPE_DETAIL_ONCE CopyReport CopyScene(Scene& from, Scene& to, const TypeCatalog& catalog) {
    return detail::CopyWholeScene(from, to, catalog, false);
}

} // namespace troupe

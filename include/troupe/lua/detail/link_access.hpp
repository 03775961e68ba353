#pragma once

#include "../../reflect/detail/described_links.hpp"
#include "runtime.hpp"

#include <cstdint>

// Finding links that a script has held on to. Any of them may have gone since, and so may their scene.
namespace troupe::detail::lua {

/// For a scene that is still there.
inline const EntityTable& IdsIn(const SceneCell& cell) noexcept {
    return StateOf(*cell.scene).GetWorld().entities;
}

/// Null if the scene has gone, or has never had a link of this kind.
inline const LinkTable* LinksIn(const SceneCell& cell, const TypeDescription& kind) noexcept {
    return cell.scene != nullptr ? LinksOf(*cell.scene, kind) : nullptr;
}

/// Two entities, and the number that the link between them had when it was last seen.
struct HeldLink {
    [[nodiscard]] bool AreAlive(const SceneCell& cell) const noexcept {
        return cell.scene->GetRegistry().IsAlive(source) && cell.scene->GetRegistry().IsAlive(target);
    }

    /// Whether the number is still that of a link between them. They must be alive.
    [[nodiscard]] bool IsCurrent(const LinkTable& table) const noexcept {
        return table.Has(number) && table.Source(number) == source.GetIndex() &&
               table.Target(number) == target.GetIndex();
    }

    /// Returns the link's data, or null if there is no link. It searches only if the number is out of date.
    void* Find(const SceneCell& cell, const TypeDescription& kind) noexcept {
        const LinkTable* const table = LinksIn(cell, kind);
        if (table == nullptr || !AreAlive(cell)) {
            return nullptr;
        }
        number = IsCurrent(*table) ? number : table->Find(source.GetIndex(), target.GetIndex());
        return number != Absent ? table->Data().Address(number) : nullptr;
    }

    EntityId source;
    EntityId target;
    std::uint32_t number = Absent;
};

} // namespace troupe::detail::lua

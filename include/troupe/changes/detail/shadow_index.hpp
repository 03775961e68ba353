#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/buffer.hpp"
#include "../../core/detail/open_scope.hpp"
#include "../../core/entity_id.hpp"
#include "../../ecs/detail/world.hpp"

#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// The untyped part of a tracker: which entity it last saw at each position of a pool, and where that may be out of
/// date. It learns that from the pool's log, and so adds nothing to any change.
///
/// Invariant: as of the log's `version_`, a position that is not *stale* has the pool's entity, or like the pool none.
class ShadowIndex : OpenScope {
public:
    static constexpr std::uint32_t BlockSize = 64; ///< The positions that one word of `stale` covers.

    explicit ShadowIndex(World& target);
    ~ShadowIndex();

    /// Finds the pool, covers all its positions, and marks those that have changed hands.
    void CatchUp(const TypeInfo& type);

    /// The entity whose component is at this position now, or null.
    [[nodiscard]] EntityId OwnerNow(std::uint32_t position) const noexcept;

    /// Where an entity's component is now, or `Absent`.
    [[nodiscard]] std::uint32_t PositionNow(EntityId id) const noexcept;

    [[nodiscard]] TROUPE_DETAIL_INLINE static std::uint64_t BitOf(std::uint32_t position) noexcept {
        return std::uint64_t{1} << position % BlockSize;
    }

    [[nodiscard]] bool IsStale(std::uint32_t position) const noexcept {
        return (stale[position / BlockSize] & BitOf(position)) != 0;
    }

    /// Notes the entity that is at a position, or none.
    void Settle(std::uint32_t position, EntityId id) noexcept {
        ids[position] = id;
        stale[position / BlockSize] &= ~BitOf(position);
    }

    World* world;                     ///< Null once the registry has gone.
    Pool* pool = nullptr;             ///< As of `CatchUp`. It may be null.
    Buffer<EntityId> ids{globalHeap}; ///< By position. Null where no value is kept.
    Buffer<std::uint64_t> stale{globalHeap};
    bool looking = false;

private:
    std::uint64_t version_ = 0;
    Stamp poolUsedAt_{}; ///< Tells the pool from a later one of its type, which a plug-in's removal can bring.
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "shadow_index.ipp"
#endif

#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/gate.hpp"
#include "../../core/detail/pinned.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../core/entity_id.hpp"
#include "../../core/misuse.hpp"
#include "entity_table.hpp"
#include "world_host.hpp"

#include <string>
#include <string_view>

namespace troupe::detail {

/// The checks that an operation on an entity makes in every build, and the words of their reports.
class MisuseChecks : Pinned {
public:
    MisuseChecks(const EntityTable& entities, const Gate& gate, WorldHost* const& host) noexcept;

    /// `entity 12 ("Player")`
    [[nodiscard]] std::string Describe(EntityId id) const;

    /// Reports `operation<type>: entity problem`. `type` may be null.
    [[noreturn]] void Report(const char* operation, const TypeInfo* type, EntityId id, std::string_view problem) const;

    TROUPE_DETAIL_HOT void RequireAlive(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(!entities_.IsAlive(id))) {
            Report(operation, type, id, "is not alive. Test IsAlive first if it may have been destroyed.");
        }
    }

    TROUPE_DETAIL_HOT void RequireChangeable(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(gate_.frozen != nullptr)) {
            ReportFrozen(operation, type, id);
        }
    }

    [[noreturn]] void ReportMissing(const char* operation, const TypeInfo& type, EntityId id) const;

private:
    [[noreturn]] void ReportFrozen(const char* operation, const TypeInfo* type, EntityId id) const;

    const EntityTable& entities_;
    const Gate& gate_;
    WorldHost* const& host_;
};

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "misuse_checks.ipp"
#endif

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

/// `Get<Velocity>`, or just the operation if `type` is null.
TROUPE_DETAIL_COLD inline std::string Spell(const char* operation, const TypeInfo* type) {
    return type != nullptr ? Join({operation, "<", DisplayName(*type), ">"}) : operation;
}

/// The checks that an operation on an entity makes in every build, and the words of their reports.
class MisuseChecks : Pinned {
public:
    MisuseChecks(const EntityTable& entities, const Gate& gate, WorldHost* const& host) noexcept
        : entities_(entities), gate_(gate), host_(host) {}

    /// `entity 12 ("Player")`
    [[nodiscard]] TROUPE_DETAIL_COLD std::string Describe(EntityId id) const {
        if (!id) {
            return "the null entity";
        }
        const std::string_view name = host_ != nullptr && entities_.IsAlive(id) ? host_->NameOf(id.GetIndex()) : "";
        const std::string text = Join({"entity ", std::to_string(id.GetIndex())});
        return name.empty() ? text : Join({text, " (\"", name, "\")"});
    }

    /// Reports `operation<type>: entity problem`. `type` may be null.
    [[noreturn]] TROUPE_DETAIL_COLD void Report(const char* operation, const TypeInfo* type, EntityId id,
                                                std::string_view problem) const {
        Misuse({Spell(operation, type), ": ", Describe(id), " ", problem});
    }

    TROUPE_DETAIL_INLINE void RequireAlive(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(!entities_.IsAlive(id))) {
            Report(operation, type, id, "is not alive. Test IsAlive first if it may have been destroyed.");
        }
    }

    TROUPE_DETAIL_INLINE void RequireChangeable(const char* operation, const TypeInfo* type, EntityId id) const {
        if (TROUPE_DETAIL_RARELY(gate_.frozen != nullptr)) {
            ReportFrozen(operation, type, id);
        }
    }

    [[noreturn]] TROUPE_DETAIL_COLD void ReportMissing(const char* operation, const TypeInfo& type, EntityId id) const {
        RequireAlive(operation, &type, id);
        Report(operation, &type, id,
               Join({"has no ", DisplayName(type), ". Use Try", operation, " if it may be absent."}));
    }

private:
    [[noreturn]] TROUPE_DETAIL_COLD void ReportFrozen(const char* operation, const TypeInfo* type, EntityId id) const {
        Report(operation, type, id, Join({"cannot be changed ", gate_.frozen}));
    }

    const EntityTable& entities_;
    const Gate& gate_;
    WorldHost* const& host_;
};

} // namespace troupe::detail

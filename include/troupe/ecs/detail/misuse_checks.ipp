#pragma once

#include "misuse_checks.hpp"

#include <cstdio>

namespace troupe::detail {

TROUPE_DETAIL_ONCE MisuseChecks::MisuseChecks(const EntityTable& entities, const Gate& gate,
                                              WorldHost* const& host) noexcept
    : entities_(entities), gate_(gate), host_(host) {}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE std::string MisuseChecks::Describe(EntityId id) const {
    if (!id) {
        return Join({"the null entity"});
    }
    const std::string_view name = host_ != nullptr && entities_.IsAlive(id) ? host_->NameOf(id.GetIndex()) : "";
    char text[24];
    (void)std::snprintf(text, sizeof text, "entity %lu", static_cast<unsigned long>(id.GetIndex()));
    return name.empty() ? Join({text}) : Join({text, " (\"", name, "\")"});
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void MisuseChecks::Report(const char* operation, const TypeInfo* type,
                                                                EntityId id, std::string_view problem) const {
    Misuse({Spell(operation, type), ": ", Describe(id), " ", problem});
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void MisuseChecks::ReportMissing(const char* operation, const TypeInfo& type,
                                                                       EntityId id) const {
    RequireAlive(operation, &type, id);
    Report(operation, &type, id, Join({"has no ", DisplayName(type), ". Use Try", operation, " if it may be absent."}));
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void MisuseChecks::ReportFrozen(const char* operation, const TypeInfo* type,
                                                                      EntityId id) const {
    Report(operation, type, id, Join({"cannot be changed ", gate_.frozen}));
}

} // namespace troupe::detail

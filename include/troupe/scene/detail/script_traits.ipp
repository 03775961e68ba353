#pragma once

#include "script_traits.hpp"

#include "../../core/detail/report.hpp"
#include "script_type.hpp"

#include <cstdint>
#include <string>

namespace troupe::detail {

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void WarnOfSkippedScripts(World& world, ScriptType& type, const QuerySpec& spec,
                                                                bool mayBeTime) {
    for (std::uint32_t position = 0; position < type.pool.Extent() && !type.warned; ++position) {
        const Owner owner = *type.pool.Owners(position);
        for (std::uint32_t term = 1; term < spec.shape.termCount && owner.IsVisible(spec.shape.skip); ++term) {
            const Pool& pool = world.pools.Assure(*spec.terms[term].type);
            if (spec.terms[term].role == Role::Required && pool.Find(owner.Index()) == Absent) {
                const std::string name = DisplayName(*pool.Type().info);
                const std::string advice =
                    term == 1 && mayBeTime && pool.Count() == 0
                        ? Join({" If it is your own time class, write `template <> inline constexpr bool ",
                                "troupe::Timestep::ConvertsTo<", name, "> = true;`."})
                        : Join({});
                type.warned = true;
                Warn({"a ", DisplayName(*type.pool.Type().info), " was not updated, because its entity lacks a ",
                      "component that its hook requires: ", world.checks.Describe(world.entities.IdAt(owner.Index())),
                      " has no ", name,
                      name == "troupe::CommandBuffer"
                          ? ". To be lent one, a script needs `static constexpr bool RunInParallel = true;`."
                          : ". Add it, or take it by pointer.",
                      advice});
                return;
            }
        }
    }
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void WarnOfComponentAsTime(World& world, ScriptType& type, const TypeInfo& time) {
    if (const Pool* const pool = world.pools.Find(time); !type.warned && pool != nullptr && pool->Count() != 0) {
        const std::string name = DisplayName(time);
        type.warned = true;
        Warn({"a hook of ", DisplayName(*type.pool.Type().info), " takes a ", name, " by value, so it is given the ",
              "time, and not the component. Take the component by reference. If you mean the time, write `template <> ",
              "inline constexpr bool troupe::Timestep::ConvertsTo<", name, "> = true;`."});
    }
}

} // namespace troupe::detail

#pragma once

#include "../describe_condition.hpp"

#include "../../core/detail/number_text.hpp"
#include "../../core/misuse.hpp"
#include "open_box.hpp"

#include <string>
#include <string_view>

namespace troupe {

TROUPE_DETAIL_ONCE std::string DescribeCondition(const StateCondition& condition) {
    using detail::Join;
    using detail::ToChars;
    using Kind = StateCondition::Kind;
    const auto point = [](MachinePoint p, double open) {
        return Join({"(", ToChars(p.x), ", ", ToChars(p.y), p.z != open ? ", " + ToChars(p.z) : "", ")"});
    };
    const std::string_view no = condition.negated ? "not " : "";
    switch (condition.kind) {
    case Kind::Pressed: return Join({condition.input.ToText(), " ", no, "pressed"});
    case Kind::Released: return Join({condition.input.ToText(), " ", no, "released"});
    case Kind::Held: return Join({condition.input.ToText(), " ", no, "held"});
    case Kind::ActionPressed: return Join({condition.name, " ", no, "pressed"});
    case Kind::ActionReleased: return Join({condition.name, " ", no, "released"});
    case Kind::ActionHeld: return Join({condition.name, " ", no, "held"});
    case Kind::After: return Join({condition.negated ? "before " : "after ", ToChars(condition.amount), " s"});
    case Kind::Near: return Join({no, "within ", ToChars(condition.amount), " of ", condition.name});
    case Kind::Inside:
        return Join(
            {no, "inside ", point(condition.low, detail::OpenBelow), " to ", point(condition.high, detail::OpenAbove)});
    default: return Join({no, condition.name.empty() ? "(code)" : condition.name});
    }
}

} // namespace troupe

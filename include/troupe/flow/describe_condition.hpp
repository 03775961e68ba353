/// @file
/// `DescribeCondition`, which puts a transition's condition in words. Include `<troupe/flow.hpp>`.
#pragma once

#include "../core/config.hpp"
#include "state_condition.hpp"

#include <string>

namespace troupe {

/// Returns a few words for a condition, such as `not within 5 of Player`, for a picture or an editor. A predicate that
/// has no label is `(code)`.
[[nodiscard]] std::string DescribeCondition(const StateCondition& condition);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/describe_condition.ipp"
#endif

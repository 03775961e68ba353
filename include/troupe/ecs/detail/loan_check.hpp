#pragma once

#include "../../core/config.hpp"
#include "../../core/detail/loan.hpp"
#include "../../core/entity_id.hpp"
#include "world.hpp"

namespace troupe::detail {

/// Warns, once for each type, if the loan is of a component that can move, or of a part of one that `owner` has. To
/// look for parts of everyone's would cost what the whole registry does. `owner` may be null.
void CheckLoan(const World& world, const char* borrower, const Loan& loan, EntityId owner);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "loan_check.ipp"
#endif

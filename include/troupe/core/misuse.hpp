/// @file
/// How troupe reports a mistake in the program. Include `<troupe/core.hpp>`.
///
/// *Misuse* is a call that breaks a stated rule, such as getting a component that is absent. It is caught in every
/// build, before anything changes. By default troupe prints a report and aborts. Bad data is never misuse: see
/// `Result`.
#pragma once

#include "detail/globals.hpp"
#include "detail/report.hpp"

#include <string_view>

namespace troupe {

/// Receives the report of a misuse. It may log it, and it may throw. If it returns, the program aborts.
using MisuseHandler = void (*)(std::string_view message);

/// Sets the function that receives misuse reports, and returns the previous one. Null restores the default.
inline MisuseHandler SetMisuseHandler(MisuseHandler handler) noexcept {
    const MisuseHandler previous = detail::CurrentGlobals().misuseHandler.Exchange(handler);
    return previous != nullptr ? previous : &detail::PrintAndAbort;
}

} // namespace troupe

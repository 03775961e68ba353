#pragma once

#include "../config.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe::detail {

void PrintLine(std::string_view message) noexcept;

[[noreturn]] void PrintAndAbort(std::string_view message);

/// For reports. Each member of `std::string` that the core uses costs every file more to compile, so it has just this.
std::string Join(std::initializer_list<std::string_view> parts);

/// Prints a warning of something that is allowed, but is probably a mistake. The caller sees that it comes only once.
void Warn(std::initializer_list<std::string_view> parts);

/// Reports a broken rule. The parts say what happened, to what, and what to do.
[[noreturn]] void Misuse(std::initializer_list<std::string_view> parts);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "report.ipp"
#endif

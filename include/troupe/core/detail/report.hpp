#pragma once

#include "../config.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe::detail {

void PrintLine(std::string_view message) noexcept;

[[noreturn]] void PrintAndAbort(std::string_view message);

/// The core makes its strings with this alone: each other member of `std::string` costs every file more to compile.
std::string Join(std::initializer_list<std::string_view> parts);

/// Reports a broken rule. The parts say what happened, to what, and what to do.
[[noreturn]] void Misuse(std::initializer_list<std::string_view> parts);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "report.ipp"
#endif

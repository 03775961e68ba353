#pragma once

#include "../config.hpp"
#include "../result.hpp"
#include "code_point.hpp"

#include <string_view>

namespace troupe::detail {

/// The text in a file's bytes, without a byte order mark. An ill-formed sequence or a NUL is an error, with its line.
Result<std::string_view> DecodeText(std::string_view bytes, std::string_view file);

} // namespace troupe::detail

#if TROUPE_DETAIL_DEFINITIONS
#include "utf8.ipp"
#endif

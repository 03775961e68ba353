#pragma once

#include <nlohmann/json.hpp>

// 3.9 was the first to skip comments.
#if !defined(NLOHMANN_JSON_VERSION_MAJOR)
#define TROUPE_DETAIL_JSON_REFUSED
#error "troupe: it needs nlohmann/json 3.9 or later, and found nlohmann/json 3.0 or earlier."
#elif NLOHMANN_JSON_VERSION_MAJOR * 1000 + NLOHMANN_JSON_VERSION_MINOR < 3009
#define TROUPE_DETAIL_JSON_REFUSED
#define TROUPE_DETAIL_JSON_SPELL(first, second) #first "." #second
#define TROUPE_DETAIL_JSON_FOUND(first, second) TROUPE_DETAIL_JSON_SPELL(first, second)
// Unlike #error, this can spell the version out.
static_assert(false, "troupe: it needs nlohmann/json 3.9 or later, and found nlohmann/json " TROUPE_DETAIL_JSON_FOUND(
                         NLOHMANN_JSON_VERSION_MAJOR, NLOHMANN_JSON_VERSION_MINOR) ".");
#endif

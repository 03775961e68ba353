#pragma once

#include <cstdio>
#include <cstdlib>

namespace fuzz {

/// Aborts, so that libFuzzer keeps the input.
inline void Require(bool holds, const char* rule) {
    if (!holds) {
        (void)std::fprintf(stderr, "broken: %s\n", rule);
        std::abort();
    }
}

} // namespace fuzz

#pragma once

#include "../key.hpp"

#include <initializer_list>

namespace troupe::detail {

/// Codes of a back end that follow each other as troupe's keys do.
struct KeyRun {
    int first;
    int last;
    Key key;
};

constexpr Key KeyInRuns(int code, std::initializer_list<KeyRun> runs) noexcept {
    for (const KeyRun& run : runs) {
        if (code >= run.first && code <= run.last) {
            return static_cast<Key>(static_cast<int>(run.key) + code - run.first);
        }
    }
    return Key::Unknown;
}

} // namespace troupe::detail

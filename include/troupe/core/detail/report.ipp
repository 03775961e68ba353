#pragma once

#include "report.hpp"

#include "globals.hpp"

#include <cstdio>
#include <cstdlib>

namespace troupe::detail {

TROUPE_DETAIL_ONCE void PrintLine(std::string_view message) noexcept {
    (void)std::fwrite(message.data(), 1, message.size(), stderr);
    (void)std::fputc('\n', stderr);
}

TROUPE_DETAIL_ONCE void PrintAndAbort(std::string_view message) {
    PrintLine(message);
    std::abort();
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE std::string Join(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text += part;
    }
    return text;
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void Warn(std::initializer_list<std::string_view> parts) {
    PrintLine(Join({"troupe: warning: ", Join(parts)}));
}

TROUPE_DETAIL_COLD TROUPE_DETAIL_ONCE void Misuse(std::initializer_list<std::string_view> parts) {
    const std::string message = Join({"troupe: ", Join(parts)});
    const auto handler = CurrentGlobals().misuseHandler.Load();
    if (handler != nullptr) {
        handler(message);
    }
    PrintAndAbort(message);
}

} // namespace troupe::detail

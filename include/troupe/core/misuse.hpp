#pragma once

#include "config.hpp"
#include "module_context.hpp"

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe {

namespace detail {

inline void PrintLine(std::string_view message) noexcept {
    (void)std::fwrite(message.data(), 1, message.size(), stderr);
    (void)std::fputc('\n', stderr);
}

[[noreturn]] inline void PrintAndAbort(std::string_view message) {
    PrintLine(message);
    std::abort();
}

TROUPE_DETAIL_COLD inline std::string Join(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text += part;
    }
    return text;
}

/// Reports a broken rule. The parts say what happened, to what, and what to do.
[[noreturn]] TROUPE_DETAIL_COLD inline void Misuse(std::initializer_list<std::string_view> parts) {
    const std::string message = Join({"troupe: ", Join(parts)});
    const MisuseHandler handler = CurrentGlobals().misuseHandler.load();
    if (handler != nullptr) {
        handler(message);
    }
    PrintAndAbort(message);
}

} // namespace detail

/// Sets the function that receives misuse reports, and returns the previous one. Null restores the default.
inline MisuseHandler SetMisuseHandler(MisuseHandler handler) noexcept {
    const MisuseHandler previous = detail::CurrentGlobals().misuseHandler.exchange(handler);
    return previous != nullptr ? previous : &detail::PrintAndAbort;
}

} // namespace troupe

#pragma once

#include "utf8.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::detail {

TROUPE_DETAIL_ONCE Result<std::string_view> DecodeText(std::string_view bytes, std::string_view file) {
    bytes.remove_prefix(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::size_t line = 1;
    for (const char *at = bytes.data(), *const end = at + bytes.size(); at != end;) {
        const auto byte = static_cast<unsigned char>(*at);
        if (byte != 0 && byte < 0x80) {
            line += byte == '\n' ? 1 : 0;
            ++at;
            continue;
        }
        std::string_view rest(at, static_cast<std::size_t>(end - at));
        TakeUtf8(rest);
        // Any character that is allowed here has several bytes.
        if (rest.data() == at + 1) {
            return DataError{std::string(file), line, "", "the file is not UTF-8 text. Save it as UTF-8."};
        }
        at = rest.data();
    }
    return bytes;
}

} // namespace troupe::detail

#include <troupe/core/detail/utf8.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <string_view>

using namespace troupe;
using namespace std::string_view_literals;

TEST_CASE("UTF-8 is text, with or without a byte order mark") {
    for (const std::string_view text : {"", "a\r\nb", "\xC3\xA9 \xE2\x82\xAC \xF4\x8F\xBF\xBF", "\xEF\xBF\xBD"}) {
        const std::string marked = "\xEF\xBB\xBF" + std::string(text);
        CHECK(detail::DecodeText(text, "a.txt").Value() == text);
        CHECK(detail::DecodeText(marked, "a.txt").Value() == text);
    }
}

TEST_CASE("bytes that are not UTF-8 text are refused, with the file and the line") {
    struct Row {
        std::string_view name;
        std::string_view bytes;
        std::size_t line;
    };
    const Row rows[] = {
        {"UTF-16 LE with a mark", "\xFF\xFEh\0i\0"sv, 1},
        {"UTF-16 BE with a mark", "\xFE\xFF\0h\0i"sv, 1},
        {"UTF-16 LE", "h\0i\0"sv, 1},
        {"UTF-16 BE", "\0h\0i"sv, 1},
        {"UTF-32 LE with a mark", "\xFF\xFE\0\0h\0\0\0"sv, 1},
        {"UTF-32 BE", "\0\0\0h"sv, 1},
        {"Latin-1", "one\r\ntwo\ncaf\xE9 noir\n", 3},
        {"Latin-1 after a mark", "\xEF\xBB\xBF\n\xE9", 2},
        {"a NUL", "one\n\0"sv, 2},
        {"overlong", "\xC0\xAF", 1},
        {"a surrogate", "\xED\xA0\x80", 1},
        {"beyond Unicode", "\xF4\x90\x80\x80", 1},
        {"a stray continuation", "\xC3\xA9\xA9", 1},
        {"cut short", "\xC3\xA9\n\xE2\x82", 2},
    };
    for (const Row& row : rows) {
        CAPTURE(row.name);
        const Result<std::string_view> text = detail::DecodeText(row.bytes, "a.txt");
        REQUIRE(!text);
        CHECK(text.Error().ToString() ==
              "a.txt:" + std::to_string(row.line) + ": the file is not UTF-8 text. Save it as UTF-8.");
    }
}

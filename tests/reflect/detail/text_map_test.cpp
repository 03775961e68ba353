#include <troupe/reflect/detail/text_map.hpp>

#include <doctest/doctest.h>

#include <string>

using namespace troupe;

TEST_CASE("a text map keeps the first value of each text, at one address") {
    detail::TextMap<int> map;
    CHECK(map.Find("") == nullptr);
    const int& first = map.FindOrAdd("", [] { return -1; });
    for (int i = 0; i < 100; ++i) {
        CHECK(map.Add(std::to_string(i), i));
    }
    CHECK_FALSE(map.Add("42", 0));
    CHECK(map.FindOrAdd("42", [] { return 0; }) == 42);
    CHECK(map.Find("100") == nullptr);
    CHECK(map.Find("") == &first);
    CHECK(first == -1);
}

#include "../../support/support.hpp"

#include <troupe/core/detail/lists.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <list>
#include <string>
#include <vector>

using namespace troupe;

TEST_CASE("lists are sorted and erased from as the standard library does it") {
    test::Random random(7);
    for (std::size_t size = 0; size < 70; ++size) {
        std::vector<std::string> ours;
        ours.reserve(size);
        for (std::size_t i = 0; i < size; ++i) {
            ours.push_back(std::to_string(random.Below(10)) + " is too long to be kept in place " + std::to_string(i));
        }
        std::list<std::string> theirs(ours.begin(), ours.end());

        const auto byFirst = [](const std::string& a, const std::string& b) { return a[0] < b[0]; };
        detail::SortList(ours, byFirst);
        theirs.sort(byFirst);
        CHECK(std::ranges::equal(ours, theirs));

        const auto endsOdd = [](const std::string& text) { return text.back() % 2 != 0; };
        detail::EraseIf(ours, endsOdd);
        std::erase_if(theirs, endsOdd);
        CHECK(std::ranges::equal(ours, theirs));
    }
}

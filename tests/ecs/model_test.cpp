#include "model.hpp"

using namespace test;

TEST_CASE("random operations in nested loops agree with a simple model") {
    std::size_t visits = 0;
    for (std::uint64_t seed = 0; seed < Seeds(12); ++seed) {
        registry_model::Model model(seed);
        for (int step = 0; step < 300 && model.failure.empty(); ++step) {
            model.Step();
        }
        CAPTURE(seed);
        REQUIRE(model.failure == "");
        visits += model.visits;
    }
    CHECK(visits > 20'000);
}

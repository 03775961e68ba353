// Gives any bytes to the reader of saved games, in a scene with Lua scripts or with physics.
#define DOCTEST_CONFIG_DISABLE
#include "../box2d/rewind_fixture.hpp"
#include "../lua/process.hpp"
#include "try_game.hpp"

using namespace fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    if (input.find("\"Coarse\"") == input.npos) {
        sample::Process process(sample::Varied);
        TryGame(*process.scene, process.catalog, input) ? Run(*process.scene) : void();
    } else {
        test::Yard yard(size % 2 == 0);
        TryGame(yard.scene, yard.catalog, input) ? Run(yard.scene) : void();
    }
    return 0;
}

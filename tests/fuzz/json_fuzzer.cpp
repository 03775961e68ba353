// Gives any bytes to each JSON loader. A refused file must change nothing; an accepted one must save, load again, and
// then save the same. Form feeds divide the input into a scene and the prefabs that it may use.
#include "../reflect/engine_types.hpp"
#include "require.hpp"

#include <troupe/json.hpp>
#include <troupe/machine_files.hpp>

namespace {

using namespace fuzz;
using namespace troupe;

void TryScene(std::string_view input) {
    static const sample::EngineCatalog catalog;
    const LoadOptions options{.readFile = [input](const std::filesystem::path& path) -> Result<std::string> {
        std::string_view rest = input;
        for (std::size_t skip = 1 + path.filename().native().size() % 2; skip != 0; --skip) {
            rest = rest.substr(rest.find('\f') + 1);
        }
        return std::string(rest.substr(0, rest.find('\f')));
    }};
    Scene scene;
    if (!SceneFromJson(scene, catalog, input.substr(0, input.find('\f')), "level.json", options)) {
        return Require(scene.GetRegistry().Size() == 0, "a refused file adds nothing");
    }
    const Result<SaveReport> saved = SceneToJson(scene, catalog, "level.json");
    if (!saved) { // defaults that are filled in can take the deepest file past the limit
        return Require(saved.Error().cause.find("limit") != std::string::npos, "a loaded scene can be saved");
    }
    Scene again;
    Require(static_cast<bool>(SceneFromJson(again, catalog, saved.Value().json, "level.json", options)),
            "a saved scene loads");
    Require(again.GetRegistry().Size() == scene.GetRegistry().Size(), "no entity is lost");
    Require(SceneToJson(again, catalog, "level.json").Value().json == saved.Value().json,
            "a scene saves the same again");
}

void TryMachine(std::string_view input) {
    if (const Result<MachineDefinition> machine = MachineFromJson(input)) {
        const std::string saved = MachineToJson(machine.Value()).Value();
        Require(MachineToJson(MachineFromJson(saved).Value()).Value() == saved, "a machine saves the same again");
        (void)GraphFromJson(input, {});
    }
}

void TryBindings(std::string_view input) {
    ActionMap map;
    if (!BindingsFromJson(map, input)) {
        return Require(map.GetNames().empty(), "a refused file adds no action");
    }
    const std::string saved = BindingsToJson(map).Value();
    ActionMap again;
    Require(BindingsFromJson(again, saved) && BindingsToJson(again).Value() == saved, "bindings save the same again");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    TryScene(input);
    TryMachine(input);
    TryBindings(input);
    return 0;
}

// Reloads native scripts from a rebuilt library while the game runs, keeping their described fields.
// usage: hot_reload LIBRARY [FRAMES]
#include "library.hpp"
#include "shared.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>
#include <thread>
#include <vector>

using namespace troupe;
namespace fs = std::filesystem;

namespace {

/// A copy of a file, so that the linker is free to write the original.
struct Copy {
    Copy(const fs::path& original, int number) : path(fs::absolute(original) += "." + std::to_string(number)) {
        fs::copy_file(original, path, fs::copy_options::overwrite_existing, error);
    }
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() { fs::remove(path, error); }

    fs::path path;
    std::error_code error;
};

struct Plugin {
    Plugin(const fs::path& file, int number) : copy(file, number), library(copy.path) {
        if (auto* const start = library.Find<StartFunction>("StartPlugin")) {
            start(GetModuleContext(), catalog, id);
        } else {
            std::printf("not loaded: %s\n", Library::GetError().c_str());
        }
    }

    Copy copy;
    Library library;
    TypeCatalog catalog; // after the library, since it holds the library's code
    ModuleId id;         ///< Null if it did not load.
};

struct SavedPart {
    Entity entity;
    std::string type;
    DataValue fields;
};

void Replace(Scene& scene, const Plugin& old, const Plugin& fresh) {
    std::vector<SavedPart> saved;
    scene.Each<IncludeDisabled>([&](Entity entity) {
        for (const std::string& type : old.catalog.List(entity)) {
            saved.push_back({entity, type, old.catalog.Get(entity, type).Value()});
        }
    });
    RemoveModule(scene, old.id);
    const auto report = [](const Result<>& result) {
        return result || (std::printf("not kept: %s\n", result.Error().ToString().c_str()), false);
    };
    for (const auto& [entity, type, fields] : saved) {
        // A field at a time, so that one that is gone or has changed its type does not take the others with it.
        if (report(fresh.catalog.Add(entity, type))) {
            for (const DataMember& field : fields.AsObject()) {
                report(fresh.catalog.Set(entity, type, DataValue::Object{field}));
            }
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const fs::path file = argc > 1 ? argv[1] : "";
    const long frames = argc > 2 ? std::strtol(argv[2], nullptr, 10) : -1;
    std::error_code missing;
    auto loaded = fs::last_write_time(file, missing);
    int loads = 0;
    auto plugin = std::make_unique<Plugin>(file, loads);
    if (plugin->id == ModuleId()) {
        std::puts("usage: hot_reload LIBRARY [FRAMES]");
        return 1;
    }

    Scene scene; // after the plug-in, so that it goes first
    const Entity walker = scene.CreateEntity();
    walker.AddComponent<Position>();
    plugin->catalog.Add(walker, "Walker").Value();

    for (long frame = 0; frame != frames; ++frame) {
        const auto written = fs::last_write_time(file, missing);
        const bool linked = !missing && fs::file_time_type::clock::now() - written > std::chrono::milliseconds(500);
        if (linked && std::exchange(loaded, written) != written) {
            if (auto fresh = std::make_unique<Plugin>(file, ++loads); fresh->id != ModuleId()) {
                Replace(scene, *plugin, *fresh);
                plugin = std::move(fresh);
            }
        }
        scene.Update(0.1);
        (void)std::fflush(stdout);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

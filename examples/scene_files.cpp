// Scenes as data: describe the types, save a prefab and a level, load the level, and play a copy of it.
#include <troupe/json.hpp>

#include <cstdio>
#include <filesystem>

using namespace troupe;

struct Position {
    float x = 0;
};

struct Walker : ScriptableEntity {
    void OnUpdate(Timestep dt, Position& position) const { position.x += speed * dt; }

    float speed = 1;
};

void Show(const char* label, const Scene& scene) {
    const auto x = [&scene](const char* name) {
        return double{scene.FindEntityByName(name).GetComponent<Position>().x};
    };
    std::printf("%s: %g and %g\n", label, x("Guard"), x("Captain"));
}

// Value() stops the program with the error. A game would test each result, and show Error().ToString().
int main() {
    TypeCatalog catalog;
    catalog.AddComponent<Position>("Position").Field("x", &Position::x);
    catalog.AddScript<Walker>("Walker").Field("speed", &Walker::speed);

    const std::filesystem::path folder = "scene_files_output";
    std::filesystem::create_directory(folder);

    Scene workshop;
    const Entity model = workshop.CreateEntity("Guard");
    model.AddComponent<Position>();
    model.AddScript<Walker>().speed = 4;
    (void)SavePrefab(model, catalog, folder / "guard.json").Value();

    Scene draft;
    const Prefab guard = LoadPrefab(catalog, folder / "guard.json").Value();
    guard.Instantiate(draft);
    const Entity captain = guard.Instantiate(draft);
    captain.SetName("Captain"); // the level holds only these differences from the prefab
    captain.GetComponent<Position>().x = 10;
    (void)std::fputs(SaveScene(draft, catalog, folder / "level.json").Value().json.c_str(), stdout);

    Scene level;
    (void)LoadScene(level, catalog, folder / "level.json").Value();
    {
        Scene playing;
        (void)CopyScene(level, playing, catalog);
        playing.Update(1);
        Show("playing", playing);
    }
    Show("stopped", level);
}

// Reads level.json, and the enemies' prefabs that it names. With Lua, a prefab may name a script in that folder.
#include "content.hpp"

#include <troupe/json.hpp>
#include <troupe/save_game.hpp>
#ifdef ARENA_LUA
#include <troupe/lua.hpp>
#endif

namespace arena {
namespace {

using namespace troupe;

struct WaveEnemy {
    std::string prefab;
    int firstWave = 1, every = 1;
    bool needsLua = false; ///< If so, a build without Lua leaves it out.
};

struct Waves {
    std::vector<WaveEnemy> enemies;
};

void DescribeWaves(TypeCatalog& catalog) {
    catalog.AddType<WaveEnemy>("WaveEnemy")
        .Field("prefab", &WaveEnemy::prefab)
        .Field("firstWave", &WaveEnemy::firstWave)
        .Field("every", &WaveEnemy::every)
        .Field("needsLua", &WaveEnemy::needsLua)
        .Check([](const WaveEnemy& enemy) { return enemy.every > 0 ? "" : "\"every\" is at least 1."; });
    catalog.AddComponent<Waves>("Waves").Field("enemies", &Waves::enemies);
}

#ifdef ARENA_LUA
struct LuaScripts : Scripts {
    LuaScripts(TypeCatalog& catalog, const std::filesystem::path& folder)
        : host(catalog, {.folder = folder,
                         .onError = [this](const LuaError& error) { message = error.ToString(), failed = true; },
                         .onPrint = [this](std::string_view line) { message = failed ? message : line; }}) {}

    void ReloadChanged() override {
        std::string before = std::exchange(message, "");
        if (host.ReloadChanged() == 0 && message.empty()) { // a sound edit wipes the old error
            message = std::move(before);
        }
        failed = failed && !message.empty();
    }

    bool failed = false; ///< A `print` must not hide the error.
    LuaHost host;
};
#endif

} // namespace

Result<> LoadContent(Content& content, const std::optional<std::string>& folder) {
    DescribeWaves(content.catalog);
    const LoadOptions options{.strict = true}; // a game has no use for what it does not know: it is a typo
    const std::filesystem::path path = std::filesystem::path(folder.value_or(ARENA_DATA)) / "level.json";
#ifdef ARENA_LUA
    content.scripts = std::make_unique<LuaScripts>(content.catalog, path.parent_path());
#endif
    if (const Result<LoadReport> loaded = LoadScene(content.level, content.catalog, path, options); !loaded) {
        return loaded.Error();
    }
    const Entity player = content.level.FindEntityByName("Player");
    if (!player.HasComponent<Position>() || !content.catalog.Has(player, "Player")) {
        return DataError{path.string(), 0, "", R"(no entity named "Player" has a Position and the Player script.)"};
    }
    for (const auto [entity, waves] : content.level.View<const Waves>()) {
        for (const WaveEnemy& enemy : waves.enemies) {
            if (enemy.needsLua && content.scripts == nullptr) {
                continue;
            }
            const Result<Prefab> prefab = LoadPrefab(content.catalog, path.parent_path() / enemy.prefab, options);
            if (!prefab) {
                return prefab.Error();
            }
            content.enemies.push_back({enemy.firstWave, enemy.every,
                                       [made = prefab.Value()](Scene& scene) { return made.Instantiate(scene); }});
        }
    }
    content.save = [&content](Scene& scene, const std::filesystem::path& file) -> Result<> {
        const Result<SaveReport> saved = SaveGame(scene, content.catalog, file);
        return saved ? Result<>() : saved.Error();
    };
    content.load = [&content](Scene& scene, const std::filesystem::path& file) -> Result<> {
        const Result<LoadReport> loaded = LoadGame(scene, content.catalog, file, {.strict = true});
        return loaded ? Result<>() : loaded.Error();
    };
    return {};
}

} // namespace arena

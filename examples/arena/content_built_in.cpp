// What the files in data/ say, for a build without nlohmann/json.
#include "content.hpp"

namespace arena {
namespace {

using namespace troupe;

Entity Make(Scene& scene, const TypeCatalog& catalog, Look look, const char* script) {
    const Entity entity = scene.CreateEntity(look == Look::Player ? "Player" : "");
    entity.AddComponent<Look>(look);
    entity.AddComponent<Position>(Width * Cell / 2, Height * Cell / 2);
    entity.AddComponent<Velocity>();
    catalog.Add(entity, script).Value();
    return entity;
}

} // namespace

Result<> LoadContent(Content& content, const std::optional<std::string>& folder) {
    if (folder) {
        return DataError{*folder, 0, "", "this arena was built without nlohmann/json, so it cannot read files."};
    }
    const auto spawner = [&content](Look look, Enemy enemy) {
        return [&content, look, enemy](Scene& scene) {
            const Entity entity = Make(scene, content.catalog, look, "Mind");
            entity.AddComponent<Enemy>(enemy);
            return entity;
        };
    };
    Make(content.level, content.catalog, Look::Player, "Player");
    content.enemies = {{3, 4, spawner(Look::Brute, {3, 6, 50})},
                       {2, 3, spawner(Look::Runner, {7, 1, 20})},
                       {1, 1, spawner(Look::Grunt, {4, 1, 10})}};
    return {};
}

} // namespace arena

// Builds and links only if the integrations' targets bring their libraries.
#include <troupe/glfw.hpp>
#include <troupe/json.hpp>
#include <troupe/sdl.hpp>

namespace {

struct Health {
    int now = 0;
};

bool LoadsAScene() {
    troupe::TypeCatalog catalog;
    catalog.AddComponent<Health>("Health").Field("now", &Health::now);
    troupe::Scene scene;
    const auto loaded = troupe::SceneFromJson(
        scene, catalog,
        R"({"format": "troupe scene", "version": 1, "entities": [{"components": {"Health": {"now": 7}}}]})");
    return loaded.Value().roots[0].GetComponent<Health>().now == 7 && !troupe::SceneFromJson(scene, catalog, "[1,]");
}

} // namespace

int main() {
    return *glfwGetVersionString() != 0 && SDL_WasInit(SDL_INIT_VIDEO) == 0 && LoadsAScene() ? 0 : 1;
}

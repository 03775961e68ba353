// A file that saves a scene. tools/bench.py times the compiler on it.
#include <troupe/json.hpp>

namespace {

struct Health {
    int now = 100;
};

} // namespace

int main() {
    troupe::TypeCatalog catalog;
    catalog.AddComponent<Health>("Health").Field("now", &Health::now);

    troupe::Scene scene;
    scene.CreateEntity("Troll").AddComponent<Health>(7);
    const auto saved = troupe::SaveScene(scene, catalog, "compile_save.json");
    return saved && saved.Value().json.find("\"now\": 7") != std::string::npos ? 0 : 1;
}

// The plug-in. Change it and rebuild it while hot_reload runs.
#include "shared.hpp"

#include <cstdio>

using namespace troupe;

namespace {

struct Walker : ScriptableEntity {
    int steps = 0;

    void OnUpdate(Position& position) {
        position.x += 1;
        std::printf("walking: step %d, at %.0f\n", ++steps, static_cast<double>(position.x));
    }
};

} // namespace

PLUGIN_EXPORT void StartPlugin(const ModuleContext& host, TypeCatalog& catalog, ModuleId& id) {
    SetModuleContext(host);
    catalog.AddScript<Walker>("Walker").Field("steps", &Walker::steps);
    id = ModuleId::Here();
}

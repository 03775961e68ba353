#include "shared.hpp"

namespace {

struct Private {
    double value = 0;
};

struct Counter : troupe::ScriptableEntity {
    void OnCreate() {
        Subscribe<Shared>([this](const Shared& event) { GetComponent<Shared>().value += event.value; });
    }
    void OnUpdate(Shared& shared) { ++shared.value; }
};

} // namespace

bool PlugIn(troupe::ModuleContext context, const troupe::Entity* entity) {
    troupe::SetModuleContext(context);
    entity->AddComponent<Shared>(7);
    entity->AddComponent<Private>();
    entity->AddScript<Counter>();
    return troupe::Input::IsKeyPressed(troupe::Key::P);
}

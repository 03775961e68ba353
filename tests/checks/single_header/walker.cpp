#include "shared.hpp"

struct Walker : troupe::ScriptableEntity {
    void OnUpdate(troupe::Timestep dt, Place& place) const {
        if (troupe::Input::IsKeyPressed(troupe::Key::D)) {
            place.x += 4 * dt;
            GetScene().GetEvents().Publish(Stepped{});
        }
    }
};

troupe::Entity SpawnWalker(troupe::Scene& scene) {
    const troupe::Entity walker = scene.CreateEntity("Walker");
    walker.AddComponent<Place>();
    walker.AddScript<Walker>();
    return walker;
}

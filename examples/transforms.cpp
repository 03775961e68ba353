// A transform system is one loop. troupe has no maths types, so the sums are the game's own.
#include <troupe/hierarchy.hpp>

#include <cstdio>

using namespace troupe;

struct Local {
    float x, y;
};

struct World {
    float x, y;
};

void Place(Scene& scene, Timestep /*dt*/) {
    scene.Each([](const Local& local, World& world, FromParent<const World> parent) {
        world = parent ? World{parent->x + local.x, parent->y + local.y} : World{local.x, local.y};
    });
}

int main() {
    Scene scene;
    scene.AddSystem(Phase::LateUpdate, Place);
    const auto make = [&scene](const char* name, Local local, Entity parent) {
        const Entity entity = scene.CreateEntity(name);
        entity.AddComponent<Local>(local);
        entity.AddComponent<World>();
        entity.SetParent(parent);
        return entity;
    };
    const Entity hero = make("hero", {10, 0}, {});
    const Entity chest = make("chest", {100, 0}, {});
    const Entity sword = make("sword", {1, 1}, hero);
    const Entity gem = make("gem", {2, 0}, sword);

    for (const Entity holder : {hero, chest}) {
        sword.SetParent(holder);
        scene.Update(0.02);
        const World& world = gem.GetComponent<World>();
        std::printf("gem at %.0f, %.0f\n", static_cast<double>(world.x), static_cast<double>(world.y));
    }
    chest.EachDescendant([](Entity entity) { std::printf("%s ", entity.GetName().c_str()); });
    std::puts("are in the chest");
}

// What the debugger looks at. It stops in Pause, inside a loop that has changed its own pool.
#include <troupe/troupe.hpp>

#include <vector>

struct Spot {
    int x = 0;
};

/// Two to a page.
struct Bulky {
    int bulk[4000] = {};
    int mark = 0;
};

struct Chaser : troupe::ScriptableEntity {
    troupe::Entity target;
};

namespace {

template <class T, class = void>
struct Boxed {
    T value;
};

void Pause() {}

} // namespace

int main() {
    struct Local {
        int value;
    };

    troupe::Scene scene;
    const troupe::Entity hero = scene.CreateEntity("Hero");
    scene.CreateEntity().Destroy();
    const troupe::Entity dead = scene.CreateEntity("Gone");
    dead.Destroy();
    const troupe::Entity plain = scene.CreateEntity(); // in the same slot
    std::vector<troupe::Entity> crowd;
    crowd.reserve(4500);
    while (crowd.size() < 4500) {
        crowd.push_back(scene.CreateEntity());
    }
    const troupe::Entity unnamed = crowd[300]; // on no page of names
    const troupe::Entity distant = crowd.back();
    distant.SetName("Someone with a long name");

    hero.AddComponent<Spot>(1);
    crowd[0].AddComponent<Spot>(2);
    distant.AddComponent<Spot>(3);
    hero.AddScript<Chaser>().target = hero;
    plain.AddComponent<Boxed<unsigned>>(7U);
    plain.AddComponent<Local>(8);
    for (std::size_t i = 1; i <= 3; ++i) {
        crowd[i].AddComponent<Bulky>().mark = static_cast<int>(i);
    }
    const troupe::Entity heavy = crowd[3];
    distant.SetEnabled(false);

    troupe::Registry registry;
    registry.Add<Spot>(registry.Create(), 9);
    registry.Destroy(registry.Create());
    (void)registry.Create();

    [[maybe_unused]] const troupe::Entity nobody;
    [[maybe_unused]] const troupe::EntityId noId;
    [[maybe_unused]] const troupe::EntityId id = plain;
    [[maybe_unused]] const troupe::Entity& alias = hero;
    const troupe::Result<> done;
    const troupe::Result<int> five = 5;
    const troupe::Result<int> refused = troupe::DataError{"a.json", 3, "", "no"};
    const troupe::Entity doomed = scene.CreateEntity("Doomed");
    doomed.AddComponent<Boxed<char>>();
    scene.GetRegistry().OnRemove<Boxed<char>>([](troupe::EntityId, Boxed<char>&) { Pause(); }).Detach();

    scene.Each([&](troupe::EntityId each, Spot&) {
        if (each == hero.GetId()) {
            crowd[0].Destroy();
            hero.AddOrReplaceComponent<Spot>(4);
            doomed.Destroy();
        }
    });
    return unnamed && heavy && done && five && !refused ? 0 : 1;
}

// Events: addressed to one entity, queued for everyone, and heard by scripts and by the game's own code.
#include <troupe/troupe.hpp>

#include <cstdio>
#include <string>

using namespace troupe;

struct Hit {
    int damage;
};

struct Died {
    std::string name;
};

struct Monster : ScriptableEntity {
    void OnCreate() { Subscribe<&Monster::OnHit>(GetEntity(), *this); } // ends with the script

    void OnHit(const Hit& hit) {
        health -= hit.damage;
        if (health <= 0) {
            GetScene().GetEvents().Enqueue(Died{GetEntity().GetName()});
            GetEntity().Destroy(); // safe, even in the middle of a delivery
        }
    }

    int health;
};

int main() {
    Scene scene;
    const Entity goblin = scene.CreateEntity("Goblin");
    const Entity troll = scene.CreateEntity("Troll");
    goblin.AddScript<Monster>(3);
    troll.AddScript<Monster>(10);
    scene.Start();

    EventChannel& events = scene.GetEvents();
    const Subscription hud =
        events.Subscribe<Died>([](const Died& died) { std::printf("%s died\n", died.name.c_str()); });

    events.Publish(goblin, Hit{5}); // now, and only the goblin hears it
    events.Publish(troll, Hit{5});
    std::printf("Troll has %d health\n", troll.GetScript<Monster>().health);
    scene.Update(0); // delivers what was queued
}

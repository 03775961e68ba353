// Coroutines: a gatekeeper who waits for the password, and then winds the gate up over a second.
#include <troupe/flow.hpp>

#include <cstdio>
#include <string>

using namespace troupe;

struct Spoken {
    std::string word;
};

struct Gatekeeper : ScriptableEntity {
    void OnStart() { StartCoroutine(Guard()); } // ends with this script

    Coroutine<> Guard() {
        Say("Who goes there?");
        for (;;) {
            const Spoken spoken = co_await WaitForEvent<Spoken>();
            if (spoken.word == "swordfish") {
                break;
            }
            Say("Wrong.");
        }
        Say("Pass, friend.");
        co_await WindUp();
        Say("The gate is open.");
    }

    Coroutine<> WindUp() {
        while (height < 1) {
            const Timestep dt = co_await WaitNextFrame();
            height += dt;
        }
    }

    void Say(const char* line) const { std::printf("%.1f %s\n", GetScene().GetTime(), line); }

    float height = 0;
};

constexpr const char* Guesses[] = {"haddock", "swordfish"};

Coroutine<> Visit(Scene& scene) {
    for (const char* word : Guesses) {
        co_await WaitSeconds(1);
        scene.GetEvents().Publish(Spoken{word});
    }
}

int main() {
    Scene scene;
    scene.CreateEntity().AddScript<Gatekeeper>();
    StartCoroutine(scene, Visit(scene)); // not a script's member, so it needs an owner
    for (int frame = 0; frame < 16; ++frame) {
        scene.Update(0.25);
    }
}

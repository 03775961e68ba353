// With walker.cpp: two files that must agree on components, events and input.
#include "shared.hpp"

#include <troupe/troupe.hpp> // a second time

#include <cstdio>

int main() {
    troupe::Scene scene;
    const troupe::Entity walker = SpawnWalker(scene);
    int steps = 0;
    const troupe::Subscription counting = scene.GetEvents().Subscribe<Stepped>([&steps](const Stepped&) { ++steps; });
    troupe::ScriptedInput source;
    source.Press(troupe::Key::D);
    for (int frame = 0; frame < 3; ++frame) {
        troupe::Input::Poll(source);
        scene.Update(0.5);
    }
    std::printf("%d steps to %g\n", steps, static_cast<double>(walker.GetComponent<Place>().x));
}

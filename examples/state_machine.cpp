// A state machine: a guard who patrols and rests, chases a thief who comes near, and can be killed in any state.
// For a picture of it: state_machine --dot | dot -Tsvg > guard.svg
#include <troupe/flow.hpp>

#include <cstdio>
#include <string>
#include <string_view>

using namespace troupe;

struct Position {
    float x = 0, y = 0;
};

struct Stabbed {};

int main(int argc, char** argv) {
    MachineLibrary library;
    library.UsePosition<Position>();
    library.AddAction("walk", [](Timestep dt, Position& p) { p.x += dt; });
    library.AddAction("run", [](Timestep dt, Position& p) { p.x += 3 * dt; });

    MachineDefinition definition{.name = "Guard",
                                 .states = {{.name = "Calm"}, {.name = "Chase", .tick = "run"}, {.name = "Dead"}},
                                 .transitions = {{"Calm", "Chase", {When::Near("Thief", 5)}},
                                                 {"Chase", "Calm", {!When::Near("Thief", 8)}},
                                                 {AnyState, "Dead", {When::Event<Stabbed>()}, /*priority*/ 1}}};
    const MachineDefinition calm{.states = {{.name = "Patrol", .tick = "walk"}, {.name = "Rest"}},
                                 .transitions = {{"Patrol", "Rest", {When::After(3)}},
                                                 {"Rest", "Patrol", {When::After(1)}},
                                                 {"Rest", "Patrol", {When::JustPressed(Key::Space)}}}};
    definition.Nest("Calm", calm);
    const StateGraph graph = StateGraph::Build(definition, library).Value(); // any number of guards can share it
    if (argc > 1 && std::string_view(argv[1]) == "--dot") {
        std::printf("%s", ToDot(graph).c_str());
        return 0;
    }

    Scene scene;
    scene.CreateEntity("Thief").AddComponent<Position>(9.0F, 0.0F);
    const Entity guard = scene.CreateEntity("Guard");
    guard.AddComponent<Position>();
    const StateMachine& machine = guard.AddScript<StateMachine>(graph);
    ScriptedInput keyboard;
    After(scene, 3.25, [&] { keyboard.Tap(Key::Space); }); // cuts the first rest short
    After(scene, 7, [&] { scene.GetEvents().Publish(guard, Stabbed{}); });

    for (std::string shown; scene.GetTime() < 8;) {
        Input::Poll(keyboard);
        scene.Update(0.25);
        if (machine.GetState() != shown) {
            shown = machine.GetState();
            std::printf("%.2f %s\n", scene.GetTime(), shown.c_str());
        }
    }
}

// A game that uses troupe from outside. Given an argument, it misuses it.
#include <troupe/troupe.hpp>

#include <cstdio>

using namespace troupe;

struct Transform {
    float x = 0, y = 0;
};

struct CameraController : ScriptableEntity {
    void OnUpdate(Timestep dt, Transform& t) const {
        if (Input::IsKeyPressed(Key::D)) {
            t.x += speed * dt;
        }
    }

    float speed = 5;
};

int main(int argc, char** /*argv*/) {
    Scene scene;
    const Entity camera = scene.CreateEntity("Camera");
    if (argc > 1) {
        return static_cast<int>(camera.GetComponent<Transform>().x);
    }
    camera.AddComponent<Transform>();
    camera.AddScript<CameraController>();
    for (int i = 0; i < 2; ++i) {
        scene.CreateEntity().AddScript<CameraController>(); // with no Transform, which a debug build warns of
    }

    ScriptedInput source;
    source.Press(Key::D);
    for (int frame = 0; frame < 4; ++frame) {
        Input::Poll(source);
        scene.Update(0.5);
    }
    scene.Each([](const Transform& t) { std::printf("x = %g\n", static_cast<double>(t.x)); });
}

// A camera controller: WASD moves it, and dragging with Alt and the left button orbits.
#include <troupe/troupe.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace troupe;

struct OrbitCamera {
    float x = 0, z = 0; // what it looks at
    float yaw = 0, pitch = 0;
};

struct CameraController : ScriptableEntity {
    void OnUpdate(Timestep dt, OrbitCamera& camera) const {
        if (Input::IsKeyPressed(Key::LeftAlt) && Input::IsMouseButtonPressed(MouseButton::Left)) {
            const auto [dx, dy] = Input::GetMouseDelta();
            camera.yaw += dx * radiansPerPixel;
            camera.pitch = std::clamp(camera.pitch + dy * radiansPerPixel, -1.5F, 1.5F);
        }
        const float right = Axis(Key::A, Key::D) * speed * dt;
        const float forward = Axis(Key::S, Key::W) * speed * dt;
        camera.x += right * std::cos(camera.yaw) + forward * std::sin(camera.yaw);
        camera.z += forward * std::cos(camera.yaw) - right * std::sin(camera.yaw);
    }

    static float Axis(Key less, Key more) {
        return (Input::IsKeyPressed(more) ? 1.0F : 0.0F) - (Input::IsKeyPressed(less) ? 1.0F : 0.0F);
    }

    float speed = 5;
    float radiansPerPixel = 0.01F;
};

int main() {
    Scene scene;
    const Entity camera = scene.CreateEntity("Camera");
    camera.AddComponent<OrbitCamera>();
    camera.AddScript<CameraController>();

    // A game would poll its window. Here: walk, turn a quarter round, and walk again.
    ScriptedInput input;
    input.MoveMouse(100, 100).Press(Key::W).Wait(2).Release(Key::W);
    input.Press(Key::LeftAlt).Press(MouseButton::Left).MoveMouse(257, 130).Wait();
    input.Release(Key::LeftAlt).Release(MouseButton::Left).Press(Key::W).Wait(2);

    while (!input.IsFinished()) {
        Input::Poll(input);
        scene.Update(0.1);
        const auto& [x, z, yaw, pitch] = camera.GetComponent<OrbitCamera>();
        std::printf("at %.1f, %.1f  yaw %.2f  pitch %.2f\n", x, z, yaw, pitch);
    }
}

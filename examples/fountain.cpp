// A particle fountain: scripts that spawn and destroy entities as they run, and a system that moves them all.
#include <troupe/troupe.hpp>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

using namespace troupe;

struct Position {
    float x = 0, y = 0;
};

struct Velocity {
    float x = 0, y = 0;
};

struct Droplet : ScriptableEntity {
    void OnFixedUpdate(Timestep dt, const Position& position, Velocity& velocity) const {
        velocity.y -= 9.8F * dt;
        if (position.y < 0) {
            GetEntity().Destroy();
        }
    }
};

struct Nozzle : ScriptableEntity {
    void OnFixedUpdate(const Position& position) {
        for (int i = 0; i < 5; ++i) {
            const Entity droplet = GetScene().CreateEntity();
            droplet.AddComponent<Position>(position);
            droplet.AddComponent<Velocity>(Between(-8, 8), Between(15, 17));
            droplet.AddScript<Droplet>();
        }
    }

    float Between(float low, float high) { return low + (high - low) * static_cast<float>(random() % 1000) / 1000; }

    std::minstd_rand random;
};

int main() {
    Scene scene;
    const Entity nozzle = scene.CreateEntity("Nozzle");
    nozzle.AddComponent<Position>(30.0F, 0.0F);
    nozzle.AddScript<Nozzle>();
    scene.AddSystem(Phase::FixedUpdate, [](Scene& s, Timestep dt) {
        s.Each([dt](Position& p, const Velocity& v) { p = {p.x + v.x * dt, p.y + v.y * dt}; });
    });

    for (int frame = 0; frame < 300; ++frame) {
        scene.Update(1.0 / 60);
    }

    std::vector<std::string> rows(16, std::string(60, ' '));
    scene.Each<With<Droplet>>([&](const Position& p) {
        if (p.x >= 0 && p.x < 60 && p.y >= 0 && p.y < 16) {
            char& cell = rows[15 - static_cast<std::size_t>(p.y)][static_cast<std::size_t>(p.x)];
            cell = cell == ' ' ? '.' : 'o';
        }
    });
    for (const std::string& row : rows) {
        std::puts(row.c_str());
    }
    std::printf("%zu droplets in the air\n", scene.GetRegistry().Count<Droplet>());
}

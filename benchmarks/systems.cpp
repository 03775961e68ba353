// Twelve systems, while a status tag comes and goes or entities are replaced.
#include "systems_world.hpp"

#ifdef TROUPE_BENCH_FLECS
#include "systems_flecs.hpp"
#endif

#include <troupe/scene.hpp>

namespace {

using namespace bench;
using namespace bench::systems;

/// `owner` is a scene or a registry.
template <Status Wanted, class... Components, class Owner, class Body>
void RunSystem(Owner& owner, Query<Wanted, Components...> /*query*/, Body body) {
    if constexpr (Wanted == Status::Stunned) {
        owner.template Each<troupe::With<Stunned>>(body);
    } else if constexpr (Wanted == Status::NotStunned) {
        owner.template Each<troupe::Without<Stunned>>(body);
    } else {
        owner.Each(body);
    }
}

template <Status Wanted, class... Components, class Body>
void RunSystem(entt::registry& registry, Query<Wanted, Components...> /*query*/, Body body) {
    if constexpr (Wanted == Status::Stunned) {
        registry.view<Components..., Stunned>().each(body);
    } else if constexpr (Wanted == Status::NotStunned) {
        registry.view<Components...>(entt::exclude<Stunned>).each(body);
    } else {
        registry.view<Components...>().each(body);
    }
}

template <class Library>
class RegistrySystems : public Work {
public:
    RegistrySystems(std::size_t size, Scenario scenario) : population_(registry_, size, scenario) {}

    void Pass() override {
        population_.Change();
        ForEachSystem([this](auto query, auto body) { RunSystem(registry_, query, body); });
    }

    std::uint64_t Checksum() override { return population_.Checksum(); }

private:
    typename Library::Registry registry_;
    Population<Library> population_;
};

class SceneSystems : public Work {
public:
    SceneSystems(std::size_t size, Scenario scenario, bool tidying)
        : population_(scene_.GetRegistry(), size, scenario) {
        scene_.SetAutoCompact(tidying);
        ForEachSystem([this](auto query, auto body) {
            scene_.AddSystem(troupe::Phase::Update,
                             [query, body](troupe::Scene& scene, troupe::Timestep) { RunSystem(scene, query, body); });
        });
    }

    void Pass() override {
        population_.Change();
        scene_.Update(FrameTime);
    }

    std::uint64_t Checksum() override { return population_.Checksum(); }

private:
    troupe::Scene scene_;
    Population<Troupe> population_;
};

void AddSwitching(const std::string& name, std::size_t kinds, std::size_t perThousand) {
    Row row = GameRow("12 systems, " + name);
    if (kinds > 20) {
        row.passes = 30; // these frames are long
    }
    const Scenario scenario{.kinds = kinds, .switched = row.size * perThousand / 1000};
    Add<RegistrySystems<Entt>>(row, "EnTT view", scenario);
#ifdef TROUPE_BENCH_FLECS
    Add<FlecsSystems>(row, "flecs", scenario);
#endif
    AddScene<SceneSystems>(row, scenario);
}

const Suite suite([] {
    AddSwitching("20 kinds", 20, 0);
    for (const std::size_t kinds : {20U, 2000U}) {
        const std::string world = std::to_string(kinds) + " kinds, ";
        AddSwitching(world + "0.1% switched", kinds, 1);
        AddSwitching(world + "1% switched", kinds, 10);
        AddSwitching(world + "5% switched", kinds, 50);
    }

    const Row row = GameRow("12 systems, bare registry, 1% churn");
    const Scenario churn{.replaced = row.size / 100};
    Add<RegistrySystems<Entt>>(row, "EnTT view", churn);
    Add<RegistrySystems<Troupe>>(row, "troupe", churn);
});

} // namespace

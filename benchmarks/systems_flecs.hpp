#pragma once

// The twelve systems in flecs 4.1: cached queries, called directly so that no pipeline or addon runs.

#include "systems_world.hpp"

#include <flecs.h>

namespace bench::systems {

struct Flecs {
    using Registry = flecs::world;
    using Id = flecs::entity_t;

    static Id Create(Registry& r) { return r.entity().id(); }
    static void Destroy(Registry& r, Id id) { flecs::entity(r, id).destruct(); }
    template <class T>
    static void Add(Registry& r, Id id, T value) {
        if constexpr (std::is_empty_v<T>) {
            flecs::entity(r, id).add<T>();
        } else {
            flecs::entity(r, id).set<T>(value);
        }
    }
    template <class T>
    static void Remove(Registry& r, Id id) {
        flecs::entity(r, id).remove<T>();
    }
    template <class T, class Body>
    static void Each(Registry& r, Body body) {
        r.each([&](T& value) { body(value); });
    }
};

/// The tag is a plain one. CanToggle and DontFragment cost the queries more than they save in switching.
class FlecsSystems : public Work {
public:
    FlecsSystems(std::size_t size, Scenario scenario) : population_(world_, size, scenario) {
        // Building entities leaves empty tables, which queries would visit. The first call only ages them.
        ecs_delete_empty_tables_desc_t empty{};
        empty.delete_generation = 1;
        ecs_delete_empty_tables(world_, &empty);
        ecs_delete_empty_tables(world_, &empty);
        ForEachSystem([this](auto query, auto body) { this->AddSystem(query, body); });
    }

    void Pass() override {
        population_.Change();
        for (const std::function<void()>& system : systems_) {
            system();
        }
    }

    std::uint64_t Checksum() override { return population_.Checksum(); }

private:
    template <Status Wanted, class... Components, class Body>
    void AddSystem(Query<Wanted, Components...> /*query*/, Body body) {
        auto builder = world_.query_builder<Components...>();
        if constexpr (Wanted == Status::Stunned) {
            builder.template with<Stunned>();
        } else if constexpr (Wanted == Status::NotStunned) {
            builder.template without<Stunned>();
        }
        systems_.emplace_back([query = builder.cached().build(), body] { query.each(body); });
    }

    flecs::world world_;
    Population<Flecs> population_;
    std::vector<std::function<void()>> systems_;
};

} // namespace bench::systems

#pragma once

// One spelling for what both libraries do alike, so that each benchmark is written once. It all inlines away.

#include "harness.hpp"

#include <entt/entity/registry.hpp>
#include <troupe/ecs.hpp>

namespace bench {

inline constexpr std::size_t Sizes[] = {10'000, 1'000'000};

struct Troupe {
    using Registry = troupe::Registry;
    using Id = troupe::EntityId;

    static Id Create(Registry& r) { return r.Create(); }
    static void Destroy(Registry& r, Id id) { r.Destroy(id); }
    template <class T>
    static void Add(Registry& r, Id id, T value) {
        r.Add<T>(id, value);
    }
    template <class T>
    static void Remove(Registry& r, Id id) {
        r.Remove<T>(id);
    }
    template <class T>
    static T& Get(Registry& r, Id id) {
        return r.Get<T>(id);
    }
    template <class T, class Body>
    static void Each(Registry& r, Body body) {
        r.View<T>().Each(body);
    }
};

struct Entt {
    using Registry = entt::registry;
    using Id = entt::entity;

    static Id Create(Registry& r) { return r.create(); }
    static void Destroy(Registry& r, Id id) { r.destroy(id); }
    template <class T>
    static void Add(Registry& r, Id id, [[maybe_unused]] T value) {
        if constexpr (std::is_empty_v<T>) {
            r.emplace<T>(id);
        } else {
            r.emplace<T>(id, value);
        }
    }
    /// `erase` is EnTT's faster form, for a component that is known to be there.
    template <class T>
    static void Remove(Registry& r, Id id) {
        r.erase<T>(id);
    }
    template <class T>
    static T& Get(Registry& r, Id id) {
        return r.get<T>(id);
    }
    template <class T, class Body>
    static void Each(Registry& r, Body body) {
        r.view<T>().each(body);
    }
};

/// The checksum of every Position or Velocity.
template <class Library, class T = Position>
std::uint64_t SumOf(typename Library::Registry& registry) {
    std::uint64_t sum = 0;
    Library::template Each<T>(registry, [&](const T& value) { sum += Digest(value.x, value.y); });
    return sum;
}

/// Creates an entity with a Position and a Velocity.
template <class Library>
typename Library::Id CreateMover(typename Library::Registry& registry, std::size_t i) {
    const typename Library::Id id = Library::Create(registry);
    Library::Add(registry, id, PositionOf(i));
    Library::Add(registry, id, VelocityOf(i));
    return id;
}

} // namespace bench

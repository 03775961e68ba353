#pragma once

#include <troupe/reflect.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// A small game's types, with every kind of field.
namespace sample {

using troupe::Entity;
using troupe::EntityId;

struct Vec2 {
    float x = 0, y = 0;
};

enum class Team : std::int8_t { Red, Blue, Neutral = -1 };
enum class Layers : std::uint32_t { Ground = 1, Air = 2 };

struct Transform {
    Vec2 position;
    float angle = 0;
};

struct Health {
    int now = 100;
    std::uint8_t lives = 3;
};

struct Item {
    std::string name;
    int count = 1;
    Entity owner{};
};

struct Node {
    int value = 0;
    std::vector<Node> branches{};
};

struct Everything {
    bool flag = false;
    std::int16_t small = 0;
    std::int64_t large = 0;
    std::uint64_t huge = 0;
    float single = 0;
    double precise = 0;
    std::string text;
    Team team = Team::Neutral;
    Layers layers = Layers::Ground;
    Entity handle;
    EntityId id;
    int grid[2][2] = {};
    std::array<Vec2, 2> ends{};
    std::vector<Item> items;
    std::optional<Vec2> goal;
    Node tree;
};

struct Marker {};

struct Follower : troupe::ScriptableEntity {
    void OnCreate() { ++created; }
    void OnUpdate(Transform& transform) const { transform.position.x += speed; }

    Entity target;
    float speed = 1;
    int created = 0; // not described
};

struct Damage {
    int amount = 1;
    Entity source;
};

inline void Describe(troupe::TypeCatalog& catalog) {
    catalog.AddType<Vec2>("Vec2").Field("x", &Vec2::x).Field("y", &Vec2::y);
    catalog.AddComponent<Team>("Team")
        .Value("Red", Team::Red)
        .Value("Blue", Team::Blue, {"Azure"})
        .Value("Neutral", Team::Neutral);
    catalog.AddType<Layers>("Layers").Value("Ground", Layers::Ground).Value("Air", Layers::Air).AllowUnnamed();
    catalog.AddType<Item>("Item")
        .Field("name", &Item::name)
        .Field("count", &Item::count, {"amount"})
        .Field("owner", &Item::owner);
    catalog.AddType<Node>("Node").Field("value", &Node::value).Field("branches", &Node::branches);
    catalog.AddComponent<Transform>("Transform")
        .Field("position", &Transform::position)
        .Field("angle", &Transform::angle);
    catalog.AddComponent<Health>("Health")
        .Formerly("HitPoints")
        .Field("now", &Health::now, {"current"})
        .Field("lives", &Health::lives)
        .Check([](const Health& health) { return health.now < -1000 ? "nobody is that dead." : ""; });
    catalog.AddComponent<Everything>("Everything")
        .Field("flag", &Everything::flag)
        .Field("small", &Everything::small)
        .Field("large", &Everything::large)
        .Field("huge", &Everything::huge)
        .Field("single", &Everything::single)
        .Field("precise", &Everything::precise)
        .Field("text", &Everything::text)
        .Field("team", &Everything::team)
        .Field("layers", &Everything::layers)
        .Field("handle", &Everything::handle)
        .Field("id", &Everything::id)
        .Field("grid", &Everything::grid)
        .Field("ends", &Everything::ends)
        .Field("items", &Everything::items)
        .Field("goal", &Everything::goal)
        .Field("tree", &Everything::tree);
    catalog.AddComponent<Marker>("Marker");
    catalog.AddScript<Follower>("Follower").Field("target", &Follower::target).Field("speed", &Follower::speed);
    catalog.AddEvent<Damage>("Damage").Field("amount", &Damage::amount).Field("source", &Damage::source);
}

struct Catalog : troupe::TypeCatalog {
    Catalog() { sample::Describe(*this); }
};

} // namespace sample

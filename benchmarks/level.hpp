#pragma once

// A level for the benchmarks of files: named entities in groups of ten, with three components and a script each.
#include "harness.hpp"

#include <troupe/json.hpp>

#include <nlohmann/json.hpp>

#include <memory>
#include <string>

namespace bench {

struct Vitals {
    int health = 100;
    bool armoured = false;
    std::string faction;
};

struct Escort : troupe::ScriptableEntity {
    troupe::Entity leader;
    float distance = 2;
};

class Level {
public:
    explicit Level(std::size_t size) {
        catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
        catalog.AddComponent<Velocity>("Velocity").Field("x", &Velocity::x).Field("y", &Velocity::y);
        catalog.AddComponent<Vitals>("Vitals")
            .Field("health", &Vitals::health)
            .Field("armoured", &Vitals::armoured)
            .Field("faction", &Vitals::faction);
        catalog.AddScript<Escort>("Escort").Field("leader", &Escort::leader).Field("distance", &Escort::distance);
        troupe::Entity leader;
        for (std::size_t i = 0; i < size; ++i) {
            const troupe::Entity entity = scene->CreateEntity("Unit " + std::to_string(i));
            i % 10 == 0 ? void(leader = entity) : entity.SetParent(leader);
            entity.AddComponent<Position>(PositionOf(i).x / 7, PositionOf(i).y);
            entity.AddComponent<Velocity>(VelocityOf(i));
            entity.AddComponent<Vitals>(static_cast<int>(i % 100), i % 3 == 0, i % 2 == 0 ? "north" : "south");
            entity.AddScript<Escort>().leader = leader;
        }
        Save();
    }

    void Save() { json = troupe::SceneToJson(*scene, catalog).Value().json; }
    void Load() const { (void)troupe::SceneFromJson(*scene, catalog, json).Value(); }
    void Empty() { scene = std::make_unique<troupe::Scene>(); }

    [[nodiscard]] std::uint64_t Checksum() const {
        std::uint64_t sum = 0;
        scene->Each([&sum](const Position& p, const Vitals& v) { sum += Digest(p.x, static_cast<float>(v.health)); });
        return sum;
    }

    static std::uint64_t Checksum(const nlohmann::json& parsed) {
        std::uint64_t sum = 0;
        for (const nlohmann::json& entity : parsed.at("entities")) {
            const nlohmann::json& components = entity.at("components");
            sum += Digest(components.at("Position").at("x").get<float>(),
                          components.at("Vitals").at("health").get<float>());
        }
        return sum;
    }

    troupe::TypeCatalog catalog;
    std::unique_ptr<troupe::Scene> scene = std::make_unique<troupe::Scene>();
    std::string json;
};

/// From text in memory to entities. Freeing the previous pass's result is not timed, here or for the peer.
class Loading : public Work {
public:
    explicit Loading(std::size_t size) : level_(size) {}

    void Prepare() override { level_.Empty(); }
    void Pass() override { level_.Load(); }
    std::uint64_t Checksum() override { return level_.Checksum(); }

private:
    Level level_;
};

class Parsing : public Work {
public:
    explicit Parsing(std::size_t size) : json_(Level(size).json) {}

    void Prepare() override { parsed_ = nullptr; }
    void Pass() override { parsed_ = nlohmann::json::parse(json_); }
    std::uint64_t Checksum() override { return Level::Checksum(parsed_); }

private:
    std::string json_;
    nlohmann::json parsed_;
};

} // namespace bench

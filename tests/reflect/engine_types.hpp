#pragma once

#include "link_types.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

/// Types as an engine has them, which the catalog reaches through functions, keys and alternatives.
namespace sample {

using troupe::DataError;
using troupe::Result;

class Uuid {
public:
    Uuid() = default;
    explicit Uuid(std::uint64_t bits) : bits_(bits) {}
    [[nodiscard]] std::uint64_t GetBits() const { return bits_; }
    bool operator==(const Uuid&) const = default;

private:
    std::uint64_t bits_ = 0;
};

/// A handle to an asset. Only a file that ends in `.png` is there, and not `lost`.
struct Texture {
    static inline std::string lost;

    static std::string PathOf(const Texture& texture) { return texture.path != nullptr ? *texture.path : ""; }
    static Result<Texture> Load(const std::string& path) {
        if (!path.ends_with(".png") || path == lost) {
            return DataError{"", 0, "", "there is no such texture."};
        }
        return Texture{std::make_shared<std::string>(path)};
    }

    std::shared_ptr<const std::string> path;
};

/// A change of lens resets the zoom, so the order of the setters matters.
class Lens {
public:
    [[nodiscard]] std::string_view GetModel() const { return model_; }
    void SetModel(const char* model) { model_ = model, zoom_ = 1; }

    [[nodiscard]] float GetZoom() const { return zoom_; }
    Result<> SetZoom(float zoom) {
        if (zoom < 0) {
            return DataError{"", 0, "", "a zoom is never negative."};
        }
        zoom_ = zoom;
        ++changes;
        return {};
    }

    [[nodiscard]] Vec2 GetFocus() const { return focus_; }
    void SetFocus(const Vec2& focus) { focus_ = focus, ++changes; }

    [[nodiscard]] const std::vector<Entity>& GetSubjects() const { return subjects_; }
    void SetSubjects(std::vector<Entity> subjects) { subjects_ = std::move(subjects); }

    int changes = 0; // not described

private:
    std::string model_;
    float zoom_ = 1;
    Vec2 focus_;
    std::vector<Entity> subjects_;
};

struct Sprite {
    Uuid uuid;
    Texture texture;
    std::filesystem::path source;
};

struct Cell {
    int column = 0, row = 0;
    bool operator==(const Cell&) const = default;
    bool operator<(const Cell& other) const { return column != other.column ? column < other.column : row < other.row; }
};

using Choice = std::variant<std::monostate, int, float, std::string, Vec2, Item, Entity, std::vector<int>, Team>;

struct Stash {
    std::map<std::string, int> counts{{"bread", 1}};
    std::unordered_map<int, Item> slots;
    std::map<Team, float> trust;
    std::unordered_map<Entity, int> threat;
    std::map<Cell, Texture> tiles;
    std::set<std::string> tags;
    std::unordered_set<EntityId> seen;
    Choice choice;
};

struct Bomb : troupe::ScriptableEntity {
    void Explode() { GetEntity().Destroy(), fuse = 0; }
    float Burn(troupe::Timestep dt) { return fuse -= dt; }
    [[nodiscard]] std::string Taunt(Entity victim, std::string_view words) const {
        return std::string(words) + victim.GetName() + (fuse > 0 ? "!" : ".");
    }
    Result<Vec2> Throw(const Vec2& by, std::optional<Entity> at) {
        target = at.value_or(Entity());
        return by.y >= 0 ? Result<Vec2>(Vec2{2 * by.x, 2 * by.y}) : DataError{"", 0, "", "it cannot go underground."};
    }

    float fuse = 3;
    Entity target;
};

struct Dice {
    int Roll(int sides) { return static_cast<int>(++seed % static_cast<unsigned>(sides != 0 ? sides : 1)) + 1; }
    [[nodiscard]] std::uint32_t Peek() const { return seed; }

    std::uint32_t seed = 1;
    Entity holder{};
    std::map<std::string, int> wins{};
};

inline void DescribeEngine(troupe::TypeCatalog& catalog) {
    catalog.AddType<Uuid>("Uuid").As<std::uint64_t>(&Uuid::GetBits, [](std::uint64_t bits) { return Uuid(bits); });
    catalog.AddType<Texture>("Texture").As<std::string>(Texture::PathOf, Texture::Load);
    catalog.AddType<Cell>("Cell").Field("column", &Cell::column).Field("row", &Cell::row);
    catalog.AddComponent<Lens>("Lens")
        .Field("model", &Lens::GetModel, &Lens::SetModel)
        .Field("zoom", &Lens::GetZoom, &Lens::SetZoom, {"scale"})
        .Field("focus", &Lens::GetFocus, &Lens::SetFocus)
        .Field("subjects", &Lens::GetSubjects, &Lens::SetSubjects);
    catalog.AddComponent<Sprite>("Sprite")
        .Field("uuid", &Sprite::uuid)
        .Field("texture", &Sprite::texture)
        .Field("source", &Sprite::source);
    catalog.AddComponent<Stash>("Stash")
        .Field("counts", &Stash::counts)
        .Field("slots", &Stash::slots)
        .Field("trust", &Stash::trust)
        .Field("threat", &Stash::threat)
        .Field("tiles", &Stash::tiles)
        .Field("tags", &Stash::tags)
        .Field("seen", &Stash::seen)
        .Field("choice", &Stash::choice);
    catalog.AddScript<Bomb>("Bomb")
        .Field("fuse", &Bomb::fuse)
        .Method<&Bomb::Explode>("Explode", {"Detonate"})
        .Method<&Bomb::Burn>("Burn")
        .Method<&Bomb::Taunt>("Taunt")
        .Method<&Bomb::Throw>("Throw");
    catalog.AddResource<Dice>("Dice")
        .Field("seed", &Dice::seed)
        .Field("holder", &Dice::holder)
        .Field("wins", &Dice::wins)
        .Method<&Dice::Roll>("Roll")
        .Method<&Dice::Peek>("Peek");
}

struct EngineCatalog : LinkCatalog {
    EngineCatalog() { DescribeEngine(*this); }
};

} // namespace sample

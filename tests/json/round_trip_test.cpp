#include "../reflect/engine_types.hpp"
#include "json_fixture.hpp"

#include <bit>
#include <cstring>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

using namespace troupe;
using namespace sample;

namespace {

class Maker {
public:
    Maker(Scene& scene, std::uint64_t seed) : scene_(scene), random_(seed) {}

    void Change(int steps, const Prefab* prefab) {
        for (int step = 0; step < steps; ++step) {
            const Entity entity = Any();
            if (!entity || random_.OneIn(5)) {
                Note(prefab != nullptr && random_.OneIn(3) ? prefab->Instantiate(scene_, entity ? entity : Entity())
                                                           : scene_.CreateEntity(Text()));
            } else {
                Change(entity);
            }
        }
    }

private:
    void Change(Entity entity) {
        switch (random_.Below(23)) {
        case 0: return random_.OneIn(3) ? entity.Destroy() : entity.SetName(Text());
        case 1: return entity.SetEnabled(random_.OneIn(2));
        case 2: return void(entity.AddOrReplaceComponent<Transform>(Vec2{Float<float>(), Float<float>()}));
        case 3: return void(entity.RemoveComponent<Transform>() || entity.RemoveComponent<Everything>());
        case 4: return void(entity.RemoveScript<Follower>() || (entity.AddScript<Follower>().target = Any()));
        case 5: return void(entity.AddOrReplaceComponent<Team>(random_.OneIn(2) ? Team::Blue : Team::Neutral));
        case 6:
        case 7:
            return Fill(entity.HasComponent<Everything>() ? entity.GetComponent<Everything>()
                                                          : entity.AddComponent<Everything>());
        case 8: return entity.SetSiblingIndex(random_.Below(3));
        case 9:
        case 10:
        case 11: return Link(entity);
        case 12:
        case 13: return ChangeLinks(entity);
        case 14:
        case 15:
        case 16: return Change(entity.GetOrAddComponent<Stash>());
        case 17: return Change(entity.GetOrAddComponent<Lens>(), entity.GetOrAddComponent<Sprite>());
        case 18:
            return void(scene_.RemoveResource<Dice>() || scene_.GetRegistry().EmplaceResource<Dice>(7U, entity).holder);
        default: break;
        }
        const Entity parent = Any();
        Entity above = parent;
        while (above && above != entity) {
            above = above.GetParent();
        }
        entity.SetParent(parent && !above ? parent : Entity());
    }

    void Change(Stash& stash) {
        const auto some = [this] { return static_cast<int>(random_.Below(5)) - 2; };
        const Choice choices[] = {{},
                                  some(),
                                  Float<float>(),
                                  Text(),
                                  Vec2{Float<float>(), 1},
                                  Item{Text(), 2, Any()},
                                  Any(),
                                  std::vector<int>(random_.Below(3), some()),
                                  Team::Blue};
        stash.choice = random_.OneIn(2) ? choices[random_.Below(std::size(choices))] : stash.choice;
        Toggle(stash.counts, std::pair(random_.OneIn(3) ? "bread" : Text(), some()));
        Toggle(stash.slots, std::pair(some(), Item{Text(), 2, Any()}));
        Toggle(stash.trust, std::pair(random_.OneIn(2) ? Team::Red : Team::Neutral, Float<float>()));
        Toggle(stash.tiles, std::pair(Cell{some(), 1}, SomeTexture()));
        Toggle(stash.tags, Text());
        if (const Entity other = Any()) {
            Toggle(stash.threat, std::pair(other, some()));
            Toggle(stash.seen, other.GetId());
        }
    }

    /// Adds an entry, removes it if it is there, or leaves the container as its prefab may have it.
    template <class Container, class Entry>
    void Toggle(Container& container, const Entry& entry) {
        if (random_.OneIn(2)) {
            if (const auto [at, isNew] = container.insert(entry); !isNew) {
                container.erase(at);
            }
        }
    }

    void Change(Lens& lens, Sprite& sprite) {
        lens.SetModel(random_.OneIn(2) ? "wide" : "");
        lens.SetZoom(static_cast<float>(random_.Below(3))).Value();
        lens.SetFocus({Float<float>(), lens.GetFocus().y});
        lens.SetSubjects(std::vector(random_.Below(3), Any()));
        sprite = {Uuid(Bits()), SomeTexture(), random_.OneIn(2) ? u8"../art/\u732B 1.kra" : u8""};
    }

    Texture SomeTexture() { return random_.OneIn(3) ? Texture() : Texture::Load(Text() + ".png").Value(); }

    void Link(Entity source) {
        if (const Entity target = Any()) {
            random_.OneIn(4) ? void(source.Link<OwnedBy>(target)) : void(source.Link<Likes>(target, 1.0F, Any()));
        }
    }

    /// Some are removed, some are made again as they were, and some are given other data.
    void ChangeLinks(Entity source) {
        source.EachTarget<Likes>([&](Entity target, Likes& likes) {
            if (random_.OneIn(3)) {
                likes.amount += 1;
            } else if (source.Unlink<Likes>(target) && !random_.OneIn(3)) {
                source.Link<Likes>(target, likes);
            }
        });
        if (random_.OneIn(3)) {
            source.Unlink<OwnedBy>();
        }
    }

    void Fill(Everything& all) {
        all.flag = random_.OneIn(2);
        all.small = static_cast<std::int16_t>(Bits());
        all.large = random_.OneIn(4) ? std::numeric_limits<std::int64_t>::min() : static_cast<std::int64_t>(Bits());
        all.huge = Bits();
        all.single = Float<float>();
        all.precise = Float<double>();
        all.text = Text();
        all.layers = static_cast<Layers>(Bits() % 5);
        all.handle = Any();
        all.id = Any();
        all.grid[1][0] = static_cast<int>(Bits());
        all.ends[1].y = Float<float>();
        all.items.resize(random_.Below(3), {Text(), 2, Any()});
        all.goal = random_.OneIn(2) ? std::optional(Vec2{Float<float>(), 1}) : std::nullopt;
        all.tree.branches.resize(random_.Below(3), all.tree.branches.size() > 1 ? Node{3} : Node{4, {{}}});
    }

    void Note(Entity entity) {
        known_.push_back(entity);
        for (const Entity child : entity.GetChildren()) {
            Note(child);
        }
    }

    Entity Any() { return known_.empty() || random_.OneIn(8) ? Entity() : known_[random_.Below(known_.size())]; }
    std::uint64_t Bits() {
        return std::uint64_t{random_.Below(1U << 22U)} << 42U ^ std::uint64_t{random_.Below(1U << 22U)} << 21U ^
               random_.Below(1U << 22U);
    }

    template <class T>
    T Float() {
        using Limits = std::numeric_limits<T>;
        // The last is a float whose shortest digits, read as a double, round to its neighbour.
        const T edges[] = {T(-0.0),
                           T(0.1),
                           Limits::quiet_NaN(),
                           -Limits::quiet_NaN(),
                           Limits::infinity(),
                           -Limits::infinity(),
                           Limits::max(),
                           Limits::denorm_min(),
                           T(1e19),
                           T(7.038531e-26F)};
        T value = edges[random_.Below(std::size(edges))];
        if (const std::uint64_t bits = Bits(); random_.OneIn(2)) {
            std::memcpy(&value, &bits, sizeof value);
        }
        return value;
    }

    std::string Text() {
        const std::string pieces[] = {
            "a",  "\"",  "\\", "\n", {"\0", 1}, "\x1F", "\xC3\xA9", "\xE7\x8C\xAB", "\xF0\x9F\x8E\xAD", "\xEF\xBF\xBD",
            "//", "$ref"};
        std::string text;
        for (std::size_t left = random_.Below(4); left != 0; --left) {
            text += pieces[random_.Below(std::size(pieces))];
        }
        return text;
    }

    Scene& scene_;
    test::Random random_;
    std::vector<Entity> known_;
};

/// All that should survive, read through the C++ types and not through the catalog.
class Dump {
public:
    explicit Dump(Scene& scene) : scene_(scene) {
        scene.Each<IncludeDisabled>([this](Entity entity) {
            text_ = &entities[GetStableId(entity)];
            AddEntity(entity);
        });
        text_ = &entities["#links"];
        scene.EachLink<Likes>([this](Entity source, Entity target, const Likes& likes) {
            Add(source);
            Add(target);
            Add(likes.amount);
            Add(likes.since);
        });
        scene.EachLink<OwnedBy>([this](Entity source, Entity target) {
            Add(source);
            Add(target);
        });
        if (const Dice* const dice = scene.GetRegistry().TryGetResource<Dice>()) {
            Add(dice->seed);
            Add(dice->holder);
        }
    }

    std::map<std::string, std::string> entities;

private:
    template <class T>
    void Add(const T& plain) {
        text_->append(reinterpret_cast<const char*>(&plain), sizeof plain);
    }
    void Add(const std::string& text) { *text_ += text + "|"; }
    void Add(Entity entity) { Add(entity ? GetStableId(entity) : std::string()); }

    void Add(const Node& node) {
        Add(node.value);
        Add(node.branches.size());
        for (const Node& branch : node.branches) {
            Add(branch);
        }
    }

    void Add(const Everything& all) {
        [this](const auto&... fields) {
            (Add(fields), ...);
        }(all.flag, all.small, all.large, all.huge, all.single, all.precise, all.text, all.layers, all.handle,
          scene_.GetEntity(all.id), all.grid, all.ends, all.goal.has_value(), all.goal.value_or(Vec2()), all.tree);
        for (const Item& item : all.items) {
            Add(item.name);
            Add(item.owner);
        }
    }

    void Add(EntityId id) { Add(scene_.GetEntity(id)); }
    void Add(std::monostate /*nothing*/) {}
    void Add(const Item& item) { Add(item.name), Add(item.owner); }
    void Add(const Texture& texture) { Add(Texture::PathOf(texture)); }
    void Add(const Sprite& sprite) { Add(sprite.uuid), Add(sprite.texture), Add(hash_value(sprite.source)); }

    template <class T>
    void Add(const std::vector<T>& items) {
        Add(items.size());
        for (const T& item : items) {
            Add(item);
        }
    }

    void Add(const Lens& lens) {
        Add(std::string(lens.GetModel())), Add(lens.GetZoom()), Add(lens.GetFocus()), Add(lens.GetSubjects());
    }

    /// In order of their text. An entry goes with the entity that is its key.
    template <class Container>
    void AddEntries(const Container& container) {
        std::string* const whole = text_;
        std::set<std::string> entries;
        for (const auto& entry : container) {
            std::string text;
            text_ = &text;
            if constexpr (requires { entry.second; }) {
                Add(entry.first), Add(entry.second);
            } else {
                Add(entry);
            }
            const bool isOfEntities = std::is_convertible_v<typename Container::key_type, EntityId>;
            if (!isOfEntities || !text.starts_with('|')) {
                entries.insert(text);
            }
        }
        text_ = whole;
        Add(std::vector(entries.begin(), entries.end()));
    }

    void Add(const Stash& stash) {
        [this](const auto&... containers) {
            (AddEntries(containers), ...);
        }(stash.counts, stash.slots, stash.trust, stash.threat, stash.tiles, stash.tags, stash.seen);
        Add(stash.choice.index());
        std::visit([this](const auto& held) { this->Add(held); }, stash.choice);
    }

    void Add(const Follower& follower) { Add(follower.target); }

    template <class T>
    void AddIfThere(Entity entity) {
        Add(entity.HasComponent<T>());
        if (entity.HasComponent<T>()) {
            Add(entity.GetComponent<T>());
        }
    }

    void AddEntity(Entity entity) {
        Add(entity.GetName());
        Add(entity.GetParent());
        Add(entity.IsEnabled());
        Add(entity.IsEnabledSelf());
        for (const Entity child : entity.GetChildren()) {
            Add(child);
        }
        AddIfThere<Transform>(entity);
        AddIfThere<Team>(entity);
        AddIfThere<Everything>(entity);
        AddIfThere<Follower>(entity);
        AddIfThere<Stash>(entity);
        AddIfThere<Lens>(entity);
        AddIfThere<Sprite>(entity);
    }

    Scene& scene_;
    std::string* text_ = nullptr;
};

Prefab RandomPrefab(Files& files, const std::string& name, std::uint64_t seed, const Prefab* inner) {
    Scene scene;
    Maker(scene, seed).Change(40, inner);
    const std::vector<Entity> roots = GetRootEntities(scene);
    const Entity root = scene.CreateEntity("Root");
    for (const Entity entity : roots) {
        entity.SetParent(root);
    }
    files.folder.Write(name, SceneToJson(scene, files.catalog, files.folder / name).Value().json);
    return LoadPrefab(files.catalog, files.folder / name).Value();
}

} // namespace

TEST_CASE(
    "random scenes, with links and changed instances of nested prefabs, come back exactly from a file and a copy") {
    for (std::uint64_t seed = 0; seed < test::Seeds(40); ++seed) {
        CAPTURE(seed);
        Files files;
        DescribeLinks(files.catalog);
        DescribeEngine(files.catalog);
        const Prefab inner = RandomPrefab(files, "inner.json", seed + 1000, nullptr);
        const Prefab outer = RandomPrefab(files, "outer.json", seed + 2000, &inner);
        Maker(files.scene, seed).Change(300, seed % 4 != 0 ? &outer : nullptr);
        if (seed % 2 == 0) {
            (void)files.Save(); // otherwise the dump gives out the ids, and instances' members get random ones
        }
        const Dump before(files.scene);
        Scene copy;
        CHECK(CopyScene(files.scene, copy, files.catalog).skipped.empty());
        CHECK(Dump(copy).entities == before.entities);

        const std::string text = files.Reload();
        CHECK(Dump(files.scene).entities == before.entities);
        CHECK(files.Save() == text);
        CHECK(SceneToJson(copy, files.catalog, files.folder / "level.json").Value().json == text);
    }
}

#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/json.hpp>
#include <troupe/lua.hpp>
#include <troupe/reflect/detail/id_table.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

using namespace troupe;

// Two games get the same random edits. One reloads its scripts, and the other is saved and restarted instead.
namespace {

enum class Type : std::uint8_t { Number, Text, Reference, Table };

struct Property {
    Type type = Type::Number;
    std::string value; ///< In Lua.
};

using Script = std::map<std::string, Property>;
using Scripts = std::map<std::string, Script>;

std::string SourceOf(const Script& script) {
    std::string text = "return {Properties = {";
    for (const auto& [name, property] : script) {
        text += name + " = " + property.value + ", ";
    }
    return text + "}}";
}

/// One run of the program.
struct Game {
    Game(std::filesystem::path where, const Scripts& scripts) : folder(std::move(where)) {
        host.SetGlobal("scene", scene).Value();
        for (const auto& [name, script] : scripts) {
            host.SetSource(name, SourceOf(script)).Value();
        }
    }

    Result<> AddPrefab() {
        const std::string name = std::to_string(prefabs.size()) + ".json";
        const Result<Prefab> prefab = LoadPrefab(catalog, folder / name);
        if (!prefab) {
            return prefab.Error();
        }
        host.AddPrefab(name, prefabs.emplace_back(prefab.Value()));
        return {};
    }

    SaveReport Save() { return SceneToJson(scene, catalog, folder / "level.json").Value(); }

    /// Depth first.
    std::vector<Entity> Entities() {
        std::vector<Entity> all;
        const auto add = [&all](const std::vector<Entity>& entities, const auto& self) -> void {
            for (const Entity entity : entities) {
                all.push_back(entity);
                self(entity.GetChildren(), self);
            }
        };
        add(GetRootEntities(scene), add);
        return all;
    }

    /// Lua knows the entities as `e1` and so on.
    void Run(const std::string& code) {
        std::size_t number = 0;
        for (const Entity entity : Entities()) {
            host.SetGlobal("e" + std::to_string(++number), entity).Value();
        }
        host.RunString(code).Value();
    }

    /// What is in each script's `self`.
    std::string Describe() {
        std::string text;
        for (const Entity entity : Entities()) {
            for (const std::string& script : catalog.List(entity)) {
                text += GetStableId(entity) + " " + script + Describe(catalog.Get(entity, script).Value()) + "\n";
            }
        }
        return text;
    }

    std::string Describe(const DataValue& value) {
        std::string text = "(";
        if (value.Is(DataValue::Kind::Object)) {
            for (const DataMember& member : value.AsObject()) {
                text += member.key + Describe(member.value);
            }
        } else if (value.Is(DataValue::Kind::List)) {
            for (const DataValue& item : value.AsList()) {
                text += Describe(item);
            }
        } else if (value.Is(DataValue::Kind::Entity)) {
            const Entity entity = scene.GetEntity(value.AsEntity());
            text += entity ? GetStableId(entity) : "";
        } else if (value.IsNumber()) {
            text += std::to_string(value.AsNumber());
        } else if (value.Is(DataValue::Kind::String)) {
            text += value.AsString();
        }
        return text + ")";
    }

    std::filesystem::path folder;
    TypeCatalog catalog;
    std::size_t errors = 0;
    LuaHost host{catalog, {.onError = [this](const LuaError&) { ++errors; }}};
    Scene scene;
    std::vector<Prefab> prefabs;
};

class Trial {
public:
    /// A dead entity in a table is a hole after loading, so a trial has either those tables or deaths.
    explicit Trial(std::uint64_t seed) : random_(seed), hasDeaths_(seed % 2 == 0) {
        for (const char* name : {"a.lua", "b.lua"}) {
            for (int i = 0; i < 3; ++i) {
                scripts_[name][PropertyName()] = NewProperty();
            }
        }
        std::filesystem::create_directories(folder_ / "hot");
        std::filesystem::create_directories(folder_ / "cold");
        hot_ = std::make_unique<Game>(folder_ / "hot", scripts_);
        cold_ = std::make_unique<Game>(folder_ / "cold", scripts_);
    }

    void Step() {
        const std::size_t count = hot_->Entities().size();
        const std::size_t choice = count == 0 ? 0 : random_.Below(20);
        const std::size_t at = count == 0 ? 0 : random_.Below(count);
        if (choice < 2) {
            Create(at, count != 0 && random_.OneIn(2));
        } else if (choice < 9) {
            Edit(at, count);
        } else if (choice < 15) {
            Restructure(choice - 9, at, count);
        } else if (choice < 19) {
            Reload();
        } else {
            RestartBoth();
        }
        REQUIRE(hot_->Describe() == cold_->Describe());
        if (random_.OneIn(3)) {
            Compare();
        }
    }

    void Compare() { REQUIRE(hot_->Save().json == cold_->Save().json); }

private:
    template <class Action>
    void InBoth(const Action& action) {
        action(*hot_);
        action(*cold_);
    }

    std::string PropertyName() { return "p" + std::to_string(random_.Below(5)); }
    std::string ScriptName() { return random_.OneIn(3) ? "b.lua" : "a.lua"; }
    std::string MemberName() { return random_.OneIn(2) ? "x" : (random_.OneIn(2) ? "y" : "z"); }

    /// There are few, so that a value often equals a default or a prefab's. With no `entities`, it is a default.
    std::string Value(Type type, std::size_t entities, int depth = 0) {
        const std::string number = std::to_string(random_.Below(3));
        if (type == Type::Number || type == Type::Text) {
            return type == Type::Number ? number : "'t" + number + "'";
        }
        if (type == Type::Reference) {
            const bool isNull = entities == 0 || (depth == 0 && random_.OneIn(4));
            return isNull ? "NoEntity" : "e" + std::to_string(1 + random_.Below(entities));
        }
        if (random_.OneIn(4)) {
            return random_.OneIn(2) ? "{}" : "{" + number + ", 1}";
        }
        std::string text = "{";
        for (const char* key : {"x", "y", "z"}) {
            if (!random_.OneIn(3)) {
                text += key + (" = " + Member(entities, depth + 1)) + ", ";
            }
        }
        return text + "}";
    }

    std::string Member(std::size_t entities, int depth) {
        const bool refers = entities != 0 && !hasDeaths_ && random_.OneIn(5);
        const bool nests = depth < 2 && random_.OneIn(4);
        return Value(refers ? Type::Reference : (nests ? Type::Table : Type::Number), entities, depth);
    }

    Property NewProperty() {
        const Type type = random_.OneIn(3) ? Type::Table : static_cast<Type>(random_.Below(4));
        return {type, Value(type, 0)};
    }

    /// Gives new entities the same ids in both games.
    void NameTree(Entity root, bool isInstance) const {
        std::size_t number = 0;
        const auto name = [&](Entity entity, const auto& self) -> void {
            detail::IdTable::Of(entity.GetScene())
                .Offer(entity, "n" + std::to_string(made_) + "-" + std::to_string(++number));
            for (const Entity child : isInstance ? std::vector<Entity>() : entity.GetChildren()) {
                self(child, self);
            }
        };
        name(root, name);
    }

    void Create(std::size_t parent, bool hasParent) {
        const std::string script = ScriptName();
        ++made_;
        InBoth([&](Game& game) {
            const Entity above = hasParent ? game.Entities()[parent] : Entity();
            const Entity entity = game.scene.CreateEntity();
            entity.SetParent(above);
            NameTree(entity, false);
            REQUIRE(static_cast<bool>(game.catalog.Add(entity, script)) == (script != missing_));
        });
    }

    /// Through the catalog, or as a running script would.
    void Edit(std::size_t at, std::size_t count) {
        const std::string script = ScriptName();
        if (script == missing_ || scripts_[script].empty()) {
            return;
        }
        auto chosen = scripts_[script].begin();
        std::advance(chosen, random_.Below(scripts_[script].size()));
        const auto& [name, property] = *chosen;
        const std::string entity = "e" + std::to_string(at + 1);
        const std::string value = Value(property.type, count);
        const std::size_t way = hot_->catalog.Has(hot_->Entities()[at], script) ? random_.Below(8) : 0;
        std::string code = "local s = " + entity + ":TryGetScript('" + script + "') ";
        if (way < 3) {
            code += entity + ":SetComponent('" + script + "', {" + name + " = " + value + "})";
        } else if (way == 3) {
            code += entity + ":RemoveScript('" + script + "') " + entity + ":AddScript('" + script + "')";
        } else if (way == 4 || property.type != Type::Table) {
            code += "s." + name + " = " + (value == "NoEntity" ? "nil" : value);
        } else {
            const std::string member = MemberName();
            code += "if #s." + name + " == 0 then s." + name + "." + member + " = " +
                    (random_.OneIn(3) ? "nil" : Member(count, 1)) + " end";
        }
        InBoth([&](Game& game) { game.Run(code); });
    }

    void Restructure(std::size_t kind, std::size_t at, std::size_t count) {
        const std::size_t prefabs = hot_->prefabs.size();
        const std::string prefab = std::to_string(random_.Below(prefabs + 1)) + ".json";
        const bool nests = random_.OneIn(2);
        ++made_;
        InBoth([&](Game& game) {
            const Entity entity = game.Entities()[at];
            if (kind == 0 && prefabs < 4) {
                REQUIRE(SavePrefab(entity, game.catalog, game.folder / (std::to_string(prefabs) + ".json")));
                REQUIRE(game.AddPrefab());
            } else if (kind <= 2 && count < 16 && prefab != std::to_string(prefabs) + ".json") {
                const Entity root = game.host.RunString<Entity>("return scene:Spawn '" + prefab + "'").Value();
                root.SetParent(nests ? entity : Entity());
                NameTree(root, true);
            } else if (kind == 3 && count < 16) {
                NameTree(CopyEntity(entity, game.scene, game.catalog).roots.at(0), false);
            } else if (kind == 4 && nests) {
                Mirror(game);
            } else if (kind == 4) {
                Unpack(game, entity);
            } else if (kind == 5 && hasDeaths_) {
                entity.Destroy();
            }
        });
        Name();
    }

    /// An instance's members get their ids when it is first saved or copied whole.
    void Name() {
        InBoth([](Game& game) {
            Scene scratch;
            (void)CopyScene(game.scene, scratch, game.catalog);
        });
    }

    /// A script that was removed and added again overrides its prefab with its defaults. A restart fixes those for
    /// every script, and a reload only for its own, so both games reload all before the prefab is forgotten.
    void Unpack(Game& game, Entity root) const {
        for (const auto& [name, script] : scripts_) {
            if (name != missing_) {
                game.host.SetSource(name, SourceOf(script)).Value();
            }
        }
        UnpackPrefab(root);
    }

    /// As an editor's undo does.
    static void Mirror(Game& game) {
        Scene snapshot;
        (void)CopyScene(game.scene, snapshot, game.catalog);
        game.scene.Clear();
        (void)CopyScene(snapshot, game.scene, game.catalog);
    }

    /// Null if the level or a prefab no longer loads.
    [[nodiscard]] std::unique_ptr<Game> Restarted(const Game& old, const std::string& level) const {
        Scripts present = scripts_;
        present.erase(missing_);
        auto game = std::make_unique<Game>(old.folder, present);
        bool loads = static_cast<bool>(SceneFromJson(game->scene, game->catalog, level, old.folder / "level.json"));
        while (loads && game->prefabs.size() < old.prefabs.size()) {
            loads = static_cast<bool>(game->AddPrefab());
        }
        return loads ? std::move(game) : nullptr;
    }

    void RestartBoth() {
        missing_ = random_.OneIn(2) ? ScriptName() : missing_;
        for (std::unique_ptr<Game>* game : {&hot_, &cold_}) {
            *game = Restarted(**game, (*game)->Save().json);
            REQUIRE(*game != nullptr);
        }
    }

    void ChangeScript(Script& script) {
        const std::string name = PropertyName();
        const std::string other = PropertyName();
        const std::size_t kind = script.contains(name) ? random_.Below(6) : 0;
        if (kind == 0) { // added, or given a new type
            script[name] = NewProperty();
        } else if (kind == 1) {
            script.erase(name);
        } else if (kind == 2 && !script.contains(other)) {
            script[other] = script.extract(name).mapped();
        } else {
            script[name].value = Value(script[name].type, 0);
        }
    }

    void Reload() {
        const std::string name = ScriptName();
        const std::string level = cold_->Save().json;
        const Script old = scripts_[name];
        if (earlier_.contains(name) && random_.OneIn(3)) { // which renames back
            scripts_[name] = earlier_[name];
        } else {
            ChangeScript(scripts_[name]);
        }
        earlier_[name] = old;
        const bool wasMissing = name == missing_;
        missing_ = wasMissing ? "" : missing_;
        hot_->errors = 0;
        hot_->host.SetSource(name, SourceOf(scripts_[name])).Value();
        const SaveReport saved = hot_->Save();
        REQUIRE(saved.json == level);
        REQUIRE(saved.warnings.empty() == (hot_->errors == 0));
        std::unique_ptr<Game> restarted = Restarted(*cold_, level);
        REQUIRE((restarted == nullptr || saved.warnings.empty()));
        if (restarted == nullptr) { // some value no longer fits, so the change is taken back
            Mirror(*hot_);
            scripts_[name] = old;
            hot_->host.SetSource(name, SourceOf(old)).Value();
            restarted = Restarted(*cold_, level);
            REQUIRE(restarted != nullptr);
        }
        cold_ = std::move(restarted);
        Compare();
    }

    test::Random random_;
    bool hasDeaths_;
    test::Folder folder_;
    Scripts scripts_;
    Scripts earlier_;
    std::string missing_; ///< A script that neither game has at present.
    std::unique_ptr<Game> hot_;
    std::unique_ptr<Game> cold_;
    std::size_t made_ = 0;
};

} // namespace

TEST_CASE("after any edits and reloads, a game has the scripts and saves the file that a restarted one does") {
    for (std::uint64_t seed = 0; seed < test::Seeds(10); ++seed) {
        CAPTURE(seed);
        Trial trial(seed);
        for (int step = 0; step < 60; ++step) {
            CAPTURE(step);
            trial.Step();
        }
        trial.Compare();
    }
}

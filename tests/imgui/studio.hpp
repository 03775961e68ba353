#pragma once

#include "../reflect/link_types.hpp"
#include "../support/folder.hpp"
#include "screen.hpp"

#include <troupe/editor_json.hpp>
#include <troupe/level_editor.hpp>
#include <troupe/lua.hpp>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

namespace test {

/// A small game's folder, with an editor on it that has opened `one.json`.
struct Studio {
    Studio() {
        folder.Write("scripts/pet.lua", "return {Properties = {speed = 1, friend = NoEntity, toys = {ball = 1}}}");
        folder.Write("prefabs/hat.json", Wrap(R"({"id": "hat", "name": "Hat", "components": {"Health": {"now": 5}}})"));
        folder.Write("prefabs/guard.json", Wrap(R"(
            {"id": "guard", "name": "Guard", "components": {"Health": {"now": 40}, "Transform": {}},
             "scripts": {"pet.lua": {"speed": 2}, "Follower": {"target": {"$ref": "cap"}}}},
            {"id": "cap", "prefab": "hat.json", "parent": "guard"},
            {"id": "spear", "name": "Spear", "parent": "guard"})",
                                                R"(, "links": {"OwnedBy": [{"from": "spear", "to": "guard"}]})"));
        folder.Write("levels/one.json",
                     Wrap(R"(
            {"id": "hero", "name": "Hero", "components": {"Health": {}, "Future": {"who": {"$ref": "ann"}}}},
            {"id": "ann", "name": "Ann", "prefab": "../prefabs/guard.json", "components": {"Health": {"lives": 1}}},
            {"id": "bob", "name": "Bob", "prefab": "../prefabs/guard.json", "parent": "hero"})",
                          R"(, "links": {"Likes": [{"from": "ann", "to": "hero"}, {"from": "hero", "to": "bob"}],
                                                            "Fears": [{"from": "bob", "to": "ann"}]})"));
        folder.Write("levels/two.json", Wrap(R"({"id": "hero", "name": "Heroine"})"));
        Restart();
        editor->Open(one).Value();
    }

    static std::string Wrap(const std::string& entities, const std::string& more = "") {
        return R"({"format": "troupe scene", "version": 2, "entities": [)" + entities + "]" + more + "}";
    }

    /// As after a crash: the old editor does nothing as it goes.
    void Restart() {
        editor = std::make_unique<troupe::SceneEditor>(
            catalog, UseJsonFiles(catalog, {.reloadScripts = [this] { return lua.ReloadChanged(); },
                                            .levelFolder = folder / "levels",
                                            .prefabFolder = folder / "prefabs",
                                            .recoveryFolder = folder / "recovery"}));
    }

    [[nodiscard]] std::string Bytes(const std::string& name) const {
        std::ifstream file(folder / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    [[nodiscard]] std::string Level() const { return SceneToJson(editor->GetScene(), catalog, one).Value().json; }
    [[nodiscard]] troupe::Entity Id(const std::string& id) const { return FindByStableId(editor->GetScene(), id); }

    Folder folder;
    std::filesystem::path one = folder / "levels/one.json";
    sample::LinkCatalog catalog;
    troupe::LuaHost lua{catalog, {.folder = folder / "scripts", .onError = [this](const troupe::LuaError& error) {
                                      editor->GetProblems().Report(error.ToString(),
                                                                   editor->GetScene().GetEntity(error.entity));
                                  }}};
    std::unique_ptr<troupe::SceneEditor> editor;
};

} // namespace test

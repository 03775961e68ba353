#pragma once

#include "../reflect/game_types.hpp"
#include "../support/folder.hpp"
#include "../support/support.hpp"

#include <troupe/json.hpp>

#include <string>

namespace sample {

/// A scene file around some entities, which begin on its second line.
inline std::string SceneText(const std::string& entities) {
    return "{\"format\": \"troupe scene\", \"version\": 1, \"entities\": [\n" + entities + "]}";
}

inline std::string WithComponents(const std::string& components) {
    return SceneText(R"({"id": "a", "components": {)" + components + "}}");
}

/// `"k0": value, "k1": value` and so on, or from the last to the first.
inline std::string ManyMembers(int count, const std::string& value, bool backwards = false) {
    std::string members;
    for (int i = 0; i < count; ++i) {
        members.append(i == 0 ? "\"k" : ", \"k").append(std::to_string(backwards ? count - 1 - i : i));
        members.append("\": ").append(value);
    }
    return members;
}

inline std::string Replaced(std::string text, const std::string& old, const std::string& with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

struct Files {
    troupe::Result<troupe::LoadReport> Load(const std::string& text) {
        return troupe::SceneFromJson(scene, catalog, text, folder / "level.json");
    }
    std::string Save() { return troupe::SceneToJson(scene, catalog, folder / "level.json").Value().json; }

    /// Replaces the scene with what saving and loading it gives, and returns the text.
    std::string Reload() {
        std::string text = Save();
        scene.Clear();
        (void)Load(text).Value();
        return text;
    }

    [[nodiscard]] Entity Id(const std::string& id) const { return troupe::FindByStableId(scene, id); }

    test::Folder folder;
    Catalog catalog;
    troupe::Scene scene;
};

} // namespace sample

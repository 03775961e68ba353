#pragma once

#include "../../core/detail/text_file.hpp"
#include "../../core/result.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/text_map.hpp"
#include "json_document.hpp"
#include "prefab_path.hpp"
#include "scene_syntax.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace troupe::detail {

/// The file that is being written, and which prefabs hold it.
class SaveTarget {
public:
    explicit SaveTarget(const std::filesystem::path& given) : path(AbsolutePath(given)), isNamed_(!given.empty()) {}

    /// A link, or letter case, can give a file two paths.
    [[nodiscard]] bool Is(const std::string& file) const {
        std::error_code absent;
        return file == DisplayPath(path) || std::filesystem::equivalent(PathFromUtf8(file), path, absent);
    }

    /// Whether it is the prefab's file, or one within that. The files may have changed since the prefab was loaded.
    bool IsIn(const Blueprint& prefab) {
        return answers_.FindOrAdd(prefab.files.front(), [&] { return isNamed_ && Search(prefab); });
    }

    /// The prefab's path, as the file must spell it.
    const std::string& PathTo(const Blueprint& prefab) {
        const std::string& file = prefab.files.front();
        return spellings_.FindOrAdd(file,
                                    [&] { return PortablePath(PathFrom(path.parent_path(), PathFromUtf8(file))); });
    }

    const std::filesystem::path path;

private:
    using Files = std::vector<std::string>;

    bool Search(const Blueprint& prefab) {
        Files waiting{prefab.files.front()};
        TextMap<bool> seen;
        for (std::size_t i = 0; i < waiting.size(); ++i) {
            if (Is(waiting[i])) {
                return true;
            }
            std::error_code absent;
            if (!seen.Add(DisplayPath(std::filesystem::canonical(PathFromUtf8(waiting[i]), absent)))) {
                continue;
            }
            const std::optional<Files>& used =
                uses_.FindOrAdd(waiting[i], [&] { return ReadUses(PathFromUtf8(waiting[i])); });
            if (used || i == 0) { // of a prefab that is packed, only what was loaded is known
                for (const std::string& more : used ? *used : prefab.files) {
                    waiting.push_back(more);
                }
            }
        }
        return false;
    }

    /// The prefabs that a file names, if it can be read.
    static std::optional<Files> ReadUses(const std::filesystem::path& file) {
        if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
            return std::nullopt;
        }
        const Result<std::string> text = ReadJsonFile(file);
        Findings findings;
        const DataValue document =
            text ? ReadDocument(text.Value(), SceneFormat, findings, NewestSceneVersion) : DataValue();
        const DataValue* const entries = document.Find("entities");
        if (findings.error || entries == nullptr || !entries->Is(DataValue::Kind::List)) {
            return std::nullopt;
        }
        TextMap<bool> spellings;
        Files files;
        for (const DataValue& entry : entries->AsList()) {
            const DataValue* const used = entry.Find("prefab");
            if (used != nullptr && used->Is(DataValue::Kind::String) && spellings.Add(used->AsString())) {
                const std::filesystem::path spelt = file.parent_path() / PathFromUtf8(used->AsString());
                std::error_code absent; // as in loading
                files.push_back(DisplayPath(
                    AbsolutePath(std::filesystem::exists(spelt, absent) ? spelt : spelt.lexically_normal())));
            }
        }
        return files;
    }

    bool isNamed_;
    TextMap<bool> answers_;
    TextMap<std::string> spellings_;
    TextMap<std::optional<Files>> uses_;
};

} // namespace troupe::detail

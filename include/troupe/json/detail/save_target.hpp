#pragma once

#include "../../core/detail/text_file.hpp"
#include "../../core/result.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/findings.hpp"
#include "json_document.hpp"
#include "prefab_path.hpp"
#include "scene_syntax.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <unordered_map>
#include <unordered_set>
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
        const auto [answer, isNew] = answers_.try_emplace(prefab.files.front());
        if (isNew) {
            answer->second = isNamed_ && Search(prefab);
        }
        return answer->second;
    }

    /// The prefab's path, as the file must spell it.
    const std::string& PathTo(const Blueprint& prefab) {
        const auto [spelling, isNew] = spellings_.try_emplace(prefab.files.front());
        if (isNew) {
            spelling->second = PortablePath(PathFrom(path.parent_path(), PathFromUtf8(prefab.files.front())));
        }
        return spelling->second;
    }

    const std::filesystem::path path;

private:
    using Files = std::vector<std::string>;

    bool Search(const Blueprint& prefab) {
        Files waiting{prefab.files.front()};
        std::unordered_set<std::string> seen;
        for (std::size_t i = 0; i < waiting.size(); ++i) {
            if (Is(waiting[i])) {
                return true;
            }
            std::error_code absent;
            if (!seen.insert(DisplayPath(std::filesystem::canonical(PathFromUtf8(waiting[i]), absent))).second) {
                continue;
            }
            const auto [used, isNew] = uses_.try_emplace(waiting[i]);
            if (isNew) {
                used->second = ReadUses(PathFromUtf8(waiting[i]));
            }
            if (used->second || i == 0) { // of a prefab that is packed, only what was loaded is known
                const Files& more = used->second ? *used->second : prefab.files;
                waiting.insert(waiting.end(), more.begin(), more.end());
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
        std::unordered_set<std::string> spellings;
        Files files;
        for (const DataValue& entry : entries->AsList()) {
            const DataValue* const used = entry.Find("prefab");
            if (used != nullptr && used->Is(DataValue::Kind::String) && spellings.insert(used->AsString()).second) {
                const std::filesystem::path spelt = file.parent_path() / PathFromUtf8(used->AsString());
                std::error_code absent; // as in loading
                files.push_back(DisplayPath(
                    AbsolutePath(std::filesystem::exists(spelt, absent) ? spelt : spelt.lexically_normal())));
            }
        }
        return files;
    }

    bool isNamed_;
    std::unordered_map<std::string, bool> answers_;
    std::unordered_map<std::string, std::string> spellings_;
    std::unordered_map<std::string, std::optional<Files>> uses_;
};

} // namespace troupe::detail

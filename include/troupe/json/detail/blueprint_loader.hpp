#pragma once

#include "../../core/detail/pinned.hpp"
#include "../../core/result.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/findings.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/detail/text_map.hpp"
#include "../../reflect/type_catalog.hpp"
#include "../load_options.hpp"
#include "json_document.hpp"
#include "prefab_path.hpp"
#include "scene_reader.hpp"
#include "scene_syntax.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Reads a file and the prefabs that it uses, each once.
class BlueprintLoader {
public:
    using Loaded = std::shared_ptr<const Blueprint>;

    BlueprintLoader(const TypeCatalog& catalog, const LoadOptions& options)
        : index_(IndexOf(catalog)), options_(options) {
        findings.strict = options.strict;
        findings.forgiving = options.placeholders;
    }

    [[nodiscard]] Result<std::string> ReadText(const std::filesystem::path& path) const {
        return options_.readFile ? options_.readFile(path) : ReadJsonFile(path);
    }

    /// Null on a fault.
    std::shared_ptr<Blueprint> Load(std::string_view text, const std::filesystem::path& path, bool asPrefab) {
        auto blueprint = std::make_shared<Blueprint>();
        blueprint->files.push_back(DisplayPath(AbsolutePath(path)));
        if (asPrefab) {
            blueprint->NoteText(text);
        }
        const std::string outer = std::exchange(findings.file, DisplayPath(path));
        open_.push_back({blueprint->files.front(), findings.file});
        DataValue document = ReadDocument(text, SceneFormat, findings, NewestSceneVersion);
        if (!findings.error) {
            TextMap<Loaded> used;
            const auto find = [&](const DataValue& relative, const Place& place) {
                return used.FindOrAdd(relative.AsString(), [&] {
                    Loaded prefab =
                        FindPrefab(path.parent_path() / PathFromUtf8(relative.AsString()), place, relative.GetLine());
                    if (prefab != nullptr) {
                        blueprint->NoteFilesOf(*prefab);
                    }
                    return prefab;
                });
            };
            SceneReader(*blueprint, index_, asPrefab, SceneReader::PrefabFinder(find), findings).Read(document);
        }
        if (asPrefab && !findings.error) {
            blueprint->Measure();
        }
        open_.pop_back();
        findings.file = outer;
        return findings.error ? nullptr : std::move(blueprint);
    }

    Findings findings;

private:
    struct OpenFile {
        std::string absolute;
        std::string shown;
    };

    static bool IsDeviceOrPipe(const std::filesystem::path& path) {
        std::error_code absent;
        return std::filesystem::is_other(path, absent);
    }

    /// If a symbolic link leads to where there is no such file, the path is taken by its spelling.
    Loaded FindPrefab(const std::filesystem::path& spelt, const Place& place, std::size_t line) {
        const NormalPath normal = Normalise(spelt);
        std::string unread;
        Loaded prefab = TryPrefab(normal.path, place, line, unread);
        if (prefab == nullptr && !findings.error && !normal.link.empty()) {
            std::string alsoUnread;
            std::error_code absent;
            if (options_.readFile || !std::filesystem::exists(normal.path, absent)) {
                prefab = TryPrefab(spelt.lexically_normal(), place, line, alsoUnread);
            }
            unread +=
                Join({" ", DisplayPath(normal.link), R"( is a symbolic link, and ".." leads out of its target.)"});
        }
        if (prefab == nullptr && !findings.error && findings.forgiving) {
            prefab = StandIn(DisplayPath(AbsolutePath(normal.path)), unread, place, line);
        } else if (prefab == nullptr) { // which does nothing after another fault
            findings.Fail(place, line, {unread});
        }
        return prefab;
    }

    /// A blueprint with no records, for which `SceneReader` makes placeholders.
    Loaded StandIn(const std::string& file, const std::string& fault, const Place& place, std::size_t line) {
        findings.Warn(place, line, "placeholder", file,
                      [&] { return fault + " A placeholder keeps its instances' data."; });
        const auto blueprint = std::make_shared<Blueprint>();
        blueprint->files.push_back(file);
        blueprint->fault = fault;
        return blueprint;
    }

    /// Null after a fault, or with the reason in `unread` if the file cannot be read.
    Loaded TryPrefab(const std::filesystem::path& path, const Place& place, std::size_t line, std::string& unread) {
        const std::string absolute = DisplayPath(AbsolutePath(path));
        if (const Loaded* const known = prefabs_.Find(absolute)) {
            return *known;
        }
        if (auto first = std::ranges::find(open_, absolute, &OpenFile::absolute); first != open_.end()) {
            std::string cycle;
            for (; first != open_.end(); ++first) {
                cycle += Join({first->shown, " -> "});
            }
            findings.Fail(place, line, {"a prefab contains itself: ", cycle, DisplayPath(path), "."});
        } else if (open_.size() > MaxPrefabDepth) {
            findings.Fail(place, line, {"prefabs are nested deeper than the limit of 32."});
        } else if (absolute.find('\0') != std::string::npos) {
            findings.Fail(place, line, {"the path holds a zero byte."});
        } else if (!options_.readFile && IsDeviceOrPipe(path)) { // reading one may never end
            findings.Fail(place, line, {DisplayPath(path), " is not an ordinary file."});
        } else if (const Result<std::string> text = ReadText(path); !text) {
            unread = text.Error().ToString();
        } else {
            Loaded prefab = Load(text.Value(), path, true);
            if (prefab == nullptr && findings.forgiving && !findings.strict) {
                prefab = StandIn(absolute, std::exchange(findings.error, std::nullopt)->ToString(), place, line);
            }
            held_ += prefab != nullptr ? prefab->bytes : 0;
            if (held_ <= 2 * std::uint64_t{MaxExpandedBytes}) { // each within the limit, they may still be many
                prefabs_.Add(absolute, prefab);
                return prefab;
            }
            findings.Fail(place, line, {"the prefab files together take more than the limit of 2 GiB of memory."});
        }
        return nullptr;
    }

    const PartIndex& index_;
    const LoadOptions& options_;
    std::vector<OpenFile> open_;
    TextMap<Loaded> prefabs_;
    std::uint64_t held_ = 0; ///< The bytes of `prefabs_`.
};

} // namespace troupe::detail

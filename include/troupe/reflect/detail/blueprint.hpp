#pragma once

#include "../../core/detail/contains.hpp"
#include "../../core/detail/type_info.hpp"
#include "../../ecs/detail/index.hpp"
#include "../data_value.hpp"
#include "data_editing.hpp"
#include "link_record.hpp"
#include "part.hpp"
#include "settings.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Entities as checked data, with prefabs expanded: making them cannot fail. A reference's index is a place in
/// `records`.
struct Blueprint {
    /// The records from `first` on came from a prefab, one for each of its own.
    struct Instance {
        std::uint32_t first;
        std::shared_ptr<const Blueprint> prefab;

        /// Overrides of entities that the prefab no longer has, or has under one that is removed. An empty one stands
        /// for an entity of the second sort that the file does not mention.
        DataValue::Object orphans;
    };

    struct Record {
        /// One that was given no id has `#` and a number, by which a prefab's can be overridden.
        [[nodiscard]] bool HasOwnId() const noexcept { return !id.starts_with('#'); }

        std::string id;
        std::string name;
        std::uint32_t parent = Absent;
        std::uint32_t rank = 0; ///< Orders siblings. No two records share one.
        bool enabled = true;
        bool removed = false;    ///< By an override.
        std::vector<Part> parts; ///< In the order in which they are added.
    };

    static EntityId ReferenceTo(std::size_t record) noexcept { return MakeId(static_cast<std::uint32_t>(record), 1); }

    /// Makes a value's references those of an instance whose records begin at `first`.
    static void Shift(std::uint32_t first, DataValue& value) {
        Retarget(value, [first](EntityId inner) { return ReferenceTo(first + inner.GetIndex()); });
    }

    /// Points a value's references at the entities that were made for the records.
    static void PointAt(std::span<const EntityId> made, DataValue& value) {
        Retarget(value, [made](EntityId id) { return made[id.GetIndex()]; });
    }

    /// For a prefab.
    [[nodiscard]] std::uint32_t Root() const noexcept { return order.front(); }

    void NoteFilesOf(const Blueprint& prefab) {
        for (const std::string& file : prefab.files) {
            if (!Contains(files, file)) {
                files.push_back(file);
            }
        }
    }

    /// For a prefab, before it is read.
    void NoteText(std::string_view text) noexcept { fingerprint = std::hash<std::string_view>()(text); }

    void NoteInstanceOf(const Blueprint& prefab) noexcept {
        fingerprint = fingerprint * 0x9E3779B97F4A7C15U + prefab.fingerprint;
        hasPlaceholder = hasPlaceholder || prefab.hasPlaceholder || !prefab.fault.empty();
    }

    /// For a prefab, once its records are complete.
    void Measure() {
        for (const Record& record : records) {
            bytes += sizeof record + record.id.size() + record.name.size();
            for (const Part& part : record.parts) {
                bytes += sizeof part + part.name.size() + BytesOf(part.value);
            }
        }
        for (const LinkRecord& link : links) {
            bytes += sizeof link + link.part.name.size() + BytesOf(link.part.value);
        }
    }

    /// The memory that expanding an instance takes. Its id begins that of each member.
    [[nodiscard]] std::uint64_t InstanceBytes(std::string_view id) const noexcept {
        return bytes + std::uint64_t{id.size()} * records.size();
    }

    std::vector<Record> records;
    std::vector<std::uint32_t> order; ///< Those that are not removed, depth first.
    std::vector<Instance> instances;
    std::vector<LinkRecord> links;               ///< By kind, in the order in which they are made.
    std::vector<Part> resources;                 ///< A prefab has none.
    std::vector<const TypeDescription*> scripts; ///< The types in use, in the catalog's order.
    std::vector<std::string> files;              ///< As absolute paths: its own, then those of the prefabs within.
    std::string fault;                           ///< If it is a placeholder: why its file could not be loaded.
    std::vector<DataValue> given;                ///< For each record of a placeholder: what its instance's file says.
    std::uint64_t fingerprint = 0;               ///< Of a prefab's text, and that of the prefabs within.
    bool hasPlaceholder = false;                 ///< Among the prefabs within.
    bool isGame = false;
    std::vector<EntityId> gone;       ///< What a saved game's references name, that is dead. These follow the records.
    std::uint64_t bytes = 0;          ///< From `Measure`.
    const void* module = &thisModule; ///< The one that loaded it.
};

/// `ConformToFile`, for a script of an entity that was made from `record`. Its instance's entities are `members`.
inline void ConformToPrefab(Settings& settings, const DataValue& defaults, std::string_view script,
                            const Blueprint::Record& record, std::span<const EntityId> members) {
    for (const Part& part : record.parts) {
        if (part.name == script && MayHoldSettings(part)) {
            Settings inherited = SettingsOf(part);
            Retarget(inherited, [members](EntityId id) { return members[id.GetIndex()]; });
            return ConformToFile(settings, defaults, &inherited);
        }
    }
    ConformToFile(settings, defaults, nullptr);
}

} // namespace troupe::detail

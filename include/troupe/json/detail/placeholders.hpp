#pragma once

#include "../../core/detail/lists.hpp"
#include "../../reflect/detail/blueprint.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/part_index.hpp"
#include "../../reflect/type_catalog.hpp"
#include "scene_syntax.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Makes a prefab for each instance whose own could not be loaded. It has an empty entity for each that the file names,
/// so parents, references and links survive. It remembers what the file says of each, so that saving says no more.
class Placeholders {
    using Kind = DataValue::Kind;

public:
    explicit Placeholders(const DataValue& document) {
        Gather(document, "");
        SortList(mentioned_);
        SortList(declared_);
    }

    /// `missing` has the file and its fault. `entry` is the instance's item of the file.
    [[nodiscard]] std::shared_ptr<const Blueprint> Make(const Blueprint& missing, const DataValue& entry,
                                                        const std::string& id) const {
        const auto made = std::make_shared<Blueprint>(missing);
        Add(*made, "#root", entry);
        std::vector<std::string> overridden;
        if (const DataValue* const overrides = entry.Find("overrides");
            overrides != nullptr && overrides->Is(Kind::Object)) {
            for (const DataMember& change : overrides->AsObject()) {
                Add(*made, overridden.emplace_back(change.key), change.value);
            }
        }
        SortList(overridden);
        const std::string start = id + "/";
        for (auto at = std::ranges::lower_bound(mentioned_, start); at != mentioned_.end() && at->starts_with(start);
             at = std::ranges::upper_bound(mentioned_, *at)) {
            if (std::string member = at->substr(start.size());
                !std::ranges::binary_search(declared_, *at) && !std::ranges::binary_search(overridden, member)) {
                Add(*made, std::move(member), DataValue::Object());
            }
        }
        made->Measure();
        return made;
    }

private:
    static void Add(Blueprint& prefab, std::string id, DataValue given) {
        const auto number = static_cast<std::uint32_t>(prefab.records.size());
        Blueprint::Record& record = prefab.records.emplace_back();
        record.id = std::move(id);
        record.parent = number != 0 ? 0 : Absent;
        record.rank = number;
        prefab.order.push_back(number);
        prefab.given.push_back(std::move(given));
    }

    /// Within a part's data, only a reference names an entity.
    void Gather(const DataValue& data, std::string_view key, bool isData = false) {
        if (data.Is(Kind::String) && (isData ? key == ReferenceKey : key != "name" && key != "prefab")) {
            (key == "id" ? declared_ : mentioned_).push_back(data.AsString());
        } else if (data.Is(Kind::List)) {
            for (const DataValue& item : data.AsList()) {
                Gather(item, key, isData);
            }
        } else if (data.Is(Kind::Object)) {
            const bool holdsData =
                isData || key == "components" || key == "scripts" || key == "data" || key == "resources";
            for (const DataMember& member : data.AsObject()) {
                Gather(member.value, member.key, holdsData);
            }
        }
    }

    std::vector<std::string> mentioned_;
    std::vector<std::string> declared_;
};

/// Leaves in a value of a placeholder's only the fields that the file gave, and those that have been changed from their
/// defaults. Any other would override the prefab when it returns.
inline void ReduceToGiven(DataValue& value, const DataValue* given, const DataValue& usual,
                          const TypeDescription& described) {
    const TypeDescription& type = StoredType(described);
    if (!AreRecords(value, usual) || type.kind != TypeDescription::Kind::Object) {
        return;
    }
    DataValue::Object kept;
    for (DataMember& member : value.AsObject()) {
        const TypeDescription::Field* const field = type.FindField(member.key);
        const DataValue* const byDefault = usual.Find(member.key);
        const DataValue* said = nullptr;
        if (given != nullptr && given->Is(DataValue::Kind::Object)) {
            for (const DataMember& other : given->AsObject()) { // perhaps by a former name
                said = type.FindField(other.key) == field ? &other.value : said;
            }
        }
        if (field == nullptr || byDefault == nullptr) {
            kept.push_back(std::move(member));
        } else if (said != nullptr || WithNulls(member.value) != WithNulls(*byDefault)) {
            ReduceToGiven(member.value, said, *byDefault, *field->type);
            kept.push_back(std::move(member));
        }
    }
    value = std::move(kept);
}

/// The same for all of an entity's parts. `given` is its item of the file. Returns the parts that it removes.
inline std::vector<Part> ReduceToGiven(std::vector<Part>& parts, const DataValue& given, const PartIndex& index) {
    std::vector<Part> removed;
    for (const bool scripts : {false, true}) {
        const DataValue* const list = given.Find(scripts ? "scripts" : "components");
        for (const DataMember& said : list != nullptr ? list->AsObject() : DataValue::Object()) {
            Part like = index.ResolveSaved(said.key);
            like.isScript = scripts;
            if (Part* const part = FindPart(parts, like); part == nullptr && said.value.Is(DataValue::Kind::Null)) {
                removed.push_back(std::move(like));
            } else if (part != nullptr && part->type != nullptr) {
                ReduceToGiven(part->value, &said.value, TypeCatalog::GetDefault(*part->type), *part->type);
            }
        }
    }
    return removed;
}

} // namespace troupe::detail

#pragma once

#include "../../core/detail/number_text.hpp"
#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/findings.hpp"

#include <optional>
#include <string>
#include <string_view>

// What the reader and the writer of scenes must agree on.
namespace troupe::detail {

inline constexpr std::string_view SceneFormat = "troupe scene";

// A file is written as the oldest version that can hold it.
inline constexpr int VersionWithLinks = 2;
inline constexpr int VersionWithResources = 3;
inline constexpr int NewestSceneVersion = VersionWithResources;

inline constexpr std::string_view ReferenceKey = "$ref";

/// `$ref`, `$$ref` and so on. A game's own key of that shape is written with one more `$`.
inline bool LooksLikeReference(std::string_view key) noexcept {
    return key.ends_with(ReferenceKey) && key.find_first_not_of('$') == key.size() - 3;
}

/// How a saved game names an entity, living or dead: its index and its generation, as in `12:3`. Null is nothing.
inline std::string SpellId(EntityId id) {
    return id ? Join({ToChars(id.GetIndex()), ":", ToChars(id.GetGeneration())}) : std::string();
}

/// The index and the generation, or nothing.
inline std::optional<EntityId> ParseSlot(std::string_view text) noexcept {
    const std::size_t colon = text.find(':');
    const auto index = FromChars<std::uint32_t>(text.substr(0, colon));
    const auto generation = colon != text.npos ? FromChars<std::uint32_t>(text.substr(colon + 1)) : std::nullopt;
    return index && generation ? std::optional(MakeId(*index, *generation)) : std::nullopt;
}

/// Null unless it is the id of an entity.
inline EntityId ParseId(std::string_view text) noexcept {
    return EntityId::FromInteger(ParseSlot(text).value_or(EntityId()).ToInteger());
}

/// Turns each entity into `{"$ref": spell(id, place)}`, or into null if that gives nothing.
template <class Spell>
void SpellReferences(DataValue& data, const Place& place, const Spell& spell) {
    if (data.Is(DataValue::Kind::Entity)) {
        std::string id = spell(data.AsEntity(), place);
        data = !id.empty() ? DataValue::Object{{std::string(ReferenceKey), std::move(id)}} : DataValue();
    } else if (data.Is(DataValue::Kind::List)) {
        ChangeItems(data, [&](DataValue& item, std::size_t i) { detail::SpellReferences(item, place[i], spell); });
        if (IsUnordered(data)) { // by the ids in the file, which are the same after loading
            SortItems(data.AsList());
        }
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            detail::SpellReferences(member.value, place[member.key], spell);
            if (LooksLikeReference(member.key)) {
                member.key.insert(0, 1, '$');
            }
        }
    }
}

/// Turns each `{"$ref": id}` into `find(id, place)`, or into null.
template <class Find>
void ResolveReferences(DataValue& data, const Place& place, Findings& findings, const Find& find) {
    if (data.Is(DataValue::Kind::List)) {
        for (std::size_t i = 0; i < data.AsList().size(); ++i) {
            detail::ResolveReferences(data.AsList()[i], place[i], findings, find);
        }
    } else if (const DataValue* const id = data.Find(ReferenceKey)) {
        const std::uint32_t line = data.GetLine();
        if (data.AsObject().size() != 1) {
            findings.Fail(place, line, {R"(a reference is {"$ref": "an id"}, with no other key.)"});
        }
        const EntityId found = id->Is(DataValue::Kind::Null) ? EntityId() : find(*id, place);
        data = found ? DataValue(found) : DataValue();
        data.SetLine(line);
    } else if (data.Is(DataValue::Kind::Object)) {
        for (DataMember& member : data.AsObject()) {
            detail::ResolveReferences(member.value, place[member.key], findings, find);
            if (LooksLikeReference(member.key)) {
                member.key.erase(0, 1);
            }
        }
    }
}

} // namespace troupe::detail

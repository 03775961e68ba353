#pragma once

#include "../../reflect/detail/value_reader.hpp"
#include "facts.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::detail {

/// A copy of a scene's described state, for finding where two states differ.
class FactSheet {
public:
    /// A place, and the two values there as words.
    struct Difference {
        std::string place;
        std::string first;
        std::string second;
    };

    FactSheet(const Scene& scene, const PartIndex& index) {
        const auto add = [&](const Fact& fact) {
            rows_.push_back({fact.entity, std::string(fact.name), NameOwner(scene, fact.entity),
                             fact.type != nullptr ? DataOf(*fact.type, fact.value, HostOf(scene))
                                                  : *static_cast<const DataValue*>(fact.value)});
        };
        FactFinder(scene, index, add).Run();
        SortList(rows_, &IsBefore);
    }

    /// That of the entity with the lowest index. What is the scene's own comes last.
    [[nodiscard]] static std::optional<Difference> Compare(const FactSheet& first, const FactSheet& second) {
        for (std::size_t i = 0; i < Greater(first.rows_.size(), second.rows_.size()); ++i) {
            const Row* a = i < first.rows_.size() ? &first.rows_[i] : nullptr;
            const Row* b = i < second.rows_.size() ? &second.rows_[i] : nullptr;
            const Row& row = b == nullptr || (a != nullptr && IsBefore(*a, *b)) ? *a : *b;
            a = a != nullptr && !IsBefore(row, *a) ? a : nullptr;
            b = b != nullptr && !IsBefore(row, *b) ? b : nullptr;
            if ((a == nullptr || b == nullptr) && row.name == Existence) {
                return Difference{row.owner, a != nullptr ? "alive" : "absent", b != nullptr ? "alive" : "absent"};
            }
            if (a == nullptr || b == nullptr || a->data != b->data) {
                Difference found =
                    Locate(a != nullptr ? &a->data : nullptr, b != nullptr ? &b->data : nullptr, {nullptr, row.name});
                found.place = Join({row.owner, ": ", found.place});
                return found;
            }
        }
        return std::nullopt;
    }

private:
    /// The fact that each entity has.
    static constexpr std::string_view Existence = "enabled";

    struct Row {
        EntityId entity;
        std::string name;
        std::string owner;
        DataValue data;
    };

    [[nodiscard]] static bool IsBefore(const Row& a, const Row& b) noexcept {
        if (a.entity != b.entity) {
            return a.entity && b.entity ? a.entity < b.entity : static_cast<bool>(a.entity);
        }
        return (a.name == Existence) != (b.name == Existence) ? a.name == Existence : a.name < b.name;
    }

    [[nodiscard]] static std::string Spell(const DataValue* data) {
        return data == nullptr                     ? "absent"
               : data->Is(DataValue::Kind::Entity) ? Join({"entity ", ToChars(data->AsEntity().GetIndex())})
               : data->Is(DataValue::Kind::Float)  ? ToChars(data->AsFloat())
               : data->Is(DataValue::Kind::List)   ? Join({"a list of ", ToChars(data->AsList().size())})
               : data->Is(DataValue::Kind::Object) ? "there"
                                                   : Sketch(*data);
    }

    /// For values that differ. Either may be null.
    [[nodiscard]] static Difference Locate(const DataValue* a, const DataValue* b, const Place& place) {
        if (a != nullptr && b != nullptr && AreObjects(*a, *b)) {
            for (const DataValue* const side : {a, b}) {
                for (const DataMember& member : side->AsObject()) {
                    const DataValue* const inA = a->Find(member.key);
                    const DataValue* const inB = b->Find(member.key);
                    if (inA == nullptr || inB == nullptr || *inA != *inB) {
                        return Locate(inA, inB, place[member.key]);
                    }
                }
            }
        } else if (a != nullptr && b != nullptr && a->Is(DataValue::Kind::List) && b->Is(DataValue::Kind::List) &&
                   !IsUnordered(*a)) {
            for (std::size_t i = 0; i < Lesser(a->AsList().size(), b->AsList().size()); ++i) {
                if (a->AsList()[i] != b->AsList()[i]) {
                    return Locate(&a->AsList()[i], &b->AsList()[i], place[i]);
                }
            }
        }
        return {place.ToString(), Spell(a), Spell(b)};
    }

    std::vector<Row> rows_;
};

} // namespace troupe::detail

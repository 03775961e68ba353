#pragma once

#include "../../flow/machine_definition.hpp"
#include "../../reflect/detail/special_numbers.hpp"
#include "binding_reader.hpp"
#include "form_reader.hpp"
#include "machine_syntax.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Turns a parsed machine file into a definition. Its names are checked later, by `StateGraph::Build`.
class MachineReader {
    using Kind = DataValue::Kind;
    using Test = StateCondition::Kind;

public:
    explicit MachineReader(Findings& findings) noexcept : findings_(findings) {}

    MachineDefinition Read(DataValue& document) {
        const Place top;
        const FormReader form(document, top, findings_,
                              {"format", "version", "name", "phase", "states", "transitions"});
        MachineDefinition machine;
        form.Read("name", machine.name);
        if (const DataValue* const phase = form.Find("phase", Kind::String)) {
            const auto* const found = std::ranges::find(PhaseNames, phase->AsString());
            if (found == std::end(PhaseNames)) {
                findings_.Fail(top["phase"], phase->GetLine(),
                               {"unknown phase.", SuggestNearest(phase->AsString(), PhaseNames)});
            } else {
                machine.phase = static_cast<Phase>(found - PhaseNames);
            }
        }
        ReadList(form.Require("states", Kind::List), top["states"], machine.states, &MachineReader::ReadState);
        ReadList(form.Find("transitions", Kind::List), top["transitions"], machine.transitions,
                 &MachineReader::ReadTransition);
        return machine;
    }

private:
    template <class Item>
    void ReadList(DataValue* list, const Place& place, std::vector<Item>& items,
                  Item (MachineReader::*read)(DataValue&, const Place&)) {
        if (list != nullptr && list->AsList().size() > 4096) {
            findings_.Fail(place, list->GetLine(), {"the list is longer than the limit of 4,096."});
        }
        for (std::size_t i = 0; list != nullptr && i < list->AsList().size() && !findings_.error; ++i) {
            items.push_back((this->*read)(list->AsList()[i], place[i]));
        }
    }

    static std::string TextOf(const DataValue* text) { return text != nullptr ? text->AsString() : std::string(); }

    StateDefinition ReadState(DataValue& data, const Place& place) {
        const FormReader form(data, place, findings_, {"name", "parent", "start", "tick", "stop"});
        const auto text = [&form](std::string_view key) { return TextOf(form.Find(key, Kind::String)); };
        return {TextOf(form.Require("name", Kind::String)), text("parent"), text("start"), text("tick"), text("stop")};
    }

    TransitionDefinition ReadTransition(DataValue& data, const Place& place) {
        const FormReader form(data, place, findings_, {"from", "to", "priority", "innermost", "when"});
        TransitionDefinition transition{TextOf(form.Require("from", Kind::String)),
                                        TextOf(form.Require("to", Kind::String))};
        if (const DataValue* const priority = data.Find("priority")) {
            const double number = ReadNumber(*priority, place["priority"]);
            if (!IsWhole(number) || number < INT32_MIN || number > INT32_MAX) {
                findings_.Fail(place["priority"], priority->GetLine(), {"expected an integer of 32 bits."});
            } else {
                transition.priority = static_cast<int>(number);
            }
        }
        const DataValue* const innermost = form.Find("innermost", Kind::Boolean);
        transition.innermost = innermost != nullptr && innermost->AsBool();
        ReadList(form.Find("when", Kind::List), place["when"], transition.when, &MachineReader::ReadCondition);
        return transition;
    }

    StateCondition ReadCondition(DataValue& data, const Place& place) {
        const FormReader form(data, place, findings_,
                              {"is", "pressed", "released", "held", "actionPressed", "actionReleased", "actionHeld",
                               "after", "event", "near", "inside", "within", "not"});
        StateCondition condition;
        std::size_t kinds = 0;
        for (std::size_t i = 0; i < std::size(ConditionKeys); ++i) {
            if (const DataValue* const value = data.Find(ConditionKeys[i])) {
                ++kinds;
                condition.kind = static_cast<Test>(i);
                ReadSubject(condition, *value, place[ConditionKeys[i]]);
            }
        }
        const DataValue* const distance = data.Find("within");
        if (kinds != 1) {
            findings_.Fail(place, data.GetLine(),
                           {R"(a condition has exactly one key that says what it is, such as "is" or "after".)"});
        } else if ((distance != nullptr) != (condition.kind == Test::Near)) {
            findings_.Fail(place, data.GetLine(), {R"("near" and "within" go together.)"});
        } else if (distance != nullptr) {
            condition.amount = ReadNumber(*distance, place["within"]);
        }
        const DataValue* const negated = form.Find("not", Kind::Boolean);
        condition.negated = negated != nullptr && negated->AsBool();
        return condition;
    }

    void ReadSubject(StateCondition& condition, const DataValue& value, const Place& place) {
        if (condition.kind >= Test::Pressed && condition.kind <= Test::Held) {
            condition.input = ReadBinding(value, place, findings_);
        } else if (condition.kind == Test::After) {
            condition.amount = ReadNumber(value, place);
        } else if (condition.kind != Test::Inside) {
            condition.name = findings_.Expect(place, value, Kind::String) ? value.AsString() : "";
        } else if (!value.Is(Kind::List) || value.AsList().size() != 2) {
            findings_.Fail(place, value.GetLine(), {"expected a low and a high corner, as in [[0, 0], [8, 4]]."});
        } else {
            condition.low = ReadPoint(value.AsList()[0], place[std::size_t{0}], OpenBelow);
            condition.high = ReadPoint(value.AsList()[1], place[1], OpenAbove);
        }
    }

    MachinePoint ReadPoint(const DataValue& value, const Place& place, double open) {
        if (!value.Is(Kind::List) || value.AsList().size() < 2 || value.AsList().size() > 3) {
            findings_.Fail(place, value.GetLine(), {"expected a list of two or three numbers."});
            return {};
        }
        const auto side = [&](std::size_t i) {
            return i < value.AsList().size() ? ReadNumber(value.AsList()[i], place[i]) : open;
        };
        return {side(0), side(1), side(2)};
    }

    double ReadNumber(const DataValue& value, const Place& place) {
        const std::optional<DataValue> number = NumberIn(value, false);
        return number ? number->AsNumber() : (findings_.Expected(place, value, "a number"), 0.0);
    }

    Findings& findings_;
};

/// The line of a place such as `transitions[2].to`, or of the nearest thing around it that the file has.
inline std::size_t LineOf(const DataValue& document, std::string_view place) {
    const DataValue* at = &document;
    for (const DataValue* next = at; next != nullptr;) {
        at = next;
        place.remove_prefix(Lesser(place.find_first_not_of(".[]"), place.size()));
        const std::string_view step = place.substr(0, place.find_first_of(".[]"));
        place.remove_prefix(step.size());
        const std::size_t index = FromChars<std::size_t>(step).value_or(Place::NoIndex);
        next = at->Is(DataValue::Kind::List) && index < at->AsList().size() ? &at->AsList()[index] : at->Find(step);
    }
    return at->GetLine();
}

} // namespace troupe::detail

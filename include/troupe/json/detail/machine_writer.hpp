#pragma once

#include "../../flow/machine_definition.hpp"
#include "json_document.hpp"
#include "machine_syntax.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Turns a definition into a machine file's data. Code cannot be written, and is a fault.
class MachineWriter {
    using Test = StateCondition::Kind;

public:
    explicit MachineWriter(Findings& findings) noexcept : findings_(findings) {}

    DataValue Write(const MachineDefinition& machine) {
        const Place top;
        DataValue document = NewDocument(MachineFormat);
        document.Set("name", machine.name);
        if (static_cast<std::size_t>(machine.phase) < PhaseCount) {
            document.Set("phase", std::string(PhaseNames[static_cast<std::size_t>(machine.phase)]));
        } else {
            findings_.Fail(top["phase"], 0, {"the phase is none of FixedUpdate, Update and LateUpdate."});
        }
        document.Set("states", WriteList(machine.states, top["states"], &MachineWriter::WriteState));
        document.Set("transitions",
                     WriteList(machine.transitions, top["transitions"], &MachineWriter::WriteTransition));
        return document;
    }

private:
    template <class Item>
    DataValue WriteList(const std::vector<Item>& items, const Place& place,
                        DataValue (MachineWriter::*write)(const Item&, const Place&)) {
        if (items.size() > 4096) {
            findings_.Fail(place, 0, {"the list is longer than the limit of 4,096."});
        }
        DataValue::List list;
        for (const Item& item : items) {
            list.push_back((this->*write)(item, place[list.size()]));
        }
        return list;
    }

    DataValue RefuseCode(const Place& place) {
        findings_.Fail(place, 0, {"a file cannot hold code. Add it to the MachineLibrary, and use its name."});
        return {};
    }

    DataValue WriteState(const StateDefinition& state, const Place& place) {
        DataValue data = DataValue::Object{{"name", state.name}};
        if (!state.parent.empty()) {
            data.Set("parent", state.parent);
        }
        for (const auto& [key, action] :
             {std::pair("start", &state.start), std::pair("tick", &state.tick), std::pair("stop", &state.stop)}) {
            if (action->IsCode() || !action->GetName().empty()) {
                data.Set(key, action->IsCode() ? RefuseCode(place[key]) : action->GetName());
            }
        }
        return data;
    }

    DataValue WriteTransition(const TransitionDefinition& transition, const Place& place) {
        DataValue data = DataValue::Object{{"from", transition.from}, {"to", transition.to}};
        if (transition.priority != 0) {
            data.Set("priority", transition.priority);
        }
        if (transition.innermost) {
            data.Set("innermost", true);
        }
        data.Set("when", WriteList(transition.when, place["when"], &MachineWriter::WriteCondition));
        return data;
    }

    DataValue WriteCondition(const StateCondition& condition, const Place& place) {
        if (static_cast<std::size_t>(condition.kind) >= std::size(ConditionKeys)) {
            return RefuseCode(place);
        }
        DataValue data = DataValue::Object();
        data.Set(ConditionKeys[static_cast<std::size_t>(condition.kind)], WriteSubject(condition, place));
        if (condition.kind == Test::Near) {
            data.Set("within", condition.amount);
        }
        if (condition.negated) {
            data.Set("not", true);
        }
        return data;
    }

    DataValue WriteSubject(const StateCondition& condition, const Place& place) {
        const auto point = [](const MachinePoint& p, double open) {
            return p.z != open ? DataValue::List{p.x, p.y, p.z} : DataValue::List{p.x, p.y};
        };
        if (condition.kind >= Test::Pressed && condition.kind <= Test::Held) {
            if (condition.input.buttons == InputBinding().buttons) {
                findings_.Fail(place, 0, {"the condition names no key or button."});
            }
            return condition.input.ToText();
        }
        if (condition.kind == Test::Inside) {
            return DataValue::List{DataValue(point(condition.low, OpenBelow)),
                                   DataValue(point(condition.high, OpenAbove))};
        }
        return condition.kind == Test::After ? DataValue(condition.amount) : condition.name;
    }

    Findings& findings_;
};

} // namespace troupe::detail

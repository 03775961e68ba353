#pragma once

#include "../../flow/machine_dot.hpp"
#include "../../flow/machine_library.hpp"
#include "machine_edits.hpp"
#include "machine_selection.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// The fields of the selected state or transition, edited in place.
class MachineForm {
    using Kind = StateCondition::Kind;

public:
    MachineForm(MachineDefinition& machine, const MachineLibrary& library, MachineSelection& selection) noexcept
        : machine_(machine), library_(library), selection_(selection) {}

    [[nodiscard]] bool HasSelection() const noexcept {
        return selection_.index < (selection_.isTransition ? machine_.transitions.size() : machine_.states.size());
    }

    /// There must be a selection.
    void Draw() {
        [[maybe_unused]] const LiveEditScope live;
        const IdScope id(2 * selection_.index + (selection_.isTransition ? 1 : 0));
        if (selection_.isTransition) {
            DrawTransitionFields(machine_.transitions[selection_.index]);
        } else {
            DrawStateFields(selection_.index);
        }
    }

    bool changed = false;
    std::uint64_t gesture = 0;

private:
    /// One labelled widget, which `edit()` draws.
    template <class Edit>
    void Row(std::string_view label, const Edit& edit) {
        const IdScope id(label);
        Label(label);
        if (edit()) {
            changed = true;
            gesture = std::uint64_t{1} << 32U | ImGui::GetID("gesture");
        }
    }

    bool Press(const char* label, bool enabled = true) {
        const bool pressed = Button(label, enabled);
        changed = changed || pressed;
        return pressed;
    }

    [[nodiscard]] std::vector<std::string> StateNames(const char* first, std::size_t outside) const {
        std::vector<std::string> names(first != nullptr ? 1 : 0, first != nullptr ? first : "");
        for (std::size_t i = 0; i < machine_.states.size(); ++i) {
            if (outside >= machine_.states.size() || !IsWithin(machine_, i, outside)) {
                names.push_back(machine_.states[i].name);
            }
        }
        return names;
    }

    void DrawStateFields(std::size_t number) {
        StateDefinition& state = machine_.states[number];
        Row("name", [&] {
            std::string name = state.name;
            return EditText("", name) && IsFreeName(machine_, name) && (RenameState(machine_, number, name), true);
        });
        Row("within", [&] { return PickName(state.parent, StateNames("", number)); });
        std::vector<std::string> actions = library_.GetActionNames();
        actions.insert(actions.begin(), "");
        for (const auto& each : {std::pair("start", &state.start), {"tick", &state.tick}, {"stop", &state.stop}}) {
            Row(each.first, [&] {
                std::string name = each.second->IsCode() ? "(code)" : each.second->GetName();
                return PickName(name, actions) && (*each.second = name, true);
            });
        }
        if (Press("Add a transition")) {
            machine_.transitions.push_back(
                {state.name, machine_.states[(number + 1) % machine_.states.size()].name, {When::After(1)}});
            selection_ = {true, machine_.transitions.size() - 1};
        }
        if (Press("Start here", !IsFirst(machine_, number))) {
            const auto self = machine_.states.begin() + static_cast<std::ptrdiff_t>(number);
            std::rotate(machine_.states.begin(), self, self + 1);
            selection_.index = 0;
        }
        if (ImGui::SameLine(); Press("Remove the state")) {
            RemoveState(machine_, number);
            selection_ = {};
        }
    }

    void DrawTransitionFields(TransitionDefinition& transition) {
        Row("from", [&] { return PickName(transition.from, StateNames(AnyState, machine_.states.size())); });
        Row("to", [&] { return PickName(transition.to, StateNames(nullptr, machine_.states.size())); });
        Row("priority", [&] { return ImGui::DragInt("##priority", &transition.priority, 0.1F); });
        Row("innermost", [&] { return ImGui::Checkbox("##innermost", &transition.innermost); });
        for (std::size_t i = 0; i < transition.when.size(); ++i) {
            const IdScope id(i);
            ImGui::Separator();
            DrawCondition(transition.when[i]);
            if (ImGui::SameLine(); Press("Drop")) {
                transition.when.erase(transition.when.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        ImGui::Separator();
        if (Press("Add a condition")) {
            transition.when.push_back(When::After(1));
        }
        if (Press("Remove the transition")) {
            machine_.transitions.erase(machine_.transitions.begin() + static_cast<std::ptrdiff_t>(selection_.index));
            selection_ = {};
        }
    }

    static bool IsOfKey(const StateCondition& condition) noexcept {
        return condition.kind >= Kind::Pressed && condition.kind <= Kind::Held;
    }
    static bool IsOfAction(const StateCondition& condition) noexcept {
        return condition.kind >= Kind::ActionPressed && condition.kind <= Kind::ActionHeld;
    }

    void DrawCondition(StateCondition& condition) {
        static constexpr std::string_view kinds[] = {
            "named",       "key pressed", "key released", "key held", "action pressed", "action released",
            "action held", "after",       "event",        "near",     "inside"};
        Row("when", [&] {
            std::string kind(condition.kind != Kind::Code ? kinds[static_cast<std::size_t>(condition.kind)]
                                                          : DescribeCondition(condition));
            const bool picked = PickName(kind, kinds);
            if (picked) {
                const StateCondition old = std::exchange(
                    condition, StateCondition(static_cast<Kind>(std::ranges::find(kinds, kind) - kinds), ""));
                condition.input = IsOfKey(old) ? old.input : InputBinding(Key::Space);
                condition.name = IsOfAction(old) && IsOfAction(condition) ? old.name : "";
                condition.negated = old.negated;
                condition.amount = 1;
            }
            return picked;
        });
        DrawSubject(condition);
        Row("not", [&] { return ImGui::Checkbox("##not", &condition.negated); });
    }

    void DrawSubject(StateCondition& condition) {
        const auto drag = [](double* numbers, int count) {
            return ImGui::DragScalarN("##numbers", ImGuiDataType_Double, numbers, count, 0.02F, nullptr, nullptr,
                                      "%.6g");
        };
        const StateCondition flat = When::Inside({0, 0}, {0, 0});
        bool limitsZ = condition.low.z != flat.low.z || condition.high.z != flat.high.z;
        const auto corner = [&](MachinePoint& point) {
            double sides[] = {point.x, point.y, point.z};
            return drag(sides, limitsZ ? 3 : 2) && (point = {sides[0], sides[1], sides[2]}, true);
        };
        if (condition.kind == Kind::Named) {
            Row("name", [&] { return PickName(condition.name, library_.GetConditionNames()); });
        } else if (IsOfKey(condition)) {
            Row("key", [&] {
                std::string text = condition.input.ToText();
                const Result<InputBinding> input = EditText("", text) ? InputBinding::FromText(text) : DataError();
                return input && (condition.input = input.Value(), true);
            });
        } else if (condition.kind == Kind::Inside) {
            Row("low", [&] { return corner(condition.low); });
            Row("high", [&] { return corner(condition.high); });
            Row("limit z", [&] {
                return ImGui::Checkbox("##limit", &limitsZ) &&
                       (condition.low.z = limitsZ ? 0 : flat.low.z, condition.high.z = limitsZ ? 0 : flat.high.z, true);
            });
        } else if (condition.kind != Kind::After && condition.kind != Kind::Code) {
            Row("name", [&] { return EditText("", condition.name); });
        }
        if (condition.kind == Kind::After || condition.kind == Kind::Near) {
            Row(condition.kind == Kind::After ? "seconds" : "distance", [&] { return drag(&condition.amount, 1); });
        }
    }

    MachineDefinition& machine_;
    const MachineLibrary& library_;
    MachineSelection& selection_;
};

} // namespace troupe::imgui_detail

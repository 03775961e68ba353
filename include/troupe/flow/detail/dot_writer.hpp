#pragma once

#include "../../core/detail/utf8.hpp"
#include "../../core/misuse.hpp"
#include "../describe_condition.hpp"
#include "../machine_definition.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Writes a graph as dot. A state that holds others is a box around them, and its arrows are cut at that box.
class DotWriter {
public:
    explicit DotWriter(const MachineDefinition& machine) noexcept : machine_(machine) {}

    std::string Write() && {
        text_ =
            Join({"digraph ", Literal(machine_.name), " {\n  compound=true;\n  node [shape=box, style=rounded];\n"});
        WriteStatesIn("", "  ");
        for (const TransitionDefinition& transition : machine_.transitions) {
            WriteTransition(transition);
        }
        return text_ + (anyState_ ? "  any [label=\"any state\", shape=plaintext];\n}\n" : "}\n");
    }

private:
    static std::string Literal(std::string_view text) {
        std::string quoted = "\"";
        while (!text.empty()) {
            const std::uint32_t c = TakeUtf8(text);
            quoted += c == '\n'               ? "\\n"
                      : c == '&'              ? "&amp;"
                      : c == '"' || c == '\\' ? std::string{'\\', static_cast<char>(c)}
                                              : EncodeUtf8(c < ' ' ? ReplacementCharacter : c);
        }
        return quoted + '"';
    }

    [[nodiscard]] const StateDefinition* Find(std::string StateDefinition::* member, std::string_view text) const {
        for (const StateDefinition& state : machine_.states) {
            if (state.*member == text) {
                return &state;
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool HoldsOthers(std::string_view name) const {
        return Find(&StateDefinition::parent, name) != nullptr;
    }

    [[nodiscard]] bool IsWithin(std::string_view inner, std::string_view outer) const {
        while (inner != outer && !inner.empty() && inner != AnyState) {
            inner = Find(&StateDefinition::name, inner)->parent;
        }
        return inner == outer;
    }

    /// Numbered, so that no name can be mistaken for syntax.
    [[nodiscard]] std::string Id(std::string_view name) const {
        const StateDefinition* const state = Find(&StateDefinition::name, name);
        return state != nullptr ? "s" + std::to_string(state - machine_.states.data()) : name.empty() ? "top" : "any";
    }

    static std::string LabelOf(const StateDefinition& state) {
        const auto line = [](std::string_view moment, const StateAction& action) {
            return action.GetName().empty() ? std::string() : Join({"\n", moment, ": ", action.GetName()});
        };
        return Literal(
            Join({state.name, line("start", state.start), line("tick", state.tick), line("stop", state.stop)}));
    }

    void WriteStatesIn(std::string_view parent, const std::string& indent) {
        text_ += Join({indent, Id(parent), " [shape=point];\n"});
        for (const StateDefinition& state : machine_.states) {
            if (state.parent == parent && HoldsOthers(state.name)) {
                text_ += Join({indent, "subgraph cluster_", Id(state.name), " {\n", indent, "  label=", LabelOf(state),
                               "; style=rounded;\n"});
                WriteStatesIn(state.name, indent + "  ");
                text_ += Join({indent, "}\n"});
            } else if (state.parent == parent) {
                text_ += Join({indent, Id(state.name), " [label=", LabelOf(state), "];\n"});
            }
        }
        WriteArrow(indent, parent, Find(&StateDefinition::parent, parent)->name, "");
    }

    void WriteTransition(const TransitionDefinition& transition) {
        std::string label = transition.priority != 0 ? Join({"[", std::to_string(transition.priority), "] "}) : "";
        for (const StateCondition& condition : transition.when) {
            label += Join({&condition != transition.when.data() ? "\nand " : "", DescribeCondition(condition)});
        }
        label += transition.when.empty() ? "always" : "";
        label += transition.innermost ? "\n(from any state inside)" : "";
        anyState_ = anyState_ || transition.from == AnyState;
        WriteArrow("  ", transition.from, transition.to, label);
    }

    void WriteArrow(std::string_view indent, std::string_view from, std::string_view to, std::string_view label) {
        const bool fromBox = !from.empty() && HoldsOthers(from) && !IsWithin(to, from);
        const bool toBox = HoldsOthers(to) && !IsWithin(from, to);
        text_ += Join({indent, Id(from), " -> ", Id(to), " [label=", Literal(Padded(label)),
                       fromBox ? ", ltail=cluster_" + Id(from) : "", toBox ? ", lhead=cluster_" + Id(to) : "",
                       fromBox || toBox ? ", minlen=2" : "", "];\n"}); // or its label lands inside the box
    }

    /// Graphviz leaves no gap between the labels of opposite arrows.
    static std::string Padded(std::string_view label) {
        std::string padded;
        for (const char c : label) {
            padded += c == '\n' ? "  \n  " : std::string(1, c);
        }
        return label.empty() ? padded : Join({"  ", padded, "  "});
    }

    const MachineDefinition& machine_;
    std::string text_;
    bool anyState_ = false;
};

} // namespace troupe::detail

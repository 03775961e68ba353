#pragma once

#include "../../reflect.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <cfloat>
#include <string>

namespace troupe::imgui_detail {

/// A button for each of a type's methods, above rows for its arguments. A click calls `call(name, arguments)`.
template <class Call>
void DrawMethods(ValueEditor widgets, const TypeDescription& type, const Call& call) {
    for (const TypeDescription::Method& method : type.methods) {
        const IdScope id(method.name);
        const bool pressed = ImGui::Button("##call", {-FLT_MIN, 0});
        ShowOver(method.name + "()", ImGui::GetStyle().FramePadding.x);
        DataValue::List arguments;
        ImGui::Indent();
        for (const TypeDescription* const parameter : method.parameters) {
            arguments.push_back(widgets.EditDraft("argument " + std::to_string(arguments.size() + 1), *parameter));
        }
        ImGui::Unindent();
        if (pressed) {
            return call(method.name, arguments); // which may have ended Play, and so destroyed the scene
        }
    }
}

} // namespace troupe::imgui_detail

#pragma once

#include "../../reflect.hpp"
#include "entity_widgets.hpp"
#include "stored_type.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// One widget for a number, a text, an enum, an entity or a colour. Each returns whether it has changed the value.
namespace troupe::imgui_detail {

/// Such as a vector's x, y and z.
inline bool IsShortRow(const DataValue& value, const TypeDescription* type) {
    return value.Is(DataValue::Kind::Object) && type != nullptr && value.AsObject().size() == type->fields.size() &&
           type->fields.size() >= 2 && type->fields.size() <= 4 && AreNumbers(*type);
}

inline bool EditColour(DataValue& value) {
    DataValue::Object& channels = value.AsObject();
    float colour[4] = {};
    std::ranges::transform(channels, colour,
                           [](const DataMember& each) { return static_cast<float>(each.value.AsNumber()); });
    const bool changed =
        channels.size() == 3 ? ImGui::ColorEdit3("##colour", colour) : ImGui::ColorEdit4("##colour", colour);
    for (std::size_t i = 0; changed && i < channels.size(); ++i) {
        // ImGui rounds every channel to a byte, also those that were not touched.
        if (std::round(255 * colour[i]) != std::round(255 * static_cast<float>(channels[i].value.AsNumber()))) {
            channels[i].value = colour[i];
        }
    }
    return changed;
}

template <class Number>
bool Drag(DataValue& value, Number number, ImGuiDataType dataType, float speed, const char* format = nullptr) {
    const bool changed = ImGui::DragScalar("##number", dataType, &number, speed, nullptr, nullptr, format);
    value = changed ? DataValue(number) : value;
    return changed;
}

/// An angle in radians, shown in degrees.
inline bool EditDegrees(DataValue& value) {
    DataValue degrees;
    if (!Drag(degrees, value.AsNumber() * 180 / std::numbers::pi, ImGuiDataType_Double, 0.5F, "%.6g\xC2\xB0")) {
        return false;
    }
    const double radians = degrees.AsNumber() * std::numbers::pi / 180;
    value = value.Is(DataValue::Kind::Float) ? DataValue(static_cast<float>(radians)) : radians;
    return true;
}

/// A Lua property that is an integer stays one, unless a fraction is typed.
inline bool EditLooseInteger(DataValue& value) {
    const bool changed = Drag(value, value.AsNumber(), ImGuiDataType_Double, 0.2F, "%.0f");
    if (const double number = value.AsNumber(); changed && std::abs(number) < 0x1p63 && std::floor(number) == number) {
        value = static_cast<std::int64_t>(number);
    }
    return changed;
}

/// A signed box stops at the largest signed number, so there a type that can hold more gets an unsigned box, which
/// reads the same text again. Below that the box is signed, or a negative number would wrap round instead of being
/// refused.
inline bool EditInteger(DataValue& value, const TypeDescription* type) {
    const bool isUnsigned = type != nullptr && !type->isSigned;
    if (value.Is(DataValue::Kind::Unsigned) || (isUnsigned && value.AsInteger() == INT64_MAX)) {
        return Drag(value, value.AsUnsigned(), ImGuiDataType_U64, 0.2F);
    }
    return type == nullptr ? EditLooseInteger(value) : Drag(value, value.AsInteger(), ImGuiDataType_S64, 0.2F);
}

/// One that may have no name has its number beside it.
inline bool EditEnum(DataValue& value, const TypeDescription& type) {
    std::vector<std::string_view> names;
    names.reserve(type.enumerators.size());
    for (const TypeDescription::Enumerator& enumerator : type.enumerators) {
        names.push_back(enumerator.name);
    }
    std::string name = value.Is(DataValue::Kind::String) ? value.AsString() : "";
    if (type.allowsUnnamed) {
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 3);
        const std::int64_t number = !name.empty() ? type.FindEnumerator(name)->value
                                    : value.Is(DataValue::Kind::Integer)
                                        ? value.AsInteger()
                                        : static_cast<std::int64_t>(value.AsUnsigned());
        if (Drag(value, number, ImGuiDataType_S64, 0.2F)) {
            return true;
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
    }
    return PickName(name, names, "(no name)") && (value = std::move(name), true);
}

inline bool EditPlain(Scene& scene, DataValue& value, const TypeDescription* type) {
    if (type != nullptr && type->kind == TypeDescription::Kind::Enum && !type->enumerators.empty()) {
        return EditEnum(value, *type);
    }
    switch (value.GetKind()) {
    case DataValue::Kind::Boolean: {
        bool on = value.AsBool();
        return ImGui::Checkbox("##on", &on) && (value = on, true);
    }
    case DataValue::Kind::Integer:
    case DataValue::Kind::Unsigned: return EditInteger(value, type);
    case DataValue::Kind::Float: return Drag(value, value.AsFloat(), ImGuiDataType_Float, 0.02F, "%.6g");
    case DataValue::Kind::Double: return Drag(value, value.AsNumber(), ImGuiDataType_Double, 0.02F, "%.10g");
    case DataValue::Kind::String: {
        std::string text = value.AsString();
        return EditText("", text) && (value = std::move(text), true);
    }
    default: {
        EntityId id = value.Is(DataValue::Kind::Entity) ? value.AsEntity() : EntityId();
        return PickEntity(scene, id) && (value = id, true);
    }
    }
}

} // namespace troupe::imgui_detail

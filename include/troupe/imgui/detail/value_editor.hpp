#pragma once

#include "../../reflect.hpp"
#include "entity_widgets.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::imgui_detail {

/// Stands for a new item of a list or an optional. An object's fields are left out, and so take their defaults.
inline DataValue BlankOf(const TypeDescription& type) {
    using Kind = TypeDescription::Kind;
    switch (type.kind) {
    case Kind::Boolean: return false;
    case Kind::String: return "";
    case Kind::Enum: return type.enumerators.empty() ? DataValue(0) : type.enumerators.front().name;
    case Kind::Object: return DataValue::Object();
    case Kind::Array:
    case Kind::Vector: return DataValue::List();
    case Kind::Entity:
    case Kind::Optional: return {};
    default: return 0;
    }
}

/// Widgets for data. Where there is no description, as for a Lua script's properties, the data's own kinds decide.
class ValueEditor {
    using Kind = TypeDescription::Kind;
    using DataKind = DataValue::Kind;

public:
    explicit ValueEditor(Scene& scene) noexcept : scene_(scene) {}

    /// One or more rows. Returns whether it has changed the value.
    bool Edit(std::string_view label, DataValue& value, const TypeDescription* type) {
        const IdScope id(label);
        if (type != nullptr && type->kind == Kind::Optional) {
            return EditOptional(label, value, *type->element);
        }
        Label(label);
        if (IsColour(type)) {
            return Note(EditColour(value));
        }
        if (IsShortRow(value, type)) {
            return EditRow(value, *type);
        }
        if (value.Is(DataKind::List) || value.Is(DataKind::Object)) {
            return EditNested(value, type);
        }
        return Note(EditPlain(value, type));
    }

    /// Names the widget that was changed, so that one drag is one step of the history.
    std::uint64_t gesture = 0;

private:
    bool Note(bool changed) {
        gesture = changed ? std::uint64_t{1} << 32U | ImGui::GetID("gesture") : gesture;
        return changed;
    }

    static bool AreNumbers(const TypeDescription& type) {
        return std::ranges::all_of(type.fields, [](const TypeDescription::Field& field) {
            return field.name.size() == 1 && (field.type->kind == Kind::Float || field.type->kind == Kind::Integer);
        });
    }

    /// Floats named r, g, b and perhaps a.
    static bool IsColour(const TypeDescription* type) {
        std::string names;
        for (std::size_t i = 0; type != nullptr && i < type->fields.size(); ++i) {
            names += type->fields[i].type->kind == Kind::Float ? type->fields[i].name : "?";
        }
        return (names == "rgb" || names == "rgba") && AreNumbers(*type);
    }

    /// Such as a vector's x, y and z.
    static bool IsShortRow(const DataValue& value, const TypeDescription* type) {
        return value.Is(DataKind::Object) && type != nullptr && type->fields.size() >= 2 && type->fields.size() <= 4 &&
               AreNumbers(*type);
    }

    static bool EditColour(DataValue& value) {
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

    bool EditRow(DataValue& value, const TypeDescription& type) {
        const auto count = static_cast<float>(type.fields.size());
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
        bool changed = false;
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            const IdScope id(i);
            i != 0 ? ImGui::SameLine(0, gap) : void();
            ImGui::SetNextItemWidth(width);
            changed = Note(EditPlain(value.AsObject()[i].value, type.fields[i].type)) || changed;
            Tooltip(type.fields[i].name);
        }
        return changed;
    }

    bool EditOptional(std::string_view label, DataValue& value, const TypeDescription& element) {
        Label(label);
        bool present = !value.Is(DataKind::Null);
        if (ImGui::Checkbox("##present", &present)) {
            value = present ? BlankOf(element) : DataValue();
            return true;
        }
        ImGui::Indent();
        const bool changed = present && Edit("value", value, &element);
        ImGui::Unindent();
        return changed;
    }

    bool EditNested(DataValue& value, const TypeDescription* type) {
        const bool isList = value.Is(DataKind::List);
        const std::size_t count = isList ? value.AsList().size() : value.AsObject().size();
        ImGui::AlignTextToFramePadding();
        ImGui::SetNextItemOpen(count <= 8, ImGuiCond_Once); // only once, or it would shut as it grew
        if (!ImGui::TreeNodeEx("##open", ImGuiTreeNodeFlags_NoTreePushOnOpen, isList ? "%d items" : "%d fields",
                               static_cast<int>(count))) {
            return false;
        }
        ImGui::Indent();
        const bool changed = isList ? EditItems(value.AsList(), type) : EditMembers(value.AsObject(), type);
        ImGui::Unindent();
        return changed;
    }

    bool EditMembers(DataValue::Object& members, const TypeDescription* type) {
        bool changed = false;
        for (DataMember& member : members) {
            changed = Edit(member.key, member.value, type != nullptr ? type->FindField(member.key)->type : nullptr) ||
                      changed;
        }
        return changed;
    }

    bool EditItems(DataValue::List& items, const TypeDescription* type) {
        const bool resizable = type == nullptr || type->kind == Kind::Vector;
        bool changed = false;
        std::size_t removed = items.size();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const IdScope id(i);
            if (resizable) {
                removed = ImGui::Button("-", {ImGui::GetFrameHeight(), 0}) ? i : removed;
                ImGui::SameLine();
            }
            changed = Edit(std::to_string(i), items[i], type != nullptr ? type->element : nullptr) || changed;
        }
        if (removed != items.size()) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(removed));
            return true;
        }
        if (resizable && ImGui::Button("Add item")) {
            items.push_back(type != nullptr ? BlankOf(*type->element)
                            : items.empty() ? DataValue(0)
                                            : DataValue(items.back()));
            return true;
        }
        return changed;
    }

    template <class Number>
    static bool Drag(DataValue& value, Number number, ImGuiDataType dataType, float speed,
                     const char* format = nullptr) {
        const bool changed = ImGui::DragScalar("##number", dataType, &number, speed, nullptr, nullptr, format);
        value = changed ? DataValue(number) : value;
        return changed;
    }

    /// A Lua property that is an integer stays one, unless a fraction is typed.
    static bool EditLooseInteger(DataValue& value) {
        const bool changed = Drag(value, value.AsNumber(), ImGuiDataType_Double, 0.2F, "%.0f");
        if (const double number = value.AsNumber();
            changed && std::abs(number) < 0x1p63 && std::floor(number) == number) {
            value = static_cast<std::int64_t>(number);
        }
        return changed;
    }

    bool EditPlain(DataValue& value, const TypeDescription* type) {
        if (type != nullptr && type->kind == Kind::Enum && !type->enumerators.empty()) {
            return EditEnum(value, *type);
        }
        switch (value.GetKind()) {
        case DataKind::Boolean: {
            bool on = value.AsBool();
            return ImGui::Checkbox("##on", &on) && (value = on, true);
        }
        case DataKind::Integer:
            return type == nullptr ? EditLooseInteger(value) : Drag(value, value.AsInteger(), ImGuiDataType_S64, 0.2F);
        case DataKind::Unsigned: return Drag(value, value.AsUnsigned(), ImGuiDataType_U64, 0.2F);
        case DataKind::Float: return Drag(value, value.AsFloat(), ImGuiDataType_Float, 0.02F, "%.6g");
        case DataKind::Double: return Drag(value, value.AsNumber(), ImGuiDataType_Double, 0.02F, "%.10g");
        case DataKind::String: {
            std::string text = value.AsString();
            return EditText("", text) && (value = std::move(text), true);
        }
        default: {
            EntityId id = value.Is(DataKind::Entity) ? value.AsEntity() : EntityId();
            return PickEntity(scene_, id) && (value = id, true);
        }
        }
    }

    /// One that may have no name has its number beside it.
    static bool EditEnum(DataValue& value, const TypeDescription& type) {
        std::vector<std::string_view> names;
        names.reserve(type.enumerators.size());
        for (const TypeDescription::Enumerator& enumerator : type.enumerators) {
            names.push_back(enumerator.name);
        }
        std::string name = value.Is(DataKind::String) ? value.AsString() : "";
        if (type.allowsUnnamed) {
            ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 3);
            const std::int64_t number = !name.empty()                 ? type.FindEnumerator(name)->value
                                        : value.Is(DataKind::Integer) ? value.AsInteger()
                                                                      : static_cast<std::int64_t>(value.AsUnsigned());
            if (Drag(value, number, ImGuiDataType_S64, 0.2F)) {
                return true;
            }
            ImGui::SameLine();
            ImGui::SetNextItemWidth(-FLT_MIN);
        }
        return PickName(name, names, "(no name)") && (value = std::move(name), true);
    }

    Scene& scene_;
};

/// The rows of a component, a script or a link. For a change it calls `set(fields, gesture)`, with only that field.
template <class Set>
void EditFields(Scene& scene, DataValue& value, const TypeDescription* type, const Set& set) {
    ValueEditor widgets(scene);
    if (!value.Is(DataValue::Kind::Object)) {
        return widgets.Edit("value", value, type) ? set(value, widgets.gesture) : void();
    }
    for (DataMember& field : value.AsObject()) {
        if (widgets.Edit(field.key, field.value, type != nullptr ? type->FindField(field.key)->type : nullptr)) {
            set(DataValue::Object{field}, widgets.gesture);
        }
    }
}

} // namespace troupe::imgui_detail

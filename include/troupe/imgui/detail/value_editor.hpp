#pragma once

#include "../../reflect.hpp"
#include "plain_text.hpp"
#include "plain_widgets.hpp"
#include "stored_type.hpp"
#include "widgets.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::imgui_detail {

/// Widgets for data. Where there is no description, as for a Lua script's properties, the data's own kinds decide.
class ValueEditor {
    using Kind = TypeDescription::Kind;
    using DataKind = DataValue::Kind;

public:
    /// `drafts` is an object that keeps, between frames, the keys and arguments that are being typed.
    ValueEditor(Scene& scene, DataValue& drafts) noexcept : scene_(scene), drafts_(drafts) {}

    /// Rows for a value that is not yet part of anything. Returns it.
    DataValue EditDraft(std::string_view label, const TypeDescription& type) {
        const std::string name = std::to_string(ImGui::GetID(label.data(), label.data() + label.size()));
        const DataValue* const kept = drafts_.Find(name);
        DataValue draft = kept != nullptr ? *kept : TypeCatalog::GetDefault(type);
        if (ValueEditor(scene_, drafts_).Edit(label, draft, &type)) {
            drafts_.Set(name, draft);
        }
        return draft;
    }

    /// One or more rows. Returns whether it has changed the value.
    bool Edit(std::string_view label, DataValue& value, const TypeDescription* type) {
        const IdScope id(label);
        type = StoredType(type);
        if (type != nullptr && type->kind == Kind::Optional) {
            return EditOptional(label, value, *type->element);
        }
        if (type != nullptr && type->kind == Kind::Variant) {
            return EditVariant(label, value, *type);
        }
        Label(label);
        if (IsColour(type)) {
            return Note(EditColour(value));
        }
        if (IsShortRow(value, type) && !inRadians_) {
            return EditRow(value, *type);
        }
        if (value.Is(DataKind::List) || value.Is(DataKind::Object)) {
            return EditNested(value, type);
        }
        return Note(inRadians_ && type != nullptr && type->kind == Kind::Float ? EditDegrees(value)
                                                                               : EditPlain(scene_, value, type));
    }

    /// The same for one of an object's members. `owner` is null if the object has no description.
    bool EditMember(DataMember& member, const TypeDescription* owner) {
        const TypeDescription::Field* const field = owner != nullptr ? owner->FindField(member.key) : nullptr;
        const bool outer = std::exchange(inRadians_, inRadians_ || (field != nullptr && field->inRadians));
        const bool changed = Edit(member.key, member.value, field != nullptr ? field->type : nullptr);
        inRadians_ = outer;
        return changed;
    }

    /// Names the widget that was changed, so that one drag is one step of the history.
    std::uint64_t gesture = 0;

private:
    bool Note(bool changed) {
        gesture = changed ? std::uint64_t{1} << 32U | ImGui::GetID("gesture") : gesture;
        return changed;
    }

    bool EditRow(DataValue& value, const TypeDescription& type) {
        const auto count = static_cast<float>(type.fields.size());
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
        bool changed = false;
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            const IdScope id(i);
            if (i != 0) {
                ImGui::SameLine(0, gap);
            }
            ImGui::SetNextItemWidth(width);
            changed = Note(EditPlain(scene_, value.AsObject()[i].value, type.fields[i].type)) || changed;
            Tooltip(type.fields[i].name);
        }
        return changed;
    }

    bool EditOptional(std::string_view label, DataValue& value, const TypeDescription& element) {
        Label(label);
        bool present = !value.Is(DataKind::Null);
        if (ImGui::Checkbox("##present", &present)) {
            value = present ? TypeCatalog::GetDefault(element) : DataValue();
            return true;
        }
        ImGui::Indent();
        const bool changed = present && Edit("value", value, &element);
        ImGui::Unindent();
        return changed;
    }

    bool EditVariant(std::string_view label, DataValue& value, const TypeDescription& type) {
        const bool isNamed = value.Is(DataKind::Object);
        const TypeDescription::Field* const held =
            type.FindAlternative(isNamed ? value.AsObject().front().key : "none");
        std::vector<std::string_view> names;
        names.reserve(type.alternatives.size());
        for (const TypeDescription::Field& alternative : type.alternatives) {
            names.push_back(alternative.name);
        }
        Label(label);
        if (std::string name = held != nullptr ? held->name : ""; PickName(name, names)) {
            value = DataValue::Object{{name, TypeCatalog::GetDefault(*type.FindAlternative(name)->type)}};
            return true;
        }
        ImGui::Indent();
        const bool changed = isNamed && held != nullptr &&
                             (held->type->kind != Kind::Object || !held->type->fields.empty()) &&
                             Edit("value", value.AsObject().front().value, held->type);
        ImGui::Unindent();
        return changed;
    }

    bool EditNested(DataValue& value, const TypeDescription* type) {
        const bool isList = value.Is(DataKind::List);
        const bool isKeyed = type != nullptr && type->key != nullptr;
        const std::size_t count = isList ? value.AsList().size() : value.AsObject().size();
        ImGui::AlignTextToFramePadding();
        ImGui::SetNextItemOpen(count <= 8, ImGuiCond_Once); // only once, or it would shut as it grew
        if (!ImGui::TreeNodeEx("##open", ImGuiTreeNodeFlags_NoTreePushOnOpen,
                               isList || isKeyed ? "%d items" : "%d fields", static_cast<int>(count))) {
            return false;
        }
        ImGui::Indent();
        const bool changed = isKeyed  ? EditEntries(value, count, *type)
                             : isList ? EditItems(value.AsList(), type)
                                      : EditMembers(value.AsObject(), type);
        ImGui::Unindent();
        return changed;
    }

    bool EditMembers(DataValue::Object& members, const TypeDescription* type) {
        bool changed = false;
        for (DataMember& member : members) {
            changed = EditMember(member, type) || changed;
        }
        return changed;
    }

    static bool RemoveButton() {
        const bool pressed = ImGui::Button("-", {ImGui::GetFrameHeight(), 0});
        ImGui::SameLine();
        return pressed;
    }

    /// A key cannot be edited in place, since its entry would move, or meet another, while it was being typed.
    bool EditEntries(DataValue& value, std::size_t count, const TypeDescription& type) {
        const bool isList = value.Is(DataKind::List);
        bool changed = false;
        std::size_t removed = count;
        for (std::size_t i = 0; i < count; ++i) {
            const IdScope id(i);
            removed = RemoveButton() ? i : removed;
            changed = (isList ? EditEntry(value.AsList()[i], type)
                              : Edit(value.AsObject()[i].key, value.AsObject()[i].value, type.element)) ||
                      changed;
        }
        DataValue key = EditDraft(type.element != nullptr ? "new key" : "new item", *type.key);
        const bool added = ImGui::Button(type.element != nullptr ? "Add key" : "Add item");
        const auto place = static_cast<std::ptrdiff_t>(removed);
        if (removed != count && isList) {
            value.AsList().erase(value.AsList().begin() + place);
        } else if (removed != count) {
            value.AsObject().erase(value.AsObject().begin() + place);
        } else if (added && isList) {
            value.AsList().push_back(
                type.element != nullptr ? DataValue::List{key, TypeCatalog::GetDefault(*type.element)} : key);
        } else if (added) {
            value.AsObject().push_back({SpellPlain(key), TypeCatalog::GetDefault(*type.element)});
        }
        return changed || added || removed != count;
    }

    /// An item of a set, or a map's pair.
    bool EditEntry(DataValue& entry, const TypeDescription& type) {
        const bool isMap = type.element != nullptr;
        DataValue key = isMap ? entry.AsList().front() : entry;
        ImGui::BeginDisabled();
        Edit(isMap ? "key" : "item", key, type.key);
        ImGui::EndDisabled();
        ImGui::Indent();
        const bool changed = isMap && Edit("value", entry.AsList().back(), type.element);
        ImGui::Unindent();
        return changed;
    }

    bool EditItems(DataValue::List& items, const TypeDescription* type) {
        const bool resizable = type == nullptr || type->kind == Kind::Vector;
        bool changed = false;
        std::size_t removed = items.size();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const IdScope id(i);
            removed = resizable && RemoveButton() ? i : removed;
            changed = Edit(std::to_string(i), items[i], type != nullptr ? type->element : nullptr) || changed;
        }
        if (removed != items.size()) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(removed));
            return true;
        }
        if (resizable && ImGui::Button("Add item")) {
            items.push_back(type != nullptr ? TypeCatalog::GetDefault(*type->element)
                            : items.empty() ? DataValue(0)
                                            : DataValue(items.back()));
            return true;
        }
        return changed;
    }

    Scene& scene_;
    DataValue& drafts_;
    bool inRadians_ = false;
};

/// The rows of a component, a script, a resource or a link. For a change it calls `set(fields, gesture)`, with only
/// that field. After each field's rows it calls any `mark(name, top)`.
template <class Set>
void EditFields(ValueEditor widgets, DataValue& value, const TypeDescription* type, const Set& set,
                const std::function<void(const std::string&, float)>& mark = {}) {
    type = StoredType(type);
    if (type != nullptr && type->kind != TypeDescription::Kind::Object) {
        if (widgets.Edit("value", value, type)) {
            set(value, widgets.gesture);
        }
        return;
    }
    for (DataMember& field : value.AsObject()) {
        const float top = ImGui::GetCursorScreenPos().y;
        if (widgets.EditMember(field, type)) {
            set(DataValue::Object{field}, widgets.gesture);
        }
        if (mark) {
            mark(field.key, top);
        }
    }
}

} // namespace troupe::imgui_detail

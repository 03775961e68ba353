#pragma once

#include "../bindings_file.hpp"

#include "binding_reader.hpp"
#include "form_reader.hpp"
#include "json_document.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

namespace detail {

inline constexpr std::string_view BindingsFormat = "troupe bindings";
inline constexpr std::size_t MaxFileActions = 4096;

inline void ReadAction(const DataMember& action, ActionMap& map, const std::vector<std::string>& known,
                       const Place& place, Findings& findings) {
    if (!findings.Expect(place, action.value, DataValue::Kind::List)) {
        return;
    }
    std::vector<InputBinding> bindings;
    for (std::size_t i = 0; i < action.value.AsList().size() && !findings.error; ++i) {
        bindings.push_back(ReadBinding(action.value.AsList()[i], place[i], findings));
    }
    if (map.Has(ActionName(action.key))) {
        return map.SetBindings(ActionName(action.key), std::move(bindings));
    }
    map.Add(action.key, std::move(bindings));
    if (!known.empty()) {
        findings.Warn(place, action.value.GetLine(), "", action.key,
                      [&] { return "unknown action." + SuggestNearest(action.key, known); });
    }
}

} // namespace detail

TROUPE_DETAIL_ONCE Result<std::vector<DataError>> BindingsFromJson(ActionMap& map, std::string_view json,
                                                                   const std::filesystem::path& path) {
    detail::Findings findings;
    findings.file = detail::DisplayPath(path);
    DataValue document = detail::ReadDocument(json, detail::BindingsFormat, findings);
    const detail::Place top;
    const detail::Place list = top["actions"];
    const DataValue* const actions = detail::FormReader(document, top, findings, {"format", "version", "actions"})
                                         .Require("actions", DataValue::Kind::Object);
    if (actions != nullptr && actions->AsObject().size() > detail::MaxFileActions) {
        findings.Fail(list, actions->GetLine(), {"there are more than the limit of 4,096 actions."});
    }
    ActionMap changed = map;
    const std::vector<std::string> known = map.GetNames();
    for (std::size_t i = 0; !findings.error && i < actions->AsObject().size(); ++i) {
        detail::ReadAction(actions->AsObject()[i], changed, known, list[actions->AsObject()[i].key], findings);
    }
    if (findings.error) {
        return *findings.error;
    }
    map = std::move(changed);
    return std::move(findings.warnings);
}

TROUPE_DETAIL_ONCE Result<std::vector<DataError>> LoadBindings(ActionMap& map, const std::filesystem::path& path) {
    const Result<std::string> text = detail::ReadJsonFile(path);
    return text ? BindingsFromJson(map, text.Value(), path) : text.Error();
}

TROUPE_DETAIL_ONCE Result<std::string> BindingsToJson(const ActionMap& map) {
    DataValue::Object actions;
    for (std::string& name : map.GetNames()) {
        DataValue::List texts;
        for (const InputBinding& binding : map.GetBindings(ActionName(name))) {
            if (binding.buttons != InputBinding().buttons) { // one of no buttons does nothing, and has no text
                texts.emplace_back(binding.ToText());
            }
        }
        actions.push_back({std::move(name), std::move(texts)});
    }
    detail::Findings findings;
    if (actions.size() > detail::MaxFileActions) {
        findings.Fail({}, 0, {"there are more than the limit of 4,096 actions."});
    }
    DataValue document = detail::NewDocument(detail::BindingsFormat);
    document.Set("actions", std::move(actions));
    return detail::ToJson(document, 2, findings);
}

TROUPE_DETAIL_ONCE Result<> SaveBindings(const ActionMap& map, const std::filesystem::path& path) {
    return detail::WriteJsonFile(path, BindingsToJson(map));
}

} // namespace troupe

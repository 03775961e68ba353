#pragma once

#include "../machine_file.hpp"

#include "json_document.hpp"
#include "machine_reader.hpp"
#include "machine_writer.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

TROUPE_DETAIL_ONCE Result<MachineDefinition> MachineFromJson(std::string_view json, const std::filesystem::path& path) {
    detail::Findings findings;
    findings.file = detail::DisplayPath(path);
    DataValue document = detail::ReadDocument(json, detail::MachineFormat, findings);
    MachineDefinition machine = detail::MachineReader(findings).Read(document);
    return findings.error ? Result<MachineDefinition>(*findings.error) : std::move(machine);
}

TROUPE_DETAIL_ONCE Result<StateGraph> GraphFromJson(std::string_view json, const MachineLibrary& library,
                                                    const std::filesystem::path& path) {
    Result<MachineDefinition> machine = MachineFromJson(json, path);
    if (!machine) {
        return machine.Error();
    }
    Result<StateGraph> graph = StateGraph::Build(std::move(machine.Value()), library);
    if (graph) {
        return graph;
    }
    detail::Findings none;
    const DataError& error = graph.Error();
    return DataError{detail::DisplayPath(path), detail::LineOf(detail::JsonReader::Read(json, none), error.place),
                     error.place, error.cause};
}

TROUPE_DETAIL_ONCE Result<MachineDefinition> LoadMachine(const std::filesystem::path& path) {
    const Result<std::string> text = detail::ReadJsonFile(path);
    return text ? MachineFromJson(text.Value(), path) : text.Error();
}

TROUPE_DETAIL_ONCE Result<StateGraph> LoadGraph(const MachineLibrary& library, const std::filesystem::path& path) {
    const Result<std::string> text = detail::ReadJsonFile(path);
    return text ? GraphFromJson(text.Value(), library, path) : text.Error();
}

TROUPE_DETAIL_ONCE Result<std::string> MachineToJson(const MachineDefinition& machine) {
    detail::Findings findings;
    return detail::ToJson(detail::MachineWriter(findings).Write(machine), 2, findings);
}

TROUPE_DETAIL_ONCE Result<> SaveMachine(const MachineDefinition& machine, const std::filesystem::path& path) {
    return detail::WriteJsonFile(path, MachineToJson(machine));
}

} // namespace troupe

#pragma once

/// @file
/// Saving and loading state machines as JSON. Include `<troupe/machine_files.hpp>`.

#include "../core/config.hpp"
#include "../core/result.hpp"
#include "../flow/machine_definition.hpp"
#include "../flow/machine_library.hpp"
#include "../flow/state_graph.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// Reads a state machine's file, and builds its graph with the actions and conditions in `library`. An error, such as a
/// name that the library lacks, gives the file and the line.
///
/// ```cpp
/// Result<StateGraph> mind = LoadGraph(library, "npc/guard-mind.json");
/// ```
Result<StateGraph> LoadGraph(const MachineLibrary& library, const std::filesystem::path& path);

/// Does as `LoadGraph`, with a text in place of a file. `path` names the text in errors.
Result<StateGraph> GraphFromJson(std::string_view json, const MachineLibrary& library,
                                 const std::filesystem::path& path = {});

/// Reads a state machine's file as a definition, as an editor needs. Its names are not checked until it is given to
/// `StateGraph::Build`.
Result<MachineDefinition> LoadMachine(const std::filesystem::path& path);

/// Does as `LoadMachine`, with a text in place of a file. `path` names the text in errors.
Result<MachineDefinition> MachineFromJson(std::string_view json, const std::filesystem::path& path = {});

/// Writes a definition to a file. The folder must exist. On any error, the old file stays whole. It is an error if an
/// action or a condition is code, such as a lambda, and not a name or data.
Result<> SaveMachine(const MachineDefinition& machine, const std::filesystem::path& path);

/// Returns the text that `SaveMachine` would write, or the error that the definition would give there.
Result<std::string> MachineToJson(const MachineDefinition& machine);

} // namespace troupe

#if TROUPE_DETAIL_DEFINITIONS
#include "detail/machine_file.ipp"
#endif

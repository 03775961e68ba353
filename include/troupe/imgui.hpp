/// @file
/// The editor: a scene that can be edited and played, and panels that a game draws inside its own Dear ImGui frame.
/// It needs Dear ImGui 1.86 or later.
#pragma once

#include "imgui/console_panel.hpp"
#include "imgui/detail/imgui_api.hpp"
#include "imgui/edit_history.hpp"
#include "imgui/hierarchy_panel.hpp"
#include "imgui/inspector_panel.hpp"
#include "imgui/machine_panel.hpp"
#include "imgui/profiler_panel.hpp"
#include "imgui/scene_editor.hpp"
#include "imgui/toolbar_panel.hpp"
#include "reflect.hpp"

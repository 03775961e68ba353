#pragma once

#include "imgui/console_panel.hpp"
#include "imgui/edit_history.hpp"
#include "imgui/hierarchy_panel.hpp"
#include "imgui/inspector_panel.hpp"
#include "imgui/machine_panel.hpp"
#include "imgui/profiler_panel.hpp"
#include "imgui/scene_editor.hpp"
#include "imgui/toolbar_panel.hpp"

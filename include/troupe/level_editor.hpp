/// @file
/// All of `<troupe/imgui.hpp>`, with the panels for building levels: a 2D view, a list of files and a timeline.
#pragma once

#include "imgui.hpp"
#include "imgui/files_panel.hpp"
#include "imgui/timeline_panel.hpp"
#include "imgui/view_adapter.hpp"
#include "imgui/view_panel.hpp"

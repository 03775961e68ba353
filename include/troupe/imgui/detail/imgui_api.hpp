#pragma once

#include <imgui.h>

#if IMGUI_VERSION_NUM < 18600
#define TROUPE_IMGUI_DETAIL_REFUSED
// Unlike #error, this can spell the version out.
static_assert(false, "troupe: it needs Dear ImGui 1.86 or later, and found Dear ImGui " IMGUI_VERSION ".");
#endif

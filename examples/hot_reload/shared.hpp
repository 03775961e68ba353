#pragma once

// What the game and its plug-in both know.

#include <troupe/plugins.hpp>
#include <troupe/reflect.hpp>

#ifdef _WIN32
#define PLUGIN_EXPORT extern "C" __declspec(dllexport)
#else
#define PLUGIN_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

struct Position {
    float x = 0;
};

/// The plug-in's one export, `StartPlugin`. It joins the host, describes its types, and gives its id.
using StartFunction = void(const troupe::ModuleContext& host, troupe::TypeCatalog& catalog, troupe::ModuleId& id);

/// @file
/// Removing what a shared library has brought to a scene, so that the library can be unloaded.
#pragma once

#include "plugins/remove_module.hpp"

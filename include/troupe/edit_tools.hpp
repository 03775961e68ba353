/// @file
/// What an editor needs of a scene, in the namespace `troupe::edit_tools`: changes that can be undone, a clipboard, the
/// order of roots, the overrides of prefabs, what is wrong with an entity, and recovery after a crash. It draws
/// nothing.
#pragma once

#include "edit_tools/copies.hpp"
#include "edit_tools/faults.hpp"
#include "edit_tools/file_change.hpp"
#include "edit_tools/overrides.hpp"
#include "edit_tools/prefab_watch.hpp"
#include "edit_tools/problems.hpp"
#include "edit_tools/scene_change.hpp"
#include "edit_tools/tree.hpp"
#include "edit_tools/unsaved_work.hpp"
#include "reflect.hpp"

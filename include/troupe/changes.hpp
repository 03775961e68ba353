#pragma once

/// @file
/// `ChangeTracker`, which reports the components that were added, changed or removed since it last looked.

#include "changes/change_tracker.hpp"

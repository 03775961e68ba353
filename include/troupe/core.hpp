#pragma once

/// @file
/// Ids, time steps, results, subscriptions and the reporting of misuse, which every other layer uses.

#include "core/config.hpp"
#include "core/entity_id.hpp"
#include "core/fwd.hpp"
#include "core/misuse.hpp"
#include "core/module_context.hpp"
#include "core/result.hpp"
#include "core/subscription.hpp"
#include "core/timestep.hpp"

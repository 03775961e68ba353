#pragma once

// Every umbrella header that needs only the standard library.

#include <troupe/changes.hpp>
#include <troupe/edit_tools.hpp>
#include <troupe/flow.hpp>
#include <troupe/fwd.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/input_events.hpp>
#include <troupe/links.hpp>
#include <troupe/named_events.hpp>
#include <troupe/plugins.hpp>
#include <troupe/reflect.hpp>
#include <troupe/replay.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/troupe.hpp>

#pragma once

#include "core.hpp"
#include "events/event_channel.hpp"

#pragma once

// Apart from <troupe/json.hpp>, so that a game with no state machines does not compile them.

#include "json/machine_file.hpp"

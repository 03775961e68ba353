#pragma once

// Apart from <troupe/input.hpp> because it needs <filesystem> and <fstream>, which are slow to compile.

#include "input.hpp"
#include "input/input_recording.hpp"
#include "input/input_replay.hpp"

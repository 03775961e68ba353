#pragma once

/// @file
/// Recording input and playing it back: `InputRecording` and `InputReplay`. This header is apart from
/// `<troupe/input.hpp>` because it needs `<filesystem>`, which is slow to compile.

#include "input.hpp"
#include "input/input_recording.hpp"
#include "input/input_replay.hpp"

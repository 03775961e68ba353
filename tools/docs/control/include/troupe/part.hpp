/// @file
/// A control: build.py must report each line of this folder that ends in FAULT, and no other.
#pragma once

#include "part/names.hpp"

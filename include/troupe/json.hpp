#pragma once

#include "json/bindings_file.hpp"
#include "json/scene_file.hpp"

#pragma once

#include "plugins/remove_module.hpp"

#pragma once

#include "detail/listener_traits.hpp"

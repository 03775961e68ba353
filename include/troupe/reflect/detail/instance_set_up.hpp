#pragma once

#include "../../scene/entity.hpp"

#include <cstddef>

namespace troupe::detail {

/// The caller's code for each new instance, without its type.
struct InstanceSetUp {
    void (*call)(void* callable, Entity root, std::size_t index) = nullptr;
    void* callable = nullptr;
};

} // namespace troupe::detail

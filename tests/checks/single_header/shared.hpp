#pragma once

#include <troupe/troupe.hpp>

struct Place {
    float x = 0;
};

struct Stepped {};

troupe::Entity SpawnWalker(troupe::Scene& scene);

#pragma once

#include "surroundings.hpp"

#include "headers.hpp"
#include "play.hpp"

#include <cstdio>
#include <cstdlib>

// The test framework needs exceptions, and macros of its own.
#define EXPECT(...) Expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

inline void Expect(bool holds, const char* what) {
    if (!holds) {
        std::printf("not so: %s\n", what);
        std::exit(1);
    }
}

// At global scope, so that argument-dependent look-up reaches the game's names.
struct Position {
    float x = 0, y = 0;
};

struct Health {
    int now = 10;
    bool shielded = false;
    Entity legacy;
};

inline void Describe(troupe::TypeCatalog& catalog) {
    catalog.AddComponent<Position>("Position").Field("x", &Position::x).Field("y", &Position::y);
    catalog.AddComponent<Health>("Health").Field("now", &Health::now).Field("shielded", &Health::shielded);
}

// An engine in a shared library, which holds troupe's code for the program that links to it.
#define TROUPE_IMPLEMENTATION
#include <troupe/flow.hpp>
#include <troupe/plugins.hpp>
#include <troupe/reflect.hpp>

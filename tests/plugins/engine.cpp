// An engine in a shared library, which holds troupe's code for the program that links to it.
#define TROUPE_IMPLEMENTATION
#include <troupe/changes.hpp>
#include <troupe/flow.hpp>
#include <troupe/hierarchy.hpp>
#include <troupe/links.hpp>
#include <troupe/plugins.hpp>
#include <troupe/reflect.hpp>
#include <troupe/snapshot.hpp>

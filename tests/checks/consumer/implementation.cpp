// With TROUPE_SEPARATE_COMPILATION, this is the one file that compiles troupe's own code.
#ifdef TROUPE_SEPARATE_COMPILATION
#define TROUPE_IMPLEMENTATION
#endif
#include <troupe/troupe.hpp>

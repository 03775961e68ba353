# conda-forge's g++, in C++23. Its programs need its own libstdc++, which is newer than the system's.
cmake_path(SET troupe_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/conda/gxx)
set(CMAKE_CXX_COMPILER ${troupe_prefix}/bin/g++)
set(CMAKE_CXX_STANDARD 23 CACHE STRING "")
set(CMAKE_BUILD_RPATH ${troupe_prefix}/lib)

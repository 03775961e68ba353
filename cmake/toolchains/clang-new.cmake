# conda-forge's clang++ with libc++, in C++23.
cmake_path(SET troupe_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/conda/clangxx)
set(CMAKE_CXX_COMPILER ${troupe_prefix}/bin/clang++)
set(CMAKE_CXX_STANDARD 23 CACHE STRING "")
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
set(CMAKE_BUILD_RPATH ${troupe_prefix}/lib)

cmake_minimum_required(VERSION 3.21...4.0)

# The version is kept in a header, so that copying include/ is enough.
file(READ include/troupe/core/config.hpp troupe_config)
string(REGEX MATCH "MAJOR ([0-9]+)[^0-9]+([0-9]+)[^0-9]+([0-9]+)" troupe_config "${troupe_config}")
project(troupe VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} LANGUAGES CXX
        DESCRIPTION "Entities, scripts, events and input for an existing game")

option(TROUPE_BUILD_TESTS "Build troupe's tests" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_EXAMPLES "Build troupe's examples" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_BENCHMARKS "Build troupe's benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_INSTALL "Add troupe's install rules" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_SEPARATE_COMPILATION "Compile troupe's own code once, and not in each source" ${PROJECT_IS_TOP_LEVEL})

add_library(troupe INTERFACE)
add_library(troupe::troupe ALIAS troupe)
target_compile_features(troupe INTERFACE cxx_std_20)
if(PROJECT_IS_TOP_LEVEL)
    target_include_directories(troupe INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
else()
    # SYSTEM keeps a game's own warnings from firing in these headers.
    target_include_directories(troupe SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()

if(TROUPE_INSTALL)
    include(cmake/install.cmake)
endif()

if(TROUPE_BUILD_TESTS OR TROUPE_BUILD_EXAMPLES OR TROUPE_BUILD_BENCHMARKS)
    include(cmake/development.cmake)
    enable_testing()
endif()

set(troupe_scope GLOBAL) # so that the game above can see these targets
include(cmake/integrations.cmake)

set(troupe_target troupe)
set(troupe_include_dir ${PROJECT_SOURCE_DIR}/include)
include(cmake/big_objects.cmake)
include(cmake/separate_compilation.cmake)
if(TROUPE_SEPARATE_COMPILATION AND COMMAND troupe_develop)
    troupe_develop(troupe_compiled)
    foreach(layer IN LISTS troupe_compiled_integrations)
        troupe_develop(troupe_compiled_${layer})
    endforeach()
endif()

if(TROUPE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(TROUPE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(TROUPE_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()

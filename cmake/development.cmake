# Settings for troupe's own tests, examples and benchmarks. None of them reaches a game.

option(TROUPE_WARNINGS_AS_ERRORS "Fail troupe's own builds on a warning" OFF)
set(TROUPE_SANITIZERS "" CACHE STRING "What -fsanitize= gets in troupe's own builds, such as address,undefined")

option(TROUPE_TEST_WINDOWS "Also test GLFW, SDL2 and SDL3 in real windows, under Xvfb" OFF)

# The windowed examples are built where their libraries are installed. Their tests may not be left out that way.
set(troupe_find_mode QUIET)
if(TROUPE_TEST_WINDOWS)
    set(troupe_find_mode REQUIRED)
endif()
find_package(glfw3 3.3 ${troupe_find_mode})
find_package(SDL2 ${troupe_find_mode})

set(CMAKE_CXX_STANDARD 20 CACHE STRING "The C++ standard of troupe's own builds")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MSVC)
    set(troupe_warnings /W4 /permissive- $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:/WX>)
else()
    set(troupe_warnings -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    list(APPEND troupe_warnings -Wno-restrict) # when optimising, it fires wrongly on "a" + std::string
endif()

# Links troupe and turns on the warnings; and the sanitizers too, unless UNSANITIZED follows.
function(troupe_develop target)
    target_link_libraries(${target} PRIVATE troupe::troupe)
    target_compile_options(${target} PRIVATE ${troupe_warnings})
    if(TROUPE_SANITIZERS AND NOT "UNSANITIZED" IN_LIST ARGN)
        target_compile_options(${target} PRIVATE -fsanitize=${TROUPE_SANITIZERS} -fno-sanitize-recover=all)
        target_link_options(${target} PRIVATE -fsanitize=${TROUPE_SANITIZERS})
    endif()
endfunction()

# Uses an installed package, or else downloads it at a pinned tag.
macro(troupe_find_or_fetch package repository tag)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
        message(STATUS "troupe: ${package} is not installed, so fetching ${tag}")
        include(FetchContent)
        FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON)
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()

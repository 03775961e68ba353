# Settings for troupe's own tests, examples and benchmarks. None of them reaches a game.

option(TROUPE_WARNINGS_AS_ERRORS "Fail troupe's own builds on a warning" OFF)
set(TROUPE_SANITIZERS "" CACHE STRING "What -fsanitize= gets in troupe's own builds, such as address,undefined")
set(TROUPE_HEADERS_ALONE "" CACHE STRING "Which of troupe's own targets ignore TROUPE_SEPARATE_COMPILATION")

option(TROUPE_TEST_WINDOWS "Also test GLFW, SDL2 and SDL3 in real windows, under Xvfb" OFF)
set(TROUPE_INTEGRATIONS AUTO CACHE STRING
    "Whether to build what uses JSON, Lua, Box2D and ImGui: AUTO where they are installed, ON to require them, or OFF")

# What needs these is built where they are installed. Tests that have been asked for may not be left out that way.
set(troupe_find_mode QUIET)
if(TROUPE_TEST_WINDOWS OR TROUPE_INTEGRATIONS STREQUAL "ON")
    set(troupe_find_mode REQUIRED)
endif()
find_package(glfw3 3.3 ${troupe_find_mode})
find_package(SDL2 ${troupe_find_mode})
find_package(nlohmann_json 3.11 QUIET)
find_package(Lua 5.4 ${troupe_find_mode})
find_package(box2d ${troupe_find_mode}) # any version, since one that asks for 2.4 does not get 3.1

# Debian's Dear ImGui has no CMake files. It is 1.86, whose SDL back end the platformer uses.
find_path(TROUPE_IMGUI_INCLUDE_DIR backends/imgui_impl_sdl.h PATH_SUFFIXES imgui)
find_library(TROUPE_IMGUI_LIBRARY imgui)
find_library(TROUPE_STB_LIBRARY stb)
if(TROUPE_IMGUI_INCLUDE_DIR AND TROUPE_IMGUI_LIBRARY AND TROUPE_STB_LIBRARY AND NOT TARGET imgui)
    add_library(imgui INTERFACE IMPORTED)
    target_include_directories(imgui INTERFACE ${TROUPE_IMGUI_INCLUDE_DIR})
    target_link_libraries(imgui INTERFACE ${TROUPE_IMGUI_LIBRARY} ${TROUPE_STB_LIBRARY})
    set(troupe_imgui_found ON)
elseif(troupe_find_mode STREQUAL "REQUIRED")
    message(FATAL_ERROR "troupe: Dear ImGui 1.86 was not found. Debian calls it libimgui-dev.")
endif()

set(CMAKE_CXX_STANDARD 20 CACHE STRING "The C++ standard of troupe's own builds")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MSVC)
    set(troupe_warnings /W4 /permissive- /bigobj /utf-8 /D_CRT_SECURE_NO_WARNINGS
        $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:/WX>)
    list(APPEND troupe_warnings /wd4324 /wd4702) # tests over-align on purpose, and throw before the end of a template
else()
    set(troupe_warnings -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${TROUPE_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    list(APPEND troupe_warnings -Wno-restrict) # when optimising, it fires wrongly on "a" + std::string
endif()

# g++ spends much of its time collecting garbage, and writing out ASan's checks where a call would do.
set(troupe_quicker_compile "")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(troupe_quicker_compile --param=ggc-min-heapsize=524288 --param=asan-instrumentation-with-call-threshold=0)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND TROUPE_SANITIZERS AND NOT MSVC)
    set(troupe_quicker_compile -mno-relax-all) # at -O0 it is slow to assemble the sanitizers' many branches otherwise
endif()

# Links troupe and turns on the warnings; and the sanitizers and internal assertions too, unless UNSANITIZED follows.
# HEADERS_ALONE leaves out the compiled libraries, for a target whose own flags must reach all of troupe's code.
function(troupe_develop target)
    if("HEADERS_ALONE" IN_LIST ARGN OR target IN_LIST TROUPE_HEADERS_ALONE
       OR (TROUPE_SANITIZERS AND "UNSANITIZED" IN_LIST ARGN))
        set_target_properties(${target} PROPERTIES TROUPE_DETAIL_HEADERS_ALONE ON)
    endif()
    target_link_libraries(${target} PRIVATE troupe::troupe)
    target_compile_options(${target} PRIVATE ${troupe_warnings} ${troupe_quicker_compile})
    if(TROUPE_SANITIZERS AND NOT "UNSANITIZED" IN_LIST ARGN)
        target_compile_options(${target} PRIVATE -fsanitize=${TROUPE_SANITIZERS} -fno-sanitize-recover=all)
        target_compile_definitions(${target} PRIVATE TROUPE_DETAIL_ASSERTIONS)
        target_link_options(${target} PRIVATE -fsanitize=${TROUPE_SANITIZERS})
    endif()
endfunction()

# A library that a program can load and unload.
function(troupe_add_plugin target)
    add_library(${target} MODULE ${ARGN})
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
        target_compile_options(${target} PRIVATE -fno-gnu-unique)
    endif()
    troupe_develop(${target})
endfunction()

# Links a target to another version of an integration's library, which is installed under `root`.
function(troupe_use_other_version target layer root)
    find_library(TROUPE_OTHER_${layer}_LIBRARY ${layer} PATHS ${root}/lib NO_DEFAULT_PATH REQUIRED)
    add_library(troupe_other_${layer} INTERFACE IMPORTED)
    target_include_directories(troupe_other_${layer} INTERFACE ${root}/include)
    target_link_libraries(troupe_other_${layer} INTERFACE ${TROUPE_OTHER_${layer}_LIBRARY})
    if(TROUPE_SEPARATE_COMPILATION)
        troupe_compile_once(troupe_other_${layer} troupe_compiled_other_${layer} ${troupe_include_dir} ${layer})
        troupe_develop(troupe_compiled_other_${layer})
    endif()
    target_link_libraries(${target} PRIVATE troupe_other_${layer})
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

# The examples do without what is not installed. The tests and the benchmarks may not.
if((TROUPE_BUILD_TESTS AND TROUPE_INTEGRATIONS) OR TROUPE_BUILD_BENCHMARKS)
    troupe_find_or_fetch(nlohmann_json https://github.com/nlohmann/json v3.12.0)
endif()

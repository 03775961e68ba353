# Checks that run the compiler themselves. They need g++ or clang++, Python, git and objdump.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# ctest starts the costliest first, so that no core is left to finish a long check alone.
function(troupe_add_check name cost)
    add_test(NAME check_${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py
             ${CMAKE_CXX_COMPILER} ${ARGN})
    set_tests_properties(check_${name} PROPERTIES COST ${cost})
endfunction()

troupe_add_check(compile_errors 30)
troupe_add_check(packaging 40)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU") # once is enough, and it needs clang as clang-cl
    troupe_add_check(game_builds 20)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    troupe_add_check(codegen 10)
endif()

# None of these depends much on the compiler, so one is enough.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    troupe_add_check(single_header 12 ${PROJECT_VERSION})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TROUPE_INSTALL)
        troupe_add_check(debugger 10 ${PROJECT_BINARY_DIR})
    endif()
else()
    troupe_add_check(docs 35 -isystem ${LUA_INCLUDE_DIR} -isystem ${TROUPE_IMGUI_INCLUDE_DIR})
endif()

# The checks of the debugger and the single header compile these themselves. This gives clang-tidy their flags.
add_library(troupe_check_subjects OBJECT EXCLUDE_FROM_ALL debugger/subject.cpp single_header/main.cpp
            single_header/walker.cpp)
troupe_develop(troupe_check_subjects)

troupe_add_check(library_versions 15)

# A small game, built as an unfriendly code base would build it: among macros, as one file, with no exceptions or RTTI.

function(troupe_surround target)
    troupe_develop(${target} UNSANITIZED HEADERS_ALONE)
    # Lint needs each source's own command.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TROUPE_MERGE_TESTS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /EHs-c- /GR-)
        target_compile_definitions(${target} PRIVATE _HAS_EXCEPTIONS=0)
    else()
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
    if(TROUPE_TEST_WINDOWS) # which needs X11
        target_compile_definitions(${target} PRIVATE TROUPE_TEST_XLIB)
    endif()
endfunction()

foreach(order macros_first headers_first)
    add_executable(troupe_test_${order} core_game.cpp main.cpp)
    troupe_surround(troupe_test_${order})
    add_test(NAME ${order} COMMAND troupe_test_${order})
endforeach()

set(troupe_include_first $<IF:$<BOOL:${MSVC}>,/FI,--include=>)
target_compile_options(troupe_test_headers_first PRIVATE ${troupe_include_first}${CMAKE_CURRENT_SOURCE_DIR}/headers.hpp)
set_target_properties(troupe_test_headers_first PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # one lint of them is enough

set(TROUPE_TEST_LIBRARY_HEADERS "" CACHE STRING "Where the integrations' headers are, to compile without linking")
if(TROUPE_INTEGRATIONS STREQUAL "ON")
    target_sources(troupe_test_macros_first PRIVATE integrated_game.cpp)
    target_compile_definitions(troupe_test_macros_first PRIVATE TROUPE_TEST_INTEGRATIONS)
    target_link_libraries(troupe_test_macros_first PRIVATE troupe::box2d troupe::glfw troupe::imgui troupe::json
                          troupe::lua troupe::sdl)
elseif(TROUPE_TEST_LIBRARY_HEADERS)
    add_library(troupe_test_integrated_game OBJECT integrated_game.cpp)
    target_include_directories(troupe_test_integrated_game SYSTEM PRIVATE ${TROUPE_TEST_LIBRARY_HEADERS})
    target_compile_definitions(troupe_test_integrated_game PRIVATE TROUPE_SDL_VERSION=3)
    troupe_surround(troupe_test_integrated_game)
endif()

if(TROUPE_TEST_TOOLCHAIN AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    find_path(TROUPE_WINDOWS_INCLUDE_DIR windows.h PATHS /usr/share/mingw-w64/include NO_DEFAULT_PATH REQUIRED)
    add_test(NAME macro_names COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/macro_names.py
             ${CMAKE_CXX_COMPILER} ${TROUPE_WINDOWS_INCLUDE_DIR})
endif()

find_package(Threads REQUIRED)

function(troupe_build_example name)
    add_executable(troupe_example_${name} ${ARGN})
    set_target_properties(troupe_example_${name} PROPERTIES OUTPUT_NAME ${name})
    troupe_develop(troupe_example_${name})
endfunction()

# An example, and a test that runs it and looks for `expected` in what it prints.
function(troupe_add_example name expected)
    troupe_build_example(${name} ${ARGN})
    add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:troupe_example_${name}>
             "-DEXPECTED=${expected}" -P ${PROJECT_SOURCE_DIR}/cmake/expect_output.cmake)
endfunction()

troupe_add_example(hello "Player sets off.*Player is at x = 2.0" hello.cpp)
troupe_add_example(camera "at 1.0, 1.0  yaw 1.57  pitch 0.30" camera.cpp)
troupe_add_example(events "Troll has 5 health.Goblin died" events.cpp)
troupe_add_example(fountain "9[0-9][0-9] droplets" fountain.cpp)
troupe_add_example(input_source "jumped at x = 4.jumped at x = 8.stopped at x = 10" input_source.cpp)
troupe_add_example(parallel "^29 of 20000" parallel.cpp)
target_link_libraries(troupe_example_parallel PRIVATE Threads::Threads)

# Every compiler must reach this same state from the recording.
troupe_add_example(arena "Game over: score 1310, wave 5, 2531 ticks, state 4167205346" arena/main.cpp arena/rules.cpp arena/terminal.cpp)
target_compile_definitions(troupe_example_arena PRIVATE ARENA_DEMO="${CMAKE_CURRENT_SOURCE_DIR}/arena/demo.input")

# These wait for keys, so tests/window plays them.
function(troupe_add_windowed_example name integration)
    troupe_build_example(${name} ${name}.cpp)
    target_link_libraries(troupe_example_${name} PRIVATE ${integration})
endfunction()

if(glfw3_FOUND)
    troupe_add_windowed_example(glfw_window troupe::glfw)
endif()
if(SDL2_FOUND)
    troupe_add_windowed_example(sdl_window troupe::sdl)
endif()

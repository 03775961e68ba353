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
troupe_add_example(parallel_scripts "^1 thread: 29 hardy, the first at 6171.2 threads: 29 hardy, the first at 6171"
                   parallel_scripts.cpp)
target_link_libraries(troupe_example_parallel_scripts PRIVATE Threads::Threads)
troupe_add_example(transforms "gem at 13, 1.gem at 103, 1.sword gem" transforms.cpp)
troupe_add_example(links "Ann likes Bob by 0.5.Bob owns sword.Bob owns shield.1 entity and 0 links" links.cpp)
troupe_add_example(changes "new bar at 10.new bar at 10.-.bar from 10 to 7.-.-.bar gone" changes.cpp)
troupe_add_example(timers "1.0 beep.2.0 beep.2.5 boom.5.0 quiet" timers.cpp)
troupe_add_example(coroutines "0.0 Who goes there.*1.0 Wrong.*2.0 Pass, friend.*3.0 The gate is open" coroutines.cpp)
troupe_add_example(state_machine "Calm/Patrol.*Calm/Rest.*Chase.*Dead" state_machine.cpp)
troupe_add_example(state_stack "level 1 at 2.level 1 at 2 .paused..level 1 at 2.level 1 at 3.level 2 at 0" state_stack.cpp)
troupe_add_example(named_events "Did you mean .DoorOpened.*cellar opened.*attic opened loudly" named_events.cpp)
troupe_add_example(rollback "[1-9][0-9]* and [1-9][0-9]* rollbacks.both peers have the hash" rollback.cpp)

troupe_build_example(swarm swarm/main.cpp)
target_link_libraries(troupe_example_swarm PRIVATE Threads::Threads)
if(SDL2_FOUND)
    target_link_libraries(troupe_example_swarm PRIVATE troupe::sdl)
    target_compile_definitions(troupe_example_swarm PRIVATE SWARM_WINDOW)
endif()
add_test(NAME example_swarm COMMAND troupe_example_swarm --headless --agents 3000 --frames 90)
set_tests_properties(example_swarm PROPERTIES FAIL_REGULAR_EXPRESSION " 0 fallen")

add_subdirectory(entt_port)

if(NOT EMSCRIPTEN)
    add_subdirectory(hot_reload)
endif()

add_library(troupe_arena_rules OBJECT arena/rules.cpp)
add_library(troupe_arena_terminal OBJECT arena/main.cpp arena/terminal.cpp)
target_compile_definitions(troupe_arena_terminal PRIVATE ARENA_DEMO="${CMAKE_CURRENT_SOURCE_DIR}/arena/demo.input")
troupe_develop(troupe_arena_rules)
troupe_develop(troupe_arena_terminal)

# Every compiler, with the files or without, must reach the same state from the recording. Lua adds an enemy.
set(arena_end "Game over: score 2340, wave 7, 3979 ticks, state 643611939")
set(arena_end_with_lua "Game over: score 780, wave 4, 1688 ticks, state 3683737276")
add_library(troupe_arena_content OBJECT)
troupe_develop(troupe_arena_content)
add_library(troupe_arena_rewind_test OBJECT arena/test_rewind.cpp)
target_compile_definitions(troupe_arena_rewind_test PRIVATE ARENA_DEMO="${CMAKE_CURRENT_SOURCE_DIR}/arena/demo.input")
troupe_develop(troupe_arena_rewind_test)

# Tests rewinding, saving and loading in the example `name`, which has `content` and comes to `end`.
function(troupe_test_arena name content json end)
    troupe_build_example(${name}_rewind_test $<TARGET_OBJECTS:troupe_arena_rewind_test>)
    target_link_libraries(troupe_example_${name}_rewind_test PRIVATE troupe_arena_rules ${content})
    add_test(NAME example_${name}_rewind COMMAND ${CMAKE_COMMAND}
             -DPROGRAM=$<TARGET_FILE:troupe_example_${name}_rewind_test> "-DEXPECTED=${end}"
             -P ${PROJECT_SOURCE_DIR}/cmake/expect_output.cmake)
    add_test(NAME example_${name}_saving COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:troupe_example_${name}>
             -DJSON=${json} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name}_saves
             -P ${CMAKE_CURRENT_SOURCE_DIR}/arena/test_saving.cmake)
endfunction()

if(TROUPE_INTEGRATIONS AND TARGET nlohmann_json::nlohmann_json)
    troupe_add_example(scene_files "guard.json.*Captain.*playing: 4 and 14.stopped: 0 and 10" scene_files.cpp)
    target_link_libraries(troupe_example_scene_files PRIVATE troupe::json)

    add_library(troupe_arena_built_in OBJECT arena/content_built_in.cpp)
    troupe_develop(troupe_arena_built_in)
    troupe_add_example(arena_without_json "${arena_end}" $<TARGET_OBJECTS:troupe_arena_terminal>)
    target_link_libraries(troupe_example_arena_without_json PRIVATE troupe_arena_rules troupe_arena_built_in)
    troupe_test_arena(arena_without_json troupe_arena_built_in OFF "${arena_end}")

    target_sources(troupe_arena_content PRIVATE arena/content_from_files.cpp)
    target_link_libraries(troupe_arena_content PRIVATE troupe::json)
    target_compile_definitions(troupe_arena_content PRIVATE ARENA_DATA="${CMAKE_CURRENT_SOURCE_DIR}/arena/data")
    if(LUA_FOUND)
        target_link_libraries(troupe_arena_content PRIVATE troupe::lua)
        target_compile_definitions(troupe_arena_content PRIVATE ARENA_LUA)
        set(arena_end ${arena_end_with_lua})
    endif()
    add_test(NAME example_arena_bad_data COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:troupe_example_arena>
             -DLUA=${LUA_FOUND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/bad_data
             -P ${CMAKE_CURRENT_SOURCE_DIR}/arena/test_bad_data.cmake)
    troupe_test_arena(arena troupe_arena_content ON "${arena_end}")
else()
    target_sources(troupe_arena_content PRIVATE arena/content_built_in.cpp)
    troupe_test_arena(arena troupe_arena_content OFF "${arena_end}")
endif()

troupe_add_example(arena "${arena_end}" $<TARGET_OBJECTS:troupe_arena_terminal>)
target_link_libraries(troupe_example_arena PRIVATE troupe_arena_rules troupe_arena_content)
if(SDL2_FOUND)
    troupe_build_example(arena_window arena/window.cpp)
    target_link_libraries(troupe_example_arena_window PRIVATE troupe_arena_rules troupe_arena_content troupe::sdl)
endif()

if(TROUPE_INTEGRATIONS AND LUA_FOUND)
    troupe_build_example(lua_console lua_console.cpp)
    target_link_libraries(troupe_example_lua_console PRIVATE troupe::lua)
    target_compile_definitions(troupe_example_lua_console PRIVATE
                               SCRIPT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/lua_console")
    add_test(NAME example_lua_console COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:troupe_example_lua_console>
             -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/village -P ${CMAKE_CURRENT_SOURCE_DIR}/lua_console/test.cmake)
endif()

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

if(TROUPE_INTEGRATIONS AND box2d_FOUND AND LUA_FOUND AND TARGET nlohmann_json::nlohmann_json)
    add_subdirectory(platformer)
endif()

set(DOCTEST_NO_INSTALL ON)
troupe_find_or_fetch(doctest https://github.com/doctest/doctest v2.4.12)
find_package(Threads REQUIRED)

add_library(troupe_test_main OBJECT support/main.cpp)
target_link_libraries(troupe_test_main PUBLIC doctest::doctest Threads::Threads)
target_compile_definitions(troupe_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
troupe_develop(troupe_test_main)

option(TROUPE_MERGE_TESTS "Compile each suite as one file: quicker from clean, slower after editing one test" OFF)
if(TROUPE_MERGE_TESTS)
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
endif()

# A doctest program, and the test that runs it. Running no case, or skipping one, is a failure.
function(troupe_add_test_program name)
    add_executable(troupe_test_${name} ${ARGN})
    target_link_libraries(troupe_test_${name} PRIVATE troupe_test_main)
    troupe_develop(troupe_test_${name})
    add_test(NAME ${name} COMMAND ${troupe_launcher} ${CMAKE_CROSSCOMPILING_EMULATOR}
             $<TARGET_FILE:troupe_test_${name}>)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ;[1-9][0-9]* skipped")
endfunction()

# The same, from sources that may be merged.
function(troupe_add_suite name)
    set(sources ${ARGN})
    if(TROUPE_MERGE_TESTS)
        set(merge ${PROJECT_SOURCE_DIR}/tests/support/merge.py)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${merge} ${ARGN})
        execute_process(COMMAND ${Python3_EXECUTABLE} ${merge} ${CMAKE_CURRENT_BINARY_DIR}/${name}_suite.cpp ${ARGN}
                        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
    endif()
    troupe_add_test_program(${name} ${sources})
endfunction()

troupe_add_suite(core core/core_test.cpp core/timestep_test.cpp core/detail/lists_test.cpp
                 core/detail/utf8_test.cpp)
troupe_add_suite(ecs ecs/registry_test.cpp ecs/observer_test.cpp ecs/view_test.cpp ecs/layout_test.cpp
                 ecs/everyday_test.cpp
                 ecs/model_test.cpp ecs/detail/plan_test.cpp ecs/detail/tidy_test.cpp ecs/detail/upkeep_test.cpp)
troupe_add_suite(parallel ecs/parallel_test.cpp scene/parallel_scripts_test.cpp)
troupe_add_suite(events events/event_channel_test.cpp events/named_events_test.cpp)
troupe_add_suite(input input/input_test.cpp input/gamepad_test.cpp input/action_map_test.cpp
                 input/replay_test.cpp scene/input_events_test.cpp)
target_compile_definitions(troupe_test_input PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/input/samples")
troupe_add_suite(scene scene/lifecycle_test.cpp scene/script_test.cpp scene/frame_test.cpp scene/entity_test.cpp
                 scene/clear_test.cpp scene/relatives_test.cpp scene/other_scene_test.cpp
                 scene/model_test.cpp scene/memory_test.cpp scene/speed_test.cpp scene/sorted_scripts_test.cpp
                 scene/detail/hook_search_test.cpp scene/detail/hook_parameters_test.cpp
                 scene/detail/script_doubts_test.cpp scene/detail/script_extensions_test.cpp)
troupe_add_suite(flow flow/timer_test.cpp flow/coroutine_test.cpp flow/coroutine_lifetime_test.cpp
                 flow/state_machine_test.cpp flow/state_condition_test.cpp flow/machine_model_test.cpp
                 flow/machine_speed_test.cpp
                 flow/state_stack_test.cpp flow/memory_test.cpp flow/open_loop_test.cpp
                 flow/two_scenes_test.cpp)

troupe_add_suite(changes changes/change_tracker_test.cpp changes/detail/same_value_test.cpp)
troupe_add_suite(hierarchy hierarchy/from_parent_test.cpp)
troupe_add_suite(links links/links_test.cpp links/model_test.cpp)
troupe_add_suite(reflect reflect/type_catalog_test.cpp reflect/copy_test.cpp reflect/catalog_links_test.cpp
                 reflect/copy_links_test.cpp reflect/engine_types_test.cpp reflect/detail/instance_table_test.cpp
                 reflect/detail/text_map_test.cpp)
troupe_add_suite(edit_tools edit_tools/scene_change_test.cpp edit_tools/copies_test.cpp edit_tools/file_change_test.cpp
                 edit_tools/unsaved_work_test.cpp)
target_compile_definitions(troupe_test_edit_tools PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/edit_tools/samples")
troupe_add_suite(snapshot snapshot/snapshot_test.cpp snapshot/hash_scene_test.cpp snapshot/participant_test.cpp
                 snapshot/desync_check_test.cpp snapshot/model_test.cpp)

if(TROUPE_INTEGRATIONS)
    if(UNIX)
        set(troupe_posix_cases json/posix_test.cpp)
    endif()
    troupe_add_suite(json json/scene_file_test.cpp json/bad_file_test.cpp json/prefab_test.cpp json/round_trip_test.cpp
                     json/changed_prefab_test.cpp json/save_prefab_test.cpp json/machine_file_test.cpp
                     json/bindings_file_test.cpp json/provider_test.cpp json/native_script_test.cpp
                     json/instantiate_test.cpp json/link_file_test.cpp json/engine_types_test.cpp
                     json/large_scene_test.cpp json/placeholder_test.cpp ${troupe_posix_cases})
    target_link_libraries(troupe_test_json PRIVATE troupe::json)
    target_compile_definitions(troupe_test_json PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/json/samples")
    set_tests_properties(json PROPERTIES COST 20) # the longest suite starts early

    troupe_add_suite(saved_game json/game_file_test.cpp json/game_model_test.cpp)
    add_executable(troupe_test_game_player json/game_player.cpp)
    target_link_libraries(troupe_test_game_player PRIVATE troupe::json doctest::doctest)
    troupe_develop(troupe_test_game_player)
    add_dependencies(troupe_test_saved_game troupe_test_game_player)
    target_link_libraries(troupe_test_saved_game PRIVATE troupe::json)
    target_compile_definitions(troupe_test_saved_game PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/json/samples"
                               TROUPE_TEST_PLAYER="$<TARGET_FILE:troupe_test_game_player>")

    find_package(glm CONFIG QUIET)
    if(TARGET glm::glm)
        troupe_add_suite(glm core/timestep_glm_test.cpp reflect/glm_test.cpp)
        target_link_libraries(troupe_test_glm PRIVATE glm::glm)
    endif()
    if(LUA_FOUND)
        add_subdirectory(lua)
    endif()
    if(troupe_imgui_found)
        add_subdirectory(imgui)
    endif()
    if(box2d_FOUND)
        troupe_add_suite(box2d box2d/body_test.cpp box2d/contact_test.cpp box2d/shapes_test.cpp box2d/joints_test.cpp
                         box2d/hierarchy_test.cpp box2d/queries_test.cpp box2d/wild_values_test.cpp box2d/rewind_test.cpp
                         box2d/rewind_model_test.cpp)
        target_link_libraries(troupe_test_box2d PRIVATE troupe::box2d troupe::json)
        target_compile_definitions(troupe_test_box2d PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/box2d/samples")
    endif()
endif()

option(TROUPE_BUILD_FUZZERS "Also build the libFuzzer programs, with clang++" OFF)
if(TROUPE_BUILD_FUZZERS)
    add_subdirectory(fuzz)
endif()

add_subdirectory(soak)

# A sanitizer has an allocator of its own.
if(NOT TROUPE_SANITIZERS)
    # mingw-w64's runtime DLL builds paths with its own operator new, which a program cannot replace.
    if(TROUPE_INTEGRATIONS AND NOT MINGW)
        troupe_add_suite(allocation scene/allocation_test.cpp flow/allocation_test.cpp
                         snapshot/allocation_test.cpp json/allocation_test.cpp)
        target_link_libraries(troupe_test_allocation PRIVATE troupe::json)
    else()
        troupe_add_suite(allocation scene/allocation_test.cpp flow/allocation_test.cpp
                         snapshot/allocation_test.cpp)
    endif()
endif()

# Emscripten would make the library static, which tests nothing.
if(NOT EMSCRIPTEN)
    troupe_add_plugin(troupe_test_plugin plugins/plugin.cpp)
    troupe_add_suite(plugins plugins/remove_module_test.cpp)
    target_compile_definitions(troupe_test_plugins PRIVATE TROUPE_TEST_PLUGIN="$<TARGET_FILE:troupe_test_plugin>")
    target_link_libraries(troupe_test_plugins PRIVATE ${CMAKE_DL_LIBS})
    add_dependencies(troupe_test_plugins troupe_test_plugin)
endif()

option(TROUPE_TEST_ENGINE "Also run the plug-in tests with troupe's code in a shared library" OFF)
if(TROUPE_TEST_ENGINE AND TROUPE_SEPARATE_COMPILATION)
    add_library(troupe_test_engine SHARED plugins/engine.cpp)
    target_compile_definitions(troupe_test_engine PRIVATE TROUPE_SEPARATE_COMPILATION)
    troupe_develop(troupe_test_engine HEADERS_ALONE)
    troupe_add_test_program(plugins_in_engine $<TARGET_OBJECTS:troupe_test_plugins>)
    troupe_develop(troupe_test_plugins_in_engine HEADERS_ALONE)
    target_link_libraries(troupe_test_plugins_in_engine PRIVATE troupe_test_engine ${CMAKE_DL_LIBS})
    add_dependencies(troupe_test_plugins_in_engine troupe_test_plugin)
    # Both write the same copy of the plug-in.
    set_tests_properties(plugins plugins_in_engine PROPERTIES RESOURCE_LOCK plugin_copy)
endif()

option(TROUPE_TEST_SURROUNDINGS "Also build a game among other libraries' macros, without exceptions or RTTI" OFF)
if(TROUPE_TEST_SURROUNDINGS)
    add_subdirectory(surroundings)
endif()

if(TROUPE_TEST_WINDOWS)
    add_subdirectory(window)
endif()

option(TROUPE_TEST_TOOLCHAIN "Also test compile errors, machine code, the manual's code and packaging" OFF)
if(TROUPE_TEST_TOOLCHAIN)
    add_subdirectory(checks)
endif()

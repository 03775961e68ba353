set(DOCTEST_NO_INSTALL ON)
troupe_find_or_fetch(doctest https://github.com/doctest/doctest v2.4.12)
find_package(Threads REQUIRED)

add_library(troupe_test_main OBJECT support/main.cpp)
target_link_libraries(troupe_test_main PUBLIC doctest::doctest Threads::Threads)
target_compile_definitions(troupe_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
troupe_develop(troupe_test_main)

# A doctest program, and the test that runs it. Running no case, or skipping one, is a failure.
function(troupe_add_suite name)
    add_executable(troupe_test_${name} ${ARGN})
    target_link_libraries(troupe_test_${name} PRIVATE troupe_test_main)
    troupe_develop(troupe_test_${name})
    add_test(NAME ${name} COMMAND ${troupe_launcher} $<TARGET_FILE:troupe_test_${name}>)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ;[1-9][0-9]* skipped")
endfunction()

troupe_add_suite(core core/core_test.cpp)
troupe_add_suite(ecs ecs/registry_test.cpp ecs/observer_test.cpp ecs/view_test.cpp ecs/layout_test.cpp
                 ecs/model_test.cpp)
troupe_add_suite(parallel ecs/parallel_test.cpp)
troupe_add_suite(events events/event_channel_test.cpp)
troupe_add_suite(input input/input_test.cpp input/gamepad_test.cpp input/action_map_test.cpp
                 input/replay_test.cpp scene/input_events_test.cpp)
target_compile_definitions(troupe_test_input PRIVATE TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/input/samples")
troupe_add_suite(scene scene/lifecycle_test.cpp scene/script_test.cpp scene/frame_test.cpp scene/entity_test.cpp
                 scene/model_test.cpp)

# A sanitizer has an allocator of its own.
if(NOT TROUPE_SANITIZERS)
    troupe_add_suite(allocation scene/allocation_test.cpp)
endif()

if(NOT WIN32)
    add_library(troupe_test_plugin SHARED modules/plugin.cpp)
    set_target_properties(troupe_test_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    troupe_develop(troupe_test_plugin)
    troupe_add_suite(modules modules/modules_test.cpp)
    target_link_libraries(troupe_test_modules PRIVATE troupe_test_plugin)
endif()

if(TROUPE_TEST_WINDOWS)
    add_subdirectory(window)
endif()

option(TROUPE_TEST_TOOLCHAIN "Also test compile errors, machine code, the manual's code and packaging" OFF)
if(TROUPE_TEST_TOOLCHAIN)
    add_subdirectory(checks)
endif()

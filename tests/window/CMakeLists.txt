# Real windows, on an Xvfb of their own, worked by xdotool.
find_program(XVFB_RUN xvfb-run REQUIRED)
find_program(XDOTOOL xdotool REQUIRED)
set(troupe_launcher ${CMAKE_COMMAND} -E env TROUPE_OWN_DISPLAY=1 --unset=WAYLAND_DISPLAY SDL_VIDEODRIVER=x11
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt:fast_unwind_on_malloc=0
    ${XVFB_RUN} -a -s "-screen 0 1280x720x24 -noreset")

set(SDL_TEST_LIBRARY OFF)
troupe_find_or_fetch(SDL3 https://github.com/libsdl-org/SDL release-3.2.24)

add_library(troupe_test_backend_cases OBJECT backend_test.cpp)
target_link_libraries(troupe_test_backend_cases PRIVATE troupe_test_main)
troupe_develop(troupe_test_backend_cases)

function(troupe_add_backend_suite name source)
    troupe_add_suite(${name} ${source})
    target_link_libraries(troupe_test_${name} PRIVATE troupe_test_backend_cases ${ARGN})
    # Two xvfb-run that start together may choose the same display. Taking turns, these must start early.
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display COST 60)
endfunction()

troupe_add_backend_suite(glfw ../glfw/glfw_backend.cpp troupe::glfw)
troupe_add_backend_suite(sdl2 ../sdl/sdl_backend.cpp troupe::sdl)
troupe_add_backend_suite(sdl3 ../sdl/sdl_backend.cpp SDL3::SDL3)
target_compile_definitions(troupe_test_sdl3 PRIVATE TROUPE_SDL_VERSION=3)

if(TROUPE_BUILD_EXAMPLES)
    foreach(example glfw_window sdl_window)
        add_test(NAME example_${example} COMMAND ${troupe_launcher} sh ${CMAKE_CURRENT_SOURCE_DIR}/play_example.sh
                 $<TARGET_FILE:troupe_example_${example}>)
        set_tests_properties(example_${example} PROPERTIES RESOURCE_LOCK display)
    endforeach()

    add_test(NAME example_arena_window COMMAND ${troupe_launcher} sh ${CMAKE_CURRENT_SOURCE_DIR}/play_arena.sh
             $<TARGET_FILE:troupe_example_arena_window>)
    set_tests_properties(example_arena_window PROPERTIES RESOURCE_LOCK display)
    add_test(NAME example_swarm_window COMMAND ${troupe_launcher} $<TARGET_FILE:troupe_example_swarm>
             --agents 2000 --frames 45)
    # It speaks of threads only if it found no display.
    set_tests_properties(example_swarm_window PROPERTIES RESOURCE_LOCK display FAIL_REGULAR_EXPRESSION "thread;^0 fallen")
    if(TROUPE_INTEGRATIONS)
        add_test(NAME example_editor COMMAND ${troupe_launcher} sh ${CMAKE_CURRENT_SOURCE_DIR}/edit_platformer.sh
                 $<TARGET_FILE:troupe_example_platformer> ${PROJECT_SOURCE_DIR}/examples/platformer/data)
        set_tests_properties(example_editor PROPERTIES RESOURCE_LOCK display COST 60)
    endif()
endif()

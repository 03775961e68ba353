# The game without its window.
add_library(troupe_platformer_game OBJECT game.cpp)
target_link_libraries(troupe_platformer_game PUBLIC troupe::box2d troupe::json troupe::lua)
troupe_develop(troupe_platformer_game)

troupe_build_example(platformer_replay replay.cpp)
target_link_libraries(troupe_example_platformer_replay PRIVATE troupe_platformer_game)

function(troupe_add_platformer_run level expected)
    add_test(NAME example_platformer_${level} COMMAND ${CMAKE_COMMAND}
             -DPROGRAM=$<TARGET_FILE:troupe_example_platformer_replay> -DLEVEL=${level} "-DEXPECTED=${expected}"
             -P ${CMAKE_CURRENT_SOURCE_DIR}/test_replay.cmake)
endfunction()

troupe_add_platformer_run(one "^Finished: 25 coins, 0 deaths.*Next: two.json")
troupe_add_platformer_run(two "^Finished: 18 coins, 0 deaths.*Next: three.json")
troupe_add_platformer_run(three "^Finished: 12 coins, 0 deaths")

if(SDL2_FOUND AND troupe_imgui_found)
    troupe_build_example(platformer main.cpp)
    target_link_libraries(troupe_example_platformer PRIVATE troupe_platformer_game troupe::imgui troupe::sdl)
    target_compile_definitions(troupe_example_platformer PRIVATE PLATFORMER_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
endif()

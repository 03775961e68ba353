troupe_add_example(rocks_on_troupe "score [1-9].* [1-9][0-9]* dents" on_troupe.cpp)
add_test(NAME example_entt_port_renames COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/test_renames.cmake)

find_package(EnTT 3.16 QUIET)
if(EnTT_FOUND)
    troupe_build_example(rocks_on_entt on_entt.cpp)
    target_link_libraries(troupe_example_rocks_on_entt PRIVATE EnTT::EnTT)
    add_test(NAME example_entt_port_same_game
             COMMAND ${CMAKE_COMMAND} -DON_ENTT=$<TARGET_FILE:troupe_example_rocks_on_entt>
                     -DON_TROUPE=$<TARGET_FILE:troupe_example_rocks_on_troupe>
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/test_same_game.cmake)
endif()

troupe_build_example(hot_reload main.cpp)
target_link_libraries(troupe_example_hot_reload PRIVATE ${CMAKE_DL_LIBS})
troupe_add_plugin(troupe_example_hot_reload_scripts scripts.cpp)
set_target_properties(troupe_example_hot_reload_scripts PROPERTIES OUTPUT_NAME scripts)

# The same plug-in after an edit, which changes its behaviour and moves its field.
if(TROUPE_BUILD_TESTS AND UNIX)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts.cpp)
    file(READ scripts.cpp source)
    string(REPLACE "walking" "running" source "${source}")
    string(REPLACE "int steps" "double stamina = 1; int steps" source "${source}")
    file(CONFIGURE OUTPUT edited.cpp CONTENT "${source}" @ONLY)
    troupe_add_plugin(troupe_example_hot_reload_edited ${CMAKE_CURRENT_BINARY_DIR}/edited.cpp)
    target_include_directories(troupe_example_hot_reload_edited PRIVATE .)
    add_test(NAME example_hot_reload COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:troupe_example_hot_reload>
             $<TARGET_FILE:troupe_example_hot_reload_scripts> $<TARGET_FILE:troupe_example_hot_reload_edited>)
endif()

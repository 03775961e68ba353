set(cases scene_editor_test.cpp panels_test.cpp links_test.cpp engine_types_test.cpp typed_numbers_test.cpp
          habits_test.cpp view_panel_test.cpp)

# In place of the installed version, so that two presets cover both without building the suite twice each.
set(TROUPE_TEST_OTHER_IMGUI "" CACHE PATH "Where another version of Dear ImGui is installed, to test against that")
troupe_add_suite(imgui ${cases})
if(TROUPE_TEST_OTHER_IMGUI)
    troupe_use_other_version(troupe_test_imgui imgui ${TROUPE_TEST_OTHER_IMGUI})
    set(imgui troupe_other_imgui)
else()
    set(imgui troupe::imgui)
    target_link_libraries(troupe_test_imgui PRIVATE ${imgui})
endif()

if(LUA_FOUND)
    troupe_add_suite(imgui_lua lua_settings_test.cpp level_test.cpp unsaved_edits_test.cpp timeline_panel_test.cpp
                     random_input_test.cpp)
    target_link_libraries(troupe_test_imgui_lua PRIVATE ${imgui} troupe::json troupe::lua)
endif()

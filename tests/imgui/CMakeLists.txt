set(cases scene_editor_test.cpp panels_test.cpp)

# In place of the installed version, so that two presets cover both without building the suite twice each.
set(TROUPE_TEST_OTHER_IMGUI "" CACHE PATH "Where another version of Dear ImGui is installed, to test against that")
troupe_add_suite(imgui ${cases})
if(TROUPE_TEST_OTHER_IMGUI)
    find_library(TROUPE_OTHER_IMGUI_LIBRARY imgui PATHS ${TROUPE_TEST_OTHER_IMGUI}/lib NO_DEFAULT_PATH REQUIRED)
    target_include_directories(troupe_test_imgui SYSTEM PRIVATE ${TROUPE_TEST_OTHER_IMGUI}/include)
    target_link_libraries(troupe_test_imgui PRIVATE ${TROUPE_OTHER_IMGUI_LIBRARY})
else()
    target_link_libraries(troupe_test_imgui PRIVATE troupe::imgui)
endif()

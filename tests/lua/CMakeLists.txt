set(cases script_test.cpp component_test.cpp event_test.cpp job_test.cpp lua_host_test.cpp limits_test.cpp
    reload_test.cpp saved_variables_test.cpp lua_console_test.cpp mistakes_test.cpp link_test.cpp hierarchy_test.cpp
    class_test.cpp require_test.cpp engine_types_test.cpp lent_state_test.cpp whole_characters_test.cpp
    snapshot_test.cpp)
if(UNIX)
    list(APPEND cases small_stack_test.cpp)
endif()
add_compile_definitions(TROUPE_TEST_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

if(box2d_FOUND)
    set(physics_cases collision_test.cpp)
    set(physics troupe::box2d)
endif()
troupe_add_suite(lua ${cases} ${physics_cases} scene_file_test.cpp manual_test.cpp settings_test.cpp
    restart_test.cpp saved_game_test.cpp)
target_link_libraries(troupe_test_lua PRIVATE troupe::lua troupe::json ${physics})

# Built as C++, Lua throws where it would longjmp. Debian's keeps C's linkage, so the same objects serve.
if(TROUPE_TEST_WINDOWS)
    find_library(TROUPE_LUA_CXX_LIBRARY lua5.4-c++ REQUIRED)
    troupe_add_test_program(lua_cxx $<TARGET_OBJECTS:troupe_test_lua>)
    if(TROUPE_SEPARATE_COMPILATION) # the library itself would bring the other Lua
        target_sources(troupe_test_lua_cxx PRIVATE $<TARGET_OBJECTS:troupe_compiled_lua>)
    endif()
    target_link_libraries(troupe_test_lua_cxx PRIVATE ${TROUPE_LUA_CXX_LIBRARY} troupe::json ${physics})
endif()

set(TROUPE_TEST_OTHER_LUA "" CACHE PATH "Where another version of Lua is installed, to test against that too")
if(TROUPE_TEST_OTHER_LUA)
    troupe_add_suite(lua_other ${cases})
    troupe_use_other_version(troupe_test_lua_other lua ${TROUPE_TEST_OTHER_LUA})
endif()

# The targets of the opt-in integrations. Each links the game's own copy of its library, so the game should find or add
# that library before troupe. Failing that, the linker looks for the system's.

function(troupe_add_integration name library)
    add_library(troupe_${name} INTERFACE IMPORTED ${troupe_scope})
    add_library(troupe::${name} ALIAS troupe_${name})
    target_link_libraries(troupe_${name} INTERFACE troupe::troupe ${library})
    target_compile_definitions(troupe_${name} INTERFACE ${ARGN})
endfunction()

if(NOT TARGET troupe::glfw)
    troupe_add_integration(glfw glfw)

    if(TARGET SDL3::SDL3)
        troupe_add_integration(sdl SDL3::SDL3 TROUPE_SDL_VERSION=3)
    elseif(TARGET SDL2::SDL2)
        troupe_add_integration(sdl SDL2::SDL2 TROUPE_SDL_VERSION=2)
    elseif(TARGET SDL2::SDL2-static)
        troupe_add_integration(sdl SDL2::SDL2-static TROUPE_SDL_VERSION=2)
    else()
        troupe_add_integration(sdl SDL2 TROUPE_SDL_VERSION=2)
    endif()

    # nlohmann/json is only headers, so without a target there is nothing to link.
    troupe_add_integration(json "$<TARGET_NAME_IF_EXISTS:nlohmann_json::nlohmann_json>")

    if(TARGET box2d::box2d)
        troupe_add_integration(box2d box2d::box2d)
    else()
        troupe_add_integration(box2d box2d)
    endif()

    # Most games add Dear ImGui as a target of their own.
    if(TARGET imgui::imgui)
        troupe_add_integration(imgui imgui::imgui)
    else()
        troupe_add_integration(imgui imgui)
    endif()

    # Lua has no CMake files of its own, so its target has many names. FindLua sets only variables.
    set(troupe_lua_library lua)
    if(TARGET Lua::Lua)
        set(troupe_lua_library Lua::Lua)
    elseif(TARGET lua::lua)
        set(troupe_lua_library lua::lua)
    elseif(NOT TARGET lua AND LUA_LIBRARIES)
        set(troupe_lua_library ${LUA_LIBRARIES})
    endif()
    troupe_add_integration(lua "${troupe_lua_library}")
    if(troupe_lua_library STREQUAL "${LUA_LIBRARIES}")
        target_include_directories(troupe_lua INTERFACE ${LUA_INCLUDE_DIR})
    endif()
endif()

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
endif()

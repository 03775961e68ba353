# Most of a sanitized build goes on compiling troupe's inline functions again for each program. clang++ can compile them
# once, with a precompiled header, into a library. The g++ builds do not, so a missing include still fails there.

# A fuzzer must compile the code itself, to trace it.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
   OR NOT TROUPE_INTEGRATIONS STREQUAL "ON" OR TROUPE_BUILD_FUZZERS)
    return()
endif()
get_property(troupe_sanitized GLOBAL PROPERTY TROUPE_SANITIZED)
find_package(Threads REQUIRED)

function(troupe_precompile name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    list(TRANSFORM ARGN REPLACE ".+" "<troupe/\\0.hpp>")
    target_precompile_headers(${name} PRIVATE ${ARGN})
    target_compile_options(${name} PRIVATE "SHELL:-Xclang -fmodules-codegen" "SHELL:-Xclang -building-pch-with-obj")
    target_link_libraries(${name} PRIVATE Threads::Threads)
    # It also gets the standard library's unused inline functions, some of which call what is not exported.
    target_link_options(${name} INTERFACE LINKER:--gc-sections)
    troupe_develop(${name})
endfunction()

set(troupe_layers troupe flow reflect replay named_events input_events)
troupe_precompile(troupe_precompiled_layers ${troupe_layers})
troupe_precompile(troupe_precompiled_data ${troupe_layers} json machine_files lua)
# It links no Lua, since the tests choose among several.
target_include_directories(troupe_precompiled_data SYSTEM PRIVATE ${LUA_INCLUDE_DIR}
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)

foreach(target IN LISTS troupe_sanitized)
    get_target_property(type ${target} TYPE)
    get_target_property(links ${target} LINK_LIBRARIES)
    if(type STREQUAL "MODULE_LIBRARY") # a plug-in must have its own copy of the code
        continue()
    elseif(links MATCHES "troupe::json|troupe::lua|troupe_platformer_game")
        target_precompile_headers(${target} REUSE_FROM troupe_precompiled_data)
        target_link_libraries(${target} PRIVATE troupe::lua)
    else()
        target_precompile_headers(${target} REUSE_FROM troupe_precompiled_layers)
    endif()
    target_link_libraries(${target} PRIVATE troupe_precompiled_layers troupe_precompiled_data Threads::Threads)
endforeach()

# What TROUPE_SEPARATE_COMPILATION does: troupe's .ipp files become static libraries, which its targets link.

# A static library of .ipp files. Each argument is one source, made of these layers: "core+ecs". So the compiler can
# inline within a source, and the linker can leave out one that a game does not use.
function(troupe_add_compiled_library name include_dir)
    add_library(${name} STATIC EXCLUDE_FROM_ALL)
    foreach(group IN LISTS ARGN)
        string(REPLACE "+" ";" patterns ${group})
        list(TRANSFORM patterns REPLACE ".+" "${include_dir}/troupe/\\0/detail/*.ipp")
        file(GLOB files RELATIVE ${include_dir} CONFIGURE_DEPENDS ${patterns})
        list(TRANSFORM files REPLACE ".+" "#include <\\0>\n")
        list(JOIN files "" text)
        string(REGEX MATCH "[^+]+$" top ${group})
        file(CONFIGURE OUTPUT troupe_compiled/${top}.cpp CONTENT "${text}")
        target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/troupe_compiled/${top}.cpp)
    endforeach()
    # Each shared library gets its own copy, which must neither stand in for another's nor keep its own from unloading.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                          VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
    target_compile_options(${name} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<PLATFORM_ID:Windows>>>:-fno-gnu-unique>)
endfunction()

# Makes whatever links `target` use the library `name`, which is added first if need be.
function(troupe_compile_once target name include_dir)
    if(NOT TARGET ${name})
        troupe_add_compiled_library(${name} ${include_dir} ${ARGN})
        target_link_libraries(${name} PRIVATE ${target})
    endif()
    # troupe's own tests set this property, to try both modes in one build.
    set(wanted $<NOT:$<BOOL:$<TARGET_PROPERTY:TROUPE_DETAIL_HEADERS_ALONE>>>)
    target_compile_definitions(${target} INTERFACE $<BUILD_INTERFACE:$<${wanted}:TROUPE_SEPARATE_COMPILATION>>)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:$<${wanted}:${name}>>)
endfunction()

function(troupe_warn_if_set_late)
    if(TROUPE_SEPARATE_COMPILATION AND NOT TARGET troupe_compiled)
        message(WARNING "TROUPE_SEPARATE_COMPILATION has no effect. Set it before you add or find troupe.")
    endif()
endfunction()

set(troupe_compiled_integrations box2d imgui json lua)
if(TROUPE_SEPARATE_COMPILATION)
    troupe_compile_once(${troupe_target} troupe_compiled ${troupe_include_dir}
                        core+ecs+events+input+scene changes edit_tools flow hierarchy links platform+reflect plugins snapshot)
    foreach(troupe_layer IN LISTS troupe_compiled_integrations)
        troupe_compile_once(troupe_${troupe_layer} troupe_compiled_${troupe_layer} ${troupe_include_dir} ${troupe_layer})
    endforeach()
elseif(CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL troupe_warn_if_set_late)
endif()

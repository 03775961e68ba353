# The targets of the opt-in integrations. Each links the game's own copy of its library, which the game may find or add
# at any time, in any directory. So the choice waits for the end of the top directory: see choose_library.cmake.
#
#   troupe::lua -> a slot, which the choice fills -> a handle -> the game's target
#
# An imported target is visible only in its own directory and below. A handle is a global target that is made in such a
# directory, so it can be linked from any other. Each find_package(troupe) that makes targets has slots of its own.

cmake_policy(VERSION 3.21...4.0)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/link_graph.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/choose_library.cmake)

# Names the target that holds an integration's library: the library's own, or one of the game's that compiles it.
function(troupe_use_library integration target)
    troupe_detail_describe("${integration}")
    if(ARGN OR NOT integration IN_LIST integrations)
        list(JOIN integrations ", " integrations)
        message(FATAL_ERROR "troupe_use_library takes an integration, and then one target. "
                            "The integrations are ${integrations}.")
    elseif(NOT TARGET troupe_${integration})
        message(FATAL_ERROR "troupe::${integration} is not visible in this directory. "
                            "Call find_package(troupe) in a directory above both this one and the game's.")
    endif()
    get_property(slot TARGET troupe_${integration} PROPERTY TROUPE_DETAIL_SLOT)
    get_property(named TARGET ${slot} PROPERTY TROUPE_DETAIL_NAMED)
    if(named AND NOT named STREQUAL target)
        message(FATAL_ERROR "troupe::${integration} cannot use both \"${named}\" and \"${target}\". "
                            "Call troupe_use_library(${integration} ...) once.")
    endif()
    set_property(TARGET ${slot} PROPERTY TROUPE_DETAIL_NAMED ${target})
    set_property(DIRECTORY APPEND PROPERTY TROUPE_DETAIL_NAMED_SLOTS ${slot})
endfunction()

# Gives the handle of a target that is visible here. It notes what only this directory can tell about that target.
function(troupe_detail_handle out target)
    troupe_detail_unalias(real ${target})
    get_property(home TARGET ${real} PROPERTY BINARY_DIR)
    string(MD5 key "${real} ${home}")
    set(handle troupe_detail_handle_${key})
    if(NOT TARGET ${handle})
        add_library(${handle} INTERFACE IMPORTED GLOBAL)
        set_property(TARGET ${handle} PROPERTY INTERFACE_LINK_LIBRARIES ${real})
    endif()
    get_property(includes TARGET ${real} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    get_property(type TARGET ${real} PROPERTY TYPE)
    get_property(names TARGET ${handle} PROPERTY TROUPE_DETAIL_NAMES)
    list(APPEND names ${real} ${target})
    list(REMOVE_DUPLICATES names)
    set_target_properties(${handle} PROPERTIES TROUPE_DETAIL_INCLUDES "${includes}" TROUPE_DETAIL_TYPE ${type}
                          TROUPE_DETAIL_NAMES "${names}")
    set(${out} ${handle} PARENT_SCOPE)
endfunction()

# Gives the handles of the well-known targets that are visible here, best first.
function(troupe_detail_visible_handles out integration)
    troupe_detail_describe(${integration})
    set(handles "")
    foreach(name IN LISTS known_targets)
        if(name STREQUAL "LUA_LIBRARIES" AND LUA_LIBRARIES) # FindLua sets only variables
            string(MD5 key "${LUA_LIBRARIES} ${LUA_INCLUDE_DIR}")
            set(handle troupe_detail_handle_${key})
            if(NOT TARGET ${handle})
                add_library(${handle} INTERFACE IMPORTED GLOBAL)
                target_link_libraries(${handle} INTERFACE ${LUA_LIBRARIES})
                target_include_directories(${handle} INTERFACE ${LUA_INCLUDE_DIR})
                set(names ${LUA_LIBRARIES})
                list(FILTER names INCLUDE REGEX "[Ll]ua[^/]*$") # not libm, which anything may link
                set_property(TARGET ${handle} PROPERTY TROUPE_DETAIL_NAMES ${names})
            endif()
            list(APPEND handles ${handle})
        elseif(TARGET ${name})
            get_property(type TARGET ${name} PROPERTY TYPE)
            if(NOT type MATCHES "EXECUTABLE|UTILITY|MODULE") # `lua` is often the interpreter
                troupe_detail_handle(handle ${name})
                list(APPEND handles ${handle})
            endif()
        endif()
    endforeach()
    set(${out} "${handles}" PARENT_SCOPE)
endfunction()

# Runs at the end of each directory, and keeps what the top directory will not be able to see.
function(troupe_detail_end_directory)
    troupe_detail_describe("")
    foreach(integration IN LISTS integrations)
        troupe_detail_visible_handles(handles ${integration})
        set_property(DIRECTORY PROPERTY TROUPE_DETAIL_HANDLES_${integration} "${handles}")
        if(TARGET troupe_${integration})
            get_property(slot TARGET troupe_${integration} PROPERTY TROUPE_DETAIL_SLOT)
            set_property(DIRECTORY PROPERTY TROUPE_DETAIL_SLOT_${integration} ${slot})
        endif()
    endforeach()

    get_property(slots DIRECTORY PROPERTY TROUPE_DETAIL_NAMED_SLOTS)
    foreach(slot IN LISTS slots)
        get_property(named TARGET ${slot} PROPERTY TROUPE_DETAIL_NAMED)
        if(TARGET ${named})
            troupe_detail_handle(handle ${named})
            set_property(TARGET ${slot} PROPERTY TROUPE_DETAIL_NAMED_HANDLE ${handle})
        endif()
    endforeach()

    troupe_detail_keep_imported_links()
    set_property(GLOBAL APPEND PROPERTY TROUPE_DETAIL_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# Deferring again puts these after the calls that the game has deferred.
function(troupe_detail_end_build)
    cmake_language(DEFER CALL troupe_detail_end_directory)
    cmake_language(DEFER CALL troupe_detail_choose_libraries)
endfunction()

# CMake has no hook for the end of someone else's directory. But as it leaves one, it restores CMAKE_CURRENT_LIST_FILE and
# then CMAKE_CURRENT_LIST_DIR, while the directory's own file is still the only one on the stack.
function(troupe_detail_on_list_dir variable access value file stack)
    if(access STREQUAL "MODIFIED_ACCESS" AND NOT stack MATCHES ";" AND NOT CMAKE_CURRENT_LIST_FILE STREQUAL stack)
        get_property(chosen GLOBAL PROPERTY TROUPE_DETAIL_CHOSEN)
        if(NOT chosen)
            troupe_detail_end_directory()
        endif()
    endif()
endfunction()

function(troupe_detail_add_integrations)
    get_property(slots GLOBAL PROPERTY TROUPE_DETAIL_SLOTS)
    if(NOT slots)
        variable_watch(CMAKE_CURRENT_LIST_DIR troupe_detail_on_list_dir)
        cmake_language(DEFER DIRECTORY "${CMAKE_BINARY_DIR}" CALL troupe_detail_end_build)
    endif()

    list(LENGTH slots serial)
    troupe_detail_describe("")
    foreach(integration IN LISTS integrations)
        set(slot troupe_detail_slot_${integration}_${serial})
        add_library(${slot} INTERFACE IMPORTED GLOBAL)
        set_property(GLOBAL APPEND PROPERTY TROUPE_DETAIL_SLOTS ${slot})
        add_library(troupe_${integration} INTERFACE IMPORTED ${troupe_scope})
        add_library(troupe::${integration} ALIAS troupe_${integration})
        target_link_libraries(troupe_${integration} INTERFACE troupe::troupe ${slot})
        set_property(TARGET troupe_${integration} PROPERTY TROUPE_DETAIL_SLOT ${slot})

        # What the game has by now serves until the choice, as in a try_compile.
        troupe_detail_visible_handles(handles ${integration})
        set_target_properties(${slot} PROPERTIES TROUPE_DETAIL_INTEGRATION ${integration} TROUPE_DETAIL_EARLY "${handles}"
                              TROUPE_DETAIL_SCOPE "${troupe_scope}")
        if(handles)
            list(GET handles 0 handle)
            troupe_detail_fill_slot(${slot} ${handle} "")
        endif()
    endforeach()
endfunction()

if(NOT TARGET troupe::glfw)
    troupe_detail_add_integrations()
endif()

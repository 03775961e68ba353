if(TARGET troupe::troupe)
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/troupe-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/integrations.cmake")

set(troupe_target troupe::troupe)
get_target_property(troupe_include_dir troupe::troupe INTERFACE_INCLUDE_DIRECTORIES)
include("${CMAKE_CURRENT_LIST_DIR}/separate_compilation.cmake")

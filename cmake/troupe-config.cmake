include("${CMAKE_CURRENT_LIST_DIR}/troupe-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/integrations.cmake")

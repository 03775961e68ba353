cmake_minimum_required(VERSION 3.21)
project(game CXX)

# One library comes before troupe and one after it. GLFW is left to the system.
find_package(nlohmann_json REQUIRED)

message(STATUS "before troupe")
if(TROUPE_URL)
    include(FetchContent)
    FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(troupe)
else()
    find_package(troupe 0.1 REQUIRED)
endif()
message(STATUS "after troupe")
find_package(SDL2 REQUIRED)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE troupe::troupe)
# A warning that troupe's headers would draw, were they not SYSTEM.
target_compile_options(game PRIVATE -Wall -Wswitch-default -Wundef -Werror)

add_executable(integrated integrated.cpp)
target_link_libraries(integrated PRIVATE troupe::glfw troupe::sdl troupe::json)
target_compile_options(integrated PRIVATE -fno-exceptions -fno-rtti)
enable_testing()

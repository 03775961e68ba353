set(BENCHMARK_ENABLE_TESTING OFF)
set(BENCHMARK_ENABLE_INSTALL OFF)
troupe_find_or_fetch(benchmark https://github.com/google/benchmark v1.9.1)
find_package(Threads REQUIRED)

# Whether a small loop happens to straddle a cache line changes its time by 40%. Take that luck from every contender.
if(NOT MSVC)
    add_compile_options(-falign-loops=64)
endif()

add_library(troupe_bench_harness STATIC harness.cpp)
target_link_libraries(troupe_bench_harness PUBLIC benchmark::benchmark)
troupe_develop(troupe_bench_harness UNSANITIZED)

function(troupe_add_benchmark name)
    add_executable(troupe_bench_${name} ${ARGN})
    target_link_libraries(troupe_bench_${name} PRIVATE troupe_bench_harness Threads::Threads)
    troupe_develop(troupe_bench_${name} UNSANITIZED)
    if(EnTT_FOUND)
        target_link_libraries(troupe_bench_${name} PRIVATE EnTT::EnTT)
    endif()
endfunction()

troupe_add_benchmark(dispatch dispatch.cpp)
troupe_add_benchmark(flow flow.cpp)
troupe_add_benchmark(relations hierarchy.cpp links.cpp changes.cpp)
troupe_add_benchmark(files files.cpp)
troupe_add_benchmark(files_memory files_memory.cpp)
troupe_add_benchmark(prefabs prefabs.cpp)
target_link_libraries(troupe_bench_files PRIVATE troupe::json)
target_link_libraries(troupe_bench_files_memory PRIVATE troupe::json)
target_link_libraries(troupe_bench_prefabs PRIVATE troupe::json)

# tools/bench.py times the compiler on each compile_*.cpp; building and running them keeps them right.
troupe_add_benchmark(compile_script compile_script.cpp)
troupe_add_benchmark(compile_save compile_save.cpp)
target_link_libraries(troupe_bench_compile_save PRIVATE troupe::json)

if(LUA_FOUND)
    troupe_add_benchmark(lua lua.cpp)
    troupe_add_benchmark(compile_lua compile_lua.cpp)
    target_link_libraries(troupe_bench_lua PRIVATE troupe::lua)
    target_link_libraries(troupe_bench_compile_lua PRIVATE troupe::lua)
endif()

find_package(EnTT 3.16 QUIET)
if(NOT EnTT_FOUND)
    message(WARNING "troupe: EnTT 3.16 was not found, so the comparison suite will not be built. "
                    "Install the conda-forge package entt, and set EnTT_ROOT to where it is.")
    return()
endif()

troupe_add_benchmark(compare iterate.cpp frame.cpp structure.cpp events.cpp parallel.cpp)
troupe_add_benchmark(scripts scripts.cpp bullets.cpp)
troupe_add_benchmark(systems systems.cpp)
troupe_add_benchmark(upkeep sprites.cpp teardown.cpp)
troupe_add_benchmark(steady steady.cpp)
troupe_add_benchmark(memory memory.cpp)
troupe_add_benchmark(debug iterate.cpp)
target_compile_definitions(troupe_bench_debug PRIVATE TROUPE_BENCH_UNOPTIMISED)
target_compile_options(troupe_bench_debug PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)

# flecs is a contender where it is installed. Set flecs_ROOT in the environment to say where.
find_package(flecs QUIET)
if(flecs_FOUND)
    foreach(program troupe_bench_systems troupe_bench_relations)
        target_link_libraries(${program} PRIVATE $<IF:$<TARGET_EXISTS:flecs::flecs_static>,flecs::flecs_static,flecs::flecs>)
        target_compile_definitions(${program} PRIVATE TROUPE_BENCH_FLECS)
    endforeach()
endif()

troupe_add_benchmark(compile compile_check.cpp compile_troupe.cpp compile_entt.cpp)

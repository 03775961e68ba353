# Each NAME_fuzzer.cpp has a NAME.dict, and its first inputs are listed in tools/long_runs.sh.
function(troupe_add_fuzzer name)
    add_executable(troupe_fuzz_${name} ${name}_fuzzer.cpp)
    target_link_libraries(troupe_fuzz_${name} PRIVATE ${ARGN})
    target_compile_options(troupe_fuzz_${name} PRIVATE -O1 -fsanitize=fuzzer)
    target_link_options(troupe_fuzz_${name} PRIVATE -fsanitize=fuzzer)
    troupe_develop(troupe_fuzz_${name} HEADERS_ALONE)
endfunction()

troupe_add_fuzzer(json troupe::json)
troupe_add_fuzzer(game troupe::json doctest::doctest)
troupe_add_fuzzer(input troupe::troupe)
troupe_add_fuzzer(variables troupe::lua)
troupe_add_fuzzer(console troupe::lua)

# For tools/run soak. It counts the heap itself, which a sanitizer's allocator would get in the way of.
add_executable(troupe_soak EXCLUDE_FROM_ALL soak.cpp)
target_link_libraries(troupe_soak PRIVATE doctest::doctest)
target_compile_definitions(troupe_soak PRIVATE DOCTEST_CONFIG_DISABLE) # the models include it, and do not use it
target_compile_definitions(troupe_soak PRIVATE TROUPE_DETAIL_ASSERTIONS)
troupe_develop(troupe_soak UNSANITIZED HEADERS_ALONE)

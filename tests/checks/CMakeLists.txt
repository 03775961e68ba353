# Checks that run the compiler themselves. They need g++ or clang++, Python, git and objdump.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

function(troupe_add_check name)
    add_test(NAME check_${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py
             ${CMAKE_CXX_COMPILER} ${ARGN})
endfunction()

troupe_add_check(compile_errors)
troupe_add_check(headers)
troupe_add_check(docs)
troupe_add_check(packaging)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    troupe_add_check(codegen)
endif()

# Replays LEVEL's recording three times. Each run must print something that matches EXPECTED, and all the same.
# The checksum itself is not fixed here, since it depends on the processor and on how Box2D was built.
set(here ${CMAKE_CURRENT_LIST_DIR})
foreach(run 1 2 3)
    execute_process(COMMAND ${PROGRAM} ${here}/data levels/${LEVEL}.json ${here}/recordings/${LEVEL}.input
                    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0 OR NOT output MATCHES "${EXPECTED}")
        message(FATAL_ERROR "Expected success and \"${EXPECTED}\", but got ${status} and:\n${output}")
    endif()
    if(DEFINED previous AND NOT output STREQUAL previous)
        message(FATAL_ERROR "Two runs ended differently:\n${previous}${output}")
    endif()
    set(previous "${output}")
endforeach()

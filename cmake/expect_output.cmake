# Runs PROGRAM, and fails unless it succeeds and prints something that matches EXPECTED.
# CTest's own PASS_REGULAR_EXPRESSION would ignore the exit code, and with it a sanitizer's report.
execute_process(COMMAND ${PROGRAM} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status EQUAL 0 OR NOT output MATCHES "${EXPECTED}")
    message(FATAL_ERROR "Expected success and \"${EXPECTED}\", but got ${status} and:\n${output}")
endif()

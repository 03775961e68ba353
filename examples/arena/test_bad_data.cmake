# Spoils a copy of the data in one place at a time. PROGRAM must say what is wrong.
function(expect_outcome code file old new expected)
    file(REMOVE_RECURSE ${SCRATCH})
    file(COPY ${CMAKE_CURRENT_LIST_DIR}/data/ DESTINATION ${SCRATCH})
    file(READ ${SCRATCH}/${file} text)
    string(REPLACE "${old}" "${new}" text "${text}")
    file(WRITE ${SCRATCH}/${file} "${text}")
    execute_process(COMMAND ${PROGRAM} --data ${SCRATCH} RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE output)
    if(NOT status EQUAL code OR NOT output MATCHES "${expected}")
        message(FATAL_ERROR "Expected exit code ${code} and \"${expected}\", but got ${status} and:\n${output}")
    endif()
endfunction()

expect_outcome(1 grunt.json health helth "grunt.json:8: .*helth: unknown field. Did you mean .health")
expect_outcome(1 brute.json "\"health\": 6" "\"health\": 0" "brute.json:9: .*some health")
expect_outcome(1 level.json runner.json ruuner.json "ruuner.json: cannot read the file")
expect_outcome(1 level.json "\"name\": \"Player\"" "\"name\": \"Hero\"" "level.json: no entity named .Player")

if(LUA)
    expect_outcome(1 stalker.json stride strid "stalker.json:14: .*strid.*Did you mean .stride")
    expect_outcome(1 stalker.lua "self.ticks = 0" "self.ticks = = 0" "stalker.lua:12: unexpected symbol")
    # A mistake that shows only in play stops that enemy, and the game goes on.
    expect_outcome(0 stalker.lua "velocity.x" "velocity.z" "stalker.lua:27: Velocity has no field .z.*has stopped")
endif()

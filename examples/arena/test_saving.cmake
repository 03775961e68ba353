# Replays a few keys at a time. PROGRAM must carry a game from one run to the next, or say why it cannot.
file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})

# Each further argument is a key, and for how many frames it is held. Sets `summary`.
function(play save_file expected)
    set(text "troupe-input 1\nbegin\n")
    foreach(step ${ARGN})
        string(REGEX REPLACE "(.+):(.+)" "press \\1\nframe 0.016666668 \\2\nrelease \\1\nframe 0 1\n" lines ${step})
        string(APPEND text "${lines}")
    endforeach()
    file(WRITE ${SCRATCH}/keys.input "${text}end\n")
    execute_process(COMMAND ${PROGRAM} --replay keys.input --save ${save_file} WORKING_DIRECTORY ${SCRATCH}
                    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE notice)
    if(NOT status EQUAL 0 OR NOT notice MATCHES "${expected}")
        message(FATAL_ERROR "Expected success and \"${expected}\", but got ${status} and:\n${notice}")
    endif()
    string(REGEX MATCH "Stopped.*" output "${output}")
    set(summary "${output}" PARENT_SCOPE)
endfunction()

function(expect_summary expected)
    if(NOT summary STREQUAL expected)
        message(FATAL_ERROR "Expected ${expected}but got ${summary}")
    endif()
endfunction()

set(opening Space:1 D:30 Left:100)
if(NOT JSON)
    play(game.json "Not saved: .*without nlohmann/json" ${opening} K:1)
    play(game.json "Not loaded: .*without nlohmann/json" ${opening} L:1)
    return()
endif()

play(game.json "Saved" ${opening} K:1 Up:40)
set(played_on "${summary}")
play(game.json "Loaded" Space:1 A:10 L:1 Up:40)
expect_summary("${played_on}")

# A failure leaves the game as it was.
play(game.json "^$" ${opening} X:1 Up:40)
set(undisturbed "${summary}")
file(READ ${SCRATCH}/game.json sound)
function(expect_refusal old new expected)
    string(REGEX REPLACE "${old}" "${new}" text "${sound}")
    file(WRITE ${SCRATCH}/bad.json "${text}")
    play(bad.json "Not loaded: bad.json${expected}" ${opening} L:1 Up:40)
    expect_summary("${undisturbed}")
endfunction()

expect_refusal("\"lives\": 3" "\"lives\": -1" ":[0-9]+: .*out of range")
expect_refusal("\"name\": \"Player\"" "\"name\": \"Hero\"" ": .*no .Player. with a Position")
play(missing.json "Not loaded: missing.json: cannot read" ${opening} L:1)
play(keys.input/game.json "Not saved: keys.input/game.json" ${opening} K:1)

# Types at PROGRAM twice. The second run must find what the first one saved.
function(expect_replies typed expected)
    file(WRITE ${SCRATCH}/typed "${typed}")
    execute_process(COMMAND ${PROGRAM} ${SCRATCH}/village.saved INPUT_FILE ${SCRATCH}/typed
                    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0 OR NOT output MATCHES "${expected}")
        message(FATAL_ERROR "Expected success and \"${expected}\", but got ${status} and:\n${output}")
    endif()
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
expect_replies([[
/add Bo
/job Bo Smit
/job Bo Smith
/day
for _, npc in ipairs(scene:FindEntitiesWith("Villager")) do
    npc:GetComponent("Villager").coins = npc:GetComponent("Villager").coins + 10
end
Find("Ada"):GetComponent("Villager")
/remove Ada
]] "Bo: Idle.*error: .*Did you mean .Smith.*Bo: Smith, 0 coins.*>> >> .*Villager .coins = 12, job = .Farmer")
expect_replies("/day\n/list\n" "goes by..> Bo: Smith, 20 coins.> $")

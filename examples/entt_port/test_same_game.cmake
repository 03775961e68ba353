# Plays the programs ON_ENTT and ON_TROUPE, and fails unless both succeed and report the same game.
execute_process(COMMAND ${ON_ENTT} OUTPUT_VARIABLE on_entt COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${ON_TROUPE} OUTPUT_VARIABLE on_troupe COMMAND_ERROR_IS_FATAL ANY)
if(NOT on_entt STREQUAL on_troupe)
    message(FATAL_ERROR "The games ended differently.\nOn EnTT:\n${on_entt}\nOn troupe:\n${on_troupe}")
endif()

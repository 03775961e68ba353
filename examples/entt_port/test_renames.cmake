# Renames on_entt.cpp by the tables of docs/from-entt.md, and fails unless that gives on_troupe.cpp.

# The program from its class onwards, with no white space, since a longer name may move a line break.
function(read_game name)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp text)
    string(FIND "${text}" "class Game" start)
    string(SUBSTRING "${text}" ${start} -1 text)
    string(REGEX REPLACE "[ \r\n]" "" text "${text}")
    set(${name} "${text}" PARENT_SCOPE)
endfunction()

function(rename from to)
    string(REGEX REPLACE "${from}" "${to}" on_entt "${on_entt}")
    set(on_entt "${on_entt}" PARENT_SCOPE)
endfunction()

read_game(on_entt)
read_game(on_troupe)

rename("entt::registry" "Registry")
rename("entt::entity" "EntityId")
rename("entt::null" "EntityId{}")
rename("entt::dispatcher" "EventChannel")
rename("entt::scoped_connection" "Subscription")
rename("ctx\\(\\)\\.emplace<" "EmplaceResource<")
rename("ctx\\(\\)\\.get<" "GetResource<")
rename(">\\(entt::exclude(<[A-Za-z]+>)\\)" ",Without\\1>()")
rename("\\.each\\(\\)" "")
rename("[a-z]+\\.use<[A-Za-z]+>\\(\\);" "")
rename("sink<[A-Za-z]+>\\(\\)\\.connect" "Subscribe")
foreach(call create=Create destroy=Destroy emplace=Add emplace_or_replace=Set replace=Set get_or_emplace=GetOrAdd
             get=Get try_get=TryGet all_of=Has any_of=HasAny remove=Remove clear=RemoveAll sort=Sort view=View
             each=Each front=First on_construct=OnAdd on_destroy=OnRemove enqueue=Enqueue update=Dispatch)
    string(REGEX MATCH "(.+)=(.+)" call ${call})
    rename("\\.${CMAKE_MATCH_1}([<(])" ".${CMAKE_MATCH_2}\\1")
endforeach()
# An observer takes the id and the component, so a method that takes neither is wrapped.
rename("<([A-Za-z]+)>\\(\\)\\.connect<&Game::([A-Za-z]+)>\\(\\*this\\)" "<\\1>([this](EntityId,\\1&){\\2();})")

if(NOT on_entt STREQUAL on_troupe)
    message(FATAL_ERROR "The games differ by more than names.\nRenamed:\n${on_entt}\nOn troupe:\n${on_troupe}")
endif()

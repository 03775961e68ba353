# A small source that uses troupe takes most of the 65,279 sections that MSVC allows an object by default.
# This file runs in the game's build, so an installed troupe suits whichever compiler finds it. `MSVC` covers clang-cl.
# mingw-w64's -Wa,-mbig-obj is left to the game: with it, g++ cannot link objects that were compiled with -flto.
set_property(TARGET ${troupe_target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
             "$<BUILD_INTERFACE:$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<OR:$<CXX_COMPILER_ID:MSVC>,$<BOOL:${MSVC}>>>:/bigobj>>")

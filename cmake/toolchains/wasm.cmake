# WebAssembly, built by conda-forge's Emscripten and run by node.
cmake_path(SET troupe_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/conda/emscripten)
set(CMAKE_CROSSCOMPILING_EMULATOR ${troupe_prefix}/bin/node)
file(GLOB troupe_emscripten ${troupe_prefix}/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
include(${troupe_emscripten})

# For the tests' sake, not troupe's: they throw, start threads, read their samples and grow large.
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -pthread")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sPTHREAD_POOL_SIZE=8 -sNODERAWFS -sSTACK_SIZE=8MB -sINITIAL_MEMORY=1GB")

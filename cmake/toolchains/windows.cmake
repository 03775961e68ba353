# 64-bit Windows, built by mingw-w64 and run by wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)

# Keeps the search for libraries from finding Linux's.
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# The C++ runtime stays in DLLs, so that a program and its plug-ins share one.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++-6.dll OUTPUT_VARIABLE troupe_runtime)
cmake_path(GET troupe_runtime PARENT_PATH troupe_runtime)
file(WRITE ${CMAKE_BINARY_DIR}/wine.sh
     "export WINEPATH='${troupe_runtime};/usr/x86_64-w64-mingw32/lib' WINEPREFIX='${CMAKE_BINARY_DIR}/wine'\n"
     "WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe= DISPLAY= exec wine \"$@\"\n")
set(CMAKE_CROSSCOMPILING_EMULATOR sh ${CMAKE_BINARY_DIR}/wine.sh)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(troupe_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/troupe)

install(DIRECTORY include/troupe DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/troupe)
install(TARGETS troupe EXPORT troupe INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT troupe NAMESPACE troupe:: FILE troupe-targets.cmake DESTINATION ${troupe_package_dir})

set(troupe_debugger_dir ${CMAKE_INSTALL_DATADIR}/troupe)
install(FILES debug/troupe.natvis debug/troupe_gdb.py DESTINATION ${troupe_debugger_dir} COMPONENT debugger)
# Visual Studio uses a natvis file that is among a project's sources.
cmake_path(APPEND troupe_natvis "$<INSTALL_PREFIX>" ${troupe_debugger_dir} troupe.natvis)
target_sources(troupe INTERFACE "$<INSTALL_INTERFACE:$<$<CXX_COMPILER_ID:MSVC>:${troupe_natvis}>>")

# A program written against one release works with every later one.
write_basic_package_version_file(troupe-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/troupe-config.cmake cmake/big_objects.cmake cmake/choose_library.cmake cmake/integrations.cmake
        cmake/libraries.cmake cmake/link_graph.cmake cmake/separate_compilation.cmake
        ${PROJECT_BINARY_DIR}/troupe-config-version.cmake DESTINATION ${troupe_package_dir})

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(troupe_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/troupe)

install(DIRECTORY include/troupe DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/troupe)
install(TARGETS troupe EXPORT troupe INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT troupe NAMESPACE troupe:: FILE troupe-targets.cmake DESTINATION ${troupe_package_dir})

# A program written against one release works with every later one.
write_basic_package_version_file(troupe-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/troupe-config.cmake cmake/integrations.cmake ${PROJECT_BINARY_DIR}/troupe-config-version.cmake
        DESTINATION ${troupe_package_dir})

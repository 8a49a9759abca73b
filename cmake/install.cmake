# Installs the headers, a CMake package and a pkg-config file. All three can be moved together.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/gridalg)

install(DIRECTORY include/gridalg DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS gridalg EXPORT gridalg INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gridalg NAMESPACE gridalg:: FILE gridalg-targets.cmake DESTINATION ${package_dir})

write_basic_package_version_file(gridalg-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/gridalg-config.cmake ${PROJECT_BINARY_DIR}/gridalg-config-version.cmake
  DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gridalg.pc.in gridalg.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridalg.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

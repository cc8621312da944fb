# Installs what find_package(samedev) reads.
#
# The folders are bin, include and lib on every system, since the installed programs find one
# another by those names.

include(CMakePackageConfigHelpers)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/samedevConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(EXPORT samedevTargets NAMESPACE samedev:: DESTINATION lib/cmake/samedev)
install(FILES
  ${CMAKE_CURRENT_LIST_DIR}/package/samedevConfig.cmake
  ${CMAKE_CURRENT_LIST_DIR}/package/samedevLint.cmake
  ${PROJECT_BINARY_DIR}/package/samedevConfigVersion.cmake
  DESTINATION lib/cmake/samedev)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/samedev)

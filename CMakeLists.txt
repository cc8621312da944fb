cmake_minimum_required(VERSION 3.22)

# The version is written in one place.
file(STRINGS pyproject.toml samedev_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+(\\.[0-9]+)*" samedev_version "${samedev_version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pyproject.toml)

# pip has no presets. Unless the user names a compiler, it gets the one that the tests use.
if(SKBUILD AND NOT DEFINED ENV{CC} AND NOT DEFINED ENV{CXX} AND NOT CMAKE_TOOLCHAIN_FILE)
  find_program(SAMEDEV_PREFERRED_CXX clang++-22)
  if(SAMEDEV_PREFERRED_CXX AND NOT CMAKE_C_COMPILER AND NOT CMAKE_CXX_COMPILER)
    set(CMAKE_C_COMPILER clang-22)
    set(CMAKE_CXX_COMPILER clang++-22)
  endif()
endif()

project(samedev VERSION ${samedev_version} LANGUAGES C CXX)

option(SAMEDEV_LINTER "Build the linter, which needs LLVM" ${PROJECT_IS_TOP_LEVEL})
option(SAMEDEV_SELF_CONTAINED "Make a linter that runs where there is no LLVM or Z3" OFF)
option(SAMEDEV_WERROR "Treat compiler warnings as errors" OFF)
option(SAMEDEV_SANITIZE "Build with ASan and UBSan" OFF)
option(SAMEDEV_TESTS "Build the tests, which need GoogleTest and lit" ON)

add_subdirectory(runtime)
include(cmake/InstallPackage.cmake)
if(NOT SAMEDEV_LINTER)
  return()
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# LLVM's libraries need not lie where the loader looks.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_program(SAMEDEV_CCACHE ccache)
if(SAMEDEV_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${SAMEDEV_CCACHE})
endif()

add_compile_options(-Wall -Wextra $<$<BOOL:${SAMEDEV_WERROR}>:-Werror>)
# A unity source includes the others by their full paths. Left in the text of assertions, those
# would keep ccache from sharing objects between checkouts.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(SAMEDEV_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)

add_library(samedev-llvm INTERFACE)
target_include_directories(samedev-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(samedev-llvm INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(samedev-llvm INTERFACE -fno-exceptions)

add_library(samedev-clang INTERFACE)

if(SAMEDEV_SELF_CONTAINED)
  include(cmake/StaticClang.cmake)
else()
  target_link_libraries(samedev-llvm INTERFACE LLVM)
  target_link_libraries(samedev-clang INTERFACE ${SAMEDEV_CLANG_LIBRARY} samedev-llvm)
endif()

add_library(samedev-z3 INTERFACE)
target_include_directories(samedev-z3 SYSTEM INTERFACE ${SAMEDEV_Z3_INCLUDE_DIR})
target_link_libraries(samedev-z3 INTERFACE ${SAMEDEV_Z3_LIBRARY})

include(cmake/TreeSitter.cmake)
include(cmake/Layers.cmake)
add_subdirectory(runtime/simulator)
add_subdirectory(checks)
add_subdirectory(tool)
include(cmake/InstallLinter.cmake)

if(SAMEDEV_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(bench)
endif()

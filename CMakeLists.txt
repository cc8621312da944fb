cmake_minimum_required(VERSION 3.22)
project(samedev VERSION 0.1.0 LANGUAGES C CXX)

option(SAMEDEV_WERROR "Treat compiler warnings as errors" OFF)
option(SAMEDEV_SANITIZE "Build with ASan and UBSan" OFF)
option(SAMEDEV_TESTS "Build the tests, which need GoogleTest and lit" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_program(SAMEDEV_CCACHE ccache)
if(SAMEDEV_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${SAMEDEV_CCACHE})
endif()

add_compile_options(-Wall -Wextra $<$<BOOL:${SAMEDEV_WERROR}>:-Werror>)
if(SAMEDEV_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# Clang's own CMake package demands every static library and tool of the
# distribution, while the linter needs only the shared one.
find_library(SAMEDEV_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

# toml++'s own CMake package may link a shared library that was built with exceptions.
find_path(SAMEDEV_TOML_INCLUDE_DIR toml++/toml.h DOC "The folder that holds toml++/")
if(NOT SAMEDEV_TOML_INCLUDE_DIR)
  message(FATAL_ERROR
    "Cannot find the headers of toml++ 3. Install them (libtomlplusplus-dev on Debian and "
    "Ubuntu), or set SAMEDEV_TOML_INCLUDE_DIR to the folder that holds toml++/toml.h.")
endif()

add_library(samedev-llvm INTERFACE)
target_include_directories(samedev-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(samedev-llvm INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(samedev-llvm INTERFACE -fno-exceptions)
target_link_libraries(samedev-llvm INTERFACE LLVM)

add_library(samedev-clang INTERFACE)
target_link_libraries(samedev-clang INTERFACE ${SAMEDEV_CLANG_LIBRARY} samedev-llvm)

add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(runtime)

if(SAMEDEV_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

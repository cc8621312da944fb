# Finds what the linter is built from, and names all that is missing in one message.

set(lacking "")
set(apt_packages "")
macro(samedev_require found what packages)
  if(NOT ${found})
    string(APPEND lacking "    ${what} (${found})\n")
    string(APPEND apt_packages " ${packages}")
  endif()
endmacro()

find_package(LLVM 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
samedev_require(LLVM_DIR "LLVM 22.1" llvm-22-dev)

# Clang's own CMake package demands every library and tool of the distribution. The search keeps to
# LLVM's folders, so that it cannot find a Clang of another version.
find_path(SAMEDEV_CLANG_INCLUDE_DIR clang/AST/Decl.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
samedev_require(SAMEDEV_CLANG_INCLUDE_DIR "Clang's headers" libclang-22-dev)
find_library(SAMEDEV_CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(NOT SAMEDEV_SELF_CONTAINED)
  samedev_require(SAMEDEV_CLANG_LIBRARY "Clang's shared library" libclang-cpp22-dev)
endif()

# toml++'s own CMake package may link a shared library that was built with exceptions.
find_path(SAMEDEV_TOML_INCLUDE_DIR toml++/toml.h DOC "The folder that holds toml++/")
samedev_require(SAMEDEV_TOML_INCLUDE_DIR "toml++ 3" libtomlplusplus-dev)

find_path(SAMEDEV_Z3_INCLUDE_DIR z3++.h PATH_SUFFIXES z3)
find_library(SAMEDEV_Z3_LIBRARY z3)
samedev_require(SAMEDEV_Z3_LIBRARY Z3 libz3-dev)

if(SAMEDEV_SELF_CONTAINED AND (LLVM_ENABLE_ZLIB OR NOT LLVM_FOUND))
  find_library(SAMEDEV_ZLIB_ARCHIVE libz.a)
  samedev_require(SAMEDEV_ZLIB_ARCHIVE "zlib's static library" zlib1g-dev)
endif()
if(SAMEDEV_SELF_CONTAINED AND (LLVM_ENABLE_ZSTD OR NOT LLVM_FOUND))
  find_library(SAMEDEV_ZSTD_ARCHIVE libzstd.a)
  samedev_require(SAMEDEV_ZSTD_ARCHIVE "Zstandard's static library" libzstd-dev)
endif()

if(lacking)
  message(FATAL_ERROR
    "samedev cannot be built without:\n${lacking}"
    "On Debian and Ubuntu, where LLVM 22 may have to come from apt.llvm.org:\n"
    "    apt-get install${apt_packages}\n"
    "Elsewhere, install their equivalents, or set the CMake variables in parentheses.")
endif()

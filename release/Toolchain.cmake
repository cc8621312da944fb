# Builds against glibc 2.28, from the folder that `./dev release` fills with toolchain.yml and z3.txt.

set(toolchain $ENV{SAMEDEV_TOOLCHAIN})

set(CMAKE_C_COMPILER ${toolchain}/bin/clang)
set(CMAKE_CXX_COMPILER ${toolchain}/bin/clang++)
set(CMAKE_SYSROOT ${toolchain}/x86_64-conda-linux-gnu/sysroot)
# conda-forge's configuration would leave this folder in each binary's search path.
set(CMAKE_C_FLAGS_INIT --no-default-config)
set(CMAKE_CXX_FLAGS_INIT --no-default-config)

# Clang needs a newer libstdc++ than such a system has. Z3 loads the system's, and must not be bound
# to parts of this one.
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-fuse-ld=lld -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL")
set(CMAKE_MODULE_LINKER_FLAGS_INIT -fuse-ld=lld)

# Nothing of the building machine's may be found.
set(CMAKE_FIND_ROOT_PATH ${toolchain} ${toolchain}/pypi/z3)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)

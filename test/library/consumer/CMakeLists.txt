# A project that uses the library, from its sources or from an installation.

cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(SAMEDEV_SOURCES)
  if(BUILD STREQUAL "cuda")
    find_package(CUDAToolkit REQUIRED)
  endif()
  add_subdirectory(${SAMEDEV_SOURCES} samedev)
else()
  find_package(samedev REQUIRED COMPONENTS ${BUILD})
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE samedev::${BUILD})

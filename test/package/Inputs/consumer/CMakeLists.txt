# A project that uses an installed samedev. The tests lay it over Inputs/extension.

cmake_minimum_required(VERSION 3.22)
project(demo CXX)

find_package(samedev ${WANTED_VERSION} REQUIRED COMPONENTS runtime ${WANTED_COMPONENT})

add_library(demo OBJECT op.cpp launch.cu)
set_source_files_properties(launch.cu PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-x;cu")
add_library(host OBJECT op.cpp)
foreach(target IN ITEMS demo host)
  target_link_libraries(${target} PRIVATE samedev::runtime)
  target_include_directories(${target} SYSTEM PRIVATE ${TORCH_ROOT}/include)
  target_compile_definitions(${target} PRIVATE ${MACROS})
endforeach()

if(samedev_linter_FOUND)
  samedev_add_lint(lint-build TARGETS demo OPTIONS --cuda-root ${CUDA_ROOT})
  samedev_add_lint(lint-sources PATHS op.cpp launch.cu
    OPTIONS --strict --torch-root ${TORCH_ROOT} --cuda-root ${CUDA_ROOT})
endif()

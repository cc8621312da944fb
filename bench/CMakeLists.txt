# Builds the benchmark of the one-line check. No test runs it.

find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT EXISTS "${SAMEDEV_TORCH_ROOT}/lib/libtorch_cpu.so")
  message(STATUS "samedev-check-cost needs Google Benchmark and PyTorch's libraries")
  return()
endif()

add_executable(samedev-check-cost check_cost.cpp)
target_include_directories(samedev-check-cost PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(samedev-check-cost SYSTEM PRIVATE ${SAMEDEV_TORCH_ROOT}/include)
target_link_libraries(samedev-check-cost PRIVATE samedev-runtime benchmark::benchmark
  ${SAMEDEV_TORCH_ROOT}/lib/libtorch_cpu.so ${SAMEDEV_TORCH_ROOT}/lib/libc10.so)

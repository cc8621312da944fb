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

# The guards are PyTorch's own, and `samedev simulate` gives them GPUs.
if(SAMEDEV_CUDART AND EXISTS "${SAMEDEV_TORCH_ROOT}/lib/libtorch_cuda.so")
  # libtorch_cuda only registers the backend, so no symbol asks for it. GNU ld may resolve its
  # own symbols against the system's NCCL, which the loader does not use.
  target_link_options(samedev-check-cost PRIVATE LINKER:--no-as-needed,--allow-shlib-undefined)
  target_compile_definitions(samedev-check-cost PRIVATE WITH_CUDA_GUARD)
  target_include_directories(samedev-check-cost SYSTEM PRIVATE ${SAMEDEV_CUDA_ROOT}/include)
  target_link_libraries(samedev-check-cost PRIVATE ${SAMEDEV_TORCH_ROOT}/lib/libtorch_cuda.so
    ${SAMEDEV_TORCH_ROOT}/lib/libc10_cuda.so ${SAMEDEV_CUDART})
endif()

// CUDA's functions that load and launch kernels, with those that nvcc's
// generated code calls.

#include <vector>

#include "../kernels.h"
#include "../properties.h"
#include "per_thread.h"

namespace samedev::simulator {
namespace {

/// What stands between `<<<` and `>>>`, and the start of cudaLaunchConfig_t.
struct Configuration {
  Extent grid;
  Extent block;
  size_t shared_bytes;
  Handle stream;
};

/// The start of CUlaunchConfig.
struct DriverConfiguration {
  Extent grid;
  Extent block;
  unsigned shared_bytes;
  Handle stream;
};

/// The start of cudaFuncAttributes.
struct FunctionAttributes {
  size_t shared_bytes = 0;
  size_t constant_bytes = 0;
  size_t local_bytes = 0;
  int max_threads = max_block_threads;
  int registers = 32;
  int ptx_version = architecture;
  int binary_version = architecture;
  int cache_mode = 0;
  int max_dynamic_shared_bytes = 49152;
};

/// A launch's arguments may launch too.
thread_local std::vector<Configuration> configurations;

} // namespace

extern "C" {

Module* __cudaRegisterFatBinary(const void* image) {
  return register_module(image);
}

void __cudaRegisterFatBinaryEnd(Module* /*module*/) {}

void __cudaUnregisterFatBinary(Module* /*module*/) {}

void __cudaRegisterFunction(
    Module* module,
    const void* stub,
    const char* /*function*/,
    const char* symbol) {
  register_kernel(module, stub, symbol);
}

Status __cudaGetKernel(const void** kernel, const void* stub) {
  return answer(kernel, stub);
}

unsigned __cudaPushCallConfiguration(
    Extent grid,
    Extent block,
    size_t shared_bytes,
    Handle stream) {
  configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

Status __cudaPopCallConfiguration(
    Extent* grid,
    Extent* block,
    size_t* shared_bytes,
    Handle* stream) {
  if (configurations.empty()) {
    return remember(Status::InvalidConfiguration);
  }
  const Configuration last = configurations.back();
  configurations.pop_back();
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  return answer(stream, last.stream);
}

Status cudaLaunchKernel(
    const void* function,
    Extent grid,
    Extent block,
    void** parameters,
    size_t /*shared_bytes*/,
    Handle stream) {
  return launch_kernel({function, grid, block, stream, parameters});
}

[[gnu::alias(
    "cudaLaunchKernel")]] decltype(cudaLaunchKernel) __cudaLaunchKernel,
    __cudaLaunchKernel_ptsz, cudaLaunchKernel_ptsz, cudaLaunchCooperativeKernel,
    cudaLaunchCooperativeKernel_ptsz;

Status cudaLaunchKernelExC(
    const Configuration* how,
    const void* function,
    void** parameters) {
  return launch_kernel(
      {function, how->grid, how->block, how->stream, parameters});
}

Status cudaFuncGetAttributes(
    FunctionAttributes* attributes,
    const void* function) {
  return answer(
      attributes,
      FunctionAttributes{.ptx_version = kernel_architecture(function)});
}

Status cudaFuncSetAttribute(const void*, int /*attribute*/, int /*value*/) {
  return Status::Success;
}

Status cudaFuncSetCacheConfig(const void*, int /*preference*/) {
  return Status::Success;
}

Status cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks) {
  return answer(blocks, 2);
}

SAMEDEV_ALSO_AS(cudaOccupancyMaxActiveBlocksPerMultiprocessor, WithFlags);

Status cuModuleLoadData(Module** module, const void* image) {
  return answer(module, load_module(image, __builtin_return_address(0)));
}

Status cuModuleUnload(Module* /*module*/) {
  return Status::Success;
}

Status
cuModuleGetFunction(const void** function, Module* module, const char* symbol) {
  return answer(function, load_kernel(module, symbol));
}

Status cuFuncGetAttribute(int* value, int attribute, const void* /*function*/) {
  constexpr FunctionAttributes all;
  switch (attribute) {
    case 0:
      return answer(value, all.max_threads);
    case 4:
      return answer(value, all.registers);
    default:
      return answer(value, 0);
  }
}

Status cuFuncSetAttribute(const void* function, int attribute, int value) {
  return cudaFuncSetAttribute(function, attribute, value);
}

Status cuFuncSetCacheConfig(const void* function, int preference) {
  return cudaFuncSetCacheConfig(function, preference);
}

Status cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks);
}

Status cuLaunchKernel(
    const void* function,
    unsigned grid_x,
    unsigned grid_y,
    unsigned grid_z,
    unsigned block_x,
    unsigned block_y,
    unsigned block_z,
    unsigned /*shared_bytes*/,
    Handle stream,
    void** parameters) {
  const Extent grid{grid_x, grid_y, grid_z};
  const Extent block{block_x, block_y, block_z};
  return launch_kernel({function, grid, block, stream, parameters});
}

[[gnu::alias(
    "cuLaunchKernel")]] decltype(cuLaunchKernel) cuLaunchCooperativeKernel;

Status cuLaunchKernelEx(
    const DriverConfiguration* how,
    const void* function,
    void** parameters) {
  return launch_kernel(
      {function, how->grid, how->block, how->stream, parameters});
}

SAMEDEV_ALSO_AS(cudaLaunchKernelExC, _ptsz);
SAMEDEV_ALSO_AS(cuLaunchKernel, _ptsz);
SAMEDEV_ALSO_AS(cuLaunchKernelEx, _ptsz);
SAMEDEV_ALSO_AS(cuModuleLoadData, Ex);

} // extern "C"

} // namespace samedev::simulator

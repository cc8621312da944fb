// Turns a CUDA status into an exception.
#pragma once
#include <c10/util/Exception.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

namespace c10::cuda {
void c10_cuda_check_implementation(
    int32_t err, const char* filename, const char* function_name, uint32_t line_number,
    bool include_device_assertions);
} // namespace c10::cuda

#define C10_CUDA_CHECK(call)                                                               \
  do {                                                                                     \
    const cudaError_t status_ = call;                                                      \
    c10::cuda::c10_cuda_check_implementation(status_, __FILE__, __func__, __LINE__, true); \
  } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())

// Streams, library handles and properties of the current device.
#pragma once
#include <ATen/Functions.h>
#include <c10/cuda/CUDAStream.h>
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>

#define AT_CUDA_CHECK(call) C10_CUDA_CHECK(call)

namespace at::cuda {
int64_t getNumGPUs();
cudaDeviceProp* getCurrentDeviceProperties();
cudaDeviceProp* getDeviceProperties(c10::DeviceIndex device);
int warp_size();
cublasHandle_t getCurrentCUDABlasHandle(bool setup = true);
cusparseHandle_t getCurrentCUDASparseHandle();
cusolverDnHandle_t getCurrentCUDASolverDnHandle();
} // namespace at::cuda

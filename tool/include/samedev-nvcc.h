// Read before every CUDA source, to declare what nvcc declares unasked.

#pragma once
#pragma clang system_header

#ifdef __SAMEDEV_FULL_TOOLKIT__
// Clang's wrapper includes cuda.h for its version, and nvcc does not. Sources
// may rely on that, and declare `uint64_t` or the driver's types themselves.
// The version stays defined, since CCCL expects that of Clang.
#ifdef __CUDACC_VER_MAJOR__
#define __cuda_cuda_h__
#define CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#define cuuint32_t unsigned
#include <__clang_cuda_runtime_wrapper.h>
#undef cuuint32_t
#undef __cuda_cuda_h__
#else
#include <__clang_cuda_runtime_wrapper.h>
#endif

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#else
#define __CUDACC__
#include <cuda_runtime.h>
#endif

// Clang's wrapper leaves it empty, and sources test its value.
#undef __CUDACC__
#define __CUDACC__ 1

#ifdef __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif

// nvcc's traits of the placeholders that it puts in place of device lambdas.
// Clang keeps the lambdas themselves.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false

// nvcc offers these to host code too, and Clang to device code only.
#define SAMEDEV_MIN_MAX(Result, Left, Right)                                   \
  Result min(Left, Right);                                                     \
  Result max(Left, Right);
#define SAMEDEV_MIN_MAX_MIXED(Narrow, Wide)                                    \
  SAMEDEV_MIN_MAX(Narrow, Narrow, Narrow)                                      \
  SAMEDEV_MIN_MAX(Wide, Narrow, Wide)                                          \
  SAMEDEV_MIN_MAX(Wide, Wide, Narrow)                                          \
  SAMEDEV_MIN_MAX(Wide, Wide, Wide)
SAMEDEV_MIN_MAX_MIXED(int, unsigned)
SAMEDEV_MIN_MAX_MIXED(long, unsigned long)
SAMEDEV_MIN_MAX_MIXED(long long, unsigned long long)
SAMEDEV_MIN_MAX_MIXED(float, double)
#undef SAMEDEV_MIN_MAX_MIXED
#undef SAMEDEV_MIN_MAX
unsigned umin(unsigned, unsigned);
unsigned umax(unsigned, unsigned);
long long llmin(long long, long long);
long long llmax(long long, long long);
unsigned long long ullmin(unsigned long long, unsigned long long);
unsigned long long ullmax(unsigned long long, unsigned long long);

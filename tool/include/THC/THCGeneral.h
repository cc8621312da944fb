// Stands in for a header that PyTorch has removed, and old extensions include.

#pragma once

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>

struct THCState;

#define THCudaCheck(Status) C10_CUDA_CHECK(Status)
#define THCudaCheckWarn(Status) static_cast<void>(Status)
#define THCublasCheck(Status) TORCH_CHECK((Status) == 0)
#define THCusparseCheck(Status) TORCH_CHECK((Status) == 0)
#define THError(...) TORCH_CHECK(false, __VA_ARGS__)
#define THAssert(Condition) TORCH_CHECK(Condition)
#define THAssertMsg(Condition, ...) TORCH_CHECK(Condition, __VA_ARGS__)
#define THArgCheck(Condition, Position, ...) TORCH_CHECK(Condition, __VA_ARGS__)

#define THCState_getCurrentStream(State) at::cuda::getCurrentCUDAStream()
#define THCState_getCurrentBlasHandle(State)                                   \
  at::cuda::getCurrentCUDABlasHandle()

void *THCudaMalloc(THCState *State, size_t Bytes);
void THCudaFree(THCState *State, void *Pointer);

template <typename T> T THCCeilDiv(T Dividend, T Divisor) {
  return (Dividend + Divisor - 1) / Divisor;
}
template <typename T> T THCRoundUp(T Value, T Multiple) {
  return THCCeilDiv(Value, Multiple) * Multiple;
}

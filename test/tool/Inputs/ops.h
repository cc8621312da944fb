// What the tool's tests need in order to write an op in a few lines.
#pragma once
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#ifdef __CUDACC__
static __global__ void kernel(float*, float*) {}
#endif

#define GUARD(t) c10::cuda::CUDAGuard guard(t.device())
#define DATA(t) t.data_ptr<float>()
#define LAUNCH(a, b) kernel<<<1, 1>>>(DATA(a), DATA(b))
#define SAME(a, b) TORCH_CHECK(a.device() == b.device())
#define EXPORT(name) TORCH_LIBRARY_FRAGMENT(demo, m) { m.def(#name, name); }

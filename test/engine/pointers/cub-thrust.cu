// CUB's and Thrust's algorithms are device work, unless Thrust is told to run on the host.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include "../Inputs/launch.h"

// CHECK-DAG: cub_forgets_scratch: violated incomplete-check(scratch)
static void cub_forgets_scratch(Tensor x, Tensor out, Tensor scratch) {
  require_same(x, out);
  const CUDAGuard guard(x.device());
  size_t bytes = scratch.nbytes();
  cub::DeviceReduce::Sum(scratch.data_ptr(), bytes, x.data_ptr<float>(), out.data_ptr<float>(), 4,
                         current_stream());
}

// CHECK-DAG: cub_checked: verified work
static void cub_checked(Tensor x, Tensor out) { cub_forgets_scratch(x, out, at::empty({256}, x.options())); }

// CHECK-DAG: thrust_unchecked: violated missing-check
static void thrust_unchecked(Tensor keys, Tensor values) {
  const CUDAGuard guard(keys.device());
  const auto first = thrust::device_pointer_cast(keys.data_ptr<int>());
  thrust::sort_by_key(thrust::cuda::par.on(current_stream()), first, first + 4,
                      thrust::device_ptr<float>(values.data_ptr<float>()));
}

// CHECK-DAG: thrust_checked: verified work
static void thrust_checked(Tensor keys, Tensor values) {
  require_same(keys, values);
  thrust_unchecked(keys, values);
}

// CHECK-DAG: thrust_unguarded: violated missing-guard
static void thrust_unguarded(Tensor keys) {
  int* first = keys.data_ptr<int>();
  thrust::sort(thrust::cuda::par.on(current_stream()), first, first + 4);
}

// CHECK-DAG: thrust_on_the_host: verified
static void thrust_on_the_host(Tensor keys) {
  int* first = keys.data_ptr<int>();
  thrust::sort(thrust::host, first, first + 4);
}

PYBIND11_MODULE(pointers_cub_thrust, m) {
  m.def("cub_forgets_scratch", &cub_forgets_scratch);
  m.def("cub_checked", &cub_checked);
  m.def("thrust_unchecked", &thrust_unchecked);
  m.def("thrust_checked", &thrust_checked);
  m.def("thrust_unguarded", &thrust_unguarded);
  m.def("thrust_on_the_host", &thrust_on_the_host);
}

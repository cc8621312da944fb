// Accessors and TensorInfo carry a tensor's pointer into a kernel.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include "../Inputs/launch.h"

using at::cuda::detail::getTensorInfo;

template <class First, class Second>
__global__ void accessor_kernel(First first, Second second) {}

template <class Second>
static void launch_beside(const Tensor& x, Second second) {
  const CUDAGuard guard(x.device());
  accessor_kernel<<<1, 1, 0, current_stream()>>>(x.packed_accessor32<float, 1>(), second);
}

// CHECK-DAG: accessors_checked: verified work
static void accessors_checked(Tensor x, Tensor y) {
  require_same(x, y);
  launch_beside(x, y.packed_accessor32<float, 2, at::RestrictPtrTraits>());
  launch_beside(x, y.packed_accessor64<float, 1>());
  launch_beside(x, y.generic_packed_accessor<float, 1>());
  launch_beside(x, getTensorInfo<float, int>(y));
}

// CHECK-DAG: accessors_unchecked: violated incomplete-check(generic, narrow, unpacked, wide)
static void accessors_unchecked(Tensor x, Tensor y, Tensor narrow, Tensor wide, Tensor generic,
                                Tensor unpacked) {
  require_same(x, y);
  launch_beside(x, narrow.packed_accessor32<float, 2, at::RestrictPtrTraits>());
  launch_beside(x, wide.packed_accessor64<float, 1>());
  launch_beside(x, generic.generic_packed_accessor<float, 1>());
  launch_beside(x, unpacked.packed_accessor32<float, 1>().data());
}

// CHECK-DAG: tensor_info_unchecked: violated incomplete-check(field, whole)
static void tensor_info_unchecked(Tensor x, Tensor y, Tensor whole, Tensor field) {
  require_same(x, y);
  auto info = getTensorInfo<float, int>(whole);
  info.collapseDims();
  launch_beside(x, info);
  launch_beside(x, getTensorInfo<float, int>(field).data);
}

// CHECK-DAG: only_a_size_is_passed: verified work
static void only_a_size_is_passed(Tensor x, Tensor y) { launch_beside(x, y.packed_accessor32<float, 1>().size(0)); }

PYBIND11_MODULE(pointers_accessors, m) {
  m.def("accessors_checked", &accessors_checked);
  m.def("accessors_unchecked", &accessors_unchecked);
  m.def("tensor_info_unchecked", &tensor_info_unchecked);
  m.def("only_a_size_is_passed", &only_a_size_is_passed);
}

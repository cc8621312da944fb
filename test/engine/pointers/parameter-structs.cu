// Pointers that travel to a kernel inside a struct.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cstring>
#include "../Inputs/launch.h"

struct BaseParams {
  const void* input;
};

struct KernelParams : BaseParams {
  struct {
    const void* data;
    int64_t stride;
  } other;
  const void* table[4];
};

__global__ void params_kernel(KernelParams params);

static void launch_params(const Tensor& x, const KernelParams& params) {
  const CUDAGuard guard(x.device());
  params_kernel<<<1, 1, 0, current_stream()>>>(params);
}

static void fill(KernelParams* params, const Tensor& x, const Tensor& y) {
  std::memset(params, 0, sizeof(*params));
  params->input = x.data_ptr();
  params->other.data = y.data_ptr();
}

static KernelParams make_params(const Tensor& x, const Tensor& y) {
  return {{x.data_ptr()}, {y.data_ptr(), y.stride(0)}, {}};
}

// CHECK-DAG: filled_and_checked: verified work
static void filled_and_checked(Tensor x, Tensor y) {
  require_same(x, y);
  KernelParams params;
  fill(&params, x, y);
  launch_params(x, params);
  launch_params(x, make_params(x, y));
}

// CHECK-DAG: filled_in_a_callee: violated missing-check
static void filled_in_a_callee(Tensor x, Tensor y) {
  KernelParams params;
  fill(&params, x, y);
  launch_params(x, params);
}

// CHECK-DAG: returned_by_value: violated missing-check
static void returned_by_value(Tensor x, Tensor y) { launch_params(x, make_params(x, y)); }

// CHECK-DAG: field_cleared_again: verified work
static void field_cleared_again(Tensor x, Tensor y) {
  KernelParams params = make_params(x, y);
  params.other.data = nullptr;
  launch_params(x, params);
}

// CHECK-DAG: other_field_is_passed: verified work
static void other_field_is_passed(Tensor x, Tensor y) {
  const KernelParams params = make_params(x, y);
  const CUDAGuard guard(x.device());
  launch(params.input);
}

// CHECK-DAG: array_field_unchecked: violated incomplete-check(list)
static void array_field_unchecked(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  KernelParams params = make_params(x, y);
  for (size_t i = 0; i < list.size(); ++i) params.table[i] = list[i].data_ptr();
  launch_params(x, params);
}

// CHECK-DAG: array_field_checked: verified work
static void array_field_checked(Tensor x, at::TensorList list) {
  KernelParams params = make_params(x, x);
  for (size_t i = 0; i < list.size(); ++i) {
    require_same(x, list[i]);
    params.table[i] = list[i].data_ptr();
  }
  launch_params(x, params);
}

class PointerView {
 public:
  explicit PointerView(const Tensor& tensor) : data_(tensor.data_ptr()) {}
  const void* data() const { return data_; }

 private:
  const void* data_;
};

// CHECK-DAG: wrapped_by_a_constructor: violated missing-check
static void wrapped_by_a_constructor(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  launch(PointerView(x).data(), PointerView(y).data());
}

PYBIND11_MODULE(pointers_parameter_structs, m) {
  m.def("filled_and_checked", &filled_and_checked);
  m.def("filled_in_a_callee", &filled_in_a_callee);
  m.def("returned_by_value", &returned_by_value);
  m.def("field_cleared_again", &field_cleared_again);
  m.def("other_field_is_passed", &other_field_is_passed);
  m.def("array_field_unchecked", &array_field_unchecked);
  m.def("array_field_checked", &array_field_checked);
  m.def("wrapped_by_a_constructor", &wrapped_by_a_constructor);
}

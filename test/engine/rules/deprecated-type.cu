// Tensor::type() and what it returns, beside their replacements and namesakes.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select deprecated-type %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: is_cuda_through_type: violated deprecated-type
static void is_cuda_through_type(Tensor x) {
  TORCH_CHECK(x.type().is_cuda());
  run(x);
}

// CHECK-DAG: is_cuda_directly: verified work
static void is_cuda_directly(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  run(x);
}

// CHECK-DAG: type_of_the_device: verified work
static void type_of_the_device(Tensor x) {
  TORCH_CHECK(x.device().type() == at::kCUDA && x.options().device().type() != at::kCPU);
  run(x);
}

#define REQUIRE_CUDA_TYPE(t) TORCH_CHECK(t.type().is_cuda(), #t " must be on a GPU")
// CHECK-DAG: type_in_a_macro: violated deprecated-type
static void type_in_a_macro(Tensor x, Tensor y) {
  REQUIRE_CUDA_TYPE(x);
  REQUIRE_CUDA_TYPE(y);
}
// TEXT: deprecated-type.cu:[[@LINE-6]]:44: note: 'type()' is deprecated, and carries no device index, in op 'type_in_a_macro' [samedev-deprecated-type]
// TEXT: deprecated-type.cu:[[@LINE-4]]:21: note: the macro is used here
// TEXT-NEXT: note: 'type_in_a_macro' is registered here

// CHECK-DAG: dispatch_on_type: violated deprecated-type
static void dispatch_on_type(Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.type().scalarType(), "op", [&] { run(x); });
}

// CHECK-DAG: dispatch_on_scalar_type: verified work
static void dispatch_on_scalar_type(Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "op", [&] { run(x); });
}

// CHECK-DAG: equal_types_prove_no_device: violated deprecated-type missing-check
static void equal_types_prove_no_device(Tensor x, Tensor y) {
  TORCH_CHECK(x.type() == y.type());
  run(x, y);
}

// CHECK-DAG: allocated_by_type_then_guard: violated ambient-allocation deprecated-type
static void allocated_by_type_then_guard(Tensor x) { run(x, at::zeros({8}, x.type())); }

// CHECK-DAG: guard_then_allocated_by_type: violated deprecated-type
static void guard_then_allocated_by_type(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::zeros({8}, x.type()));
}

// CHECK-DAG: type_given_its_index_back: violated deprecated-type
static void type_given_its_index_back(Tensor x) { run(x, at::zeros({8}, x.type().options(x.get_device()))); }

// CHECK-DAG: allocated_by_options: verified work
static void allocated_by_options(Tensor x) { run(x, at::zeros({8}, x.options())); }

// CHECK-DAG: type_from_at_cuda: violated deprecated-type
static Tensor type_from_at_cuda(int64_t size) { return at::zeros({size}, at::CUDA(at::kFloat)); }

// CHECK-DAG: type_from_at_cpu: violated deprecated-type
static Tensor type_from_at_cpu(int64_t size) { return at::zeros({size}, at::CPU(at::kFloat)); }

// CHECK-DAG: type_of_an_optional: violated deprecated-type
static bool type_of_an_optional(std::optional<Tensor> x) { return x && x->type().is_cuda(); }

// CHECK-DAG: type_of_each_element: violated deprecated-type
static void type_of_each_element(std::vector<Tensor> list) {
  for (const auto& each : list) TORCH_CHECK(each.type().scalarType() == at::kFloat);
}

template <class T>
static bool has_cuda_type(const T& value) { return value.type().is_cuda(); }

// CHECK-DAG: type_in_a_template: violated deprecated-type
static bool type_in_a_template(Tensor x) { return has_cuda_type(x); }

struct LayerWithAType {
  at::Device type() const { return at::kCUDA; }
};
// CHECK-DAG: type_of_ones_own: verified
static bool type_of_ones_own(Tensor x) { return has_cuda_type(LayerWithAType{}); }

// CHECK-DAG: type_as_is_not_deprecated: verified work
static void type_as_is_not_deprecated(Tensor x) { run(x, x.type_as(x)); }

// CHECK-DAG: type_compiled_out: verified work
static void type_compiled_out(Tensor x) {
#if TORCH_VERSION_MAJOR < 1
  TORCH_CHECK(x.type().is_cuda());
#endif
  run(x);
}

PYBIND11_MODULE(rule_deprecated_type, m) {
  m.def("is_cuda_through_type", &is_cuda_through_type);
  m.def("is_cuda_directly", &is_cuda_directly);
  m.def("type_of_the_device", &type_of_the_device);
  m.def("type_in_a_macro", &type_in_a_macro);
  m.def("dispatch_on_type", &dispatch_on_type);
  m.def("dispatch_on_scalar_type", &dispatch_on_scalar_type);
  m.def("equal_types_prove_no_device", &equal_types_prove_no_device);
  m.def("allocated_by_type_then_guard", &allocated_by_type_then_guard);
  m.def("guard_then_allocated_by_type", &guard_then_allocated_by_type);
  m.def("type_given_its_index_back", &type_given_its_index_back);
  m.def("allocated_by_options", &allocated_by_options);
  m.def("type_from_at_cuda", &type_from_at_cuda);
  m.def("type_from_at_cpu", &type_from_at_cpu);
  m.def("type_of_an_optional", &type_of_an_optional);
  m.def("type_of_each_element", &type_of_each_element);
  m.def("type_in_a_template", &type_in_a_template);
  m.def("type_of_ones_own", &type_of_ones_own);
  m.def("type_as_is_not_deprecated", &type_as_is_not_deprecated);
  m.def("type_compiled_out", &type_compiled_out);
}

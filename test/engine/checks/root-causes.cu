// One faulty check gives one finding, which lists every op with its own parameter's name.
// RUN: %exit 1 %samedev check %standins %rules --format json %s | %findings | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: incomplete-check in shared_body: first_caller(bias) second_caller(shift)
static void shared_body(const Tensor& a, const Tensor& b, const Tensor& c) {
  TORCH_CHECK(a.device() == b.device());
  run(a, b, c);
}

static void first_caller(Tensor x, Tensor weight, Tensor bias) { shared_body(x, weight, bias); }
static void second_caller(Tensor x, Tensor scale, Tensor shift) { shared_body(x, scale, shift); }
static void harmless_caller(Tensor x, Tensor scale) { shared_body(x, scale, scale); }

// CHECK-DAG: incomplete-check in three_launches: three_launches(c)
static void three_launches(Tensor a, Tensor b, Tensor c) {
  TORCH_CHECK(a.device() == b.device());
  const CUDAGuard guard(a.device());
  kernel<<<1, 1, 0, current_stream()>>>(a.data_ptr(), c.data_ptr(), nullptr);
  kernel<<<2, 1, 0, current_stream()>>>(b.data_ptr(), c.data_ptr(), nullptr);
  kernel<<<3, 1, 0, current_stream()>>>(a.data_ptr(), b.data_ptr(), c.data_ptr());
}

// CHECK-DAG: missing-check in unchecked_body: passes_three(x, weight, bias) passes_two(x, weight)
static void unchecked_body(const Tensor& a, const Tensor& b, const std::optional<Tensor>& c) {
  const CUDAGuard guard(a.device());
  launch(a.data_ptr(), b.data_ptr(), c ? c->data_ptr() : nullptr);
}

static void passes_two(Tensor x, Tensor weight) { unchecked_body(x, weight, std::nullopt); }
static void passes_three(Tensor x, Tensor weight, Tensor bias) { unchecked_body(x, weight, bias); }

// CHECK-DAG: incomplete-check in compares_only_sometimes: compares_only_sometimes(c)
static void compares_only_sometimes(Tensor a, Tensor b, Tensor c, bool thorough) {
  require_same(a, b);
  if (thorough) require_same(a, c);
  run(a, b, c);
}

// CHECK-DAG: missing-check in guards_the_first: guards_the_first(list)
static void guards_the_first(std::vector<Tensor> list) {
  c10::cuda::OptionalCUDAGuard guard;
  guard.set_index(list[0].get_device());
  for (const Tensor& t : list) launch(list[0].data_ptr(), t.data_ptr());
}

PYBIND11_MODULE(checks_root_causes, m) {
  m.def("first_caller", &first_caller);
  m.def("second_caller", &second_caller);
  m.def("harmless_caller", &harmless_caller);
  m.def("three_launches", &three_launches);
  m.def("passes_two", &passes_two);
  m.def("passes_three", &passes_three);
  m.def("compares_only_sometimes", &compares_only_sometimes);
  m.def("guards_the_first", &guards_the_first);
}

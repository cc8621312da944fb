// An indirect call whose target is out of sight makes an op unverified.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <functional>
#include "../Inputs/launch.h"

extern void (*unseen_hook)(const Tensor&, const Tensor&);

// CHECK-DAG: through_a_foreign_pointer: unverified unverified-op
static void through_a_foreign_pointer(Tensor x, Tensor y) { unseen_hook(x, y); }

// CHECK-DAG: through_a_callback: unverified unverified-op
static void through_a_callback(Tensor x, Tensor y, const std::function<void(Tensor, Tensor)>& validate) {
  validate(x, y);
  run(x, y);
}

struct UnseenPlugin {
  virtual void apply(const Tensor& x, const Tensor& y) = 0;
};

// CHECK-DAG: through_an_interface_without_overrides: unverified unverified-op
static void through_an_interface_without_overrides(UnseenPlugin& plugin, Tensor x, Tensor y) { plugin.apply(x, y); }

static void (*const known_hook)(const Tensor&, const Tensor&) = &require_same;

// CHECK-DAG: through_a_constant_pointer: verified work
static void through_a_constant_pointer(Tensor x, Tensor y) {
  known_hook(x, y);
  run(x, y);
}

PYBIND11_MODULE(unverified_unresolved_calls, m) {
  m.def("through_a_foreign_pointer", &through_a_foreign_pointer);
  m.def("through_a_callback", &through_a_callback);
  m.def("through_an_interface_without_overrides", &through_an_interface_without_overrides);
  m.def("through_a_constant_pointer", &through_a_constant_pointer);
}

// Every way to take a tensor's address, and to disguise it.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: all_forms_checked: verified work
static void all_forms_checked(Tensor x, Tensor y) {
  require_same(x, y);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), y.const_data_ptr(), y.mutable_data_ptr());
  launch(x.data_ptr<float>(), y.const_data_ptr<float>(), y.mutable_data_ptr<float>());
  launch(x.data<float>(), reinterpret_cast<const float4*>(y.data_ptr<float>() + 4));
}

// CHECK-DAG: each_form_unchecked: violated incomplete-check(a, b, c, d, e, f, g)
static void each_form_unchecked(Tensor x, Tensor y, Tensor a, Tensor b, Tensor c, Tensor d, Tensor e,
                                Tensor f, Tensor g) {
  require_same(x, y);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), a.data_ptr(), b.data_ptr<float>());
  launch(x.data_ptr(), c.const_data_ptr(), d.const_data_ptr<float>());
  launch(x.data_ptr(), e.mutable_data_ptr(), f.mutable_data_ptr<float>());
  launch(x.data_ptr(), g.data<float>());
}

// CHECK-DAG: disguised: violated incomplete-check(as_integer, cast, element, offset, stepped)
static void disguised(Tensor x, Tensor y, Tensor cast, Tensor offset, Tensor element, Tensor stepped,
                      Tensor as_integer) {
  require_same(x, y);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), (const float4*)cast.data_ptr(), 2 + offset.data_ptr<float>() - 1);
  float* cursor = stepped.data_ptr<float>();
  cursor += 4;
  launch(x.data_ptr(), &element.data_ptr<float>()[3], ++cursor);
  const uintptr_t aligned = (reinterpret_cast<uintptr_t>(as_integer.data_ptr()) + 15) & ~uintptr_t{15};
  launch(x.data_ptr(), reinterpret_cast<void*>(aligned));
}

// CHECK-DAG: pointer_overwritten: verified work
static void pointer_overwritten(Tensor x, Tensor y) {
  const void* source = y.data_ptr();
  source = x.data_ptr();
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), source);
}

// CHECK-DAG: pointer_only_tested: verified work
static void pointer_only_tested(Tensor x, Tensor y) {
  TORCH_CHECK(reinterpret_cast<uintptr_t>(y.data_ptr()) % 16 == 0);
  run(x);
}

// CHECK-DAG: pointer_taken_before_the_check: verified work
static void pointer_taken_before_the_check(Tensor x, Tensor y) {
  const void* early = y.data_ptr();
  require_same(x, y);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), early);
}

PYBIND11_MODULE(pointers_data_pointers, m) {
  m.def("all_forms_checked", &all_forms_checked);
  m.def("each_form_unchecked", &each_form_unchecked);
  m.def("disguised", &disguised);
  m.def("pointer_overwritten", &pointer_overwritten);
  m.def("pointer_only_tested", &pointer_only_tested);
  m.def("pointer_taken_before_the_check", &pointer_taken_before_the_check);
}

// An op that calls apply() runs the function's forward, also when that is a template.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

struct PlainForward : torch::autograd::Function<PlainForward> {
  static Tensor forward(AutogradContext*, Tensor input, Tensor weight) {
    Tensor out = at::empty_like(input);
    run(input, weight, out);
    return out;
  }
  // CHECK-DAG: PlainForward::backward: verified
  static variable_list backward(AutogradContext*, variable_list grads) { return {grads[0], Tensor()}; }
};

// CHECK-DAG: checked_before_apply: verified work
static Tensor checked_before_apply(Tensor x, Tensor w) {
  require_same(x, w);
  return PlainForward::apply(x, w);
}

// CHECK-DAG: unchecked_apply: violated missing-check
static Tensor unchecked_apply(Tensor x, Tensor w) { return PlainForward::apply(x, w); }

// Nothing but apply() instantiates this forward.
struct TemplateForward : torch::autograd::Function<TemplateForward> {
  template <class Scale>
  static Tensor forward(AutogradContext*, Tensor input, Tensor weight, Tensor bias, Scale) {
    require_same(input, weight);
    run(input, weight, bias);
    return input;
  }
  // CHECK-DAG: TemplateForward::backward: verified
  static variable_list backward(AutogradContext*, variable_list grads) {
    return {grads[0], Tensor(), Tensor(), Tensor()};
  }
};

// CHECK-DAG: template_forward_checked: verified work
static Tensor template_forward_checked(Tensor x, Tensor w) { return TemplateForward::apply(x, w, w, 1.0); }

// CHECK-DAG: template_forward_forgets: violated incomplete-check(b)
static Tensor template_forward_forgets(Tensor x, Tensor w, Tensor b) {
  return TemplateForward::apply(x, w, b, 1.0);
}

PYBIND11_MODULE(registration_autograd_forward, m) {
  m.def("checked_before_apply", &checked_before_apply);
  m.def("unchecked_apply", &unchecked_apply);
  m.def("template_forward_checked", &template_forward_checked);
  m.def("template_forward_forgets", &template_forward_forgets);
}

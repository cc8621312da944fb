// A backward is an op of its own. It inherits what forward proved of the saved tensors. Each
// gradient arrives on its output's device, and the first output's device is current.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

struct InheritsProof : torch::autograd::Function<InheritsProof> {
  static Tensor forward(AutogradContext* ctx, Tensor x, Tensor w) {
    require_same(x, w);
    ctx->save_for_backward({x, w});
    return at::empty_like(x);
  }
  // CHECK-DAG: InheritsProof::backward: verified work
  static variable_list backward(AutogradContext* ctx, variable_list grads) {
    const variable_list saved = ctx->get_saved_variables();
    launch(grads[0].data_ptr(), saved[0].data_ptr(), saved[1].data_ptr());
    return {grads[0], Tensor()};
  }
};

// CHECK-DAG: inherits_proof: verified
static Tensor inherits_proof(Tensor x, Tensor w) { return InheritsProof::apply(x, w); }

struct SavesUnproven : torch::autograd::Function<SavesUnproven> {
  static Tensor forward(AutogradContext* ctx, Tensor x, Tensor w) {
    ctx->save_for_backward({w});
    return at::empty_like(x);
  }
  // CHECK-DAG: SavesUnproven::backward: violated missing-check
  static variable_list backward(AutogradContext* ctx, variable_list grads) {
    run(grads[0], ctx->get_saved_variables()[0]);
    return {grads[0], Tensor()};
  }
};

// CHECK-DAG: saves_unproven: verified
static Tensor saves_unproven(Tensor x, Tensor w) { return SavesUnproven::apply(x, w); }

struct ChecksInBackward : torch::autograd::Function<ChecksInBackward> {
  static Tensor forward(AutogradContext* ctx, Tensor x, Tensor w) {
    ctx->save_for_backward({w});
    return at::empty_like(x);
  }
  // CHECK-DAG: ChecksInBackward::backward: verified work
  static variable_list backward(AutogradContext* ctx, variable_list grads) {
    const Tensor w = ctx->get_saved_variables()[0];
    require_same(grads[0], w);
    run(grads[0], w);
    return {grads[0], Tensor()};
  }
};

// CHECK-DAG: checks_in_backward: verified
static Tensor checks_in_backward(Tensor x, Tensor w) { return ChecksInBackward::apply(x, w); }

struct SavedDataProven : torch::autograd::Function<SavedDataProven> {
  static Tensor forward(AutogradContext* ctx, Tensor x, Tensor w) {
    require_same(x, w);
    ctx->saved_data["w"] = w;
    return at::empty_like(x);
  }
  // CHECK-DAG: SavedDataProven::backward: verified work
  static variable_list backward(AutogradContext* ctx, variable_list grads) {
    run(grads[0], ctx->saved_data["w"].toTensor());
    return {grads[0], Tensor()};
  }
};

// CHECK-DAG: saved_data_proven: verified
static Tensor saved_data_proven(Tensor x, Tensor w) { return SavedDataProven::apply(x, w); }

struct SavedDataUnproven : torch::autograd::Function<SavedDataUnproven> {
  static Tensor forward(AutogradContext* ctx, Tensor x, Tensor w) {
    ctx->saved_data["w"] = w;
    return at::empty_like(x);
  }
  // CHECK-DAG: SavedDataUnproven::backward: violated missing-check
  static variable_list backward(AutogradContext* ctx, variable_list grads) {
    run(grads[0], ctx->saved_data["w"].toTensor());
    return {grads[0], Tensor()};
  }
};

// CHECK-DAG: saved_data_unproven: verified
static Tensor saved_data_unproven(Tensor x, Tensor w) { return SavedDataUnproven::apply(x, w); }

struct SecondGradientGuarded : torch::autograd::Function<SecondGradientGuarded> {
  static variable_list forward(AutogradContext*, Tensor x, Tensor y) { return {x.clone(), y.clone()}; }
  // CHECK-DAG: SecondGradientGuarded::backward: verified work
  static variable_list backward(AutogradContext*, variable_list grads) {
    launch(grads[0].data_ptr());
    run(grads[1]);
    return grads;
  }
};

// CHECK-DAG: second_gradient_guarded: verified
static void second_gradient_guarded(Tensor x, Tensor y) { SecondGradientGuarded::apply(x, y); }

struct SecondGradientUnguarded : torch::autograd::Function<SecondGradientUnguarded> {
  static variable_list forward(AutogradContext*, Tensor x, Tensor y) { return {x.clone(), y.clone()}; }
  // CHECK-DAG: SecondGradientUnguarded::backward: violated missing-guard
  static variable_list backward(AutogradContext*, variable_list grads) {
    launch(grads[1].data_ptr());
    return grads;
  }
};

// CHECK-DAG: second_gradient_unguarded: verified
static void second_gradient_unguarded(Tensor x, Tensor y) { SecondGradientUnguarded::apply(x, y); }

PYBIND11_MODULE(registration_autograd_backward, m) {
  m.def("inherits_proof", &inherits_proof);
  m.def("saves_unproven", &saves_unproven);
  m.def("checks_in_backward", &checks_in_backward);
  m.def("saved_data_proven", &saved_data_proven);
  m.def("saved_data_unproven", &saved_data_unproven);
  m.def("second_gradient_guarded", &second_gradient_guarded);
  m.def("second_gradient_unguarded", &second_gradient_unguarded);
}

// A new tensor stands for the tensor whose device it was given.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: all_from_x: verified work
static void all_from_x(Tensor x, Tensor shape) {
  run(x, at::empty_like(x), torch::zeros_like(x, at::kLong));
  run(x, x.new_empty({4}), x.new_zeros(shape.sizes(), at::kInt));
  run(x, at::empty(shape.sizes(), x.options()), torch::zeros({4}, x.options().dtype(at::kInt)));
  run(x, at::empty({4}, at::device(x.device())), torch::empty({4}, at::dtype(at::kInt).device(x.device())));
}

// CHECK-DAG: each_from_another: violated incomplete-check(by_device, by_like, by_new, by_options)
static void each_from_another(Tensor x, Tensor y, Tensor by_like, Tensor by_new, Tensor by_options,
                              Tensor by_device) {
  require_same(x, y);
  run(x, torch::empty_like(by_like), by_new.new_zeros({4}));
  run(x, at::zeros(x.sizes(), by_options.options().dtype(at::kInt)));
  run(x, at::empty({4}, at::TensorOptions().device(by_device.device())));
}

// CHECK-DAG: options_override_like: verified work
static void options_override_like(Tensor x, Tensor y) {
  run(x, at::empty_like(y, x.options()), y.new_empty({4}, x.options()));
}

// CHECK-DAG: device_overrides_options: verified work
static void device_overrides_options(Tensor x, Tensor y) { run(x, at::empty({4}, y.options().device(x.device()))); }

// CHECK-DAG: device_overridden_away: violated missing-check
static void device_overridden_away(Tensor x, Tensor y) { run(x, at::empty({4}, x.options().device(y.device()))); }

// CHECK-DAG: rebuilt_from_index: verified work
static void rebuilt_from_index(Tensor x) { run(x, at::empty({4}, at::Device(at::kCUDA, x.get_device()))); }

// CHECK-DAG: rebuilt_from_another_index: violated missing-check
static void rebuilt_from_another_index(Tensor x, Tensor y) {
  run(x, at::empty({4}, at::Device(at::kCUDA, y.get_device())));
}

PYBIND11_MODULE(derived_factories, m) {
  m.def("all_from_x", &all_from_x);
  m.def("each_from_another", &each_from_another);
  m.def("options_override_like", &options_override_like);
  m.def("device_overrides_options", &device_overrides_options);
  m.def("device_overridden_away", &device_overridden_away);
  m.def("rebuilt_from_index", &rebuilt_from_index);
  m.def("rebuilt_from_another_index", &rebuilt_from_another_index);
}

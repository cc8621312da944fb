// Tensors that arrive as fields: of a struct, a tuple, or the object of a method.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

struct Layer {
  Tensor weight;
  std::optional<Tensor> bias;
  int64_t width;
};

struct Network {
  Layer first;
  Layer second;
};

// CHECK-DAG: fields_checked: verified work
static void fields_checked(Tensor x, const Layer& layer) {
  require_same(x, layer.weight);
  if (layer.bias) require_same(layer.weight, *layer.bias);
  run(x, layer.weight, layer.bias.value_or(x));
}

// CHECK-DAG: field_unchecked: violated missing-check
static void field_unchecked(Tensor x, const Layer& layer) { run(x, layer.weight); }

// CHECK-DAG: other_field_checked: violated incomplete-check(network)
static void other_field_checked(Tensor x, Tensor y, const Network& network) {
  require_same(x, y);
  require_same(x, network.first.weight);
  run(x, y, network.second.weight);
}

// CHECK-DAG: tuple_checked: verified work
static void tuple_checked(std::tuple<Tensor, Tensor> state) {
  const auto& [hidden, cell] = state;
  require_same(hidden, cell);
  run(std::get<0>(state), std::get<1>(state));
}

// CHECK-DAG: pair_unchecked: violated missing-check
static void pair_unchecked(std::pair<Tensor, Tensor> state) { run(state.first, state.second); }

struct StoredWeight {
  Tensor weight;
  void checked(Tensor x) {
    require_same(x, weight);
    run(x, weight);
  }
  void unchecked(Tensor x) { run(x, weight); }
};

PYBIND11_MODULE(arguments_members, m) {
  py::class_<StoredWeight>(m, "StoredWeight")
      // CHECK-DAG: StoredWeight::checked: verified work
      .def("checked", &StoredWeight::checked)
      // CHECK-DAG: StoredWeight::unchecked: violated missing-check
      .def("unchecked", &StoredWeight::unchecked);
}

PYBIND11_MODULE(arguments_structs, m) {
  m.def("fields_checked", &fields_checked);
  m.def("field_unchecked", &field_unchecked);
  m.def("other_field_checked", &other_field_checked);
  m.def("tuple_checked", &tuple_checked);
  m.def("pair_unchecked", &pair_unchecked);
}

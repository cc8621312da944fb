// Ways to register an op that the stand-ins lack.
// RUN: %verdicts %samedev check %real %rules %s | %check_verdicts %s

#include "../engine/Inputs/launch.h"
#include <pybind11/operators.h>
#include <torch/csrc/jit/runtime/custom_operator.h>

static void unchecked(Tensor x, Tensor y) { run(x, y); }

struct Grid {
  Tensor cells;
  Grid& operator*=(const Tensor& factor) { return run(cells, factor), *this; }
};
Grid operator+(const Tensor& shift, const Grid& grid) { return run(shift, grid.cells), grid; }

struct ScaleImpl : torch::nn::Module {
  Tensor forward(Tensor x, Tensor y) { return run(x, y), x; }
};
TORCH_MODULE(Scale);

struct ScaleBackward : torch::autograd::Node {
  Tensor factor;
  torch::autograd::variable_list apply(torch::autograd::variable_list&& gradients) override {
    run(gradients[0], factor);
    return gradients;
  }
};

// CHECK-DAG: demo::boxed: unverified unverified-op
static torch::jit::RegisterOperators boxed({torch::jit::Operator(
    "demo::boxed(Tensor x, Tensor y) -> ()",
    [](torch::jit::Stack& stack) {
      Tensor x, y;
      torch::jit::pop(stack, x, y);
      run(x, y);
    },
    c10::AliasAnalysisKind::FROM_SCHEMA)});

static void add_kernels() {
  static auto library = MAKE_TORCH_LIBRARY_IMPL(demo, CUDA);
  // CHECK-DAG: demo::late: violated missing-check
  library.impl("late", &unchecked);
}

static std::map<std::string, int> modes = {{"SUM", 1}};

PYBIND11_MODULE(registrations, m) {
  for (const auto& [name, mode] : modes) m.attr(name.c_str()) = mode;
  // CHECK-DAG: attribute: violated missing-check
  py::setattr(m, "attribute", py::cpp_function(&unchecked));
  // CHECK-DAG: wrapped: violated missing-check
  m.def("wrapped", torch::wrap_pybind_function(unchecked));
  // CHECK-DAG: add_kernels: verified
  m.def("add_kernels", [] { add_kernels(); });
  // CHECK-DAG: through_a_module: violated missing-check
  m.def("through_a_module", [](Tensor x, Tensor y) { return Scale()(x, y); });
  // CHECK-DAG: sets_up_a_node: unverified unverified-op
  m.def("sets_up_a_node", [](Tensor x) {
    auto node = c10::make_intrusive<ScaleBackward>();
    node->factor = x;
    torch::autograd::create_gradient_edge(x, node);
  });
  // CHECK-DAG: gives_python_an_address: unverified unverified-op
  m.def("gives_python_an_address", [](Tensor x, py::object f) { f(reinterpret_cast<uintptr_t>(x.data_ptr())); });
  // CHECK-DAG: checks_a_dict: verified work
  m.def("checks_a_dict", [](Tensor x, c10::Dict<std::string, Tensor> named) {
    for (const auto& entry : named) require_same(x, entry.value());
    run(x, named.at("bias"));
  });
  // CHECK-DAG: Grid::__imul__: violated missing-check
  // CHECK-DAG: Grid::__radd__: violated missing-check
  // CHECK-DAG: Grid::__getstate__: verified
  // CHECK-DAG: Grid::__setstate__: violated missing-check
  py::class_<Grid>(m, "Grid")
      .def(py::self *= Tensor())
      .def(Tensor() + py::self)
      .def(py::pickle([](const Grid& grid) { return std::pair(grid.cells, grid.cells); },
                      [](std::pair<Tensor, Tensor> saved) { return run(saved.first, saved.second), Grid{saved.first}; }));
}

// Ways to register an op that the stand-ins lack.
// RUN: %verdicts %samedev check %real %rules %s | %check_verdicts %s

#include "../engine/Inputs/launch.h"
#include <pybind11/operators.h>
#include <torch/csrc/jit/runtime/custom_operator.h>
#include <ATen/dlpack.h>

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

static void boxed_kernel(const c10::OperatorHandle&, torch::jit::Stack* stack) {
  run((*stack)[0].toTensor(), (*stack)[1].to<Tensor>());
}

TORCH_LIBRARY(forms, m) {
  // CHECK-DAG: forms::with_a_schema: violated missing-check
  m.def(torch::schema("with_a_schema(Tensor x, Tensor y) -> ()"), &unchecked);
  // CHECK-DAG: forms::labelled: violated missing-check
  m.impl("labelled", torch::CppFunction(&unchecked).debug("label"));
  // CHECK-DAG: forms::unboxed: violated missing-check
  m.impl("unboxed", torch::CppFunction::makeFromUnboxedFunction(&unchecked));
  // CHECK-DAG: forms::boxed: violated missing-check
  m.impl("boxed", torch::CppFunction::makeFromBoxedFunction<&boxed_kernel>());
  m.impl("skipped", torch::CppFunction::makeFallthrough());
}

// CHECK-DAG: forms::with_options: violated missing-check
// CHECK-DAG: forms::for_all_keys: violated missing-check
static auto with_options =
    c10::RegisterOperators()
        .op(c10::RegisterOperators::options().schema("forms::with_options").kernel<decltype(unchecked), &unchecked>(c10::DispatchKey::CUDA))
        .op(c10::RegisterOperators::options().schema("forms::for_all_keys").catchAllKernel<decltype(unchecked), &unchecked>());

struct Marked : torch::autograd::Function<Marked> {
  static Tensor forward(torch::autograd::AutogradContext* context, Tensor x, Tensor y) {
    require_same(x, y);
    context->save_for_backward({x, y});
    context->mark_dirty({x});
    context->mark_non_differentiable({y});
    context->set_materialize_grads(false);
    return x;
  }
  // CHECK-DAG: Marked::backward: verified work
  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context, torch::autograd::variable_list gradients) {
    const auto saved = context->get_saved_variables();
    run(saved[0], saved[1]);
    return gradients;
  }
};

static void python_may_set_the_device(Tensor x, py::object f) {
  const CUDAGuard guard(x.device());
  f();
  launch(x.data_ptr());
}

static void launch_dlpack(const DLTensor& x, const DLTensor& y) {
  const CUDAGuard guard(x.device.device_id);
  launch(x.data, y.data);
}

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
  // CHECK-DAG: python_may_set_the_device: unverified unverified-op
  m.def("python_may_set_the_device", &python_may_set_the_device);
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
  // CHECK-DAG: marked: verified
  m.def("marked", [](Tensor x, Tensor y) { return Marked::apply(x, y); });
  // CHECK-DAG: checks_a_dict_by_key: verified work
  m.def("checks_a_dict_by_key", [](Tensor x, c10::Dict<std::string, Tensor> named) {
    for (const auto& entry : named) require_same(x, named.at(entry.key()));
    run(x, named.at("bias"));
  });
  // CHECK-DAG: from_capsules: violated missing-check
  m.def("from_capsules", [](py::capsule x, py::capsule y) {
    launch_dlpack(x.get_pointer<DLManagedTensor>()->dl_tensor, y.get_pointer<DLManagedTensor>()->dl_tensor);
  });
  // CHECK-DAG: from_objects: violated missing-check
  m.def("from_objects", [](py::object x, py::handle y) { run(x.cast<Tensor>(), py::cast<Tensor>(y)); });
  // CHECK-DAG: returns_an_address: verified
  m.def("returns_an_address", [](Tensor x) {
    return py::make_tuple(py::capsule(x.data_ptr()), py::int_(reinterpret_cast<uintptr_t>(x.data_ptr())));
  });
}

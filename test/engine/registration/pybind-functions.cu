// Every way to hand a free function to pybind11's def().
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

static void checked(Tensor x, Tensor y) {
  require_same(x, y);
  run(x, y);
}

static void unchecked(Tensor x, Tensor y) { run(x, y); }

// A faulty function is no op until it is registered.
void never_registered(Tensor x, Tensor y) { run(x, y); }

static void overloaded(Tensor x) { run(x); }
static void overloaded(Tensor x, Tensor y) { run(x, y); }

template <bool Check>
static void instance(Tensor x, Tensor y) {
  if constexpr (Check) require_same(x, y);
  run(x, y);
}

static void add_more(py::module_& m) {
  // CHECK-DAG: passed_module_right: verified work
  m.def("passed_module_right", &checked);
  // CHECK-DAG: passed_module_wrong: violated missing-check
  m.def("passed_module_wrong", &unchecked);
}

#define EXPORT_AS(name, function) m.def(#name, &function)

PYBIND11_MODULE(registration_pybind_functions, m) {
  // CHECK-DAG: by_name_right: verified work
  m.def("by_name_right", checked);
  // CHECK-DAG: by_name_wrong: violated missing-check
  m.def("by_name_wrong", unchecked);

  // CHECK-DAG: with_extras_right: verified work
  m.def("with_extras_right", &checked, "a docstring", py::arg("x"), py::arg("y"));
  // CHECK-DAG: with_extras_wrong: violated missing-check
  m.def("with_extras_wrong", &unchecked, py::call_guard<py::gil_scoped_release>());

  // CHECK-DAG: lambda_right: verified work
  m.def("lambda_right", [](Tensor x) { unchecked(x, x); });
  // CHECK-DAG: lambda_wrong: violated incomplete-check(third)
  m.def("lambda_wrong", [](Tensor first, Tensor second, Tensor third) {
    require_same(first, second);
    run(first, second, third);
  });

  // CHECK-DAG: overload_cast_right: verified work
  m.def("overload_cast_right", py::overload_cast<Tensor>(&overloaded));
  // CHECK-DAG: overload_cast_wrong: violated missing-check
  m.def("overload_cast_wrong", py::overload_cast<Tensor, Tensor>(&overloaded));
  // CHECK-DAG: static_cast_right: verified work
  m.def("static_cast_right", static_cast<void (*)(Tensor)>(&overloaded));
  // CHECK-DAG: c_cast_wrong: violated missing-check
  m.def("c_cast_wrong", (void (*)(Tensor, Tensor))overloaded);

  // CHECK-DAG: instance_right: verified work
  // CHECK-DAG: instance_wrong: violated missing-check
  m.def("instance_right", &instance<true>).def("instance_wrong", &instance<false>);

  // CHECK-DAG: by_macro_wrong: violated missing-check
  EXPORT_AS(by_macro_wrong, unchecked);

  add_more(m);

  py::module_ outer = m.def_submodule("outer");
  // CHECK-DAG: outer::right: verified work
  outer.def("right", &checked);
  // CHECK-DAG: outer::inner::wrong: violated missing-check
  outer.def_submodule("inner", "a docstring").def("wrong", &unchecked);
}

// The ways to register an op with nanobind, on its real headers.
// REQUIRES: real-nanobind
// RUN: %verdicts %samedev check %real --ignore default-stream %s -- -I %nanobind | %check_verdicts %s
#include "Inputs/nanobind.h"
#include <nanobind/operators.h>

static void right(Gpu a) {
  Guard guard(a.device_id());
  launch(a.data(), nullptr, 0);
}
static void wrong(Gpu a) { launch(a.data(), nullptr, 0); }
static void with_options(Gpu a, int, nb::handle) { wrong(a); }

static void overloaded(Gpu a) { right(a); }
static void overloaded(Gpu a, int) { wrong(a); }

template <class T> static void typed(nb::ndarray<T, nb::device::cuda> a) { launch(a.data(), nullptr, 0); }

struct Plan {
  Plan(Gpu a, int) : weights(a) { wrong(a); }
  void run(Gpu a) const {
    if (a.device_id() != weights.device_id())
      throw nb::value_error("devices differ");
    Guard guard(a.device_id());
    launch(a.data(), weights.data(), 0);
  }
  void run_unchecked(Gpu a) {
    Guard guard(a.device_id());
    launch(a.data(), weights.data(), 0);
  }
  int norm() const { return wrong(weights), 0; }
  void set(Gpu a) { right(a); }
  int operator+(const Plan&) const { return wrong(weights), 0; }

  Gpu weights;
  int steps = 0;
};

struct Placed {
  explicit Placed(Gpu a) { wrong(a); }
};
struct Made {};
enum class Mode { Fast };

static void add_more(nb::module_& m) {
  // CHECK-DAG: more::right: verified work
  m.def("right", right);
}

NB_MODULE(registrations, m) {
  m.doc() = "a module";
  m.attr("version") = 1;

  // CHECK-DAG: right: verified work
  // CHECK-DAG: wrong: violated missing-guard
  m.def("right", &right, "a"_a.noconvert(), "a docstring").def("wrong", wrong, nb::arg("a").none());
  // CHECK-DAG: annotated: violated missing-guard
  m.def("annotated", &with_options, "a"_a, nb::kw_only(), "n"_a = 1, "h"_a = nb::none(), nb::rv_policy::move,
        nb::call_guard<nb::gil_scoped_release>(), nb::sig("def annotated(a, *, n, h) -> None"));
  // CHECK-DAG: lambda: verified work
  m.def("lambda", [](Gpu a) {
    nb::gil_scoped_release release;
    right(a);
  });
  // CHECK-DAG: one: verified work
  m.def("one", nb::overload_cast<Gpu>(&overloaded));
  // CHECK-DAG: two: violated missing-guard
  m.def("two", nb::overload_cast<Gpu, int>(&overloaded));
  // CHECK-DAG: typed: violated missing-guard
  m.def("typed", &typed<double>);
  // CHECK-DAG: attribute: violated missing-guard
  m.attr("attribute") = nb::cpp_function([](Gpu a) { wrong(a); });
  // CHECK-DAG: set_attribute: violated missing-guard
  nb::setattr(m, "set_attribute", nb::cpp_function(&wrong));

  nb::module_ more = m.def_submodule("more", "a docstring");
  add_more(more);
  // CHECK-DAG: more::borrowed: violated missing-guard
  nb::borrow<nb::module_>(more).def("borrowed", &wrong);

  nb::class_<Plan>(m, "Plan", "a docstring")
      // CHECK-DAG: Plan::__init__: violated missing-guard
      .def(nb::init<Gpu, int>(), "a"_a, "n"_a = 0, "a docstring")
      .def_rw("steps", &Plan::steps)
      // CHECK-DAG: Plan::run: verified work
      .def("run", nb::overload_cast<Gpu>(&Plan::run, nb::const_))
      // CHECK-DAG: Plan::run_unchecked: violated missing-check
      .def("run_unchecked", &Plan::run_unchecked)
      // CHECK-DAG: Plan::make: violated missing-guard
      .def_static("make", &wrong)
      // CHECK-DAG: Plan::norm: violated missing-guard
      .def_prop_ro("norm", &Plan::norm)
      // CHECK-DAG: Plan::weights: verified
      // CHECK-DAG: Plan::weights: verified work
      .def_prop_rw("weights", [](Plan& self) { return self.weights; }, &Plan::set)
      // CHECK-DAG: Plan::__add__: violated missing-guard
      .def(nb::self + nb::self);

  // CHECK-DAG: Placed::__init__: violated missing-guard
  nb::class_<Placed>(m, "Placed").def("__init__", [](Placed* self, Gpu a) { new (self) Placed(a); });
  // CHECK-DAG: Made::__init__: violated missing-guard
  nb::class_<Made>(m, "Made").def(nb::new_([](Gpu a) { return wrong(a), Made(); }));
  // CHECK-DAG: Mode::apply: violated missing-guard
  nb::enum_<Mode>(m, "Mode").value("Fast", Mode::Fast).def("apply", [](Mode, Gpu a) { wrong(a); });
}

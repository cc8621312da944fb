// Python calls a bound virtual method on an object of any derived class.
// RUN: %lint %s | %check_verdicts %s

#include "../Inputs/launch.h"

struct Layer {
  virtual ~Layer() = default;
  virtual void apply(Tensor x, Tensor y) {}
  virtual void scale(Tensor x) = 0;
  virtual void shift(Tensor x) {}
};

struct Checked : Layer {
  void apply(Tensor x, Tensor y) override {
    require_same(x, y);
    run(x, y);
  }
  void scale(Tensor x) override { run(x); }
};

struct Careless : Layer {
  void apply(Tensor x, Tensor y) override { run(x, y); }
  void scale(Tensor x) override { run(x); }
  void shift(Tensor x) override;
};

// CHECK-DAG: through_a_member_pointer: violated missing-check
static void through_a_member_pointer(Layer& layer, Tensor x, Tensor y) {
  const auto method = &Layer::apply;
  (layer.*method)(x, y);
}

PYBIND11_MODULE(escapes_overrides, m) {
  m.def("through_a_member_pointer", &through_a_member_pointer);
  // CHECK-DAG: Layer::apply: violated missing-check
  // CHECK-DAG: Layer::scale: verified work
  // CHECK-DAG: Layer::shift: unverified unverified-op
  py::class_<Layer>(m, "Layer").def("apply", &Layer::apply).def("scale", &Layer::scale).def("shift", &Layer::shift);
  // CHECK-DAG: Checked::apply: verified work
  py::class_<Checked>(m, "Checked").def("apply", &Checked::apply);
}

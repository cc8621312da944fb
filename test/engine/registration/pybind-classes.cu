// The methods of a pybind11 class are ops, named after the class as Python sees it.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

struct PybindMixer {
  void right(Tensor x, Tensor y) {
    require_same(x, y);
    run(x, y);
  }
  void wrong(Tensor x, Tensor y) const { run(x, y); }
  void unbound(Tensor x, Tensor y) { run(x, y); }
  static void static_wrong(Tensor x) { launch(x.data_ptr()); }
};

PYBIND11_MODULE(registration_pybind_classes, m) {
  py::class_<PybindMixer> mixer(m, "Mixer");
  mixer
      // CHECK-DAG: Mixer::right: verified work
      .def("right", &PybindMixer::right)
      // CHECK-DAG: Mixer::wrong: violated missing-check
      .def("wrong", &PybindMixer::wrong)
      // CHECK-DAG: Mixer::static_wrong: violated missing-guard
      .def_static("static_wrong", &PybindMixer::static_wrong);
  // CHECK-DAG: Mixer::lambda_right: verified work
  mixer.def("lambda_right", [](PybindMixer& self, Tensor x, Tensor y) { self.right(x, y); });
}

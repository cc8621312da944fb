#include "ops.h"

void check_elsewhere(at::Tensor a, at::Tensor b) { require_same(a, b); }

void far(at::Tensor a, at::Tensor b) {
  require_same(a, b);
  launch_far(a, b);
}

PYBIND11_MODULE(demo, m) {
  m.def("far", &far);
  m.def("forgotten", &launch_forgotten);
}

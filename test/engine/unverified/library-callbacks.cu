// What a library does with the project's functions and devices is not always known.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <numeric>
#include <set>
#include <variant>
#include "../Inputs/launch.h"

// CHECK-DAG: launches_in_a_visitor: unverified unverified-op
static void launches_in_a_visitor(Tensor x, Tensor y) {
  const std::variant<int, float> scale = 1;
  std::visit([&](auto) { run(x, y); }, scale);
}

// CHECK-DAG: counts_devices_in_a_set: unverified unverified-op
static void counts_devices_in_a_set(Tensor x, Tensor y) {
  const std::set<int64_t> devices = {x.get_device(), y.get_device()};
  TORCH_CHECK(devices.size() == 1);
  run(x, y);
}

// CHECK-DAG: sums_sizes_in_a_fold: verified work
static void sums_sizes_in_a_fold(Tensor x, std::vector<Tensor> list) {
  const auto add = [](auto sum, const auto& t) { return sum + t.numel(); };
  if (std::accumulate(list.begin(), list.end(), int64_t{0}, add) > 0) run(x);
}

PYBIND11_MODULE(unverified_library_callbacks, m) {
  m.def("launches_in_a_visitor", &launches_in_a_visitor);
  m.def("counts_devices_in_a_set", &counts_devices_in_a_set);
  m.def("sums_sizes_in_a_fold", &sums_sizes_in_a_fold);
}

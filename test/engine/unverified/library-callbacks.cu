// What a library does with the project's functions and devices is not always known.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include <numeric>
#include <set>
#include <variant>
#include "../Inputs/launch.h"

// CHECK-DAG: launches_in_a_visitor: violated missing-check
static void launches_in_a_visitor(Tensor x, Tensor y) {
  const std::variant<int, float> scale = 1;
  std::visit([&](auto) { run(x, y); }, scale);
}

// CHECK-DAG: visits_two_variants: verified work
static void visits_two_variants(Tensor x, Tensor y, bool flag) {
  std::variant<std::true_type, std::false_type> first, choice;
  if (flag) choice = std::false_type();
  require_same(x, y);
  std::visit([&](auto a, auto b) { if constexpr (a.value && !b.value) run(x, y); }, first, choice);
}

// CHECK-DAG: checks_a_range: verified work
static void checks_a_range(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(std::ranges::all_of(list, [&](const auto& t) { return t.device() == x.device(); }));
  run_each(x, list);
}

// CHECK-DAG: finds_one_in_a_range: violated missing-check
static void finds_one_in_a_range(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(std::ranges::any_of(list, [&](const auto& t) { return t.device() == x.device(); }));
  run_each(x, list);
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
  m.def("visits_two_variants", &visits_two_variants);
  m.def("checks_a_range", &checks_a_range);
  m.def("finds_one_in_a_range", &finds_one_in_a_range);
  m.def("counts_devices_in_a_set", &counts_devices_in_a_set);
  m.def("sums_sizes_in_a_fold", &sums_sizes_in_a_fold);
}

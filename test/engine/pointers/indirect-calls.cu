// Launches that only a library template instantiates or calls, and calls through pointers.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include <functional>
#include <memory>
#include "../Inputs/launch.h"

template <class T>
struct LaunchesWhenMade {
  LaunchesWhenMade(const Tensor& x, const Tensor& y) { run(x, y); }
};

// CHECK-DAG: make_unique_unchecked: violated missing-check
static void make_unique_unchecked(Tensor x, Tensor y) { std::make_unique<LaunchesWhenMade<int>>(x, y); }

// CHECK-DAG: make_shared_unchecked: violated missing-check
static void make_shared_unchecked(Tensor x, Tensor y) { auto made = std::make_shared<LaunchesWhenMade<char>>(x, y); }

template <class T>
struct LaunchesWhenCalled {
  void operator()(const Tensor& x, const Tensor& y) const { run(x, y); }
};

// CHECK-DAG: functor_in_std_function: violated missing-check
static void functor_in_std_function(Tensor x, Tensor y) {
  const std::function<void(const Tensor&, const Tensor&)> work = LaunchesWhenCalled<int>();
  work(x, y);
}

static void call(const std::function<void(const Tensor&)>& work, const Tensor& t) { work(t); }

// CHECK-DAG: generic_lambda_in_std_function: violated missing-check
static void generic_lambda_in_std_function(Tensor x, Tensor y) {
  call([&](const auto& t) { run(x, t); }, y);
}

// CHECK-DAG: lambda_in_for_each: violated missing-check
static void lambda_in_for_each(Tensor x, std::vector<Tensor> list) {
  std::for_each(list.begin(), list.end(), [&](const auto& t) { run(x, t); });
}

// CHECK-DAG: all_checked_first: verified work
static void all_checked_first(Tensor x, Tensor y) {
  require_same(x, y);
  make_unique_unchecked(x, y);
  make_shared_unchecked(x, y);
  functor_in_std_function(x, y);
  generic_lambda_in_std_function(x, y);
  lambda_in_for_each(x, {y});
}

static void careful(const Tensor& x, const Tensor& y) {
  require_same(x, y);
  run(x, y);
}

static void careless(const Tensor& x, const Tensor& y) { run(x, y); }

// CHECK-DAG: pointer_to_careful: verified work
static void pointer_to_careful(Tensor x, Tensor y) {
  void (*work)(const Tensor&, const Tensor&) = careless;
  work = careful;
  work(x, y);
}

// CHECK-DAG: pointer_to_either: violated missing-check
static void pointer_to_either(Tensor x, Tensor y, bool fast) {
  const auto work = fast ? careless : careful;
  work(x, y);
}

PYBIND11_MODULE(pointers_indirect_calls, m) {
  m.def("make_unique_unchecked", &make_unique_unchecked);
  m.def("make_shared_unchecked", &make_shared_unchecked);
  m.def("functor_in_std_function", &functor_in_std_function);
  m.def("generic_lambda_in_std_function", &generic_lambda_in_std_function);
  m.def("lambda_in_for_each", &lambda_in_for_each);
  m.def("all_checked_first", &all_checked_first);
  m.def("pointer_to_careful", &pointer_to_careful);
  m.def("pointer_to_either", &pointer_to_either);
}

// A virtual call reaches the override of the object that was made.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <memory>
#include "../Inputs/launch.h"

struct Strategy {
  virtual ~Strategy() = default;
  virtual void apply(const Tensor& x, const Tensor& y) = 0;
};

struct CarefulStrategy : Strategy {
  void apply(const Tensor& x, const Tensor& y) override {
    require_same(x, y);
    run(x, y);
  }
};

template <class T>
struct CarelessStrategy : Strategy {
  void apply(const Tensor& x, const Tensor& y) override { run(x, y); }
};

static void apply_strategy(Strategy& strategy, const Tensor& x, const Tensor& y) { strategy.apply(x, y); }

// CHECK-DAG: careful_on_the_stack: verified work
static void careful_on_the_stack(Tensor x, Tensor y) {
  CarefulStrategy strategy;
  apply_strategy(strategy, x, y);
}

// CHECK-DAG: careless_on_the_stack: violated missing-check
static void careless_on_the_stack(Tensor x, Tensor y) {
  CarelessStrategy<int> strategy;
  apply_strategy(strategy, x, y);
}

static std::unique_ptr<Strategy> make_strategy(bool fast) {
  if (fast) return std::make_unique<CarelessStrategy<float>>();
  return std::make_unique<CarefulStrategy>();
}

// CHECK-DAG: careful_from_a_factory: verified work
static void careful_from_a_factory(Tensor x, Tensor y) { make_strategy(false)->apply(x, y); }

// CHECK-DAG: either_from_a_factory: violated missing-check
static void either_from_a_factory(Tensor x, Tensor y, bool fast) { make_strategy(fast)->apply(x, y); }

// CHECK-DAG: careless_behind_shared_ptr: violated missing-check
static void careless_behind_shared_ptr(Tensor x, Tensor y) {
  const std::shared_ptr<Strategy> strategy = std::make_shared<CarelessStrategy<double>>();
  strategy->apply(x, y);
}

PYBIND11_MODULE(pointers_virtual_calls, m) {
  m.def("careful_on_the_stack", &careful_on_the_stack);
  m.def("careless_on_the_stack", &careless_on_the_stack);
  m.def("careful_from_a_factory", &careful_from_a_factory);
  m.def("either_from_a_factory", &either_from_a_factory);
  m.def("careless_behind_shared_ptr", &careless_behind_shared_ptr);
}

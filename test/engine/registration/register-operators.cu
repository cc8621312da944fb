// The legacy RegisterOperators, which registers from a global's initialiser.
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

// CHECK-DAG: legacy::constructor_wrong: violated missing-check
static auto one = torch::RegisterOperators("legacy::constructor_wrong", &unchecked);

static auto many = torch::RegisterOperators()
                       // CHECK-DAG: legacy::chained_right: verified work
                       .op("legacy::chained_right", &checked)
                       // CHECK-DAG: legacy::chained_wrong: violated missing-check
                       .op("legacy::chained_wrong(Tensor x, Tensor y) -> ()", &unchecked)
                       // CHECK-DAG: legacy::lambda_right: verified work
                       .op("legacy::lambda_right", [](Tensor x) { run(x); });

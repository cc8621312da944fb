// The result of an ATen operator takes the device of its first tensor.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: results_of_x: verified work
static void results_of_x(Tensor x, Tensor y) {
  run(x, at::matmul(x, y), x.mul(y).relu());
  run(x, x + y, x.index_select(0, y));
  run(x, std::get<1>(at::sort(x)), at::cat({x, y}));
}

// CHECK-DAG: results_of_others: violated incomplete-check(added, joined, multiplied, sorted, summed)
static void results_of_others(Tensor x, Tensor y, Tensor multiplied, Tensor added, Tensor summed,
                              Tensor sorted, Tensor joined) {
  require_same(x, y);
  run(x, at::matmul(multiplied, x), added + added);
  const auto [values, order] = at::sort(sorted);
  run(x, summed.sum(), order);
  run(x, at::cat({joined, joined}));
}

// CHECK-DAG: sparse_parts_checked: verified work
static void sparse_parts_checked(Tensor x, Tensor sparse) {
  require_same(x, sparse);
  run(x, sparse._values(), sparse._indices());
  run(x, sparse.crow_indices(), sparse.col_indices());
}

// CHECK-DAG: parts_of_one_sparse_tensor: verified work
static void parts_of_one_sparse_tensor(Tensor sparse) {
  const Tensor merged = sparse.coalesce();
  run(merged.values(), merged.indices());
}

// CHECK-DAG: sparse_parts_unchecked: violated incomplete-check(coo, csr)
static void sparse_parts_unchecked(Tensor x, Tensor y, Tensor coo, Tensor csr) {
  require_same(x, y);
  run(x, coo._indices(), csr.crow_indices());
}

PYBIND11_MODULE(derived_aten_results, m) {
  m.def("results_of_x", &results_of_x);
  m.def("results_of_others", &results_of_others);
  m.def("sparse_parts_checked", &sparse_parts_checked);
  m.def("parts_of_one_sparse_tensor", &parts_of_one_sparse_tensor);
  m.def("sparse_parts_unchecked", &sparse_parts_unchecked);
}

// The list types that only the dispatcher passes.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using MaybeTensor = std::optional<Tensor>;

static void boxed_unchecked(const Tensor& x, const c10::List<Tensor>& list) {
  for (size_t i = 0; i < list.size(); ++i) run(x, list.get(i));
}

static void boxed_checked(const Tensor& x, const c10::List<Tensor>& list) {
  for (const Tensor& t : list) require_same(x, t);
  boxed_unchecked(x, list);
}

static void optionals_unchecked(const Tensor& x, const c10::List<MaybeTensor>& list) {
  for (size_t i = 0; i < list.size(); ++i) {
    const MaybeTensor t = list[i];
    if (t) run(x, *t);
  }
}

static void optionals_checked(const Tensor& x, const c10::List<MaybeTensor>& list) {
  for (size_t i = 0; i < list.size(); ++i) {
    const MaybeTensor t = list.get(i);
    if (t) require_same(x, *t);
  }
  optionals_unchecked(x, list);
}

static void borrowed_unchecked(const Tensor& x, const at::ITensorListRef& list) {
  for (const Tensor& t : list) run(x, t);
}

static void borrowed_checked(const Tensor& x, const at::ITensorListRef& list) {
  for (const Tensor& t : list) require_same(x, t);
  borrowed_unchecked(x, list);
}

TORCH_LIBRARY_IMPL(lists, CUDA, m) {
  // CHECK-DAG: lists::boxed_checked: verified work
  m.impl("boxed_checked", &boxed_checked);
  // CHECK-DAG: lists::boxed_unchecked: violated missing-check
  m.impl("boxed_unchecked", &boxed_unchecked);
  // CHECK-DAG: lists::optionals_checked: verified work
  m.impl("optionals_checked", &optionals_checked);
  // CHECK-DAG: lists::optionals_unchecked: violated missing-check
  m.impl("optionals_unchecked", &optionals_unchecked);
  // CHECK-DAG: lists::borrowed_checked: verified work
  m.impl("borrowed_checked", &borrowed_checked);
  // CHECK-DAG: lists::borrowed_unchecked: violated missing-check
  m.impl("borrowed_unchecked", &borrowed_unchecked);
}

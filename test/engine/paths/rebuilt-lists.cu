// Lists that are changed, copied or filtered between the check and the launch.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include "../Inputs/launch.h"

using Tensors = std::vector<Tensor>;

static void require_all_beside(const Tensor& x, const Tensors& list) {
  for (const Tensor& t : list) require_same(x, t);
}

// CHECK-DAG: made_contiguous_in_place: verified work
static void made_contiguous_in_place(Tensor x, Tensors list) {
  require_all_beside(x, list);
  for (Tensor& t : list) t = t.contiguous();
  run_each(x, list);
}

// CHECK-DAG: made_contiguous_unchecked: violated missing-check
static void made_contiguous_unchecked(Tensor x, Tensors list) {
  for (Tensor& t : list) t = t.contiguous();
  run_each(x, list);
}

// CHECK-DAG: all_moved_over: verified work
static void all_moved_over(Tensor x, Tensors list) {
  for (Tensor& t : list) t = t.to(x.device());
  run_each(x, list);
}

// CHECK-DAG: kept_only_if_checked: verified work
static void kept_only_if_checked(Tensor x, Tensors list) {
  Tensors kept;
  for (const Tensor& t : list)
    if (t.dim() == 2) {
      require_same(x, t);
      kept.push_back(t);
    }
  run_each(x, kept);
}

// CHECK-DAG: copied_after_the_check: verified work
static void copied_after_the_check(Tensor x, Tensors list) {
  require_all_beside(x, list);
  Tensors copy;
  std::copy(list.begin(), list.end(), std::back_inserter(copy));
  run_each(x, copy);
}

// CHECK-DAG: copied_without_a_check: violated missing-check
static void copied_without_a_check(Tensor x, Tensors list) {
  Tensors copy;
  std::copy(list.begin(), list.end(), std::back_inserter(copy));
  run_each(x, copy);
}

// CHECK-DAG: viewed_anew_in_each_round: verified work
static void viewed_anew_in_each_round(Tensor x, int64_t rounds) {
  for (int64_t i = 0; i < rounds; ++i) {
    x = x.view({-1});
    run(x);
  }
}

// CHECK-DAG: after_a_counter_that_wraps: violated missing-check
static void after_a_counter_that_wraps(Tensor x, Tensor y, Tensors list) {
  TORCH_CHECK(!list.empty());
  for (size_t i = list.size() - 1; i < list.size(); --i) list[i].zero_();
  run(x, y);
}

PYBIND11_MODULE(paths_rebuilt_lists, m) {
  m.def("made_contiguous_in_place", &made_contiguous_in_place);
  m.def("made_contiguous_unchecked", &made_contiguous_unchecked);
  m.def("all_moved_over", &all_moved_over);
  m.def("kept_only_if_checked", &kept_only_if_checked);
  m.def("copied_after_the_check", &copied_after_the_check);
  m.def("copied_without_a_check", &copied_without_a_check);
  m.def("viewed_anew_in_each_round", &viewed_anew_in_each_round);
  m.def("after_a_counter_that_wraps", &after_a_counter_that_wraps);
}

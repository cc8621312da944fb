// SAMEDEV_GUARD checks, requires a GPU, and switches to it until the scope ends.
// RUN: %lint_all %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

// CHECK-DAG: one_line: verified work
static void one_line(Tensor x, Tensor y, std::optional<Tensor> bias) {
  SAMEDEV_GUARD(x, y, bias);
  launch(x.data_ptr(), y.data_ptr(), bias ? bias->data_ptr() : nullptr);
}

// CHECK-DAG: optional_comes_first: verified work
static void optional_comes_first(std::optional<Tensor> mask, Tensor x) {
  SAMEDEV_GUARD(mask, x);
  launch(x.data_ptr(), mask ? mask->data_ptr() : nullptr);
}

// CHECK-DAG: many_optionals_first: verified work
static void many_optionals_first(std::optional<Tensor> a, std::optional<Tensor> b, std::optional<Tensor> c,
                                 std::optional<Tensor> d, Tensor x) {
  SAMEDEV_GUARD(a, b, c, d, x);
  launch(x.data_ptr(), d ? d->data_ptr() : nullptr);
}

// CHECK-DAG: only_lists: verified work
static void only_lists(at::TensorList xs, at::TensorList ys) {
  SAMEDEV_GUARD(xs, ys);
  for (size_t i = 0; i < xs.size(); ++i) launch(xs[i].data_ptr(), ys[i].data_ptr());
}

// CHECK-DAG: one_device_each: verified work
static void one_device_each(at::TensorList xs, at::TensorList ys) {
  for (size_t i = 0; i < xs.size(); ++i) {
    SAMEDEV_GUARD(xs[i], ys[i]);
    launch(xs[i].data_ptr(), ys[i].data_ptr());
  }
}

// CHECK-DAG: allocates_on_current: verified work
static void allocates_on_current(at::TensorList xs) {
  SAMEDEV_GUARD(xs);
  Tensor scratch = at::empty({4}, at::device(at::kCUDA));
  launch(xs[0].data_ptr(), scratch.data_ptr());
}

// CHECK-DAG: forgets_one: violated incomplete-check(y)
static void forgets_one(Tensor x, Tensor y) {
  SAMEDEV_GUARD(x);
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: forgets_a_list: violated incomplete-check(ys)
static void forgets_a_list(at::TensorList xs, at::TensorList ys) {
  SAMEDEV_GUARD(xs);
  for (size_t i = 0; i < xs.size(); ++i) launch(xs[i].data_ptr(), ys[i].data_ptr());
}

// CHECK-DAG: has_ended: violated missing-guard
static void has_ended(Tensor x, Tensor y) {
  { SAMEDEV_GUARD(x, y); }
  launch(x.data_ptr(), y.data_ptr());
}

static void guard_in_helper(const Tensor& x, const Tensor& y) { SAMEDEV_GUARD(x, y); }

// CHECK-DAG: ends_with_helper: violated missing-guard
static void ends_with_helper(Tensor x, Tensor y) {
  guard_in_helper(x, y);
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: stream_comes_first: violated late-guard
static void stream_comes_first(Tensor x) {
  cudaStream_t stream = current_stream();
  SAMEDEV_GUARD(x);
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: allocation_comes_first: violated ambient-allocation
static void allocation_comes_first(Tensor x) {
  Tensor scratch = at::empty({4}, at::device(at::kCUDA));
  SAMEDEV_GUARD(x);
  launch(x.data_ptr(), scratch.data_ptr());
}

// CHECK-DAG: reads_on_host: violated wrong-memory-space
static float reads_on_host(Tensor x) {
  SAMEDEV_GUARD(x);
  return x.data_ptr<float>()[0];
}

// CHECK-DAG: two_in_a_row: violated missing-guard
static void two_in_a_row(Tensor x, Tensor y) {
  SAMEDEV_GUARD(x);
  SAMEDEV_GUARD(y);
  launch(x.data_ptr());
}

// CHECK-DAG: meta_has_its_own_path: violated missing-guard
static void meta_has_its_own_path(Tensor x, Tensor like) {
  TORCH_CHECK(like.device().type() == at::kMeta);
  launch(x.data_ptr());
}

// CHECK-DAG: allocates_where_told: violated ambient-allocation
static void allocates_where_told(Tensor x, c10::Device device) {
  SAMEDEV_GUARD(x);
  launch(x.data_ptr(), at::empty({4}, x.options().device(device)).data_ptr());
}

// CHECK-DAG: list_and_a_rank: violated ambient-allocation
static void list_and_a_rank(at::TensorList xs, int rank) {
  SAMEDEV_GUARD(xs);
  launch(xs[0].data_ptr(), at::empty({4}, at::device(c10::Device(at::kCUDA, rank))).data_ptr());
}

// CHECK-DAG: element_forgets_its_peer: violated incomplete-check(ys)
static void element_forgets_its_peer(at::TensorList xs, at::TensorList ys) {
  for (size_t i = 0; i < xs.size(); ++i) {
    SAMEDEV_GUARD(xs[i]);
    launch(xs[i].data_ptr(), ys[i].data_ptr());
  }
}

PYBIND11_MODULE(checks_runtime_guard, m) {
  m.def("one_line", &one_line);
  m.def("optional_comes_first", &optional_comes_first);
  m.def("many_optionals_first", &many_optionals_first);
  m.def("only_lists", &only_lists);
  m.def("one_device_each", &one_device_each);
  m.def("allocates_on_current", &allocates_on_current);
  m.def("forgets_one", &forgets_one);
  m.def("forgets_a_list", &forgets_a_list);
  m.def("has_ended", &has_ended);
  m.def("ends_with_helper", &ends_with_helper);
  m.def("stream_comes_first", &stream_comes_first);
  m.def("allocation_comes_first", &allocation_comes_first);
  m.def("reads_on_host", &reads_on_host);
  m.def("two_in_a_row", &two_in_a_row);
  m.def("meta_has_its_own_path", &meta_has_its_own_path);
  m.def("allocates_where_told", &allocates_where_told);
  m.def("list_and_a_rank", &list_and_a_rank);
  m.def("element_forgets_its_peer", &element_forgets_its_peer);
}

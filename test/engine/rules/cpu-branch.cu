// One tensor selects the CPU's branch, and another may be on a GPU.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <cstring>

static void on_gpu(const Tensor& x, const Tensor& y) {
  require_same(x, y);
  run(x, y);
}

static void add_on_cpu(const Tensor& x, const Tensor& y) {
  for (int64_t i = 0; i < x.numel(); ++i) y.data_ptr<float>()[i] += x.data_ptr<float>()[i];
}

// CHECK-DAG: selected_by_the_first: violated wrong-memory-space
static void selected_by_the_first(Tensor x, Tensor y) { x.is_cuda() ? on_gpu(x, y) : add_on_cpu(x, y); }

// CHECK-DAG: compared_before: verified work
static void compared_before(Tensor x, Tensor y) {
  require_same(x, y);
  x.is_cuda() ? on_gpu(x, y) : add_on_cpu(x, y);
}

// CHECK-DAG: checked_in_the_branch: verified work
static void checked_in_the_branch(Tensor x, Tensor y) {
  if (x.is_cuda()) return on_gpu(x, y);
  TORCH_CHECK(y.is_cpu());
  add_on_cpu(x, y);
}

// CHECK-DAG: selected_by_either: verified work
static void selected_by_either(Tensor x, Tensor y) { x.is_cuda() || y.is_cuda() ? on_gpu(x, y) : add_on_cpu(x, y); }

// CHECK-DAG: needs_both_for_the_gpu: violated wrong-memory-space
static void needs_both_for_the_gpu(Tensor x, Tensor y) { x.is_cuda() && y.is_cuda() ? on_gpu(x, y) : add_on_cpu(x, y); }

// CHECK-DAG: selected_by_both: violated wrong-memory-space
static void selected_by_both(Tensor x, Tensor y, Tensor z) {
  if (x.device().is_cpu() && y.device().is_cpu()) return add_on_cpu(x, z);
  on_gpu(x, y);
  on_gpu(x, z);
}

// CHECK-DAG: moved_in_the_branch: verified work
static void moved_in_the_branch(Tensor x, Tensor y) { x.is_cuda() ? on_gpu(x, y) : add_on_cpu(x, y.cpu()); }

// CHECK-DAG: through_an_accessor: violated wrong-memory-space
static float through_an_accessor(Tensor x, std::optional<Tensor> bias) {
  if (!bias) return 0;
  if (x.is_cuda()) return on_gpu(x, *bias), 0;
  const Tensor dense = bias->contiguous();
  return dense.accessor<float, 1>()[0];
}

// CHECK-DAG: accessor_in_a_loop: violated wrong-memory-space
static float accessor_in_a_loop(Tensor x, Tensor y) {
  if (x.is_cuda()) return on_gpu(x, y), 0;
  auto values = y.accessor<float, 1>();
  float sum = 0;
  for (int i = 0; i < y.size(0); ++i) sum += values[i];
  return sum;
}

// CHECK-DAG: through_memcpy: violated wrong-memory-space
static void through_memcpy(Tensor x, Tensor y) {
  if (x.is_cuda()) return on_gpu(x, y);
  std::memcpy(y.data_ptr(), x.data_ptr(), 4);
}

// Both branches read it on the host, so it is meant to be there.
// CHECK-DAG: host_argument: verified work
static float host_argument(Tensor x, Tensor lengths) {
  if (x.is_cuda()) run(x);
  else return *lengths.data_ptr<float>();
  return *lengths.data_ptr<float>();
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("selected_by_the_first", &selected_by_the_first);
  m.def("compared_before", &compared_before);
  m.def("checked_in_the_branch", &checked_in_the_branch);
  m.def("selected_by_either", &selected_by_either);
  m.def("needs_both_for_the_gpu", &needs_both_for_the_gpu);
  m.def("selected_by_both", &selected_by_both);
  m.def("moved_in_the_branch", &moved_in_the_branch);
  m.def("through_an_accessor", &through_an_accessor);
  m.def("accessor_in_a_loop", &accessor_in_a_loop);
  m.def("through_memcpy", &through_memcpy);
  m.def("host_argument", &host_argument);
}

// Pointers that reach a kernel inside other memory, or disguised as numbers.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cstdlib>
#include <cstring>
#include "../Inputs/launch.h"

static void run_table(const Tensor& x, const Tensor& y) {
  const CUDAGuard guard(x.device());
  void** table = static_cast<void**>(malloc(2 * sizeof(void*)));
  table[0] = x.data_ptr();
  table[1] = y.data_ptr();
  launch(table);
}

// CHECK-DAG: table_on_the_heap_checked: verified work
static void table_on_the_heap_checked(Tensor x, Tensor y) {
  require_same(x, y);
  run_table(x, y);
}

// CHECK-DAG: table_on_the_heap_unchecked: violated missing-check
static void table_on_the_heap_unchecked(Tensor x, Tensor y) { run_table(x, y); }

static void run_staged(const Tensor& x, const Tensor& y) {
  const CUDAGuard guard(x.device());
  Tensor staged = at::empty({1}, at::TensorOptions().dtype(at::kLong));
  staged.data_ptr<int64_t>()[0] = reinterpret_cast<int64_t>(y.data_ptr());
  launch(x.data_ptr(), staged.to(x.device()).clone().data_ptr());
}

// CHECK-DAG: table_in_a_tensor_checked: verified work
static void table_in_a_tensor_checked(Tensor x, Tensor y) {
  require_same(x, y);
  run_staged(x, y);
}

// CHECK-DAG: table_in_a_tensor_unchecked: violated missing-check
static void table_in_a_tensor_unchecked(Tensor x, Tensor y) { run_staged(x, y); }

// CHECK-DAG: address_rounded_up: violated missing-check
static void address_rounded_up(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  const auto address = reinterpret_cast<uintptr_t>(y.data_ptr());
  launch(x.data_ptr(), reinterpret_cast<void*>((address + 255) / 256 * 256));
}

// CHECK-DAG: other_member_of_a_union: violated missing-check
static void other_member_of_a_union(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  union {
    float* typed;
    void* untyped;
  } either;
  either.typed = y.data_ptr<float>();
  launch(x.data_ptr(), either.untyped);
}

struct TwoPointers {
  void* one;
  void* other;
};

// CHECK-DAG: cleared_before_the_launch: verified work
static void cleared_before_the_launch(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  TwoPointers both{x.data_ptr(), y.data_ptr()};
  memset(&both, 0, sizeof both);
  both.one = x.data_ptr();
  launch(both.one, both.other);
}

struct Corner {
  int row;
  int column;
};

__global__ void crop(void* image, Corner corner);

// CHECK-DAG: struct_read_on_the_host: verified work
static void struct_read_on_the_host(Tensor x, Tensor corners) {
  TORCH_CHECK(corners.is_cpu());
  const CUDAGuard guard(x.device());
  crop<<<1, 1, 0, current_stream()>>>(x.data_ptr(), *static_cast<Corner*>(corners.data_ptr()));
}

PYBIND11_MODULE(pointers_tables, m) {
  m.def("table_on_the_heap_checked", &table_on_the_heap_checked);
  m.def("table_on_the_heap_unchecked", &table_on_the_heap_unchecked);
  m.def("table_in_a_tensor_checked", &table_in_a_tensor_checked);
  m.def("table_in_a_tensor_unchecked", &table_in_a_tensor_unchecked);
  m.def("address_rounded_up", &address_rounded_up);
  m.def("other_member_of_a_union", &other_member_of_a_union);
  m.def("cleared_before_the_launch", &cleared_before_the_launch);
  m.def("struct_read_on_the_host", &struct_read_on_the_host);
}

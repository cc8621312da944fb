// Memory that every device can reach, and copies between devices.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: required_to_be_pinned: verified work
static void required_to_be_pinned(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned());
  run(x, table);
}

// CHECK-DAG: pinned_or_together: verified work
static void pinned_or_together(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned() || table.device() == x.device());
  run(x, table);
}

// CHECK-DAG: pinned_on_one_path: violated missing-check
static void pinned_on_one_path(Tensor x, Tensor table) {
  if (table.is_cpu()) TORCH_CHECK(table.is_pinned());
  run(x, table);
}

// CHECK-DAG: pinned_by_the_op: verified work
static void pinned_by_the_op(Tensor x, Tensor table) {
  run(x, table.pin_memory(), at::empty({4}, at::TensorOptions().pinned_memory(true)));
}

// CHECK-DAG: managed_buffer: verified work
static void managed_buffer(Tensor x) {
  void* buffer = nullptr;
  cudaMallocManaged(&buffer, 64);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), buffer);
  cudaFree(buffer);
}

// CHECK-DAG: peer_copy_then_launch: verified work
static void peer_copy_then_launch(Tensor to, Tensor from) {
  const CUDAGuard guard(to.device());
  cudaMemcpyPeerAsync(to.data_ptr(), to.get_device(), from.data_ptr(), from.get_device(), to.nbytes(),
                      current_stream());
  launch(to.data_ptr());
}

// CHECK-DAG: upload_then_launch: verified work
static void upload_then_launch(Tensor to, Tensor from) {
  const CUDAGuard guard(to.device());
  cudaMemcpyAsync(to.data_ptr(), from.data_ptr(), to.nbytes(), cudaMemcpyHostToDevice, current_stream());
  launch(to.data_ptr());
}

PYBIND11_MODULE(legitimate_shared_memory, m) {
  m.def("required_to_be_pinned", &required_to_be_pinned);
  m.def("pinned_or_together", &pinned_or_together);
  m.def("pinned_on_one_path", &pinned_on_one_path);
  m.def("pinned_by_the_op", &pinned_by_the_op);
  m.def("managed_buffer", &managed_buffer);
  m.def("peer_copy_then_launch", &peer_copy_then_launch);
  m.def("upload_then_launch", &upload_then_launch);
}

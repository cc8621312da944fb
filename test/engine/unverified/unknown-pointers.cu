// A pointer, stream or handle that reaches work must be known, however it gets there.
// RUN: %lint %s | %check_verdicts %s

#include "../Inputs/launch.h"
#include <cublas_v2.h>

struct Operands {
  int count;
  const float* data[2];
};

__global__ void by_struct(Operands operands);
__global__ void by_number(uintptr_t address);

// CHECK-DAG: address_as_a_number: unverified unverified-op
static void address_as_a_number(Tensor x, int64_t address) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), reinterpret_cast<const char*>(address) + 16);
}

// CHECK-DAG: own_address_as_a_number: verified work
static void own_address_as_a_number(Tensor x) {
  const CUDAGuard guard(x.device());
  const uintptr_t aligned = (reinterpret_cast<uintptr_t>(x.data_ptr()) + 15) / 16 * 16;
  launch(reinterpret_cast<void*>(aligned));
}

// CHECK-DAG: two_addresses_mixed: unverified unverified-op
static void two_addresses_mixed(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  by_number<<<1, 1, 0, current_stream()>>>(reinterpret_cast<uintptr_t>(x.data_ptr()) ^
                                           reinterpret_cast<uintptr_t>(y.data_ptr()));
}

// CHECK-DAG: through_assembly: unverified unverified-op
static void through_assembly(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  void* from = y.data_ptr();
  void* to = nullptr;
  asm("mov %1, %0" : "=r"(to) : "r"(from));
  launch(x.data_ptr(), to);
}

struct Plan {
  Operands operands;
  float* scratch;
  cudaStream_t stream;
  cublasHandle_t handle;
  Tensor table;
};

// CHECK-DAG: kept_in_a_struct: unverified unverified-op
static void kept_in_a_struct(Tensor x, const Plan& plan) {
  const CUDAGuard guard(x.device());
  by_struct<<<1, 1, 0, current_stream()>>>(plan.operands);
}

// CHECK-DAG: kept_and_passed_as_a_number: unverified unverified-op
static void kept_and_passed_as_a_number(Tensor x, const Plan& plan) {
  const CUDAGuard guard(x.device());
  by_number<<<1, 1, 0, current_stream()>>>(reinterpret_cast<uintptr_t>(plan.scratch));
}

// CHECK-DAG: kept_and_passed_by_address: unverified unverified-op
static void kept_and_passed_by_address(Tensor x, const Plan& plan) {
  const CUDAGuard guard(x.device());
  Operands operands = plan.operands;
  void* arguments[] = {&operands};
  cudaLaunchKernel(reinterpret_cast<const void*>(by_struct), 1, 1, arguments, 0, current_stream());
}

// CHECK-DAG: kept_and_copied_to_a_table: unverified unverified-op
static void kept_and_copied_to_a_table(Tensor x, const Plan& plan) {
  const CUDAGuard guard(x.device());
  float* table[] = {plan.scratch};
  cudaMemcpyAsync(x.data_ptr(), table, sizeof table, cudaMemcpyHostToDevice, current_stream());
  launch(x.data_ptr());
}

// CHECK-DAG: kept_stream: unverified unverified-op
static void kept_stream(Tensor x, int64_t plan) {
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, reinterpret_cast<Plan*>(plan)->stream>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: callers_stream: verified work
static void callers_stream(Tensor x, int64_t stream) {
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, reinterpret_cast<cudaStream_t>(stream)>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: object_behind_a_number: violated missing-check
static void object_behind_a_number(Tensor x, int64_t plan) { run(x, reinterpret_cast<Plan*>(plan)->table); }

// CHECK-DAG: checked_object_behind_a_number: verified work
static void checked_object_behind_a_number(Tensor x, int64_t plan) {
  require_same(x, reinterpret_cast<Plan*>(plan)->table);
  run(x, reinterpret_cast<Plan*>(plan)->table);
}

static uintptr_t workspace;

// CHECK-DAG: address_in_a_global: unverified unverified-op
static void address_in_a_global(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), reinterpret_cast<void*>(workspace));
}

// CHECK-DAG: offset_to_another_tensor: unverified unverified-op
static void offset_to_another_tensor(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr<float>() + (y.data_ptr<float>() - x.data_ptr<float>()));
}

// It is on the host, unless it is managed.
// CHECK-DAG: static_array: unverified unverified-op
static void static_array(Tensor x) {
  static float weights[4];
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), weights);
}

PYBIND11_MODULE(unverified_unknown_pointers, m) {
  m.def("address_as_a_number", &address_as_a_number);
  m.def("own_address_as_a_number", &own_address_as_a_number);
  m.def("two_addresses_mixed", &two_addresses_mixed);
  m.def("through_assembly", &through_assembly);
  m.def("kept_in_a_struct", &kept_in_a_struct);
  m.def("kept_and_passed_as_a_number", &kept_and_passed_as_a_number);
  m.def("kept_and_passed_by_address", &kept_and_passed_by_address);
  m.def("kept_and_copied_to_a_table", &kept_and_copied_to_a_table);
  m.def("kept_stream", &kept_stream);
  m.def("callers_stream", &callers_stream);
  m.def("object_behind_a_number", &object_behind_a_number);
  m.def("checked_object_behind_a_number", &checked_object_behind_a_number);
  m.def("address_in_a_global", &address_in_a_global);
  m.def("offset_to_another_tensor", &offset_to_another_tensor);
  m.def("static_array", &static_array);
}

// A tensor that never reaches device code may be anywhere.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

__global__ void value_kernel(void* data, float value);

static void run_with_value(const Tensor& x, float value) {
  const CUDAGuard guard(x.device());
  value_kernel<<<1, 1, 0, current_stream()>>>(x.data_ptr(), value);
}

// CHECK-DAG: read_for_its_shape: verified work
static void read_for_its_shape(Tensor x, Tensor like) { run_with_value(x, like.size(0) * like.stride(0) + like.numel()); }

// CHECK-DAG: read_with_item: verified work
static void read_with_item(Tensor x, Tensor rate) { run_with_value(x, rate.item<float>() + rate.item().toFloat()); }

// CHECK-DAG: read_through_a_pointer: verified work
static void read_through_a_pointer(Tensor x, Tensor rate) {
  TORCH_CHECK(rate.is_cpu());
  run_with_value(x, *rate.data_ptr<float>());
}

// CHECK-DAG: read_through_an_accessor: verified work
static void read_through_an_accessor(Tensor x, Tensor rates) {
  const Tensor on_host = rates.cpu();
  auto values = on_host.accessor<float, 1>();
  for (int64_t i = 0; i < on_host.size(0); ++i) run_with_value(x, values[i]);
}

// CHECK-DAG: read_for_offsets: verified work
static void read_for_offsets(Tensor x, Tensor offsets) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr<float>() + offsets.data_ptr<int64_t>()[1]);
}

// CHECK-DAG: offsets_passed_to_the_kernel: violated missing-check
static void offsets_passed_to_the_kernel(Tensor x, Tensor offsets) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr<float>(), offsets.data_ptr<int64_t>() + 1);
}

// CHECK-DAG: scalar_or_device_tensor: verified work
static void scalar_or_device_tensor(Tensor x, Tensor rate) {
  if (rate.is_cpu()) return run_with_value(x, rate.item<float>());
  require_same(x, rate);
  run(x, rate);
}

// CHECK-DAG: only_aten: verified
static Tensor only_aten(Tensor a, Tensor b) { return at::add(a, b).sum(); }

// CHECK-DAG: only_host_code: verified
static void only_host_code(Tensor to, Tensor from) {
  for (int64_t i = 0; i < to.numel(); ++i) to.data_ptr<float>()[i] = from.data_ptr<float>()[i];
}

// CHECK-DAG: without_caller_tensors: verified work
static Tensor without_caller_tensors(int64_t count) {
  const Tensor out = at::empty({count}, at::kCUDA);
  launch(out.data_ptr());
  return out;
}

PYBIND11_MODULE(legitimate_host_reads, m) {
  m.def("read_for_its_shape", &read_for_its_shape);
  m.def("read_with_item", &read_with_item);
  m.def("read_through_a_pointer", &read_through_a_pointer);
  m.def("read_through_an_accessor", &read_through_an_accessor);
  m.def("read_for_offsets", &read_for_offsets);
  m.def("offsets_passed_to_the_kernel", &offsets_passed_to_the_kernel);
  m.def("scalar_or_device_tensor", &scalar_or_device_tensor);
  m.def("only_aten", &only_aten);
  m.def("only_host_code", &only_host_code);
  m.def("without_caller_tensors", &without_caller_tensors);
}

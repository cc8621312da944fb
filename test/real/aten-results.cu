// Where ATen puts its results, and which devices it rejects.
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/TensorIterator.h>
#include <ATen/native/cuda/Loops.cuh>

using at::Tensor;
using c10::cuda::CUDAGuard;

__global__ void kernel(const void* a, const void* b);
static float* data(const Tensor& t) { return t.data_ptr<float>(); }
static cudaStream_t current_stream() { return at::cuda::getCurrentCUDAStream(); }
static void launch(const void* a, const void* b = nullptr) { kernel<<<1, 32, 0, current_stream()>>>(a, b); }

// Launches under a guard on the tensor.
static void run(const Tensor& x, const void* other = nullptr) {
  const CUDAGuard guard(x.device());
  launch(data(x), other);
}

// An elementwise result is on the first operand that is not on the CPU.

// CHECK-DAG: scalar_first: violated missing-check
static void scalar_first(Tensor scale, Tensor x) { run(scale * x, data(scale)); }

// CHECK-DAG: scalar_condition: violated missing-check
static void scalar_condition(Tensor condition, Tensor x) { run(at::where(condition, x, x), data(condition)); }

// CHECK-DAG: scalar_compared: violated missing-check
static void scalar_compared(Tensor limit, Tensor x) { run(limit == x, data(limit)); }

// CHECK-DAG: scalar_left_behind: verified work
static void scalar_left_behind(Tensor scale, Tensor x) { run(x, data(scale.pow(x))); }

// CHECK-DAG: first_is_no_scalar: verified work
static void first_is_no_scalar(Tensor x, Tensor y) {
  TORCH_CHECK(x.dim() == 2);
  run(x + y, data(x));
}

// CHECK-DAG: matmul_rejects_two_gpus: verified work
static void matmul_rejects_two_gpus(Tensor a, Tensor b) {
  TORCH_CHECK(a.is_cuda() && b.is_cuda());
  run(at::matmul(a, b), data(b));
}

// CHECK-DAG: compound_assignment: verified work
static void compound_assignment(Tensor a, Tensor b) {
  TORCH_CHECK(a.is_cuda() && b.is_cuda());
  a *= b;
  run(a, data(b));
}

// CHECK-DAG: compound_assignment_takes_a_scalar: violated missing-check
static void compound_assignment_takes_a_scalar(Tensor a, Tensor b) {
  a += b;
  run(a, data(b));
}

// TensorIterator.

struct Negate {
  __host__ __device__ float operator()(float v) const { return -v; }
};
struct Add {
  __host__ __device__ float operator()(float a, float b) const { return a + b; }
};

// CHECK-DAG: iterator_unguarded: violated missing-guard
static void iterator_unguarded(Tensor out, Tensor x) {
  auto iterator = at::TensorIterator::unary_op(out, x);
  at::native::gpu_kernel(iterator, Negate());
}

// CHECK-DAG: iterator_guarded: verified work
static void iterator_guarded(Tensor out, Tensor x) {
  auto iterator = at::TensorIteratorConfig().check_all_same_dtype(false).add_output(out).add_const_input(x).build();
  const CUDAGuard guard(iterator.device());
  at::native::gpu_kernel(iterator, Negate());
}

// CHECK-DAG: iterator_allocates: verified work
static void iterator_allocates(Tensor a, Tensor b) {
  Tensor out;
  auto iterator = at::TensorIterator::binary_op(out, a, b);
  const CUDAGuard guard(iterator.output().device());
  at::native::gpu_kernel_with_scalars(iterator, Add());
}

// CHECK-DAG: iterator_hands_out_a_scalar: violated missing-check
static void iterator_hands_out_a_scalar(Tensor out, Tensor a, Tensor b) {
  auto iterator = at::TensorIterator::binary_op(out, a, b);
  run(out, iterator.data_ptr(2));
}

// CHECK-DAG: iterator_in_steps: verified work
static void iterator_in_steps(Tensor x, Tensor y) {
  at::TensorIteratorConfig configuration;
  configuration.add_output(x);
  configuration.add_input(y);
  run(x, configuration.build().input().data_ptr());
}

// CHECK-DAG: iterator_checks_nothing: violated missing-check
static void iterator_checks_nothing(Tensor x, Tensor y) {
  run(x, at::TensorIteratorConfig().check_all_same_device(false).add_output(x).add_input(y).build().data_ptr(1));
}

// CHECK-DAG: iterator_allows_scalars: violated missing-check
static void iterator_allows_scalars(Tensor x, Tensor y) {
  run(x, at::TensorIteratorConfig().allow_cpu_scalars(true).add_output(x).add_input(y).build().data_ptr(1));
}

// A copy of a pinned tensor is pageable, and a non-blocking copy to the CPU is pinned.

static Tensor pinned() { return at::zeros({8, 8}, at::TensorOptions().pinned_memory(true)); }

// CHECK-DAG: pinned_cast: violated wrong-memory-space
static void pinned_cast(Tensor x) { run(x, pinned().to(at::kHalf).data_ptr()); }

// CHECK-DAG: pinned_cast_like: violated wrong-memory-space
static void pinned_cast_like(Tensor x) { run(x, pinned().toType(at::kHalf).data_ptr()); }

// CHECK-DAG: pinned_made_contiguous: violated wrong-memory-space
static void pinned_made_contiguous(Tensor x) { run(x, data(pinned().t().contiguous())); }

// CHECK-DAG: pinned_reshaped: violated wrong-memory-space
static void pinned_reshaped(Tensor x) { run(x, data(pinned().t().reshape({-1}))); }

// CHECK-DAG: pinned_and_left_alone: verified work
static void pinned_and_left_alone(Tensor x) { run(x, data(pinned().contiguous().cpu().view({-1}))); }

// CHECK-DAG: pinned_argument_copied: violated missing-check
static void pinned_argument_copied(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned());
  run(x, data(table.contiguous()));
}

// CHECK-DAG: pinned_argument_is_contiguous: verified work
static void pinned_argument_is_contiguous(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned() && table.is_contiguous());
  run(x, data(table.contiguous()));
}

// CHECK-DAG: copied_without_blocking: verified work
static void copied_without_blocking(Tensor x) { run(x, data(x.to(at::kCPU, /*non_blocking=*/true))); }

// Results that do not follow their inputs.

// CHECK-DAG: values_are_copied: verified work
static void values_are_copied(Tensor x) {
  const Tensor host = at::ones({8});
  run(x, data(torch::tensor(at::ArrayRef<float>(data(host), 8), x.options())));
}

// CHECK-DAG: blob_is_said_to_be_on_the_cpu: violated wrong-memory-space
static void blob_is_said_to_be_on_the_cpu(Tensor x) {
  run(x, data(at::empty_like(at::from_blob(data(x), {8}, at::kFloat))));
}

// CHECK-DAG: shape_is_on_the_cpu: violated wrong-memory-space
static void shape_is_on_the_cpu(Tensor x) { run(x, at::_shape_as_tensor(x).data_ptr()); }

// CHECK-DAG: batch_sizes_are_on_the_cpu: verified
static int64_t batch_sizes_are_on_the_cpu(Tensor x, Tensor lengths) {
  const CUDAGuard guard(x.device());
  return *std::get<1>(at::_pack_padded_sequence(x, lengths, false)).data_ptr<int64_t>();
}

// ATen's checks.

// CHECK-DAG: backend_checked: verified work
static void backend_checked(Tensor x) {
  at::checkBackend("op", {x}, at::Backend::CUDA);
  const c10::DeviceGuard guard(x.device());
  launch(data(x));
}

// CHECK-DAG: lone_tensor_is_not_compared: violated missing-cuda-check
static void lone_tensor_is_not_compared(Tensor x, std::optional<Tensor> bias) {
  const Tensor b = bias.value_or(Tensor());
  at::checkAllSameGPU("op", {{x, "x", 1}, {b, "b", 2}});
  const c10::DeviceGuard guard(x.device());
  launch(data(x), b.defined() ? data(b) : nullptr);
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("scalar_first", &scalar_first);
  m.def("scalar_condition", &scalar_condition);
  m.def("scalar_compared", &scalar_compared);
  m.def("scalar_left_behind", &scalar_left_behind);
  m.def("first_is_no_scalar", &first_is_no_scalar);
  m.def("matmul_rejects_two_gpus", &matmul_rejects_two_gpus);
  m.def("compound_assignment", &compound_assignment);
  m.def("compound_assignment_takes_a_scalar", &compound_assignment_takes_a_scalar);
  m.def("iterator_unguarded", &iterator_unguarded);
  m.def("iterator_guarded", &iterator_guarded);
  m.def("iterator_allocates", &iterator_allocates);
  m.def("iterator_hands_out_a_scalar", &iterator_hands_out_a_scalar);
  m.def("iterator_in_steps", &iterator_in_steps);
  m.def("iterator_checks_nothing", &iterator_checks_nothing);
  m.def("iterator_allows_scalars", &iterator_allows_scalars);
  m.def("pinned_cast", &pinned_cast);
  m.def("pinned_cast_like", &pinned_cast_like);
  m.def("pinned_made_contiguous", &pinned_made_contiguous);
  m.def("pinned_reshaped", &pinned_reshaped);
  m.def("pinned_and_left_alone", &pinned_and_left_alone);
  m.def("pinned_argument_copied", &pinned_argument_copied);
  m.def("pinned_argument_is_contiguous", &pinned_argument_is_contiguous);
  m.def("copied_without_blocking", &copied_without_blocking);
  m.def("values_are_copied", &values_are_copied);
  m.def("blob_is_said_to_be_on_the_cpu", &blob_is_said_to_be_on_the_cpu);
  m.def("shape_is_on_the_cpu", &shape_is_on_the_cpu);
  m.def("batch_sizes_are_on_the_cpu", &batch_sizes_are_on_the_cpu);
  m.def("backend_checked", &backend_checked);
  m.def("lone_tensor_is_not_compared", &lone_tensor_is_not_compared);
}

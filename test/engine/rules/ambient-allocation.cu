// Buffers that are allocated on the tensors' device, and on some other.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select ambient-allocation %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: cuda_options_then_guard: violated ambient-allocation
static void cuda_options_then_guard(Tensor x) {
  const Tensor scratch = at::empty({8}, at::device(at::kCUDA).dtype(at::kFloat));
  run(x, scratch);
}
// TEXT: ambient-allocation.cu:[[@LINE-3]]:26: error: a buffer is allocated on whichever GPU is current, which need not be the tensors' device, in op 'cuda_options_then_guard' [samedev-ambient-allocation]
// TEXT: note: it reaches kernel 'kernel' here
// TEXT: ambient-allocation.cu:[[@LINE-4]]:3: note: 'run' is called here
// TEXT-NEXT: note: 'cuda_options_then_guard' is registered here

// CHECK-DAG: guard_then_cuda_options: verified work
static void guard_then_cuda_options(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, torch::zeros({8}, torch::dtype(torch::kInt32).device(torch::kCUDA)));
}

// Index -1 means the current device at the moment of allocation.
// CHECK-DAG: only_the_options_are_early: verified work
static void only_the_options_are_early(Tensor x) {
  const auto options = at::TensorOptions().device(at::Device(at::kCUDA, -1));
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, options));
}

// CHECK-DAG: allocated_like_the_tensor: verified work
static void allocated_like_the_tensor(Tensor x) {
  run(x, at::empty({8}, x.options().dtype(at::kLong).requires_grad(false)));
  run(x, at::empty_like(x), x.new_zeros({8}));
  run(x, at::zeros_like(x, at::kInt), x.new_empty({8}, at::dtype(at::kInt)));
  run(x, at::zeros_like(x, at::kStrided), at::arange(8, x.options().layout(at::kStrided)));
}

// CHECK-DAG: allocated_on_the_tensors_device: verified work
static void allocated_on_the_tensors_device(Tensor x) {
  run(x, at::empty({8}, x.device()), at::empty({8}, at::dtype(at::kInt).device(x.device())));
}

// CHECK-DAG: allocated_on_the_tensors_index: verified work
static void allocated_on_the_tensors_index(Tensor x) {
  const int index = x.get_device();
  run(x, at::empty({8}, at::Device(at::kCUDA, index)), at::empty({8}, at::TensorOptions().device(at::kCUDA, index)));
}

// The text is not followed.
// CHECK-DAG: allocated_on_a_built_string: unverified unverified-op
static void allocated_on_a_built_string(Tensor x) {
  run(x, at::empty({8}, at::Device("cuda:" + std::to_string(x.get_device()))));
}

// CHECK-DAG: device_overridden_by_kcuda: violated ambient-allocation
static void device_overridden_by_kcuda(Tensor x) { run(x, at::empty({8}, x.options().device(at::kCUDA))); }

// CHECK-DAG: kcuda_overridden_by_device: verified work
static void kcuda_overridden_by_device(Tensor x) { run(x, at::empty({8}, at::device(at::kCUDA).device(x.device()))); }

// CHECK-DAG: allocated_on_gpu_zero: violated ambient-allocation
static void allocated_on_gpu_zero(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, at::Device(at::kCUDA, 0)));
}

// CHECK-DAG: gpu_zero_required: verified work
static void gpu_zero_required(Tensor x) {
  TORCH_CHECK(x.get_device() == 0);
  run(x, at::empty({8}, at::Device(at::kCUDA, 0)));
}

// CHECK-DAG: cuda_string_then_guard: violated ambient-allocation
static void cuda_string_then_guard(Tensor x) { run(x, at::empty({8}, at::TensorOptions().device("cuda"))); }

// CHECK-DAG: guard_then_cuda_string: verified work
static void guard_then_cuda_string(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, at::TensorOptions().device("cuda")));
}

// CHECK-DAG: cuda_zero_string: violated ambient-allocation
static void cuda_zero_string(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, at::Device("cuda:0")));
}

// CHECK-DAG: cuda_method_then_guard: violated ambient-allocation
static void cuda_method_then_guard(Tensor x) { run(x, at::arange(8).cuda()); }

// CHECK-DAG: guard_then_cuda_method: verified work
static void guard_then_cuda_method(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::arange(8).cuda(), at::arange(8).to(at::kCUDA));
}

// CHECK-DAG: to_kcuda_then_guard: violated ambient-allocation
static void to_kcuda_then_guard(Tensor x) { run(x, at::arange(8).to(at::kCUDA).contiguous()); }

// CHECK-DAG: early_buffer_moved_over: verified work
static void early_buffer_moved_over(Tensor x) { run(x, at::arange(8, at::kCUDA).to(x.device())); }

// CHECK-DAG: early_buffer_checked: verified work
static void early_buffer_checked(Tensor x) {
  const Tensor scratch = at::empty({8}, at::kCUDA);
  require_same(x, scratch);
  run(x, scratch);
}

// CHECK-DAG: early_buffer_only_returned: verified work
static Tensor early_buffer_only_returned(Tensor x) {
  const Tensor count = at::zeros({1}, at::kCUDA);
  run(x);
  return count;
}

// CHECK-DAG: early_empty_placeholder: verified work
static void early_empty_placeholder(Tensor x) { run(x, at::empty({0}, at::kCUDA)); }

// CHECK-DAG: early_placeholder_resized: violated ambient-allocation
static void early_placeholder_resized(Tensor x) {
  const Tensor scratch = at::empty({0}, at::kCUDA);
  const CUDAGuard guard(x.device());
  scratch.resize_({8});
  run(x, scratch);
}

// CHECK-DAG: optional_output_like_the_input: verified work
static void optional_output_like_the_input(Tensor x, std::optional<Tensor> out) {
  if (out) require_same(x, *out);
  run(x, out ? *out : at::empty_like(x));
}

// CHECK-DAG: factory_without_tensors: verified work
static Tensor factory_without_tensors(int64_t size) {
  const Tensor out = at::empty({size}, at::kCUDA);
  launch(out.data_ptr());
  return out;
}

// CHECK-DAG: factory_given_an_index: verified work
static Tensor factory_given_an_index(int64_t size, int64_t index) {
  const Tensor out = at::empty({size}, at::Device(at::kCUDA, index));
  run(out);
  return out;
}

// CHECK-DAG: host_input_brought_over: verified work
static void host_input_brought_over(Tensor x) {
  TORCH_CHECK(x.is_cpu());
  run(x.cuda(), at::empty({8}, at::kCUDA));
}

// CHECK-DAG: cuda_malloc_then_guard: violated ambient-allocation
static void cuda_malloc_then_guard(Tensor x) {
  float* scratch = nullptr;
  cudaMalloc(&scratch, 32);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), scratch);
  cudaFree(scratch);
}

// CHECK-DAG: guard_then_cuda_malloc: verified work
static void guard_then_cuda_malloc(Tensor x) {
  const CUDAGuard guard(x.device());
  float* scratch = nullptr;
  cudaMalloc(reinterpret_cast<void**>(&scratch), 32);
  launch(x.data_ptr(), scratch);
  cudaFree(scratch);
}

// A stream-ordered allocation is made on the stream's device, but a default stream is null on every device.
// CHECK-DAG: allocated_on_the_tensors_stream: violated ambient-allocation
static void allocated_on_the_tensors_stream(Tensor x) {
  void* scratch = nullptr;
  cudaMallocAsync(&scratch, 32, at::cuda::getCurrentCUDAStream(x.get_device()));
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), scratch);
}

// CHECK-DAG: managed_memory_then_guard: verified work
static void managed_memory_then_guard(Tensor x) {
  float* scratch = nullptr;
  cudaMallocManaged(&scratch, 32);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), scratch);
}

// The wrapper takes its device from the pointer.
// CHECK-DAG: own_data_wrapped_as_cuda: verified work
static void own_data_wrapped_as_cuda(Tensor x) { run(x, at::from_blob(x.data_ptr(), {8}, at::kCUDA)); }

// CHECK-DAG: a_buffer_for_each_shard: verified work
static void a_buffer_for_each_shard(std::vector<Tensor> shards) {
  for (const Tensor& shard : shards) {
    const CUDAGuard guard(shard.device());
    run(shard, at::empty({8}, at::kCUDA));
  }
}

// CHECK-DAG: one_buffer_for_all_shards: violated ambient-allocation
static void one_buffer_for_all_shards(std::vector<Tensor> shards) {
  const Tensor scratch = at::empty({8}, at::kCUDA);
  for (const Tensor& shard : shards) run(shard, scratch);
}

// CHECK-DAG: buffer_and_no_guard: violated ambient-allocation missing-guard
static void buffer_and_no_guard(Tensor x) {
  const Tensor scratch = at::empty({8}, at::kCUDA);
  launch(x.data_ptr(), scratch.data_ptr());
}

// CHECK-DAG: like_buffer_and_no_guard: violated missing-guard
static void like_buffer_and_no_guard(Tensor x) {
  const Tensor scratch = at::empty_like(x);
  launch(x.data_ptr(), scratch.data_ptr());
}

// CHECK-DAG: guarded_buffer_and_no_check: violated missing-check
static void guarded_buffer_and_no_check(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  run(x, y, at::empty({8}, at::kCUDA));
}

// CHECK-DAG: device_argument_checked: verified work
static void device_argument_checked(Tensor x, int64_t index) {
  TORCH_CHECK(x.get_device() == index);
  run(x, at::empty({8}, at::Device(at::kCUDA, index)));
}

// CHECK-DAG: device_argument_unchecked: violated ambient-allocation
static void device_argument_unchecked(Tensor x, int64_t index) { run(x, at::empty({8}, at::Device(at::kCUDA, index))); }

// CHECK-DAG: only_the_devices_type_kept: violated ambient-allocation
static void only_the_devices_type_kept(Tensor x) { run(x, at::empty({8}, at::device(x.device().type()))); }

// CHECK-DAG: guard_then_own_tensor_to_kcuda: verified work
static void guard_then_own_tensor_to_kcuda(Tensor x, Tensor y) {
  TORCH_CHECK(y.is_cpu());
  const CUDAGuard guard(x.device());
  run(x, y.to(at::kCUDA));
}

// CHECK-DAG: current_device_read_under_the_guard: verified work
static void current_device_read_under_the_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, at::Device(at::kCUDA, c10::cuda::current_device())));
}

// CHECK-DAG: tensor_required_to_be_current: verified work
static void tensor_required_to_be_current(Tensor x) {
  const Tensor scratch = at::empty({8}, at::kCUDA);
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  launch(x.data_ptr(), scratch.data_ptr());
}

static Tensor allocates_under_its_own_guard(const Tensor& x) {
  const CUDAGuard guard(x.device());
  return at::empty({8}, at::kCUDA);
}
// CHECK-DAG: buffer_outlives_its_guard: verified work
static void buffer_outlives_its_guard(Tensor x) { run(x, allocates_under_its_own_guard(x)); }

// CHECK-DAG: host_list_uploaded_under_the_guard: verified work
static void host_list_uploaded_under_the_guard(std::vector<Tensor> list) {
  for (const Tensor& each : list) require_same(list[0], each);
  const at::cuda::OptionalCUDAGuard guard(at::device_of(list[0]));
  const Tensor offsets = at::arange(8).pin_memory().to(at::kCUDA, /*non_blocking=*/true);
  for (const Tensor& each : list) launch(each.data_ptr(), offsets.data_ptr());
}

// CHECK-DAG: current_device_only_without_an_input: verified work
static void current_device_only_without_an_input(std::optional<Tensor> x) {
  const Tensor out = at::empty({8}, x ? x->device() : at::Device(at::kCUDA));
  const CUDAGuard guard(out.device());
  launch(out.data_ptr(), x ? x->data_ptr() : nullptr);
}

// CHECK-DAG: input_moved_to_the_buffer: verified work
static void input_moved_to_the_buffer(Tensor x) {
  const Tensor out = at::empty({8}, at::kCUDA);
  run(out, x.to(out.device()));
}

// CHECK-DAG: buffer_on_the_streams_device: verified work
static void buffer_on_the_streams_device(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, at::cuda::getCurrentCUDAStream().device()));
}

// CHECK-DAG: everything_on_a_named_device: verified work
static void everything_on_a_named_device(Tensor x, at::Device device) {
  const CUDAGuard guard(device);
  run(x.to(device), at::empty({8}, device), at::empty({8}, at::kCUDA));
}

PYBIND11_MODULE(rule_ambient_allocation, m) {
  m.def("cuda_options_then_guard", &cuda_options_then_guard);
  m.def("guard_then_cuda_options", &guard_then_cuda_options);
  m.def("only_the_options_are_early", &only_the_options_are_early);
  m.def("allocated_like_the_tensor", &allocated_like_the_tensor);
  m.def("allocated_on_the_tensors_device", &allocated_on_the_tensors_device);
  m.def("allocated_on_the_tensors_index", &allocated_on_the_tensors_index);
  m.def("allocated_on_a_built_string", &allocated_on_a_built_string);
  m.def("device_overridden_by_kcuda", &device_overridden_by_kcuda);
  m.def("kcuda_overridden_by_device", &kcuda_overridden_by_device);
  m.def("allocated_on_gpu_zero", &allocated_on_gpu_zero);
  m.def("gpu_zero_required", &gpu_zero_required);
  m.def("cuda_string_then_guard", &cuda_string_then_guard);
  m.def("guard_then_cuda_string", &guard_then_cuda_string);
  m.def("cuda_zero_string", &cuda_zero_string);
  m.def("cuda_method_then_guard", &cuda_method_then_guard);
  m.def("guard_then_cuda_method", &guard_then_cuda_method);
  m.def("to_kcuda_then_guard", &to_kcuda_then_guard);
  m.def("early_buffer_moved_over", &early_buffer_moved_over);
  m.def("early_buffer_checked", &early_buffer_checked);
  m.def("early_buffer_only_returned", &early_buffer_only_returned);
  m.def("early_empty_placeholder", &early_empty_placeholder);
  m.def("early_placeholder_resized", &early_placeholder_resized);
  m.def("optional_output_like_the_input", &optional_output_like_the_input);
  m.def("factory_without_tensors", &factory_without_tensors);
  m.def("factory_given_an_index", &factory_given_an_index);
  m.def("host_input_brought_over", &host_input_brought_over);
  m.def("cuda_malloc_then_guard", &cuda_malloc_then_guard);
  m.def("guard_then_cuda_malloc", &guard_then_cuda_malloc);
  m.def("allocated_on_the_tensors_stream", &allocated_on_the_tensors_stream);
  m.def("managed_memory_then_guard", &managed_memory_then_guard);
  m.def("own_data_wrapped_as_cuda", &own_data_wrapped_as_cuda);
  m.def("a_buffer_for_each_shard", &a_buffer_for_each_shard);
  m.def("one_buffer_for_all_shards", &one_buffer_for_all_shards);
  m.def("buffer_and_no_guard", &buffer_and_no_guard);
  m.def("like_buffer_and_no_guard", &like_buffer_and_no_guard);
  m.def("guarded_buffer_and_no_check", &guarded_buffer_and_no_check);
  m.def("device_argument_checked", &device_argument_checked);
  m.def("device_argument_unchecked", &device_argument_unchecked);
  m.def("only_the_devices_type_kept", &only_the_devices_type_kept);
  m.def("guard_then_own_tensor_to_kcuda", &guard_then_own_tensor_to_kcuda);
  m.def("current_device_read_under_the_guard", &current_device_read_under_the_guard);
  m.def("tensor_required_to_be_current", &tensor_required_to_be_current);
  m.def("buffer_outlives_its_guard", &buffer_outlives_its_guard);
  m.def("host_list_uploaded_under_the_guard", &host_list_uploaded_under_the_guard);
  m.def("current_device_only_without_an_input", &current_device_only_without_an_input);
  m.def("input_moved_to_the_buffer", &input_moved_to_the_buffer);
  m.def("buffer_on_the_streams_device", &buffer_on_the_streams_device);
  m.def("everything_on_a_named_device", &everything_on_a_named_device);
}

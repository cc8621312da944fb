// Streams, handles and device properties, obtained before and after the guard.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select late-guard %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include "../Inputs/launch.h"

static void late_launch(const Tensor& x, cudaStream_t stream, int blocks = 1) {
  kernel<<<blocks, 32, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}

static void late_axpy(cublasHandle_t handle, const Tensor& x) {
  const float alpha = 2;
  cublasSaxpy(handle, x.numel(), &alpha, x.data_ptr<float>(), 1, x.data_ptr<float>(), 1);
}

// CHECK-DAG: stream_then_guard: violated late-guard
static void stream_then_guard(Tensor x) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const CUDAGuard guard(x.device());
  late_launch(x, stream);
}
// TEXT: late-guard.cu:[[@LINE-4]]:31: error: 'getCurrentCUDAStream' is called before the guard in op 'stream_then_guard' [samedev-late-guard]
// TEXT: late-guard.cu:[[@LINE-4]]:19: note: the guard is here
// TEXT-NEXT: note: kernel 'kernel' uses the result here
// TEXT-NEXT: late-guard.cu:[[@LINE-5]]:3: note: 'late_launch' is called here
// TEXT-NEXT: note: 'stream_then_guard' is registered here

// CHECK-DAG: guard_then_stream: verified work
static void guard_then_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  late_launch(x, stream);
}

// CHECK-DAG: indexed_stream_then_guard: verified work
static void indexed_stream_then_guard(Tensor x) {
  const auto stream = at::cuda::getCurrentCUDAStream(x.get_device());
  const CUDAGuard guard(x.device());
  late_launch(x, stream);
}

// CHECK-DAG: stream_of_an_equal_tensor: verified work
static void stream_of_an_equal_tensor(Tensor x, Tensor y) {
  const auto stream = at::cuda::getCurrentCUDAStream(y.device().index());
  require_same(x, y);
  const CUDAGuard guard(x.device());
  late_launch(x, stream);
}

// CHECK-DAG: stream_of_gpu_zero: violated late-guard
static void stream_of_gpu_zero(Tensor x) {
  const CUDAGuard guard(x.device());
  late_launch(x, at::cuda::getCurrentCUDAStream(0));
}

// The stream object is unwrapped under the guard, but was chosen before it.
// CHECK-DAG: stream_unwrapped_later: violated late-guard
static void stream_unwrapped_later(Tensor x) {
  const auto stream = at::cuda::getCurrentCUDAStream();
  const CUDAGuard guard(x.device());
  late_launch(x, stream.stream());
}

// CHECK-DAG: early_stream_replaced: verified work
static void early_stream_replaced(Tensor x) {
  auto stream = at::cuda::getCurrentCUDAStream();
  const CUDAGuard guard(x.device());
  stream = at::cuda::getCurrentCUDAStream();
  late_launch(x, stream);
}

// CHECK-DAG: early_stream_only_waited_for: verified work
static void early_stream_only_waited_for(Tensor x) {
  const auto callers = at::cuda::getCurrentCUDAStream();
  const CUDAGuard guard(x.device());
  callers.synchronize();
  late_launch(x, current_stream());
}

static void guards_for_itself(const Tensor& x, cudaStream_t stream = current_stream()) {
  const CUDAGuard guard(x.device());
  late_launch(x, stream);
}

// A default argument is evaluated by the caller.
// CHECK-DAG: stream_as_default_argument: violated late-guard
static void stream_as_default_argument(Tensor x) { guards_for_itself(x); }

// CHECK-DAG: stream_between_two_guards: verified work
static void stream_between_two_guards(Tensor x) {
  const CUDAGuard guard(x.device());
  guards_for_itself(x, current_stream());
}

// CHECK-DAG: stream_lambda_called_later: verified work
static void stream_lambda_called_later(Tensor x) {
  const auto stream = [] { return current_stream(); };
  const CUDAGuard guard(x.device());
  late_launch(x, stream());
}

struct StreamMemberFirst {
  explicit StreamMemberFirst(const Tensor& x) : guard(x.device()), stream(current_stream()) {}
  cudaStream_t stream;
  CUDAGuard guard;
};
// Members are initialized in the order of their declarations.
// CHECK-DAG: stream_member_first: violated late-guard
static void stream_member_first(Tensor x) {
  const StreamMemberFirst scope(x);
  late_launch(x, scope.stream);
}

struct GuardMemberFirst {
  explicit GuardMemberFirst(const Tensor& x) : guard(x.device()), stream(current_stream()) {}
  CUDAGuard guard;
  cudaStream_t stream;
};
// CHECK-DAG: guard_member_first: verified work
static void guard_member_first(Tensor x) {
  const GuardMemberFirst scope(x);
  late_launch(x, scope.stream);
}

// CHECK-DAG: stream_before_guard_is_set: violated late-guard
static void stream_before_guard_is_set(Tensor x) {
  at::cuda::OptionalCUDAGuard guard;
  const cudaStream_t stream = current_stream();
  guard.set_device(x.device());
  late_launch(x, stream);
}

// CHECK-DAG: stream_after_guard_is_set: verified work
static void stream_after_guard_is_set(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  at::cuda::OptionalCUDAGuard guard;
  guard.set_index(x.get_device());
  late_launch(x, current_stream());
}

// CHECK-DAG: device_required_to_be_current: verified work
static void device_required_to_be_current(Tensor x) {
  const cudaStream_t stream = current_stream();
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  const CUDAGuard guard(x.device());
  late_launch(x, stream);
}

// CHECK-DAG: stream_and_no_guard: violated missing-guard
static void stream_and_no_guard(Tensor x) { late_launch(x, current_stream()); }

// CHECK-DAG: pool_stream_then_guard: violated late-guard unordered-stream
static void pool_stream_then_guard(Tensor x) {
  const auto side = at::cuda::getStreamFromPool();
  const CUDAGuard guard(x.device());
  late_launch(x, side);
}

// CHECK-DAG: stream_guard_on_own_pool: verified work
static void stream_guard_on_own_pool(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const auto side = at::cuda::getStreamFromPool(false, x.get_device());
  const at::cuda::CUDAStreamGuard guard(side);
  cudaDeviceSynchronize();
  late_launch(x, side);
  side.synchronize();
}

// CHECK-DAG: one_stream_for_all_shards: violated late-guard
static void one_stream_for_all_shards(std::vector<Tensor> shards) {
  const cudaStream_t stream = current_stream();
  for (const Tensor& shard : shards) guards_for_itself(shard, stream);
}

// CHECK-DAG: a_stream_for_each_shard: verified work
static void a_stream_for_each_shard(std::vector<Tensor> shards) {
  at::cuda::OptionalCUDAGuard guard;
  for (const Tensor& shard : shards) {
    guard.set_device(shard.device());
    late_launch(shard, current_stream());
  }
}

// CHECK-DAG: shard_streams_collected_first: verified work
static void shard_streams_collected_first(std::vector<Tensor> shards) {
  std::vector<cudaStream_t> streams;
  for (const Tensor& shard : shards) streams.push_back(at::cuda::getCurrentCUDAStream(shard.get_device()));
  for (size_t i = 0; i < shards.size(); ++i) guards_for_itself(shards[i], streams[i]);
}

// CHECK-DAG: stream_from_the_caller: verified work
static void stream_from_the_caller(Tensor x, int64_t stream) {
  guards_for_itself(x, reinterpret_cast<cudaStream_t>(stream));
}

// CHECK-DAG: handle_then_guard: violated late-guard
static void handle_then_guard(Tensor x) {
  const cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  const CUDAGuard guard(x.device());
  late_axpy(handle, x);
}

// CHECK-DAG: guard_then_handle: verified work
static void guard_then_handle(Tensor x) {
  const CUDAGuard guard(x.device());
  late_axpy(at::cuda::getCurrentCUDABlasHandle(), x);
}

// A handle belongs to the device on which it was created, whatever its stream.
// CHECK-DAG: own_handle_then_guard: violated late-guard
static void own_handle_then_guard(Tensor x) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const CUDAGuard guard(x.device());
  cublasSetStream(handle, current_stream());
  late_axpy(handle, x);
}

// CHECK-DAG: policy_then_guard: violated late-guard
static void policy_then_guard(Tensor x) {
  const auto policy = thrust::cuda::par.on(current_stream());
  const CUDAGuard guard(x.device());
  thrust::sort(policy, x.data_ptr<float>(), x.data_ptr<float>() + x.numel());
}

// CHECK-DAG: property_then_guard: violated late-guard
static void property_then_guard(Tensor x) {
  const int processors = at::cuda::getCurrentDeviceProperties()->multiProcessorCount;
  const CUDAGuard guard(x.device());
  late_launch(x, current_stream(), 4 * processors);
}

// CHECK-DAG: guard_then_property: verified work
static void guard_then_property(Tensor x) {
  const CUDAGuard guard(x.device());
  late_launch(x, current_stream(), at::cuda::getCurrentDeviceProperties()->multiProcessorCount);
}

// CHECK-DAG: indexed_property_then_guard: verified work
static void indexed_property_then_guard(Tensor x) {
  int processors = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, x.get_device());
  TORCH_CHECK(at::cuda::getDeviceProperties(x.get_device())->major >= 8);
  const CUDAGuard guard(x.device());
  late_launch(x, current_stream(), processors);
}

// CHECK-DAG: index_read_then_guard: violated late-guard
static void index_read_then_guard(Tensor x) {
  int device = 0;
  cudaGetDevice(&device);
  const CUDAGuard guard(x.device());
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, device);
  late_launch(x, current_stream(), properties.multiProcessorCount);
}

// CHECK-DAG: architecture_checked_then_guard: violated late-guard
static void architecture_checked_then_guard(Tensor x) {
  TORCH_CHECK(at::cuda::getCurrentDeviceProperties()->major >= 8);
  run(x);
}

// CHECK-DAG: early_property_only_returned: verified work
static int64_t early_property_only_returned(Tensor x) {
  const int major = at::cuda::getCurrentDeviceProperties()->major;
  run(x);
  return major;
}

// Every NVIDIA GPU has the same warp size and the same limit on a block's threads.
// CHECK-DAG: universal_property_then_guard: verified work
static void universal_property_then_guard(Tensor x) {
  const cudaDeviceProp* properties = at::cuda::getCurrentDeviceProperties();
  const int warps = properties->maxThreadsPerBlock / properties->warpSize;
  const CUDAGuard guard(x.device());
  late_launch(x, current_stream(), warps * at::cuda::warp_size());
}

// CHECK-DAG: occupancy_then_guard: violated late-guard
static void occupancy_then_guard(Tensor x) {
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 32, 0);
  const CUDAGuard guard(x.device());
  late_launch(x, current_stream(), blocks);
}

// CHECK-DAG: stream_of_the_device_then_set: verified work
static void stream_of_the_device_then_set(Tensor x) {
  const at::Device device = x.device();
  const auto stream = at::cuda::getCurrentCUDAStream(device.index());
  const Tensor out = at::empty_like(x).contiguous();
  const CUDAGuard guard(out.device());
  late_launch(out, stream);
}

// CHECK-DAG: outer_stream_after_an_inner_guard: verified work
static void outer_stream_after_an_inner_guard(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  const cudaStream_t stream = current_stream();
  run(y);
  late_launch(x, stream);
}

// CHECK-DAG: outer_stream_under_an_inner_guard: violated late-guard
static void outer_stream_under_an_inner_guard(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  guards_for_itself(y, current_stream());
}

// CHECK-DAG: guard_only_if_the_device_differs: verified work
static void guard_only_if_the_device_differs(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  cudaStream_t stream = current_stream();
  std::optional<CUDAGuard> guard;
  if (x.get_device() != c10::cuda::current_device()) {
    guard.emplace(x.device());
    stream = current_stream();
  }
  late_launch(x, stream);
}

// CHECK-DAG: every_gpu_must_be_recent: verified work
static void every_gpu_must_be_recent(Tensor x) {
  for (int i = 0; i < c10::cuda::device_count(); ++i) TORCH_CHECK(at::cuda::getDeviceProperties(i)->major >= 8);
  run(x);
}

// CHECK-DAG: early_property_only_warned_of: verified work
static void early_property_only_warned_of(Tensor x) {
  if (at::cuda::getCurrentDeviceProperties()->major < 8) TORCH_WARN("this may be slow");
  run(x);
}

// The status of the query says nothing of the device.
// CHECK-DAG: only_the_querys_status_is_used: verified work
static int64_t only_the_querys_status_is_used(Tensor x) {
  cudaDeviceProp properties;
  C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, c10::cuda::current_device()));
  run(x);
  return properties.major;
}

// CHECK-DAG: early_setup_beside_a_counter: violated late-guard
static void early_setup_beside_a_counter(Tensor x) {
  static int calls = 0;
  ++calls;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  run(x);
}

// CHECK-DAG: guarded_setup_beside_a_counter: verified work
static void guarded_setup_beside_a_counter(Tensor x) {
  static int calls = 0;
  ++calls;
  const CUDAGuard guard(x.device());
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  run(x);
}

// CHECK-DAG: early_setup_that_runs_once: violated cached-device-state
static void early_setup_that_runs_once(Tensor x) {
  static bool is_set = false;
  if (!is_set) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    is_set = true;
  }
  run(x);
}

PYBIND11_MODULE(rule_late_guard, m) {
  m.def("stream_then_guard", &stream_then_guard);
  m.def("guard_then_stream", &guard_then_stream);
  m.def("indexed_stream_then_guard", &indexed_stream_then_guard);
  m.def("stream_of_an_equal_tensor", &stream_of_an_equal_tensor);
  m.def("stream_of_gpu_zero", &stream_of_gpu_zero);
  m.def("stream_unwrapped_later", &stream_unwrapped_later);
  m.def("early_stream_replaced", &early_stream_replaced);
  m.def("early_stream_only_waited_for", &early_stream_only_waited_for);
  m.def("stream_as_default_argument", &stream_as_default_argument);
  m.def("stream_between_two_guards", &stream_between_two_guards);
  m.def("stream_lambda_called_later", &stream_lambda_called_later);
  m.def("stream_member_first", &stream_member_first);
  m.def("guard_member_first", &guard_member_first);
  m.def("stream_before_guard_is_set", &stream_before_guard_is_set);
  m.def("stream_after_guard_is_set", &stream_after_guard_is_set);
  m.def("device_required_to_be_current", &device_required_to_be_current);
  m.def("stream_and_no_guard", &stream_and_no_guard);
  m.def("pool_stream_then_guard", &pool_stream_then_guard);
  m.def("stream_guard_on_own_pool", &stream_guard_on_own_pool);
  m.def("one_stream_for_all_shards", &one_stream_for_all_shards);
  m.def("a_stream_for_each_shard", &a_stream_for_each_shard);
  m.def("shard_streams_collected_first", &shard_streams_collected_first);
  m.def("stream_from_the_caller", &stream_from_the_caller);
  m.def("handle_then_guard", &handle_then_guard);
  m.def("guard_then_handle", &guard_then_handle);
  m.def("own_handle_then_guard", &own_handle_then_guard);
  m.def("policy_then_guard", &policy_then_guard);
  m.def("property_then_guard", &property_then_guard);
  m.def("guard_then_property", &guard_then_property);
  m.def("indexed_property_then_guard", &indexed_property_then_guard);
  m.def("index_read_then_guard", &index_read_then_guard);
  m.def("architecture_checked_then_guard", &architecture_checked_then_guard);
  m.def("early_property_only_returned", &early_property_only_returned);
  m.def("universal_property_then_guard", &universal_property_then_guard);
  m.def("occupancy_then_guard", &occupancy_then_guard);
  m.def("stream_of_the_device_then_set", &stream_of_the_device_then_set);
  m.def("outer_stream_after_an_inner_guard", &outer_stream_after_an_inner_guard);
  m.def("outer_stream_under_an_inner_guard", &outer_stream_under_an_inner_guard);
  m.def("guard_only_if_the_device_differs", &guard_only_if_the_device_differs);
  m.def("every_gpu_must_be_recent", &every_gpu_must_be_recent);
  m.def("early_property_only_warned_of", &early_property_only_warned_of);
  m.def("only_the_querys_status_is_used", &only_the_querys_status_is_used);
  m.def("early_setup_beside_a_counter", &early_setup_beside_a_counter);
  m.def("guarded_setup_beside_a_counter", &guarded_setup_beside_a_counter);
  m.def("early_setup_that_runs_once", &early_setup_that_runs_once);
}

// Each way to choose a stream, with the default one and with the current one.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select default-stream %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <array>
#include <cstring>
#include <cub/cub.cuh>
#include <memory>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <torch/csrc/stable/accelerator.h>
#include <tuple>
#include "../Inputs/launch.h"

// CHECK-DAG: chevrons_without_a_stream: violated default-stream
static void chevrons_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  kernel<<<1, 32>>>(x.data_ptr(), nullptr, nullptr);
}
// TEXT: default-stream.cu:[[@LINE-2]]:3: warning: kernel 'kernel' runs on the default stream in op 'chevrons_without_a_stream' [samedev-default-stream]

static void launch_on(const Tensor& x, cudaStream_t stream = nullptr) {
  kernel<<<1, 32, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: chevrons_with_zero: violated default-stream
static void chevrons_with_zero(Tensor x) {
  const CUDAGuard guard(x.device());
  kernel<<<1, 32, 0, 0>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: stream_parameter_defaulted: violated default-stream
static void stream_parameter_defaulted(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on(x);
}
// TEXT: default-stream.cu:[[@LINE-2]]:3: warning: 'launch_on' is given the default stream in op 'stream_parameter_defaulted' [samedev-default-stream]
// TEXT: note: kernel 'kernel' runs on it here
// TEXT: note: 'stream_parameter_defaulted' is registered here

// CHECK-DAG: stream_parameter_given: verified work
static void stream_parameter_given(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on(x, at::cuda::getCurrentCUDAStream());
}

// CHECK-DAG: legacy_stream_named: violated default-stream
static void legacy_stream_named(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on(x, cudaStreamLegacy);
}

// CHECK-DAG: pytorchs_default_stream: violated default-stream
static void pytorchs_default_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on(x, at::cuda::getDefaultCUDAStream());
}

static void launch_on_or_current(const Tensor& x, cudaStream_t stream = nullptr) {
  if (stream == nullptr) stream = current_stream();
  launch_on(x, stream);
}
// CHECK-DAG: null_stands_for_current: verified work
static void null_stands_for_current(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on_or_current(x);
}

// CHECK-DAG: optional_stream_absent: verified work
static void optional_stream_absent(Tensor x) {
  const CUDAGuard guard(x.device());
  const std::optional<cudaStream_t> stream;
  launch_on(x, stream.value_or(current_stream()));
}

// CHECK-DAG: null_only_for_the_cpu: verified work
static void null_only_for_the_cpu(Tensor x) {
  const c10::DeviceGuard guard(x.device());
  const cudaStream_t stream = x.is_cuda() ? current_stream() : nullptr;
  if (x.is_cuda()) launch_on(x, stream);
}

// CHECK-DAG: null_on_one_path: violated default-stream
static void null_on_one_path(Tensor x, bool overlap) {
  const CUDAGuard guard(x.device());
  cudaStream_t stream = nullptr;
  if (overlap) stream = current_stream();
  launch_on(x, stream);
}

static void fetch_stream(cudaStream_t* stream) { *stream = current_stream(); }
// CHECK-DAG: stream_by_out_parameter: verified work
static void stream_by_out_parameter(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStream_t stream = nullptr;
  fetch_stream(&stream);
  launch_on(x, stream);
}

// CHECK-DAG: stream_through_an_integer: verified work
static void stream_through_an_integer(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto erased = reinterpret_cast<uintptr_t>(static_cast<void*>(current_stream()));
  launch_on(x, reinterpret_cast<cudaStream_t>(erased));
}

// CHECK-DAG: stream_chosen_by_python: verified work
static void stream_chosen_by_python(Tensor x, int64_t handle) {
  const CUDAGuard guard(x.device());
  launch_on(x, handle ? reinterpret_cast<cudaStream_t>(handle) : current_stream());
}

struct StreamOptions {
  int blocks = 1;
  cudaStream_t stream = nullptr;
};

// CHECK-DAG: stream_field_left_null: violated default-stream
static void stream_field_left_null(Tensor x) {
  const CUDAGuard guard(x.device());
  StreamOptions options;
  options.blocks = 2;
  launch_on(x, options.stream);
}

// CHECK-DAG: stream_field_set: verified work
static void stream_field_set(Tensor x) {
  const CUDAGuard guard(x.device());
  StreamOptions options;
  std::memset(&options, 0, sizeof options);
  options.stream = current_stream();
  launch_on(x, options.stream);
}

#define LAUNCH_ON(stream, data) kernel<<<1, 32, 0, stream>>>(data, nullptr, nullptr)
// CHECK-DAG: stream_through_macro_and_lambda: verified work
static void stream_through_macro_and_lambda(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "op", [&] { LAUNCH_ON(stream, x.data_ptr<scalar_t>()); });
}

// CHECK-DAG: side_streams_created: verified work
static void side_streams_created(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaDeviceSynchronize();
  cudaStream_t streams[16] = {};
  for (int i = 0; i < 16; ++i) cudaStreamCreate(&streams[i]);
  for (int64_t row = 0; row < x.size(0); ++row) launch_on(x[row], streams[row % 16]);
  cudaDeviceSynchronize();
}

// CHECK-DAG: vector_of_side_streams: verified work
static void vector_of_side_streams(Tensor x, int64_t count) {
  const CUDAGuard guard(x.device());
  cudaDeviceSynchronize();
  std::vector<cudaStream_t> streams(count);
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int64_t i = 0; i < count; ++i) launch_on(x[i], streams[i]);
  cudaDeviceSynchronize();
}

// A stream guard changes what PyTorch calls current. CUDA knows nothing of it.
// CHECK-DAG: stream_guard_and_bare_chevrons: violated default-stream
static void stream_guard_and_bare_chevrons(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool(false, x.get_device()));
  launch_on(x);
}

// CHECK-DAG: launch_kernel_without_a_stream: violated default-stream
static void launch_kernel_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  void* data = x.data_ptr();
  void* arguments[] = {&data, &data, &data};
  cudaLaunchKernel(kernel, 1, 32, arguments);
}

// CHECK-DAG: launch_kernel_with_a_stream: verified work
static void launch_kernel_with_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  void* data = x.data_ptr();
  void* arguments[] = {&data, &data, &data};
  cudaLaunchKernel(kernel, 1, 32, arguments, 0, current_stream());
}

// CHECK-DAG: config_without_a_stream: violated default-stream
static void config_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  cudaLaunchKernelEx(&config, kernel, x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: config_with_a_stream: verified work
static void config_with_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaLaunchConfig_t config = {0};
  config.stream = current_stream();
  cudaLaunchKernelEx(&config, kernel, x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: memset_without_a_stream: violated default-stream
static void memset_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaMemsetAsync(x.data_ptr(), 0, x.nbytes());
}

// CHECK-DAG: memset_with_a_stream: verified work
static void memset_with_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaMemsetAsync(x.data_ptr(), 0, x.nbytes(), current_stream());
}

// CHECK-DAG: cub_without_a_stream: violated default-stream
static void cub_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  size_t bytes = 1024;
  const Tensor scratch = x.new_empty({1024});
  cub::DeviceReduce::Sum(scratch.data_ptr(), bytes, x.data_ptr<float>(), x.data_ptr<float>(), 8);
}

// The first call only computes a size.
// CHECK-DAG: only_cubs_query_lacks_a_stream: verified work
static void only_cubs_query_lacks_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  float* data = x.data_ptr<float>();
  void* storage = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(storage, bytes, data, data, 8);
  const Tensor scratch = x.new_empty({static_cast<int64_t>(bytes)});
  cub::DeviceReduce::Sum(scratch.data_ptr(), bytes, data, data, 8, current_stream());
}

// CHECK-DAG: thrust_device_policy: violated default-stream
static void thrust_device_policy(Tensor x) {
  const CUDAGuard guard(x.device());
  thrust::sort(thrust::device, x.data_ptr<float>(), x.data_ptr<float>() + 8);
}

// CHECK-DAG: thrust_without_a_policy: violated default-stream
static void thrust_without_a_policy(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto first = thrust::device_pointer_cast(x.data_ptr<float>());
  thrust::sort(first, first + 8);
}

// CHECK-DAG: thrust_on_the_current_stream: verified work
static void thrust_on_the_current_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto policy = thrust::cuda::par.on(at::cuda::getCurrentCUDAStream());
  thrust::sort(policy, x.data_ptr<float>(), x.data_ptr<float>() + 8);
}

static void axpy_with(cublasHandle_t handle, const Tensor& x) {
  const float alpha = 2;
  cublasSaxpy(handle, x.numel(), &alpha, x.data_ptr<float>(), 1, x.data_ptr<float>(), 1);
}

// CHECK-DAG: atens_handle_carries_the_stream: verified work
static void atens_handle_carries_the_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  axpy_with(at::cuda::getCurrentCUDABlasHandle(), x);
}

// CHECK-DAG: own_handle_without_a_stream: violated default-stream
static void own_handle_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cublasHandle_t handle;
  cublasCreate(&handle);
  axpy_with(handle, x);
  cublasDestroy(handle);
}

static void bind_current_stream(cublasHandle_t handle) { cublasSetStream(handle, current_stream()); }
// CHECK-DAG: own_handle_given_a_stream: verified work
static void own_handle_given_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cublasHandle_t handle;
  cublasCreate(&handle);
  bind_current_stream(handle);
  axpy_with(handle, x);
  cublasDestroy(handle);
}

// CHECK-DAG: atens_handle_reset_to_null: violated default-stream
static void atens_handle_reset_to_null(Tensor x) {
  const CUDAGuard guard(x.device());
  const cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  cublasSetStream(handle, nullptr);
  axpy_with(handle, x);
}

// CHECK-DAG: neither_stream_nor_guard: violated default-stream missing-guard
static void neither_stream_nor_guard(Tensor x) { launch_on(x); }

class HoldsAStream {
 public:
  HoldsAStream& on(cudaStream_t stream) {
    stream_ = stream;
    return *this;
  }
  void operator()(const Tensor& x) const { launch_on(x, stream_); }
 private:
  cudaStream_t stream_ = nullptr;
};
// CHECK-DAG: stream_given_to_a_builder: verified work
static void stream_given_to_a_builder(Tensor x) {
  const CUDAGuard guard(x.device());
  HoldsAStream().on(current_stream())(x);
  const auto held = std::make_unique<HoldsAStream>();
  held->on(current_stream());
  (*held)(x);
}

// CHECK-DAG: null_launch_only_if_current_is_null: verified work
static void null_launch_only_if_current_is_null(Tensor x) {
  const CUDAGuard guard(x.device());
  const cudaStream_t stream = current_stream();
  if (stream) launch_on(x, stream);
  else launch_on(x);
}

// CHECK-DAG: kept_handle_given_each_calls_stream: verified work
static void kept_handle_given_each_calls_stream(Tensor x) {
  static cublasHandle_t handles[16];
  const CUDAGuard guard(x.device());
  cublasHandle_t& handle = handles[x.get_device()];
  if (!handle) cublasCreate(&handle);
  bind_current_stream(handle);
  axpy_with(handle, x);
}

// CHECK-DAG: stream_by_the_stable_abi: verified work
static void stream_by_the_stable_abi(Tensor x) {
  const CUDAGuard guard(x.device());
  void* stream = torch::stable::accelerator::getCurrentStream(x.get_device()).nativeHandle();
  launch_on(x, static_cast<cudaStream_t>(stream));
}

// CHECK-DAG: pair_of_streams_alternating: verified work
static void pair_of_streams_alternating(Tensor x) {
  const CUDAGuard guard(x.device());
  std::array<cudaStream_t, 2> streams{};
  streams.fill(current_stream());
  for (int64_t row = 0; row < x.size(0); ++row) launch_on(x[row], streams[row & 1]);
}

// CHECK-DAG: side_stream_made_and_used_under_one_flag: verified work
static void side_stream_made_and_used_under_one_flag(Tensor x, bool overlap) {
  const CUDAGuard guard(x.device());
  cudaStream_t side = nullptr;
  if (overlap) C10_CUDA_CHECK(cudaStreamCreate(&side));
  if (overlap) cudaDeviceSynchronize();
  launch_on(x, overlap ? side : current_stream());
  if (overlap) cudaStreamSynchronize(side);
  if (overlap) cudaStreamDestroy(side);
}

// CHECK-DAG: stream_unpacked_from_a_tuple: verified work
static void stream_unpacked_from_a_tuple(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStream_t stream = 0;
  int blocks = 0;
  std::tie(stream, blocks) = std::make_tuple(current_stream(), 1);
  launch_on(x, stream);
}

struct OwnBlas {
  OwnBlas() { cublasCreate(&handle); }
  ~OwnBlas() { cublasDestroy(handle); }
  operator cublasHandle_t() const { return handle; }
  cublasHandle_t handle = nullptr;
};
// CHECK-DAG: wrapped_handle_given_a_stream: verified work
static void wrapped_handle_given_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  const OwnBlas blas;
  TORCH_CHECK(cublasSetStream(blas, current_stream()) == CUBLAS_STATUS_SUCCESS);
  for (int64_t row = 0; row < x.size(0); ++row) axpy_with(blas, x[row]);
}

PYBIND11_MODULE(rule_default_stream, m) {
  m.def("chevrons_without_a_stream", &chevrons_without_a_stream);
  m.def("chevrons_with_zero", &chevrons_with_zero);
  m.def("stream_parameter_defaulted", &stream_parameter_defaulted);
  m.def("stream_parameter_given", &stream_parameter_given);
  m.def("legacy_stream_named", &legacy_stream_named);
  m.def("pytorchs_default_stream", &pytorchs_default_stream);
  m.def("null_stands_for_current", &null_stands_for_current);
  m.def("optional_stream_absent", &optional_stream_absent);
  m.def("null_only_for_the_cpu", &null_only_for_the_cpu);
  m.def("null_on_one_path", &null_on_one_path);
  m.def("stream_by_out_parameter", &stream_by_out_parameter);
  m.def("stream_through_an_integer", &stream_through_an_integer);
  m.def("stream_chosen_by_python", &stream_chosen_by_python);
  m.def("stream_field_left_null", &stream_field_left_null);
  m.def("stream_field_set", &stream_field_set);
  m.def("stream_through_macro_and_lambda", &stream_through_macro_and_lambda);
  m.def("side_streams_created", &side_streams_created);
  m.def("vector_of_side_streams", &vector_of_side_streams);
  m.def("stream_guard_and_bare_chevrons", &stream_guard_and_bare_chevrons);
  m.def("launch_kernel_without_a_stream", &launch_kernel_without_a_stream);
  m.def("launch_kernel_with_a_stream", &launch_kernel_with_a_stream);
  m.def("config_without_a_stream", &config_without_a_stream);
  m.def("config_with_a_stream", &config_with_a_stream);
  m.def("memset_without_a_stream", &memset_without_a_stream);
  m.def("memset_with_a_stream", &memset_with_a_stream);
  m.def("cub_without_a_stream", &cub_without_a_stream);
  m.def("only_cubs_query_lacks_a_stream", &only_cubs_query_lacks_a_stream);
  m.def("thrust_device_policy", &thrust_device_policy);
  m.def("thrust_without_a_policy", &thrust_without_a_policy);
  m.def("thrust_on_the_current_stream", &thrust_on_the_current_stream);
  m.def("atens_handle_carries_the_stream", &atens_handle_carries_the_stream);
  m.def("own_handle_without_a_stream", &own_handle_without_a_stream);
  m.def("own_handle_given_a_stream", &own_handle_given_a_stream);
  m.def("atens_handle_reset_to_null", &atens_handle_reset_to_null);
  m.def("neither_stream_nor_guard", &neither_stream_nor_guard);
  m.def("stream_given_to_a_builder", &stream_given_to_a_builder);
  m.def("null_launch_only_if_current_is_null", &null_launch_only_if_current_is_null);
  m.def("kept_handle_given_each_calls_stream", &kept_handle_given_each_calls_stream);
  m.def("stream_by_the_stable_abi", &stream_by_the_stable_abi);
  m.def("pair_of_streams_alternating", &pair_of_streams_alternating);
  m.def("side_stream_made_and_used_under_one_flag", &side_stream_made_and_used_under_one_flag);
  m.def("stream_unpacked_from_a_tuple", &stream_unpacked_from_a_tuple);
  m.def("wrapped_handle_given_a_stream", &wrapped_handle_given_a_stream);
}

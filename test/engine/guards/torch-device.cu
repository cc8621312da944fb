// PyTorch keeps a current device of its own, which CUDA's calls neither read nor set.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"

struct CudaGuard {
  int before;
  explicit CudaGuard(const Tensor& x) {
    TORCH_CHECK(x.is_cuda());
    cudaGetDevice(&before);
    cudaSetDevice(x.get_device());
  }
  ~CudaGuard() { cudaSetDevice(before); }
};

static void launch_with(const Tensor& x, const void* other, int blocks = 1) {
  kernel<<<blocks, 1, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(x.data_ptr(), other, nullptr);
}

// CHECK-DAG: stream_without_an_index: violated missing-guard
static void stream_without_an_index(Tensor x) {
  const CudaGuard guard(x);
  launch(x.data_ptr());
}

// CHECK-DAG: stream_with_an_index: verified work
static void stream_with_an_index(Tensor x) {
  const CudaGuard guard(x);
  launch_beside(x);
}

// CHECK-DAG: handle_before_the_launch: violated missing-guard
static void handle_before_the_launch(Tensor x) {
  const CudaGuard guard(x);
  at::cuda::getCurrentCUDABlasHandle();
  launch_beside(x);
}

// CHECK-DAG: factory_without_an_index: violated ambient-allocation
static void factory_without_an_index(Tensor x) {
  const CudaGuard guard(x);
  launch_with(x, at::empty({1}, at::device(at::kCUDA)).data_ptr());
}

// CHECK-DAG: cudas_own_allocation: verified work
static void cudas_own_allocation(Tensor x) {
  const CudaGuard guard(x);
  void* scratch;
  cudaMalloc(&scratch, 4);
  launch_with(x, scratch);
}

// CHECK-DAG: properties_without_an_index: violated late-guard
static void properties_without_an_index(Tensor x) {
  const CudaGuard guard(x);
  launch_with(x, nullptr, at::cuda::getCurrentDeviceProperties()->multiProcessorCount);
}

// CHECK-DAG: inside_pytorchs_guard: verified work
static void inside_pytorchs_guard(Tensor x, Tensor y) {
  const CUDAGuard outer(y.device());
  const CudaGuard inner(x);
  launch(x.data_ptr());
}

// CHECK-DAG: after_pytorchs_guard: violated missing-guard
static void after_pytorchs_guard(Tensor x, Tensor y) {
  run(y);
  const CudaGuard guard(x);
  launch(x.data_ptr());
}

// CHECK-DAG: after_pytorch_has_switched: verified work
static void after_pytorch_has_switched(Tensor x) {
  current_stream();
  const CudaGuard guard(x);
  launch(x.data_ptr());
}

static void require_cudas_device(const Tensor& x) {
  int device;
  cudaGetDevice(&device);
  TORCH_CHECK(x.get_device() == device);
}

// CHECK-DAG: compared_with_cudas_device: violated missing-guard
static void compared_with_cudas_device(Tensor x) {
  require_cudas_device(x);
  launch(x.data_ptr());
}

// CHECK-DAG: compared_and_stream_named: verified work
static void compared_and_stream_named(Tensor x) {
  require_cudas_device(x);
  launch_beside(x);
}

// CHECK-DAG: compared_after_the_stream: verified work
static void compared_after_the_stream(Tensor x) {
  const cudaStream_t stream = current_stream();
  require_cudas_device(x);
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: compared_with_pytorchs_device: verified work
static void compared_with_pytorchs_device(Tensor x) {
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  launch(x.data_ptr());
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("stream_without_an_index", &stream_without_an_index);
  m.def("stream_with_an_index", &stream_with_an_index);
  m.def("handle_before_the_launch", &handle_before_the_launch);
  m.def("factory_without_an_index", &factory_without_an_index);
  m.def("cudas_own_allocation", &cudas_own_allocation);
  m.def("properties_without_an_index", &properties_without_an_index);
  m.def("inside_pytorchs_guard", &inside_pytorchs_guard);
  m.def("after_pytorchs_guard", &after_pytorchs_guard);
  m.def("after_pytorch_has_switched", &after_pytorch_has_switched);
  m.def("compared_with_cudas_device", &compared_with_cudas_device);
  m.def("compared_and_stream_named", &compared_and_stream_named);
  m.def("compared_after_the_stream", &compared_after_the_stream);
  m.def("compared_with_pytorchs_device", &compared_with_pytorchs_device);
}

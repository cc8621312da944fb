// The rows of CUDA's runtime, CUB and Thrust.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <cub/cub.cuh>
#include <cusparse.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

// CHECK-DAG: fills_the_stack: violated wrong-memory-space
static void fills_the_stack(Tensor x) {
  const CUDAGuard guard(x.device());
  float total;
  cudaMemsetAsync(&total, 0, sizeof(total), current_stream());
}

// CHECK-DAG: sums_to_the_stack: violated wrong-memory-space
static void sums_to_the_stack(Tensor x) {
  const CUDAGuard guard(x.device());
  size_t bytes = 0;
  float total;
  cub::DeviceReduce::Sum(x.data_ptr(), bytes, x.data_ptr<float>(), &total, 4, current_stream());
}

// Thrust waits for its stream, and CUB does not.

// CHECK-DAG: sorts_aside: verified work
static void sorts_aside(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStreamSynchronize(current_stream());
  thrust::sort(thrust::cuda::par.on(at::cuda::getStreamFromPool()), x.data_ptr<int>(), x.data_ptr<int>() + 4);
}

// CHECK-DAG: sorts_without_waiting: violated unordered-stream
static void sorts_without_waiting(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStreamSynchronize(current_stream());
  thrust::sort(thrust::cuda::par_nosync.on(at::cuda::getStreamFromPool()), x.data_ptr<int>(), x.data_ptr<int>() + 4);
}

// CHECK-DAG: sums_aside: violated unordered-stream
static void sums_aside(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStreamSynchronize(current_stream());
  size_t bytes = 0;
  cub::DeviceReduce::Sum(x.data_ptr(), bytes, x.data_ptr<int>(), x.data_ptr<int>(), 4, at::cuda::getStreamFromPool());
}

// CHECK-DAG: waits_for_another_device: violated unordered-stream
static void waits_for_another_device(Tensor x) {
  cudaDeviceSynchronize();
  const CUDAGuard guard(x.device());
  thrust::sort(thrust::cuda::par.on(at::cuda::getStreamFromPool()), x.data_ptr<int>(), x.data_ptr<int>() + 4);
}

// A row says that these arrays belong on the GPU.

// CHECK-DAG: converts_into_a_vector: violated wrong-memory-space
static void converts_into_a_vector(Tensor x) {
  const CUDAGuard guard(x.device());
  std::vector<int> rows(4);
  cusparseXcoo2csr(at::cuda::getCurrentCUDASparseHandle(), x.data_ptr<int>(), 4, 3, rows.data(), CUSPARSE_INDEX_BASE_ZERO);
}

// CHECK-DAG: configures_its_handle: verified work
static void configures_its_handle(Tensor x) {
  const CUDAGuard guard(x.device());
  const cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH);
  const float one = 1;
  cublasSaxpy(handle, 1, &one, x.data_ptr<float>(), 1, x.data_ptr<float>(), 1);
}

PYBIND11_MODULE(model_cuda, m) {
  m.def("configures_its_handle", &configures_its_handle);
  m.def("fills_the_stack", &fills_the_stack);
  m.def("sums_to_the_stack", &sums_to_the_stack);
  m.def("sorts_aside", &sorts_aside);
  m.def("sorts_without_waiting", &sorts_without_waiting);
  m.def("converts_into_a_vector", &converts_into_a_vector);
  m.def("waits_for_another_device", &waits_for_another_device);
  m.def("sums_aside", &sums_aside);
}

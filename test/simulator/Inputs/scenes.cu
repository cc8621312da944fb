// Uses CUDA rightly or wrongly, in the way that its argument names. It starts
// on cuda:0, and aborts if CUDA does not answer as a real one would.

#include <cublas_v2.h>
#include <cuda.h>
#include <samedev/device_guard.h>

#include <cassert>
#include <cstring>
#include <map>
#include <string>
#include <thread>

namespace {

struct Pair {
  const float* from;
  float* to;
};

template <class T, int Step>
__global__ void copy(const T* from, T* to, long count) {}

__global__ void copy_pair(Pair pair) {}

__device__ float table[4];

float* on(int device) {
  const samedev::DeviceGuard guard({samedev::DeviceType::CUDA, device});
  float* memory = nullptr;
  assert(cudaMalloc(&memory, 64) == cudaSuccess);
  return memory;
}

cudaStream_t stream_on(int device) {
  const samedev::DeviceGuard guard({samedev::DeviceType::CUDA, device});
  cudaStream_t stream = nullptr;
  assert(cudaStreamCreate(&stream) == cudaSuccess);
  return stream;
}

void launch(const float* from, float* to, cudaStream_t stream = nullptr) {
  copy<float, 1><<<1, 32, 0, stream>>>(from, to, 1L << 33);
  assert(cudaGetLastError() == cudaSuccess);
}

cublasHandle_t blas() {
  cublasHandle_t handle = nullptr;
  assert(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
  return handle;
}

// Calls each routine with right operands, and then with each one on cuda:1.
void stray_blas_operands() {
  const cublasHandle_t h = blas();
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  const auto each = [](int operands, auto call) {
    for (int stray = -1; stray < operands; ++stray) {
      float* p[5];
      for (int index = 0; index < 5; ++index) {
        p[index] = on(index == stray ? 1 : 0);
      }
      assert(call(p) == CUBLAS_STATUS_SUCCESS);
    }
  };
  const auto n = CUBLAS_OP_N;
  const auto f = CUDA_R_32F;
  const auto c = CUBLAS_COMPUTE_32F;
  const auto algo = CUBLAS_GEMM_DEFAULT;
  // clang-format off
  each(3, [&](float** p) { return cublasSaxpy(h, 1, p[0], p[1], 1, p[2], 1); });
  each(2, [&](float** p) { return cublasSscal(h, 1, p[0], p[1], 1); });
  each(3, [&](float** p) { return cublasSdot(h, 1, p[0], 1, p[1], 1, p[2]); });
  each(3, [&](float** p) { return cublasDotEx(h, 1, p[0], f, 1, p[1], f, 1, p[2], f, f); });
  each(5, [&](float** p) { return cublasSgemv(h, n, 1, 1, p[0], p[1], 1, p[2], 1, p[3], p[4], 1); });
  each(5, [&](float** p) { return cublasSgeam(h, n, n, 1, 1, p[0], p[1], 1, p[2], p[3], 1, p[4], 1); });
  each(5, [&](float** p) { return cublasSgemm(h, n, n, 1, 1, 1, p[0], p[1], 1, p[2], 1, p[3], p[4], 1); });
  each(5, [&](float** p) { return cublasSgemmEx(h, n, n, 1, 1, 1, p[0], p[1], f, 1, p[2], f, 1, p[3], p[4], f, 1); });
  each(5, [&](float** p) { return cublasGemmEx(h, n, n, 1, 1, 1, p[0], p[1], f, 1, p[2], f, 1, p[3], p[4], f, 1, c, algo); });
  each(5, [&](float** p) { return cublasSgemmStridedBatched(h, n, n, 1, 1, 1, p[0], p[1], 1, 1, p[2], 1, 1, p[3], p[4], 1, 1, 1); });
  each(5, [&](float** p) { return cublasGemmStridedBatchedEx(h, n, n, 1, 1, 1, p[0], p[1], f, 1, 1, p[2], f, 1, 1, p[3], p[4], f, 1, 1, 1, c, algo); });
  each(3, [&](float** p) { return cublasStrsm_64(h, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, n, CUBLAS_DIAG_UNIT, 1, 1, p[0], p[1], 1, p[2], 1); });
  // clang-format on
}

void compare_properties() {
  cudaDeviceProp p;
  assert(cudaGetDeviceProperties(&p, 2) == cudaErrorInvalidDevice);
  assert(cudaGetLastError() == cudaErrorInvalidDevice);
  assert(cudaGetDeviceProperties(&p, 1) == cudaSuccess);
  const std::map<cudaDeviceAttr, size_t> fields = {
      {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
      {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {cudaDevAttrWarpSize, p.warpSize},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrPciBusId, p.pciBusID},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {cudaDevAttrComputeCapabilityMajor, p.major},
      {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
      {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
      {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
  };
  for (const auto& [attribute, field] : fields) {
    int value = 0;
    assert(cudaDeviceGetAttribute(&value, attribute, 1) == cudaSuccess);
    assert(value > 0 && value == field);
  }
}

void copy_values() {
  const float values[] = {1, 2, 3, 4};
  float back[4] = {};
  float* first = on(0);
  float* second = on(1);
  cudaMemcpy(first, values, 16, cudaMemcpyDefault);
  cudaMemcpyAsync(second + 4, first, 16, cudaMemcpyDefault);
  cudaMemcpyToSymbol(table, second + 4, 16, 0, cudaMemcpyDefault);
  cudaMemcpyFromSymbol(back, table, 16);
  assert(cudaGetLastError() == cudaSuccess);
  assert(std::memcmp(values, back, 16) == 0);
  assert(
      cudaMemcpy(first + 15, values, 8, cudaMemcpyDefault) ==
      cudaErrorInvalidValue);
  assert(cudaMalloc(&first, 1L << 36) == cudaErrorMemoryAllocation);
  cudaGetLastError();
}

// More is allocated, in all, than a GPU has addresses.
void reuse_addresses() {
  const float value = 7;
  float* kept = on(0);
  cudaMemcpy(kept, &value, 4, cudaMemcpyDefault);
  for (int round = 0; round < 600; ++round) {
    char* block = nullptr;
    assert(cudaMalloc(&block, 1L << 30) == cudaSuccess);
    const auto* held = reinterpret_cast<char*>(kept);
    assert(held < block || held >= block + (1L << 30));
    assert(cudaFree(block) == cudaSuccess);
  }
  float back = 0;
  cudaMemcpy(&back, kept, 4, cudaMemcpyDefault);
  assert(back == value);
}

float host[16];

const std::map<std::string, void (*)()> scenes = {
    {"right", [] { launch(on(0), on(0), stream_on(0)); }},
    {"null", [] { launch(nullptr, on(0) + 16); }},
    {"guard",
     [] {
       {
         const samedev::DeviceGuard guard({samedev::DeviceType::CUDA, 1});
         launch(on(1), on(1), stream_on(1));
       }
       launch(on(0), on(0));
     }},
    {"pinned-and-managed",
     [] {
       float* pinned = nullptr;
       float* managed = nullptr;
       cudaMallocHost(&pinned, 4);
       cudaMallocManaged(&managed, 4);
       cudaHostRegister(host, sizeof(host), 0);
       *pinned = *managed = 1;
       cudaSetDevice(1);
       launch(pinned, managed);
       launch(host, managed);
     }},
    {"stale-struct",
     [] {
       float* gone = on(1);
       cudaFree(gone);
       copy_pair<<<1, 1>>>({host, gone});
     }},
    {"empty-grid",
     [] {
       copy_pair<<<0, 1>>>({on(1), on(1)});
       assert(cudaGetLastError() == cudaErrorInvalidConfiguration);
       launch(on(0), on(0));
     }},
    {"answers",
     [] {
       compare_properties();
       copy_values();
       reuse_addresses();
       launch(on(0), on(0));
     }},

    {"no-guard", [] { launch(on(1), on(1)); }},
    {"other-gpu", [] { launch(on(0), on(1) + 3); }},
    {"freed",
     [] {
       float* gone = on(1);
       cudaFree(gone);
       launch(gone, on(0));
     }},
    {"host", [] { launch(host, on(0)); }},
    {"stream", [] { launch(on(0), on(0), stream_on(1)); }},
    {"struct", [] { copy_pair<<<1, 1>>>({on(0), on(1)}); }},
    {"thread",
     [] {
       cudaSetDevice(1);
       std::thread(launch, on(1), on(1), nullptr).join();
     }},
    {"launch-ex",
     [] {
       const cudaLaunchConfig_t how{1, 32, 0, stream_on(1)};
       cudaLaunchKernelEx(&how, copy_pair, Pair{on(0), on(0)});
     }},
    {"symbol",
     [] {
       void* address = nullptr;
       cudaGetSymbolAddress(&address, table);
       cudaSetDevice(1);
       launch(static_cast<float*>(address), on(1));
     }},
    {"memset", [] { cudaMemsetAsync(on(1), 0, 4); }},
    {"event",
     [] {
       cudaEvent_t event = nullptr;
       cudaEventCreate(&event);
       cudaEventRecord(event, stream_on(1));
     }},
    {"host-read",
     [] {
       const float value = 7;
       float* memory = on(1);
       cudaMemcpy(memory, &value, 4, cudaMemcpyDefault);
       assert(*static_cast<volatile float*>(memory) == value);
     }},
    {"blas-handle",
     [] {
       const cublasHandle_t handle = blas();
       cudaSetDevice(1);
       cublasSetStream(handle, stream_on(1));
       cublasSscal(handle, 1, host, on(1), 1);
     }},
    {"blas-operands", stray_blas_operands},

    {"crash",
     [] {
       launch(on(0), on(0));
       *static_cast<volatile int*>(nullptr) = 0;
     }},
    {"unsimulated",
     [] {
       launch(on(0), on(0));
       assert(cudaMemset2D(on(1), 4, 0, 4, 1) == cudaErrorNotSupported);
       assert(cudaGetLastError() == cudaErrorNotSupported);
       assert(cudaDeviceReset() == cudaErrorNotSupported);

       void* function = nullptr;
       cudaGetDriverEntryPointByVersion("cuMemsetD8", &function, 12000, 0);
       const auto fill = reinterpret_cast<decltype(&cuMemsetD8)>(function);
       assert(fill(0, 0, 0) == CUDA_ERROR_NOT_SUPPORTED);

       const auto status = cublasSswap(blas(), 1, on(0), 1, on(1), 1);
       assert(status != CUBLAS_STATUS_SUCCESS);
     }},
};

} // namespace

int main(int, char** arguments) {
  scenes.at(arguments[1])();
}

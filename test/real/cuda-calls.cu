// Allocators, guards, streams and parameters, also under the names that per-thread streams give them.
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
// RUN: %verdicts %samedev check %real %s -- --default-stream=per-thread | %check_verdicts %s
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/DeviceAccelerator.h>
#include <ATen/cuda/CUDABlas.h>
#include <ATen/cuda/PinnedMemoryAllocator.h>
#include <c10/core/CPUAllocator.h>
#include <c10/cuda/CUDACachingAllocator.h>
#define USE_CUDA
#include <torch/csrc/inductor/aoti_torch/c/shim.h>
#include <cuda.h>
#include <samedev/device_guard.h>
#include <thrust/binary_search.h>
#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <ATen/cuda/CachingHostAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <nccl.h>
#include <ATen/cpu/vec/vec.h>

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

// Allocation follows the current device, and a default stream is null on every GPU.

__device__ float table[8];

// CHECK-DAG: caching_allocator: violated ambient-allocation
static void caching_allocator(Tensor x) {
  run(x, c10::cuda::CUDACachingAllocator::raw_alloc_with_stream(64, at::cuda::getCurrentCUDAStream(x.get_device())));
}

// CHECK-DAG: allocator_object: violated ambient-allocation
static void allocator_object(Tensor x) { run(x, c10::cuda::CUDACachingAllocator::get()->raw_allocate(64)); }

// CHECK-DAG: allocator_under_the_guard: verified work
static void allocator_under_the_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(data(x), c10::GetAllocator(at::kCUDA)->allocate(64).get());
}

// CHECK-DAG: cpu_allocator: violated wrong-memory-space
static void cpu_allocator(Tensor x) { run(x, c10::GetCPUAllocator()->allocate(64).get()); }

// CHECK-DAG: cpu_allocator_read: verified
static float cpu_allocator_read() { return *static_cast<float*>(c10::GetCPUAllocator()->allocate(64).get()); }

// CHECK-DAG: pinned_allocator: verified work
static float pinned_allocator(Tensor x) {
  const c10::DataPtr memory = at::cuda::getPinnedMemoryAllocator()->allocate(64);
  run(x, memory.get());
  return *static_cast<float*>(memory.get());
}

// CHECK-DAG: unknown_allocator: unverified unverified-op
static void unknown_allocator(Tensor x) { run(x, x.storage().allocator()->raw_allocate(64)); }

// CHECK-DAG: ordered_on_a_stream: violated ambient-allocation
static void ordered_on_a_stream(Tensor x) {
  void* memory;
  cudaMallocAsync(&memory, 64, at::cuda::getCurrentCUDAStream(x.get_device()));
  run(x, memory);
}

// CHECK-DAG: symbol_address: violated ambient-allocation
static void symbol_address(Tensor x) {
  void* memory;
  cudaGetSymbolAddress(&memory, table);
  run(x, memory);
}

// CHECK-DAG: thrust_allocation: violated ambient-allocation
static void thrust_allocation(Tensor x) { run(x, thrust::device_malloc<float>(8).get()); }

// CHECK-DAG: pitched: violated ambient-allocation
static void pitched(Tensor x) {
  cudaPitchedPtr memory;
  cudaMalloc3D(&memory, make_cudaExtent(8, 8, 8));
  run(x, memory.ptr);
}

// CHECK-DAG: pitched_by_the_driver: violated ambient-allocation
static void pitched_by_the_driver(Tensor x) {
  CUdeviceptr memory;
  size_t pitch;
  cuMemAllocPitch(&memory, &pitch, 64, 8, 4);
  run(x, reinterpret_cast<void*>(memory));
}

// Only memory that is found to be managed may be read on the host.

static bool is_managed(const void* pointer) {
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, pointer);
  return attributes.type == cudaMemoryTypeManaged;
}

// CHECK-DAG: reads_if_managed: verified
static float reads_if_managed(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return is_managed(data(x)) ? *data(x) : 0;
}

// CHECK-DAG: reads_unless_managed: violated wrong-memory-space
static float reads_unless_managed(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return is_managed(data(x)) ? 0 : *data(x);
}

// Copies and fills.

// CHECK-DAG: fill_unguarded: violated missing-guard
static void fill_unguarded(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  cudaMemsetAsync(data(x), 0, 32, current_stream());
}

// CHECK-DAG: fill_without_a_stream: violated default-stream
static void fill_without_a_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaMemsetAsync(data(x), 0, 32);
}

// CHECK-DAG: table_of_pointers: violated missing-check
static void table_of_pointers(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  float* pointers[2] = {data(x), data(y)};
  void* all;
  cudaMalloc(&all, sizeof pointers);
  cudaMemcpy2DAsync(all, 16, pointers, 16, 16, 1, cudaMemcpyHostToDevice, current_stream());
  launch(all);
}

// A parameter's name means different things in different libraries.

static void multiply(float* a, float* b, float* c) {
  at::cuda::blas::gemm<float>('n', 'n', 8, 8, 8, 1.f, a, 8, b, 8, 0.f, c, 8);
}

// CHECK-DAG: product_unchecked: violated incomplete-check(out)
static void product_unchecked(Tensor a, Tensor b, Tensor out) {
  TORCH_CHECK(a.device() == b.device());
  const CUDAGuard guard(a.device());
  multiply(data(a), data(b), data(out));
}

// CHECK-DAG: product_on_the_stack: violated wrong-memory-space
static void product_on_the_stack(Tensor a) {
  const CUDAGuard guard(a.device());
  float out[64];
  multiply(data(a), data(a), out);
}

// CHECK-DAG: rotation_by_host_scalars: verified work
static void rotation_by_host_scalars(Tensor x) {
  const CUDAGuard guard(x.device());
  const Tensor angle = at::ones({2});
  cublasSrot(at::cuda::getCurrentCUDABlasHandle(), 8, data(x), 1, data(x), 1, data(angle), data(angle) + 1);
}

// CHECK-DAG: scan_result_on_the_cpu: violated wrong-memory-space
static void scan_result_on_the_cpu(Tensor x) {
  const CUDAGuard guard(x.device());
  thrust::inclusive_scan(thrust::cuda::par.on(current_stream()), data(x), data(x) + 8, data(at::empty({8})));
}

// CHECK-DAG: solver_info_on_the_stack: violated wrong-memory-space
static void solver_info_on_the_stack(Tensor a) {
  const CUDAGuard guard(a.device());
  int info;
  cusolverDnSorgqr(at::cuda::getCurrentCUDASolverDnHandle(), 8, 8, 8, data(a), 8, data(a), data(a), 8, &info);
}

// Streams.

struct Pool {
  using value_type = char;
  char* allocate(std::ptrdiff_t) { return nullptr; }
  void deallocate(char*, size_t) {}
};

// CHECK-DAG: policy_with_only_an_allocator: violated default-stream
static void policy_with_only_an_allocator(Tensor x) {
  const CUDAGuard guard(x.device());
  Pool pool;
  thrust::sort(thrust::cuda::par(pool), data(x), data(x) + 8);
}

// CHECK-DAG: policy_with_both: verified work
static void policy_with_both(Tensor x) {
  const CUDAGuard guard(x.device());
  Pool pool;
  thrust::equal_range(thrust::cuda::par(pool).on(current_stream()), data(x), data(x) + 8, 1.f);
}

// CHECK-DAG: early_stream_wrapped: violated late-guard
static void early_stream_wrapped(Tensor x) {
  const cudaStream_t early = current_stream();
  const CUDAGuard guard(x.device());
  kernel<<<1, 32, 0, c10::cuda::getStreamFromExternal(early, x.get_device())>>>(data(x), nullptr);
}

// CHECK-DAG: stream_of_an_early_handle: violated late-guard
static void stream_of_an_early_handle(Tensor x) {
  cudaStream_t stream;
  cublasGetStream(at::cuda::getCurrentCUDABlasHandle(), &stream);
  const CUDAGuard guard(x.device());
  kernel<<<1, 32, 0, stream>>>(data(x), nullptr);
}

// Guards.

// CHECK-DAG: exchanged: verified work
static void exchanged(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const auto before = at::accelerator::exchangeDevice(x.get_device());
  launch(data(x));
  at::accelerator::exchangeDevice(before);
}

// CHECK-DAG: shim_stream_guard: verified work
static void shim_stream_guard(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  void* stream;
  aoti_torch_get_current_cuda_stream(x.get_device(), &stream);
  CUDAStreamGuardHandle guard;
  aoti_torch_create_cuda_stream_guard(stream, x.get_device(), &guard);
  launch(data(x));
  aoti_torch_delete_cuda_stream_guard(guard);
}

// CHECK-DAG: guard_moved_to_the_cpu: violated missing-guard
static void guard_moved_to_the_cpu(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  c10::DeviceGuard guard(x.device());
  guard.reset_device(at::kCPU);
  launch(data(x));
}

// CHECK-DAG: library_guard_beside_pytorch: violated missing-guard
static void library_guard_beside_pytorch(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const samedev::DeviceGuard guard(samedev::Device(samedev::DeviceType::CUDA, x.get_device()));
  launch(data(x));
}

// CHECK-DAG: atens_launcher_switches_back: violated missing-guard
static void atens_launcher_switches_back(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const samedev::DeviceGuard guard(samedev::Device(samedev::DeviceType::CUDA, x.get_device()));
  multiply(data(x), data(x), data(x));
}

// CHECK-DAG: driver_context: unverified unverified-op
static void driver_context(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  CUcontext context;
  cuDevicePrimaryCtxRetain(&context, x.get_device());
  cuCtxPushCurrent(context);
  launch(data(x));
  cuCtxPopCurrent(&context);
}

// Code that asks where memory came from is trusted to read it.

// CHECK-DAG: asks_the_driver: verified
static float asks_the_driver(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  unsigned managed;
  cuPointerGetAttribute(&managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, reinterpret_cast<CUdeviceptr>(data(x)));
  return managed ? *data(x) : 0;
}

// CHECK-DAG: asks_for_the_deleter: verified
static float asks_for_the_deleter(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return x.storage().data_ptr().get_deleter() == &free ? *data(x) : 0;
}

// CHECK-DAG: more_pinned_memory: verified work
static void more_pinned_memory(Tensor x) {
  run(x, at::cuda::HostAlloc(64).get());
  run(x, at::getHostAllocator(at::kCUDA)->allocate(64).get());
  run(x, at::cuda::getCachingHostAllocator()->allocate(64).get());
  void *runtimes, *drivers, *portable;
  CUdeviceptr managed;
  cudaHostAlloc(&runtimes, 64, 0);
  cuMemAllocHost(&drivers, 64);
  cuMemHostAlloc(&portable, 64, 0);
  cuMemAllocManaged(&managed, 64, CU_MEM_ATTACH_GLOBAL);
  for (const void* each : {runtimes, drivers, portable, reinterpret_cast<void*>(managed)}) run(x, each);
}

// CHECK-DAG: more_gpu_memory: verified work
static void more_gpu_memory(Tensor x, size_t pitch) {
  const CUDAGuard guard(x.device());
  launch(data(x), c10::cuda::CUDACachingAllocator::raw_alloc(64));
  launch(data(x), at::cuda::getCUDADeviceAllocator()->raw_allocate(64));
  launch(data(x), c10::getDeviceAllocator(at::kCUDA)->raw_allocate(64));
  void *pitched, *pooled;
  CUdeviceptr drivers;
  cudaMallocPitch(&pitched, &pitch, 8, 8);
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, x.get_device());
  cudaMallocFromPoolAsync(&pooled, 64, pool, current_stream());
  cuMemAlloc(&drivers, 64);
  launch(pitched, pooled);
  launch(data(x), reinterpret_cast<void*>(drivers));
}

// CHECK-DAG: ordered_by_the_driver: verified work
static void ordered_by_the_driver(Tensor x) {
  const CUDAGuard guard(x.device());
  CUstream side;
  CUevent ready, done;
  cuStreamCreate(&side, CU_STREAM_NON_BLOCKING);
  cuEventCreate(&ready, 0);
  cudaEventCreateWithFlags(&done, 0);
  cuEventRecord(ready, current_stream());
  cuStreamWaitEvent(side, ready, 0);
  kernel<<<1, 32, 0, side>>>(data(x), nullptr);
  cudaEventRecordWithFlags(done, side, 0);
  cuEventSynchronize(done);
  cuEventDestroy(ready);
  cudaEventDestroy(done);
  cuStreamDestroy(side);
}

// CHECK-DAG: drivers_stream_unordered: violated unordered-stream
static void drivers_stream_unordered(Tensor x) {
  const CUDAGuard guard(x.device());
  CUstream side;
  cuStreamCreateWithPriority(&side, CU_STREAM_NON_BLOCKING, 0);
  kernel<<<1, 32, 0, side>>>(data(x), nullptr);
}

// A copy or a fill is no device work, and may span two GPUs.
// CHECK-DAG: copies_and_fills: verified
static void copies_and_fills(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  const auto to = reinterpret_cast<CUdeviceptr>(data(x)), from = reinterpret_cast<CUdeviceptr>(data(y));
  const cudaStream_t stream = current_stream();
  float host[4];
  cuMemcpyAsync(to, from, 4, stream);
  cuMemcpyDtoDAsync(to, from, 4, stream);
  cuMemcpyDtoHAsync(host, to, 4, stream);
  cuMemcpyHtoDAsync(to, host, 4, stream);
  cudaMemcpyFromSymbolAsync(data(x), table, 4, 0, cudaMemcpyDefault, stream);
}

// CHECK-DAG: streams_and_memory_asked_about: verified
static void streams_and_memory_asked_about(Tensor x) {
  const CUDAGuard guard(x.device());
  const cudaStream_t stream = current_stream();
  const auto address = reinterpret_cast<CUdeviceptr>(data(x));
  unsigned flags;
  unsigned long long id;
  int priority;
  cudaStreamCaptureStatus capture;
  CUstreamCaptureStatus drivers_capture;
  cudaStreamGetFlags(stream, &flags), cuStreamGetFlags(stream, &flags);
  cudaStreamGetId(stream, &id), cuStreamGetId(stream, &id);
  cudaStreamGetPriority(stream, &priority), cuStreamGetPriority(stream, &priority);
  cudaStreamIsCapturing(stream, &capture), cuStreamIsCapturing(stream, &drivers_capture);
  cudaStreamGetCaptureInfo(stream, &capture);
  cudaIpcMemHandle_t handle;
  CUipcMemHandle drivers_handle;
  cudaIpcGetMemHandle(&handle, data(x)), cuIpcGetMemHandle(&drivers_handle, address);
  cuMemGetAddressRange(nullptr, nullptr, address);
  cudaMemAdvise(data(x), 4, cudaMemAdviseSetReadMostly, cudaMemLocation{});
  cudaFreeAsync(data(x), stream), cuMemFreeAsync(address, stream);
}

// CHECK-DAG: collectives: verified
static void collectives(Tensor x, Tensor y, int64_t address) {
  const auto group = reinterpret_cast<ncclComm_t>(address);
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream(x.get_device());
  ncclAllReduce(data(x), data(y), 4, ncclFloat, ncclSum, group, stream);
  ncclReduceScatter(data(x), data(y), 4, ncclFloat, ncclSum, group, stream);
  ncclReduce(data(x), data(y), 4, ncclFloat, ncclSum, 0, group, stream);
  ncclAllGather(data(x), data(y), 4, ncclFloat, group, stream);
  ncclBroadcast(data(x), data(y), 4, ncclFloat, 0, group, stream);
  ncclBcast(data(x), 4, ncclFloat, 0, group, stream);
  ncclSend(data(x), 4, ncclFloat, 0, group, stream);
  ncclRecv(data(x), 4, ncclFloat, 0, group, stream);
}

// CHECK-DAG: kernel_from_the_caller: verified work
static void kernel_from_the_caller(Tensor x, int64_t address) {
  const auto function = reinterpret_cast<CUfunction>(address);
  const CUDAGuard guard(x.device());
  void* input = data(x);
  void* addresses[] = {&input};
  cuLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, 0, current_stream(), addresses);
}

// An unknown function might undo the guard.
// CHECK-DAG: asks_for_versions: verified work
static void asks_for_versions(Tensor x) {
  const CUDAGuard guard(x.device());
  int version;
  cudaRuntimeGetVersion(&version), cudaDriverGetVersion(&version), cuDriverGetVersion(&version), cuInit(0);
  ncclGetVersion(&version);
  const auto pointers = cuda::std::make_pair(data(x), data(x));
  launch(cuda::std::get<0>(pointers));
}

// CHECK-DAG: stream_of_a_new_handle: violated default-stream
static void stream_of_a_new_handle(Tensor x) {
  const CUDAGuard guard(x.device());
  cusparseHandle_t handle;
  cusparseCreate(&handle);
  cudaStream_t stream;
  cusparseGetStream(handle, &stream);
  kernel<<<1, 32, 0, stream>>>(data(x), nullptr);
}

// CHECK-DAG: results_on_the_cpu: verified work
static void results_on_the_cpu(Tensor x) {
  const CUDAGuard guard(x.device());
  const Tensor total = at::empty({1});
  at::cuda::blas::dot<float>(at::cuda::getCurrentCUDABlasHandle(), 4, data(x), 1, data(x), 1, data(total));
  cusparseSnnz(at::cuda::getCurrentCUDASparseHandle(), CUSPARSE_DIRECTION_ROW, 2, 2, nullptr, data(x), 2,
               x.data_ptr<int>(), total.data_ptr<int>());
}

// CHECK-DAG: vector_load_from_a_gpu: violated wrong-memory-space
static void vector_load_from_a_gpu(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  at::vec::Vectorized<float>::loadu(data(x));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("caching_allocator", &caching_allocator);
  m.def("allocator_object", &allocator_object);
  m.def("allocator_under_the_guard", &allocator_under_the_guard);
  m.def("cpu_allocator", &cpu_allocator);
  m.def("cpu_allocator_read", &cpu_allocator_read);
  m.def("pinned_allocator", &pinned_allocator);
  m.def("unknown_allocator", &unknown_allocator);
  m.def("ordered_on_a_stream", &ordered_on_a_stream);
  m.def("symbol_address", &symbol_address);
  m.def("thrust_allocation", &thrust_allocation);
  m.def("pitched", &pitched);
  m.def("pitched_by_the_driver", &pitched_by_the_driver);
  m.def("reads_if_managed", &reads_if_managed);
  m.def("reads_unless_managed", &reads_unless_managed);
  m.def("fill_unguarded", &fill_unguarded);
  m.def("fill_without_a_stream", &fill_without_a_stream);
  m.def("table_of_pointers", &table_of_pointers);
  m.def("product_unchecked", &product_unchecked);
  m.def("product_on_the_stack", &product_on_the_stack);
  m.def("rotation_by_host_scalars", &rotation_by_host_scalars);
  m.def("scan_result_on_the_cpu", &scan_result_on_the_cpu);
  m.def("solver_info_on_the_stack", &solver_info_on_the_stack);
  m.def("policy_with_only_an_allocator", &policy_with_only_an_allocator);
  m.def("policy_with_both", &policy_with_both);
  m.def("early_stream_wrapped", &early_stream_wrapped);
  m.def("stream_of_an_early_handle", &stream_of_an_early_handle);
  m.def("exchanged", &exchanged);
  m.def("shim_stream_guard", &shim_stream_guard);
  m.def("guard_moved_to_the_cpu", &guard_moved_to_the_cpu);
  m.def("library_guard_beside_pytorch", &library_guard_beside_pytorch);
  m.def("atens_launcher_switches_back", &atens_launcher_switches_back);
  m.def("driver_context", &driver_context);
  m.def("asks_the_driver", &asks_the_driver);
  m.def("asks_for_the_deleter", &asks_for_the_deleter);
  m.def("more_pinned_memory", &more_pinned_memory);
  m.def("more_gpu_memory", &more_gpu_memory);
  m.def("ordered_by_the_driver", &ordered_by_the_driver);
  m.def("drivers_stream_unordered", &drivers_stream_unordered);
  m.def("copies_and_fills", &copies_and_fills);
  m.def("streams_and_memory_asked_about", &streams_and_memory_asked_about);
  m.def("collectives", &collectives);
  m.def("kernel_from_the_caller", &kernel_from_the_caller);
  m.def("asks_for_versions", &asks_for_versions);
  m.def("stream_of_a_new_handle", &stream_of_a_new_handle);
  m.def("results_on_the_cpu", &results_on_the_cpu);
  m.def("vector_load_from_a_gpu", &vector_load_from_a_gpu);

  // A property must be that of the kernel's own GPU.
  // CHECK-DAG: early_cudaMemGetInfo: violated late-guard
  // CHECK-DAG: early_cuDeviceGetAttribute: violated late-guard
  // CHECK-DAG: early_cudaOccupancyMaxPotentialBlockSize: violated late-guard
  // CHECK-DAG: early_cudaOccupancyMaxPotentialBlockSizeWithFlags: violated late-guard
  // CHECK-DAG: early_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: violated late-guard
  // CHECK-DAG: early_cudaOccupancyAvailableDynamicSMemPerBlock: violated late-guard
#define EARLY(name, ...)                                                 \
  m.def("early_" #name, [](Tensor x) {                                   \
    int count = 1;                                                       \
    size_t bytes = 0;                                                    \
    name(__VA_ARGS__);                                                   \
    const CUDAGuard guard(x.device());                                   \
    kernel<<<count, 32, bytes, current_stream()>>>(data(x), nullptr);    \
  })
  EARLY(cudaMemGetInfo, &bytes, &bytes);
  EARLY(cuDeviceGetAttribute, &count, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0);
  EARLY(cudaOccupancyMaxPotentialBlockSize, &count, &count, kernel);
  EARLY(cudaOccupancyMaxPotentialBlockSizeWithFlags, &count, &count, kernel);
  EARLY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &count, kernel, 32, 0, 0);
  EARLY(cudaOccupancyAvailableDynamicSMemPerBlock, &bytes, kernel, 1, 32);
}

// Statics, host parameters and handles of NVIDIA's libraries, on the real headers.
// REQUIRES: real-cudnn
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cub/cub.cuh>
#include <cuda.h>
#include <cudnn.h>
#include <cufft.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <cublasLt.h>
#include <curand.h>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/equal.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

using Tensor = at::Tensor;
using Guard = c10::cuda::CUDAGuard;
__global__ void kernel(float* x, const void* y = nullptr, const void* z = nullptr);
template <class A>
__global__ void kernel_by_value(float* x, A a);
static float* data(const Tensor& t) { return t.data_ptr<float>(); }
static cudaStream_t current_stream() { return at::cuda::getCurrentCUDAStream(); }
static void launch(float* x, const void* y = nullptr, const void* z = nullptr) {
  kernel<<<1, 32, 0, current_stream()>>>(x, y, z);
}
#define BLAS_HANDLE at::cuda::getCurrentCUDABlasHandle()
#define SPARSE_HANDLE at::cuda::getCurrentCUDASparseHandle()
static void spmv(Tensor a, Tensor x, void* w) {
  cusparseSpMatDescr_t A;
  cusparseDnVecDescr_t X;
  cusparseCreateCsr(&A, 1, 1, 1, a.crow_indices().data_ptr(), a.col_indices().data_ptr(), a.values().data_ptr(),
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&X, 1, x.data_ptr(), CUDA_R_32F);
  float o = 1;
  cusparseSpMV(SPARSE_HANDLE, CUSPARSE_OPERATION_NON_TRANSPOSE, &o, A, X, &o, X, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
               w);
}
cudaStream_t their_stream();
void* their_buffer(size_t);
std::vector<float> gtab(8);
cudaStream_t g_stream = 0;

// A static pool of streams has no device key: a loop counter is not one.
// CHECK-DAG: te_streams: violated cached-device-state
void te_streams(Tensor x) {
  Guard g(x.device());
  static cudaStream_t ss[4];
  static std::once_flag f;
  std::call_once(f, [] {
    for (auto& s : ss) cudaStreamCreate(&s);
  });
  for (int i = 0; i < x.size(0); ++i) kernel<<<1, 1, 0, ss[i % 4]>>>(data(x));
}

// CHECK-DAG: stream_ring: violated cached-device-state
void stream_ring(Tensor x) {
  Guard g(x.device());
  static std::vector<at::cuda::CUDAStream> ss;
  if (ss.empty())
    for (int i = 0; i < 4; ++i) ss.push_back(at::cuda::getStreamFromPool());
  for (int i = 0; i < x.size(0); ++i) kernel<<<1, 1, 0, ss[i % 4]>>>(data(x));
}

// A shape is no device key.
// CHECK-DAG: keyed_by_sizes: violated cached-device-state
void keyed_by_sizes(Tensor x) {
  static std::map<std::vector<int64_t>, Tensor> w;
  Guard g(x.device());
  auto& t = w[x.sizes().vec()];
  if (!t.defined()) t = at::empty({8}, x.options());
  launch(data(x), data(t));
}

// The key is the device before the guard, and the buffer is on the tensor's.
// CHECK-DAG: keyed_by_early_device: violated cached-device-state
void keyed_by_early_device(Tensor x) {
  static Tensor w[8];
  int d = at::cuda::current_device();
  Guard g(x.device());
  if (!w[d].defined()) w[d] = at::empty({8}, x.options());
  launch(data(x), data(w[d]));
}

// One root cause: the static. ambient-allocation is extra.
// CHECK-DAG: static_ambient_buf: violated cached-device-state
void static_ambient_buf(Tensor x) {
  static Tensor w = at::empty({8}, at::kCUDA);
  Guard g(x.device());
  launch(data(x), data(w));
}

// CHECK-DAG: static_malloc_before_guard: violated cached-device-state
void static_malloc_before_guard(Tensor x) {
  static void* w = nullptr;
  if (!w) cudaMalloc(&w, 8);
  Guard g(x.device());
  launch(data(x), w);
}

// The root cause is the static stream, not a missing guard.
// CHECK-DAG: static_stream_guarded: violated cached-device-state unordered-stream
void static_stream_guarded(Tensor x) {
  Guard g(x.device());
  static auto s = at::cuda::getStreamFromPool();
  at::cuda::CUDAStreamGuard sg(s);
  launch(data(x));
}

// Never written, so it is the default stream and no device's state.
// CHECK-DAG: global_null_stream: violated default-stream
void global_null_stream(Tensor x) {
  Guard g(x.device());
  kernel<<<1, 1, 0, g_stream>>>(data(x));
}

// Thrust runs on the host here, and reads GPU memory.
// CHECK-DAG: th_raw_no_policy: violated wrong-memory-space
void th_raw_no_policy(Tensor x) {
  Guard g(x.device());
  thrust::sort(data(x), data(x) + 8);
}

// CHECK-DAG: th_host_policy: violated wrong-memory-space
void th_host_policy(Tensor x) {
  Guard g(x.device());
  thrust::sort(thrust::host, data(x), data(x) + 8);
}

// Fancy iterators over host pointers run on the host.
// CHECK-DAG: th_counting_host: verified
void th_counting_host(Tensor x) {
  TORCH_CHECK(x.is_cpu());
  thrust::copy(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(8), data(x));
}

// A cuFFT plan is a handle, with a device, a stream and a work area.
// CHECK-DAG: fft_no_stream: violated default-stream
void fft_no_stream(Tensor x) {
  Guard g(x.device());
  cufftHandle p;
  cufftPlan1d(&p, 8, CUFFT_C2C, 1);
  cufftExecC2C(p, (cufftComplex*)x.data_ptr(), (cufftComplex*)x.data_ptr(), 1);
  cufftDestroy(p);
}

// CHECK-DAG: fft_plan_early: violated late-guard
void fft_plan_early(Tensor x) {
  cufftHandle p;
  cufftPlan1d(&p, 8, CUFFT_C2C, 1);
  Guard g(x.device());
  cufftSetStream(p, current_stream());
  cufftExecC2C(p, (cufftComplex*)x.data_ptr(), (cufftComplex*)x.data_ptr(), 1);
}

// The tensor map carries y's pointer to the kernel.
// CHECK-DAG: tma_map: violated missing-check
void tma_map(Tensor x, Tensor y) {
  Guard g(x.device());
  CUtensorMap m;
  cuuint64_t d[2]{};
  cuuint32_t b[2]{};
  cuTensorMapEncodeTiled(&m, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, y.data_ptr(), d, d, b, b, {}, {}, {}, {});
  kernel_by_value<<<1, 1, 0, current_stream()>>>(data(x), m);
}

// These parameters are host memory by the library's contract.
// CHECK-DAG: blas_getrs_info: verified work
void blas_getrs_info(Tensor x) {
  Guard g(x.device());
  auto p = at::empty({8}, x.options().dtype(at::kLong));
  auto info = at::zeros({1}, at::kInt);
  cublasSgetrsBatched(BLAS_HANDLE, CUBLAS_OP_N, 1, 1, (float**)p.data_ptr(), 1, nullptr, (float**)x.data_ptr(), 1,
                      info.data_ptr<int>(), 1);
}

// CHECK-DAG: blas_rot_host: verified work
void blas_rot_host(Tensor x, Tensor y, Tensor cs) {
  TORCH_CHECK(x.device() == y.device());
  Guard g(x.device());
  TORCH_CHECK(cs.is_cpu());
  cublasSrot(BLAS_HANDLE, 8, data(x), 1, data(y), 1, data(cs), data(cs) + 1);
}

// CHECK-DAG: dnn_bn_alphas: verified work
void dnn_bn_alphas(Tensor x, Tensor a) {
  Guard g(x.device());
  TORCH_CHECK(a.is_cpu());
  cudnnHandle_t h;
  cudnnCreate(&h);
  cudnnSetStream(h, current_stream());
  cudnnBatchNormalizationBackward(h, CUDNN_BATCHNORM_SPATIAL, data(a), data(a), data(a), data(a), 0, data(x), 0,
                                  data(x), 0, data(x), 0, data(x), data(x), data(x), 1e-5, 0, 0);
}

// CHECK-DAG: dnn_ctc_host_labels: verified work
void dnn_ctc_host_labels(Tensor x, Tensor l) {
  Guard g(x.device());
  TORCH_CHECK(l.is_cpu());
  cudnnHandle_t h;
  cudnnCreate(&h);
  cudnnSetStream(h, current_stream());
  int* p = l.data_ptr<int>();
  cudnnCTCLoss(h, 0, data(x), p, p, p, data(x), 0, data(x), CUDNN_CTC_LOSS_ALGO_DETERMINISTIC, 0, 0, 0);
}

// CHECK-DAG: cub_hist_host_arrays: verified work
void cub_hist_host_arrays(Tensor x) {
  Guard g(x.device());
  size_t n = 8;
  auto t = at::empty({8}, x.options());
  int* d_h[1] = {(int*)t.data_ptr()};
  int lv[1] = {8};
  float lo[1] = {0}, hi[1] = {1};
  cub::DeviceHistogram::MultiHistogramEven<1, 1>(t.data_ptr(), n, data(x), d_h, lv, lo, hi, 8, current_stream());
}

// cudnnSetTensor fills device memory.
// CHECK-DAG: dnn_set_tensor: violated missing-guard
void dnn_set_tensor(Tensor x) {
  cudnnHandle_t h;
  cudnnCreate(&h);
  cudnnSetStream(h, current_stream());
  float v = 0;
  cudnnSetTensor(h, 0, data(x), &v);
}

// A std::vector reaches cuSPARSE.
// CHECK-DAG: sp_host_work: violated wrong-memory-space
void sp_host_work(Tensor x, Tensor y) {
  TORCH_CHECK(x.device() == y.device());
  Guard g(x.device());
  std::vector<char> w(8);
  spmv(y, x, w.data());
}

// Pageable host memory reaches the kernel.
// CHECK-DAG: static_host_table: violated wrong-memory-space
void static_host_table(Tensor x) {
  Guard g(x.device());
  static const float tab[4] = {1, 2, 3, 4};
  launch(data(x), tab);
}

// CHECK-DAG: global_vector_launched: violated wrong-memory-space
void global_vector_launched(Tensor x) {
  Guard g(x.device());
  launch(data(x), gtab.data());
}

// A copy of a pinned tensor is pageable.
// CHECK-DAG: pinned_cloned: violated missing-check
void pinned_cloned(Tensor x, Tensor y) {
  Guard g(x.device());
  TORCH_CHECK(y.is_cpu() && y.is_pinned());
  auto p = y.clone();
  launch(data(x), data(p));
}

// The setup goes to the device that is current before the guard.
// CHECK-DAG: attr_before_guard: violated late-guard
void attr_before_guard(Tensor x) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 99999);
  Guard g(x.device());
  kernel<<<1, 1, 99999, current_stream()>>>(data(x));
}

// CHECK-DAG: symbol_before_guard: violated late-guard
void symbol_before_guard(Tensor x) {
  extern __constant__ float cc[4];
  float h[4]{};
  cudaMemcpyToSymbol(cc, h, 16);
  Guard g(x.device());
  launch(data(x));
}

// Allocated on the stream that is current before the guard.
// CHECK-DAG: drv_alloc_async: violated ambient-allocation
void drv_alloc_async(Tensor x) {
  CUdeviceptr p;
  cuMemAllocAsync(&p, 8, current_stream());
  Guard g(x.device());
  launch(data(x), (void*)p);
}

// cuMemHostRegister pins the vector.
// CHECK-DAG: drv_host_register: verified work
void drv_host_register(Tensor x) {
  Guard g(x.device());
  std::vector<float> v(8);
  cuMemHostRegister(v.data(), 32, 0);
  launch(data(x), v.data());
}

// An empty device_vector allocates nothing until resize.
// CHECK-DAG: vec_declared_early: verified work
void vec_declared_early(Tensor x) {
  thrust::device_vector<float> v;
  Guard g(x.device());
  v.resize(8);
  launch(data(x), thrust::raw_pointer_cast(v.data()));
}

// CHECK-DAG: vec_resized_early: violated ambient-allocation
void vec_resized_early(Tensor x) {
  thrust::device_vector<float> v;
  v.resize(8);
  Guard g(x.device());
  launch(data(x), thrust::raw_pointer_cast(v.data()));
}

// No row says where the vector belongs.
// CHECK-DAG: solves_into_a_vector: unverified unverified-op
void solves_into_a_vector(Tensor x) {
  Guard g(x.device());
  std::vector<float> lower(8);
  cusparseSgtsv2(SPARSE_HANDLE, 8, 1, lower.data(), x.data_ptr<float>(), x.data_ptr<float>(), x.data_ptr<float>(), 8,
                 x.data_ptr());
}

// CHECK-DAG: describes_a_vector: violated wrong-memory-space
void describes_a_vector(Tensor x) {
  Guard g(x.device());
  std::vector<float> host(8);
  cusparseSpVecDescr_t sparse;
  cusparseDnVecDescr_t dense;
  cusparseCreateSpVec(&sparse, 8, 8, x.data_ptr(), x.data_ptr(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&dense, 8, host.data(), CUDA_R_32F);
  cusparseScatter(SPARSE_HANDLE, sparse, dense);
}

// Worker threads do not inherit the current device.
// CHECK-DAG: parallel_for_guard: violated missing-guard
void parallel_for_guard(Tensor x) {
  Guard g(x.device());
  at::parallel_for(0, 8, 1, [&](int64_t, int64_t) { launch(data(x)); });
}

// A stream or buffer from a function without a body, before the guard, is not proven.
// CHECK-DAG: unseen_stream: unverified unverified-op
void unseen_stream(Tensor x) {
  auto s = their_stream();
  Guard g(x.device());
  kernel<<<1, 1, 0, s>>>(data(x));
}

// CHECK-DAG: unseen_buffer: unverified unverified-op
void unseen_buffer(Tensor x) {
  void* w = their_buffer(8);
  Guard g(x.device());
  launch(data(x), w);
}

// CHECK-DAG: lt_descriptors: verified work
static void lt_descriptors(Tensor x, int64_t operation, int64_t layout) {
  const Guard guard(x.device());
  const float one = 1;
  const auto shape = reinterpret_cast<cublasLtMatrixLayout_t>(layout);
  cublasLtMatmul(at::cuda::getCurrentCUDABlasLtHandle(), reinterpret_cast<cublasLtMatmulDesc_t>(operation), &one, data(x), shape,
                 data(x), shape, &one, data(x), shape, data(x), shape, nullptr, nullptr, 0, current_stream());
}

// CHECK-DAG: lt_bias_unchecked: violated missing-check
static void lt_bias_unchecked(Tensor x, Tensor bias) {
  const Guard guard(x.device());
  const float one = 1;
  const float* address = data(bias);
  cublasLtMatmulDesc_t operation;
  cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &address, sizeof(address));
  cublasLtMatmul(at::cuda::getCurrentCUDABlasLtHandle(), operation, &one, data(x), nullptr, data(x), nullptr, &one, data(x), nullptr,
                 data(x), nullptr, nullptr, nullptr, 0, current_stream());
}

static void generate(const Tensor& x, bool on_the_stream) {
  const Guard guard(x.device());
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  if (on_the_stream) curandSetStream(generator, current_stream());
  curandGenerateUniform(generator, data(x), 4);
  curandDestroyGenerator(generator);
}

// CHECK-DAG: rand_on_the_stream: verified work
static void rand_on_the_stream(Tensor x) { generate(x, true); }

// CHECK-DAG: rand_no_stream: violated default-stream
static void rand_no_stream(Tensor x) { generate(x, false); }

static void factorize(const Tensor& x, bool on_the_stream) {
  const Guard guard(x.device());
  cusolverDnHandle_t handle;
  cusolverDnCreate(&handle);
  if (on_the_stream) cusolverDnSetStream(handle, current_stream());
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, 2, data(x), 2, data(x), 4, x.data_ptr<int>());
  cusolverDnDestroy(handle);
}

// CHECK-DAG: solver_on_the_stream: verified work
static void solver_on_the_stream(Tensor x) { factorize(x, true); }

// CHECK-DAG: solver_no_stream: violated default-stream
static void solver_no_stream(Tensor x) { factorize(x, false); }

struct IsOdd {
  __host__ __device__ bool operator()(int n) const { return n % 2; }
};

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("te_streams", &te_streams);
  m.def("stream_ring", &stream_ring);
  m.def("keyed_by_sizes", &keyed_by_sizes);
  m.def("keyed_by_early_device", &keyed_by_early_device);
  m.def("static_ambient_buf", &static_ambient_buf);
  m.def("static_malloc_before_guard", &static_malloc_before_guard);
  m.def("static_stream_guarded", &static_stream_guarded);
  m.def("global_null_stream", &global_null_stream);
  m.def("th_raw_no_policy", &th_raw_no_policy);
  m.def("th_host_policy", &th_host_policy);
  m.def("th_counting_host", &th_counting_host);
  m.def("fft_no_stream", &fft_no_stream);
  m.def("fft_plan_early", &fft_plan_early);
  m.def("tma_map", &tma_map);
  m.def("blas_getrs_info", &blas_getrs_info);
  m.def("blas_rot_host", &blas_rot_host);
  m.def("dnn_bn_alphas", &dnn_bn_alphas);
  m.def("dnn_ctc_host_labels", &dnn_ctc_host_labels);
  m.def("cub_hist_host_arrays", &cub_hist_host_arrays);
  m.def("dnn_set_tensor", &dnn_set_tensor);
  m.def("sp_host_work", &sp_host_work);
  m.def("static_host_table", &static_host_table);
  m.def("global_vector_launched", &global_vector_launched);
  m.def("pinned_cloned", &pinned_cloned);
  m.def("attr_before_guard", &attr_before_guard);
  m.def("symbol_before_guard", &symbol_before_guard);
  m.def("drv_alloc_async", &drv_alloc_async);
  m.def("drv_host_register", &drv_host_register);
  m.def("vec_declared_early", &vec_declared_early);
  m.def("vec_resized_early", &vec_resized_early);
  m.def("solves_into_a_vector", &solves_into_a_vector);
  m.def("describes_a_vector", &describes_a_vector);
  m.def("parallel_for_guard", &parallel_for_guard);
  m.def("unseen_stream", &unseen_stream);
  m.def("unseen_buffer", &unseen_buffer);
  m.def("lt_descriptors", &lt_descriptors);
  m.def("lt_bias_unchecked", &lt_bias_unchecked);
  m.def("rand_on_the_stream", &rand_on_the_stream);
  m.def("rand_no_stream", &rand_no_stream);
  m.def("solver_on_the_stream", &solver_on_the_stream);
  m.def("solver_no_stream", &solver_no_stream);

  // Each of Thrust's algorithms is device work.
  // CHECK-DAG: unguarded_adjacent_difference: violated missing-guard
  // CHECK-DAG: unguarded_all_of: violated missing-guard
  // CHECK-DAG: unguarded_any_of: violated missing-guard
  // CHECK-DAG: unguarded_none_of: violated missing-guard
  // CHECK-DAG: unguarded_binary_search: violated missing-guard
  // CHECK-DAG: unguarded_equal: violated missing-guard
  // CHECK-DAG: unguarded_find: violated missing-guard
  // CHECK-DAG: unguarded_gather: violated missing-guard
  // CHECK-DAG: unguarded_inner_product: violated missing-guard
  // CHECK-DAG: unguarded_lower_bound: violated missing-guard
  // CHECK-DAG: unguarded_merge: violated missing-guard
  // CHECK-DAG: unguarded_mismatch: violated missing-guard
  // CHECK-DAG: unguarded_partition: violated missing-guard
  // CHECK-DAG: unguarded_reduce: violated missing-guard
  // CHECK-DAG: unguarded_remove: violated missing-guard
  // CHECK-DAG: unguarded_remove_if: violated missing-guard
  // CHECK-DAG: unguarded_replace: violated missing-guard
  // CHECK-DAG: unguarded_reverse: violated missing-guard
  // CHECK-DAG: unguarded_reverse_copy: violated missing-guard
  // CHECK-DAG: unguarded_scatter: violated missing-guard
  // CHECK-DAG: unguarded_sequence: violated missing-guard
  // CHECK-DAG: unguarded_swap_ranges: violated missing-guard
  // CHECK-DAG: unguarded_tabulate: violated missing-guard
  // CHECK-DAG: unguarded_transform: violated missing-guard
  // CHECK-DAG: unguarded_transform_if: violated missing-guard
  // CHECK-DAG: unguarded_unique: violated missing-guard
#define UNGUARDED(name, ...)                                              \
  m.def("unguarded_" #name, [](Tensor x) {                                \
    TORCH_CHECK(x.is_cuda());                                             \
    int *p = x.data_ptr<int>(), *q = p + 4;                               \
    const IsOdd test;                                                     \
    thrust::name(thrust::cuda::par.on(current_stream()), __VA_ARGS__);    \
  })
  UNGUARDED(adjacent_difference, p, q, p);
  UNGUARDED(all_of, p, q, test);
  UNGUARDED(any_of, p, q, test);
  UNGUARDED(none_of, p, q, test);
  UNGUARDED(binary_search, p, q, 1);
  UNGUARDED(equal, p, q, p);
  UNGUARDED(find, p, q, 1);
  UNGUARDED(gather, p, q, p, p);
  UNGUARDED(inner_product, p, q, p, 0);
  UNGUARDED(lower_bound, p, q, 1);
  UNGUARDED(merge, p, q, p, q, p);
  UNGUARDED(mismatch, p, q, p);
  UNGUARDED(partition, p, q, test);
  UNGUARDED(reduce, p, q);
  UNGUARDED(remove, p, q, 1);
  UNGUARDED(remove_if, p, q, test);
  UNGUARDED(replace, p, q, 1, 2);
  UNGUARDED(reverse, p, q);
  UNGUARDED(reverse_copy, p, q, p);
  UNGUARDED(scatter, p, q, p, p);
  UNGUARDED(sequence, p, q);
  UNGUARDED(swap_ranges, p, q, p);
  UNGUARDED(tabulate, p, q, test);
  UNGUARDED(transform, p, q, p, test);
  UNGUARDED(transform_if, p, q, p, test, test);
  UNGUARDED(unique, p, q);
}

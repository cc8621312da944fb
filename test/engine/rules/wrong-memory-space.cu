// Host memory in kernels and GPU memory on the host, beside the ways to share or copy it.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select wrong-memory-space %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <array>
#include <cstring>
#include <cub/cub.cuh>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include "../Inputs/launch.h"

// CHECK-DAG: scratch_with_only_a_dtype: violated wrong-memory-space
static void scratch_with_only_a_dtype(Tensor x) {
  const Tensor scratch = at::empty({8}, at::kFloat);
  run(x, scratch);
}
// TEXT: wrong-memory-space.cu:[[@LINE-3]]:26: error: a tensor that is made on the CPU reaches device code in op 'scratch_with_only_a_dtype' [samedev-wrong-memory-space]
// TEXT: note: its data reaches kernel 'kernel' here
// TEXT: wrong-memory-space.cu:[[@LINE-4]]:3: note: 'run' is called here
// TEXT-NEXT: note: 'scratch_with_only_a_dtype' is registered here

// CHECK-DAG: scratch_without_options: violated wrong-memory-space
static void scratch_without_options(Tensor x) { run(x, torch::zeros({8})); }

// CHECK-DAG: cpu_copy_launched: violated wrong-memory-space
static void cpu_copy_launched(Tensor x) { run(x, x.cpu()); }

// CHECK-DAG: cpu_argument_launched: violated wrong-memory-space
static void cpu_argument_launched(Tensor x, Tensor lengths) {
  TORCH_CHECK(lengths.is_cpu());
  run(x, lengths);
}

// CHECK-DAG: host_table_filled_and_moved: verified work
static void host_table_filled_and_moved(Tensor x) {
  Tensor table = at::empty({8}, at::kLong);
  for (int i = 0; i < 8; ++i) table.data_ptr<int64_t>()[i] = x.size(i);
  table = table.to(x.device(), at::kLong, /*non_blocking=*/true);
  run(x, table);
}

// CHECK-DAG: result_of_move_dropped: violated wrong-memory-space
static void result_of_move_dropped(Tensor x) {
  const Tensor table = at::arange(8);
  table.to(x.device());
  run(x, table);
}

// CHECK-DAG: host_table_copied_in: verified work
static void host_table_copied_in(Tensor x) { run(x, x.new_empty({8}).copy_(at::arange(8))); }

// CHECK-DAG: pinned_scratch: verified work
static void pinned_scratch(Tensor x) {
  run(x, at::empty({8}, at::dtype(at::kInt).pinned_memory(true)), at::arange(8).pin_memory());
  run(x, at::empty({8}, x.options().device(at::kCPU).pinned_memory(true)).narrow(0, 0, 4));
}

// CHECK-DAG: pinned_cpu_argument: verified work
static void pinned_cpu_argument(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_cpu() && table.is_pinned());
  run(x, table);
}

// CHECK-DAG: empty_host_placeholder: verified work
static void empty_host_placeholder(Tensor x, bool with_mask) {
  run(x, with_mask ? at::empty_like(x) : at::empty({0}));
}

// CHECK-DAG: host_placeholder_not_passed: verified work
static void host_placeholder_not_passed(Tensor x, bool with_mask) {
  const Tensor mask = with_mask ? at::empty_like(x) : at::empty({1});
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), with_mask ? mask.data_ptr() : nullptr);
}

// CHECK-DAG: vector_data_launched: violated wrong-memory-space
static void vector_data_launched(Tensor x) {
  std::vector<int> offsets(8);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), offsets.data());
}

// CHECK-DAG: sizes_launched: violated wrong-memory-space
static void sizes_launched(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), x.sizes().data());
}

// CHECK-DAG: stack_array_launched: violated wrong-memory-space
static void stack_array_launched(Tensor x) {
  const int64_t shape[2] = {x.size(0), x.size(1)};
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), shape);
}

// CHECK-DAG: new_array_launched: violated wrong-memory-space
static void new_array_launched(Tensor x) {
  float* scratch = new float[8];
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), scratch);
  delete[] scratch;
}

// CHECK-DAG: vector_wrapped_and_launched: violated wrong-memory-space
static void vector_wrapped_and_launched(Tensor x) {
  std::vector<int64_t> offsets(8);
  run(x, at::from_blob(offsets.data(), {8}, at::kLong));
}

// CHECK-DAG: vector_wrapped_and_moved: verified work
static void vector_wrapped_and_moved(Tensor x, std::vector<int64_t> offsets) {
  run(x, at::from_blob(offsets.data(), {8}, at::kLong).to(x.device()), at::tensor(offsets, x.options()));
}

// CHECK-DAG: vector_copied_to_the_gpu: verified work
static void vector_copied_to_the_gpu(Tensor x) {
  const std::vector<const void*> pointers = {x.data_ptr()};
  const CUDAGuard guard(x.device());
  const Tensor table = x.new_empty({8});
  cudaMemcpyAsync(table.data_ptr(), pointers.data(), 8, cudaMemcpyHostToDevice, current_stream());
  launch(table.data_ptr());
}

// CHECK-DAG: vector_registered: verified work
static void vector_registered(Tensor x) {
  std::vector<int> offsets(8);
  cudaHostRegister(offsets.data(), 32, 0);
  void* mapped = nullptr;
  cudaHostGetDevicePointer(&mapped, offsets.data(), 0);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), offsets.data(), mapped);
}

// CHECK-DAG: shared_memory_used_on_both_sides: verified work
static int shared_memory_used_on_both_sides(Tensor x) {
  int *pinned, *managed;
  cudaMallocHost(&pinned, 4);
  cudaMallocManaged(&managed, 4);
  *pinned = managed[0] = 0;
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), pinned, managed);
  cudaDeviceSynchronize();
  return *pinned + managed[0];
}

struct InlineShape {
  const void* data;
  int64_t sizes[4];
};
static __global__ void shape_kernel(InlineShape shape) {}
// CHECK-DAG: array_passed_inside_a_struct: verified work
static void array_passed_inside_a_struct(Tensor x) {
  InlineShape shape{x.data_ptr()};
  std::memcpy(shape.sizes, x.sizes().data(), sizeof shape.sizes);
  const CUDAGuard guard(x.device());
  shape_kernel<<<1, 1, 0, current_stream()>>>(shape);
  void* arguments[] = {&shape};
  cudaLaunchKernel(shape_kernel, 1, 1, arguments, 0, current_stream());
}

static __device__ float table_on_the_gpu[8];
// CHECK-DAG: symbol_address_launched: verified work
static void symbol_address_launched(Tensor x) {
  const CUDAGuard guard(x.device());
  const float values[8] = {};
  cudaMemcpyToSymbol(table_on_the_gpu, values, sizeof values);
  void* address = nullptr;
  cudaGetSymbolAddress(&address, table_on_the_gpu);
  launch(x.data_ptr(), address);
}

// CHECK-DAG: library_scalars_on_the_host: verified work
static float library_scalars_on_the_host(Tensor x) {
  const CUDAGuard guard(x.device());
  const cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  float* data = x.data_ptr<float>();
  const float scales[2] = {1, 0};
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, scales, data, 1, data, 1, scales + 1, data, 1);
  float dot = 0;
  cublasSdot(handle, 1, data, 1, data, 1, &dot);
  return dot;
}

// CHECK-DAG: cub_result_on_the_stack: violated wrong-memory-space
static float cub_result_on_the_stack(Tensor x) {
  const CUDAGuard guard(x.device());
  const Tensor scratch = x.new_empty({1024});
  size_t bytes = 1024;
  float sum = 0;
  cub::DeviceReduce::Sum(scratch.data_ptr(), bytes, x.data_ptr<float>(), &sum, x.numel(), current_stream());
  return sum;
}

// Without a policy, Thrust runs on the host for raw pointers.
// CHECK-DAG: thrust_on_a_host_vector: verified
static void thrust_on_a_host_vector(Tensor x) {
  std::vector<float> values(x.numel());
  thrust::sort(values.data(), values.data() + values.size());
  thrust::sort(thrust::host, values.data(), values.data() + values.size());
}

// CHECK-DAG: thrust_on_a_vectors_iterators: verified
static void thrust_on_a_vectors_iterators(Tensor x) {
  std::vector<float> values(x.numel());
  thrust::sort(values.begin(), values.end());
}

// CHECK-DAG: gpu_pointer_indexed: violated wrong-memory-space
static float gpu_pointer_indexed(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return x.data_ptr<float>()[0];
}
// TEXT: wrong-memory-space.cu:[[@LINE-2]]:10: error: host code follows a pointer to a GPU's memory in op 'gpu_pointer_indexed' [samedev-wrong-memory-space]

// CHECK-DAG: kernel_result_dereferenced: violated wrong-memory-space
static int kernel_result_dereferenced(Tensor x) {
  const Tensor count = at::zeros({1}, x.options());
  run(x, count);
  return *count.data_ptr<int>();
}

// CHECK-DAG: kernel_result_brought_back: verified work
static int kernel_result_brought_back(Tensor x) {
  const Tensor count = at::zeros({1}, x.options());
  run(x, count);
  int copied = 0;
  at::cuda::getCurrentCUDAStream(x.get_device()).synchronize();
  cudaMemcpy(&copied, count.data_ptr<int>(), 4, cudaMemcpyDeviceToHost);
  const Tensor host = count.to(at::kCPU);
  return copied + count.item<int>() + count[0].item<int>() + *host.data_ptr<int>() + host.accessor<int, 1>()[0];
}

// CHECK-DAG: gpu_accessor_indexed: violated wrong-memory-space
static float gpu_accessor_indexed(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  auto values = x.accessor<float, 1>();
  return values[0];
}

// CHECK-DAG: gpu_pointer_given_to_memcpy: violated wrong-memory-space
static float gpu_pointer_given_to_memcpy(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  float first;
  std::memcpy(&first, x.data_ptr(), sizeof first);
  return first;
}

// CHECK-DAG: cuda_malloc_written_by_the_host: violated wrong-memory-space
static void cuda_malloc_written_by_the_host(Tensor x) {
  const CUDAGuard guard(x.device());
  int* count = nullptr;
  cudaMalloc(&count, 4);
  count[0] = 0;
  launch(x.data_ptr(), count);
}

// CHECK-DAG: gpu_addresses_only_computed: verified work
static void gpu_addresses_only_computed(Tensor x) {
  const CUDAGuard guard(x.device());
  float* data = x.data_ptr<float>();
  TORCH_CHECK(reinterpret_cast<uintptr_t>(data) % 16 == 0 && sizeof(*data) == 4);
  float& third = data[2];
  launch(&data[1], &third, &reinterpret_cast<float4*>(data)->y);
}

static const float* address_of_element(const float& element) { return &element; }
// CHECK-DAG: gpu_element_passed_by_reference: verified work
static void gpu_element_passed_by_reference(Tensor x) {
  const CUDAGuard guard(x.device());
  auto values = x.accessor<float, 1>();
  launch(address_of_element(x.data_ptr<float>()[1]), &values[2]);
}

// CHECK-DAG: pointer_to_pointers_copied: verified work
static void pointer_to_pointers_copied(Tensor x) {
  const CUDAGuard guard(x.device());
  const void* data = x.data_ptr();
  const void* copy;
  std::memcpy(&copy, &data, sizeof data);
  launch(data);
}

// CHECK-DAG: read_on_the_cpu_path_only: verified work
static void read_on_the_cpu_path_only(Tensor x) {
  const Tensor out = at::empty_like(x);
  if (x.is_cuda()) return run(x, out);
  for (int64_t i = 0; i < x.numel(); ++i) out.data_ptr<float>()[i] = x.data_ptr<float>()[i];
}

// CHECK-DAG: metadata_of_unknown_device_read: verified work
static void metadata_of_unknown_device_read(Tensor x, Tensor lengths) {
  if (lengths.data_ptr<int>()[0] > 0) run(x);
}

// CHECK-DAG: metadata_fetched_if_need_be: verified work
static void metadata_fetched_if_need_be(Tensor x, Tensor lengths) {
  const Tensor host = lengths.is_cuda() ? lengths.cpu() : lengths;
  if (host.data_ptr<int>()[0] > 0) run(x);
}

// CHECK-DAG: scalar_by_value_or_by_pointer: verified work
static void scalar_by_value_or_by_pointer(Tensor x, Tensor rate) {
  if (rate.is_cuda()) require_same(x, rate);
  const float* pointer = rate.data_ptr<float>();
  const bool on_gpu = rate.is_cuda();
  const CUDAGuard guard(x.device());
  if (on_gpu || *pointer != 0) launch(x.data_ptr(), on_gpu ? pointer : nullptr);
}

// CHECK-DAG: host_pointers_for_a_batched_routine: violated wrong-memory-space
static void host_pointers_for_a_batched_routine(Tensor x) {
  const CUDAGuard guard(x.device());
  const std::vector<float*> matrices = {x.data_ptr<float>()};
  cublasSgetrsBatched(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, 1, 1, matrices.data(), 1, nullptr,
                      matrices.data(), 1, nullptr, 1);
}

// cuBLAS writes this `info` on the host.
// CHECK-DAG: batched_routines_status_on_the_host: verified work
static void batched_routines_status_on_the_host(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto matrices = static_cast<float**>(x.data_ptr());
  int info = 0;
  cublasSgetrsBatched(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, 1, 1, matrices, 1, nullptr, matrices, 1,
                      &info, 1);
}

// CHECK-DAG: solvers_status_on_the_host: violated wrong-memory-space
static void solvers_status_on_the_host(Tensor x) {
  const CUDAGuard guard(x.device());
  float* data = x.data_ptr<float>();
  int info = 0;
  cusolverDnSpotrf(at::cuda::getCurrentCUDASolverDnHandle(), CUBLAS_FILL_MODE_LOWER, 1, data, 1, data, 1, &info);
}

// CHECK-DAG: cpu_tensor_as_alpha: verified work
static void cpu_tensor_as_alpha(Tensor x, Tensor alpha) {
  const CUDAGuard guard(x.device());
  const Tensor host = alpha.cpu();
  float* data = x.data_ptr<float>();
  cublasSaxpy(at::cuda::getCurrentCUDABlasHandle(), 1, host.data_ptr<float>(), data, 1, data, 1);
}

template <class T>
struct UploadedArray {
  explicit UploadedArray(const std::vector<T>& values) {
    cudaMalloc(&data, values.size() * sizeof(T));
    cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  }
  ~UploadedArray() { cudaFree(data); }
  T& operator[](size_t i) { return data[i]; }
  T* data = nullptr;
};
// CHECK-DAG: own_device_array: verified work
static void own_device_array(Tensor x, std::vector<int64_t> offsets) {
  const CUDAGuard guard(x.device());
  UploadedArray<int64_t> uploaded(offsets);
  launch(x.data_ptr(), uploaded.data, &uploaded[1]);
}

// CHECK-DAG: host_pointer_replaced_on_the_gpu_path: verified work
static void host_pointer_replaced_on_the_gpu_path(Tensor x) {
  const c10::DeviceGuard guard(x.device());
  std::vector<int> offsets(8);
  int* pointer = offsets.data();
  if (x.is_cuda()) cudaMalloc(&pointer, 32);
  if (x.is_cuda()) launch(x.data_ptr(), pointer);
  else pointer[0] = 0;
}

// CHECK-DAG: pinned_only_for_the_gpu: verified work
static void pinned_only_for_the_gpu(Tensor x) {
  const Tensor table = at::empty({8}, at::dtype(at::kInt).pinned_memory(x.is_cuda()));
  table.data_ptr<int>()[0] = 0;
  run(x, table);
}

// CHECK-DAG: cpu_tensor_registered: verified work
static void cpu_tensor_registered(Tensor x) {
  const Tensor table = at::empty({8});
  cudaHostRegister(table.data_ptr(), table.nbytes(), 0);
  run(x, table);
}

// CHECK-DAG: shared_memory_wrapped_as_tensors: verified work
static float shared_memory_wrapped_as_tensors(Tensor x) {
  const CUDAGuard guard(x.device());
  void *pinned, *managed;
  cudaMallocHost(&pinned, 32);
  cudaMallocManaged(&managed, 32);
  const Tensor unified = at::from_blob(managed, {8}, x.options());
  run(x, at::from_blob(pinned, {8}), unified);
  cudaDeviceSynchronize();
  return unified.data_ptr<float>()[0];
}

// from_blob calls this a CPU tensor, but the memory is the GPU's.
// CHECK-DAG: gpu_data_wrapped_without_options: verified work
static void gpu_data_wrapped_without_options(Tensor x) { run(x, at::from_blob(x.data_ptr(), {8})); }

// CHECK-DAG: struct_overlaid_on_gpu_memory: verified work
static void struct_overlaid_on_gpu_memory(Tensor x) {
  const CUDAGuard guard(x.device());
  auto* shapes = static_cast<InlineShape*>(x.data_ptr());
  auto* rows = static_cast<float(*)[4]>(x.data_ptr());
  launch(shapes->sizes, shapes[1].sizes + 1, rows[2]);
}

// CHECK-DAG: staging_tensor_swapped_for_its_copy: verified work
static void staging_tensor_swapped_for_its_copy(Tensor x) {
  std::vector<Tensor> tables = {at::arange(8), at::arange(4)};
  for (Tensor& table : tables) table = table.to(x.device());
  run(x, tables[0], tables[1]);
}

// CHECK-DAG: read_as_the_same_device_as_a_cpu_tensor: verified work
static void read_as_the_same_device_as_a_cpu_tensor(Tensor x) {
  const bool on_gpu = x.is_cuda();
  const Tensor count = at::zeros({1}, on_gpu ? x.options() : at::TensorOptions());
  if (on_gpu) run(x, count);
  else *count.data_ptr<int>() = 1;
}

// CHECK-DAG: result_brought_back_in_place: verified work
static int result_brought_back_in_place(Tensor x) {
  Tensor count = x.new_zeros({1});
  run(x, count);
  count = count.to(at::Device("cpu"));
  const Tensor host = at::empty_like(x, x.options().device(at::kCPU));
  host.copy_(x);
  return *count.data_ptr<int>() + *host.data_ptr<int>() + *x.new_zeros({1}, at::kCPU).data_ptr<int>();
}

// CHECK-DAG: host_array_of_gpu_pointers_indexed: verified work
static void host_array_of_gpu_pointers_indexed(Tensor x) {
  const CUDAGuard guard(x.device());
  const Tensor table = at::empty({8}, at::kLong);
  auto** pointers = reinterpret_cast<float**>(table.data_ptr<int64_t>());
  pointers[0] = x.data_ptr<float>();
  float** rows = new float*[2];
  rows[0] = x.data_ptr<float>();
  launch(rows[0], table.to(x.device()).data_ptr());
}

template <class Body>
static __global__ void each_kernel(Body body) {}
// CHECK-DAG: lambda_captures_an_array_by_value: verified work
static void lambda_captures_an_array_by_value(Tensor x) {
  const CUDAGuard guard(x.device());
  float* data = x.data_ptr<float>();
  const float scales[2] = {1, 2};
  const std::array<int, 2> offsets = {0, 1};
  each_kernel<<<1, 1, 0, current_stream()>>>([=] __device__(int i) { data[i] = scales[i]; });
  each_kernel<<<1, 1, 0, current_stream()>>>(offsets);
  each_kernel<<<1, 1, 0, current_stream()>>>(*offsets.data());
}

struct MirroredArray {
  int* host;
  int* device;
};
// A struct that is staged on the host has its pointers replaced before the launch.
// CHECK-DAG: struct_patched_before_the_launch: verified work
static void struct_patched_before_the_launch(Tensor x) {
  const CUDAGuard guard(x.device());
  std::vector<int> values(8);
  MirroredArray array{values.data(), values.data()};
  cudaMalloc(&array.device, 32);
  cudaMemcpy(array.device, array.host, 32, cudaMemcpyHostToDevice);
  launch(x.data_ptr(), array.device);
}

PYBIND11_MODULE(rule_wrong_memory_space, m) {
  m.def("scratch_with_only_a_dtype", &scratch_with_only_a_dtype);
  m.def("scratch_without_options", &scratch_without_options);
  m.def("cpu_copy_launched", &cpu_copy_launched);
  m.def("cpu_argument_launched", &cpu_argument_launched);
  m.def("host_table_filled_and_moved", &host_table_filled_and_moved);
  m.def("result_of_move_dropped", &result_of_move_dropped);
  m.def("host_table_copied_in", &host_table_copied_in);
  m.def("pinned_scratch", &pinned_scratch);
  m.def("pinned_cpu_argument", &pinned_cpu_argument);
  m.def("empty_host_placeholder", &empty_host_placeholder);
  m.def("host_placeholder_not_passed", &host_placeholder_not_passed);
  m.def("vector_data_launched", &vector_data_launched);
  m.def("sizes_launched", &sizes_launched);
  m.def("stack_array_launched", &stack_array_launched);
  m.def("new_array_launched", &new_array_launched);
  m.def("vector_wrapped_and_launched", &vector_wrapped_and_launched);
  m.def("vector_wrapped_and_moved", &vector_wrapped_and_moved);
  m.def("vector_copied_to_the_gpu", &vector_copied_to_the_gpu);
  m.def("vector_registered", &vector_registered);
  m.def("shared_memory_used_on_both_sides", &shared_memory_used_on_both_sides);
  m.def("array_passed_inside_a_struct", &array_passed_inside_a_struct);
  m.def("symbol_address_launched", &symbol_address_launched);
  m.def("library_scalars_on_the_host", &library_scalars_on_the_host);
  m.def("cub_result_on_the_stack", &cub_result_on_the_stack);
  m.def("thrust_on_a_host_vector", &thrust_on_a_host_vector);
  m.def("thrust_on_a_vectors_iterators", &thrust_on_a_vectors_iterators);
  m.def("gpu_pointer_indexed", &gpu_pointer_indexed);
  m.def("kernel_result_dereferenced", &kernel_result_dereferenced);
  m.def("kernel_result_brought_back", &kernel_result_brought_back);
  m.def("gpu_accessor_indexed", &gpu_accessor_indexed);
  m.def("gpu_pointer_given_to_memcpy", &gpu_pointer_given_to_memcpy);
  m.def("cuda_malloc_written_by_the_host", &cuda_malloc_written_by_the_host);
  m.def("gpu_addresses_only_computed", &gpu_addresses_only_computed);
  m.def("gpu_element_passed_by_reference", &gpu_element_passed_by_reference);
  m.def("pointer_to_pointers_copied", &pointer_to_pointers_copied);
  m.def("read_on_the_cpu_path_only", &read_on_the_cpu_path_only);
  m.def("metadata_of_unknown_device_read", &metadata_of_unknown_device_read);
  m.def("metadata_fetched_if_need_be", &metadata_fetched_if_need_be);
  m.def("scalar_by_value_or_by_pointer", &scalar_by_value_or_by_pointer);
  m.def("host_pointers_for_a_batched_routine", &host_pointers_for_a_batched_routine);
  m.def("batched_routines_status_on_the_host", &batched_routines_status_on_the_host);
  m.def("solvers_status_on_the_host", &solvers_status_on_the_host);
  m.def("cpu_tensor_as_alpha", &cpu_tensor_as_alpha);
  m.def("own_device_array", &own_device_array);
  m.def("host_pointer_replaced_on_the_gpu_path", &host_pointer_replaced_on_the_gpu_path);
  m.def("pinned_only_for_the_gpu", &pinned_only_for_the_gpu);
  m.def("cpu_tensor_registered", &cpu_tensor_registered);
  m.def("shared_memory_wrapped_as_tensors", &shared_memory_wrapped_as_tensors);
  m.def("gpu_data_wrapped_without_options", &gpu_data_wrapped_without_options);
  m.def("struct_overlaid_on_gpu_memory", &struct_overlaid_on_gpu_memory);
  m.def("staging_tensor_swapped_for_its_copy", &staging_tensor_swapped_for_its_copy);
  m.def("read_as_the_same_device_as_a_cpu_tensor", &read_as_the_same_device_as_a_cpu_tensor);
  m.def("result_brought_back_in_place", &result_brought_back_in_place);
  m.def("host_array_of_gpu_pointers_indexed", &host_array_of_gpu_pointers_indexed);
  m.def("lambda_captures_an_array_by_value", &lambda_captures_an_array_by_value);
  m.def("struct_patched_before_the_launch", &struct_patched_before_the_launch);
}

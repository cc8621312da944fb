// PyTorch's rows in the model.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <c10/core/impl/alloc_cpu.h>
#include <samedev/torch.h>

// Tensors.

// A view of pinned memory is pinned. The result of any other op is not.
// CHECK-DAG: views_stay_pinned: verified work
static void views_stay_pinned(Tensor x) {
  const CUDAGuard guard(x.device());
  const Tensor pinned = at::empty({2, 2}, at::TensorOptions().pinned_memory(true));
  for (const Tensor& view : {pinned.permute({1, 0}), pinned.expand({2, 2, 2}), pinned.as_strided({2}, {2}), pinned.diagonal()})
    launch(x.data_ptr(), view.data_ptr());
  for (const Tensor& view : {pinned.movedim(0, 1), pinned.swapaxes(0, 1), pinned.unfold(0, 1, 1), pinned.mT()})
    launch(x.data_ptr(), view.data_ptr());
  launch(x.data_ptr(), pinned.squeeze().data_ptr(), pinned.reshape_as(x).data_ptr());
}

// CHECK-DAG: results_are_pageable: violated wrong-memory-space
static void results_are_pageable(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), at::empty({2, 2}, at::TensorOptions().pinned_memory(true)).relu().data_ptr());
}

// CHECK-DAG: same_offset_asked_twice: verified work
static void same_offset_asked_twice(Tensor x, Tensor y) {
  if (y.storage_offset() == 0) require_same(x, y);
  if (y.storage_offset() == 0) run(x, y);
}

// CHECK-DAG: offset_of_a_copy: violated missing-check
static void offset_of_a_copy(Tensor x, Tensor y) {
  if (y.storage_offset() == 0) require_same(x, y);
  if (y.clone().storage_offset() == 0) run(x, y);
}

// CHECK-DAG: format_of_a_copy: violated missing-check
static void format_of_a_copy(Tensor x, Tensor y) {
  if (y.suggest_memory_format() == at::MemoryFormat::Contiguous) require_same(x, y);
  if (y.contiguous().suggest_memory_format() == at::MemoryFormat::Contiguous) run(x, y);
}

// CHECK-DAG: rank_in_two_spellings: verified work
static void rank_in_two_spellings(Tensor x, Tensor y) {
  if (y.ndimension() == 2) require_same(x, y);
  if (y.dim() == 2) run(x, y);
}

// CHECK-DAG: symbolic_sizes: verified work
static void symbolic_sizes(Tensor x, Tensor y, Tensor z) {
  if (y.sym_numel().expect_int() > 4) require_same(x, y);
  if (z.sym_size(0).guard_int(__FILE__, __LINE__) > 4) require_same(x, z);
  if (y.numel() > 4) run(x, y);
  if (z.size(0) > 4) run(x, z);
}

// CHECK-DAG: set_to_the_checked: verified work
static void set_to_the_checked(Tensor x, Tensor y) {
  y.set_data(x);
  run(x, y);
}

// CHECK-DAG: set_to_the_unchecked: violated missing-check
static void set_to_the_unchecked(Tensor x, Tensor y) {
  Tensor alias = at::empty({0}, x.options());
  alias.set_data(y);
  run(x, alias);
}

// CHECK-DAG: set_to_pinned_memory: verified work
static void set_to_pinned_memory(Tensor x) {
  Tensor alias = at::empty({0});
  alias.set_(at::empty({4}).pin_memory());
  run(x, alias);
}

// CHECK-DAG: comparison_is_a_tensor: verified work
static void comparison_is_a_tensor(Tensor x) { run(x, x == x, x != x); }

// CHECK-DAG: comparison_elsewhere: violated missing-check
static void comparison_elsewhere(Tensor x, Tensor y) { run(x, y == y); }

// CHECK-DAG: only_compared: violated incomplete-check(a, b)
static bool only_compared(Tensor x, Tensor y, Tensor a, Tensor b) {
  SAMEDEV_CHECK(x, y);
  return x.equal(a) && at::allclose(x, b);
}

// Devices and options.

// CHECK-DAG: has_an_index: verified work
static void has_an_index(Tensor x, Tensor y) {
  if (y.device().has_index()) require_same(x, y);
  if (y.is_cuda()) run(x, y);
}

// CHECK-DAG: has_no_index: violated missing-check
static void has_no_index(Tensor x, Tensor y) {
  if (!y.device().has_index()) require_same(x, y);
  if (y.is_cuda()) run(x, y);
}

// CHECK-DAG: other_back_ends_excused: verified work
static void other_back_ends_excused(Tensor x, Tensor y) {
  const at::Device d = y.device();
  if (!(y.is_mps() || y.is_xpu() || y.is_mtia() || y.is_hip() || y.is_xla() || y.is_privateuseone() ||
        d.is_mps() || d.is_xpu() || d.is_mtia() || d.is_hip() || d.is_xla() || d.is_privateuseone()))
    require_same(x, y);
  run(x, y);
}

// CHECK-DAG: merged_with_a_dtype: verified work
static void merged_with_a_dtype(Tensor x) { run(x, at::empty({4}, x.options().merge_in(at::kFloat))); }

// CHECK-DAG: merged_with_a_device: violated missing-check
static void merged_with_a_device(Tensor x, Tensor y) { run(x, at::empty({4}, x.options().merge_in(y.options()))); }

// CHECK-DAG: device_of_the_options: verified work
static void device_of_the_options(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(*y.options().device_opt() == x.device());
  TORCH_CHECK(z.options().device_index() == x.get_device());
  run(x, y, z);
}

// CHECK-DAG: names_compared: unverified unverified-op
static void names_compared(Tensor x, Tensor y) {
  TORCH_CHECK(x.device().str() == y.device().str());
  run(x, y);
}

// CHECK-DAG: only_one_gpu: verified work
static void only_one_gpu(Tensor x) {
  TORCH_CHECK(x.is_cuda() && at::cuda::getNumGPUs() == 1);
  launch(x.data_ptr());
}

// CHECK-DAG: only_one_gpu_for_cuda: verified work
static void only_one_gpu_for_cuda(Tensor x) {
  int count;
  cudaGetDeviceCount(&count);
  TORCH_CHECK(x.is_cuda() && count == 1);
  launch(x.data_ptr());
}

// CHECK-DAG: two_gpus: violated missing-guard
static void two_gpus(Tensor x) {
  int count;
  cudaGetDeviceCount(&count);
  TORCH_CHECK(x.is_cuda() && count == 2);
  launch(x.data_ptr());
}

// Guards, streams and memory.

// CHECK-DAG: current_device_compared: verified work
static void current_device_compared(Tensor x) {
  c10::DeviceIndex current;
  c10::cuda::GetDevice(&current);
  TORCH_CHECK(x.get_device() == current);
  launch(x.data_ptr());
}

// CHECK-DAG: exchanged_and_back: verified work
static void exchanged_and_back(Tensor x) {
  const auto before = c10::cuda::MaybeExchangeDevice(x.get_device());
  launch(x.data_ptr());
  c10::cuda::set_device(before);
}

// CHECK-DAG: target_device_is_the_guards: verified work
static void target_device_is_the_guards(Tensor x) {
  const CUDAGuard guard(x.device());
  c10::cuda::SetTargetDevice();
  launch(x.data_ptr());
}

// CHECK-DAG: target_device_undoes_cudas: violated missing-guard
static void target_device_undoes_cudas(Tensor x) {
  const auto stream = at::cuda::getCurrentCUDAStream(x.get_device());
  int before;
  cudaGetDevice(&before);
  C10_CUDA_CHECK(cudaSetDevice(x.get_device()));
  c10::cuda::SetTargetDevice();
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
  cudaSetDevice(before);
}

// CHECK-DAG: stream_guard_moves_on: verified work
static void stream_guard_moves_on(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  at::cuda::OptionalCUDAStreamGuard guard;
  guard.reset_stream(at::cuda::getCurrentCUDAStream(x.get_device()));
  launch(x.data_ptr());
}

// CHECK-DAG: many_streams_guarded: unverified unverified-op
static void many_streams_guarded(Tensor x) {
  const CUDAGuard guard(x.device());
  const at::cuda::CUDAMultiStreamGuard streams({at::cuda::getStreamFromPool()});
  launch(x.data_ptr());
}

static cudaStream_t launch_aside(const Tensor& x) {
  const cudaStream_t side = at::cuda::getStreamFromPool();
  c10::cuda::stream_synchronize(current_stream());
  kernel<<<1, 1, 0, side>>>(x.data_ptr(), nullptr, nullptr);
  return side;
}

// CHECK-DAG: joined_by_a_copy: verified work
static float joined_by_a_copy(Tensor x) {
  const CUDAGuard guard(x.device());
  float first;
  c10::cuda::memcpy_and_sync(&first, x.data_ptr(), 4, cudaMemcpyDeviceToHost, launch_aside(x));
  return first;
}

// CHECK-DAG: copy_joins_another_stream: violated unordered-stream
static float copy_joins_another_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_aside(x);
  float first;
  c10::cuda::memcpy_and_sync(&first, x.data_ptr(), 4, cudaMemcpyDeviceToHost, current_stream());
  return first;
}

// CHECK-DAG: joined_with_the_device: verified work
static void joined_with_the_device(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_aside(x);
  c10::cuda::device_synchronize();
}

// CHECK-DAG: from_alloc_cpu: violated wrong-memory-space
static void from_alloc_cpu(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), c10::alloc_cpu(64));
}

// Questions and options that have several spellings.

// CHECK-DAG: bytes_and_elements: verified work
static void bytes_and_elements(Tensor x, Tensor y) {
  if (y.nbytes() != 0) require_same(x, y);
  if (y.numel() != 0) run(x, y);
}

// CHECK-DAG: dtype_in_two_classes: verified work
static void dtype_in_two_classes(Tensor x, Tensor y) {
  if (y.dtype() == at::kFloat) require_same(x, y);
  if (y.scalar_type() == at::kFloat) run(x, y);
}

// CHECK-DAG: legacy_cpu_type: violated deprecated-type wrong-memory-space
static void legacy_cpu_type(Tensor x) { run(x, at::empty({4}, at::CPU(at::kFloat).options())); }

// CHECK-DAG: legacy_gpu_type: violated deprecated-type
static void legacy_gpu_type(Tensor x) {
  const CUDAGuard guard(x.device());
  run(x, at::empty({4}, at::CUDA(at::kFloat).options()));
}

// CHECK-DAG: index_set_later: verified work
static void index_set_later(Tensor x) {
  at::Device device(at::kCUDA);
  device.set_index(x.get_device());
  run(x, at::empty({4}, device));
}

// CHECK-DAG: same_type_as_a_gpus: verified
static float same_type_as_a_gpus(Tensor x, Tensor y) {
  TORCH_CHECK(x.is_cuda());
  at::checkAllSameType("op", {{x, "x", 0}, {y, "y", 1}});
  return y.is_cpu() ? *x.data_ptr<float>() : 0;
}

// A tensor is a handle, so `set_data` changes it under all its names.
// CHECK-DAG: set_through_a_copy: unverified unverified-op
static void set_through_a_copy(Tensor x, Tensor y) {
  Tensor own = at::empty({4}, x.options()), alias = own;
  alias.set_data(y);
  run(x, own);
}

// CHECK-DAG: set_on_its_own_device: verified work
static void set_on_its_own_device(Tensor x) {
  Tensor own = at::empty({4}, x.options()), alias = own;
  alias.set_data(x);
  run(x, own);
}

// CHECK-DAG: array_checked_by_index: verified work
static void array_checked_by_index(Tensor x, std::array<Tensor, 2> pair) {
  require_same(x, pair[0]);
  require_same(x, pair[1]);
  for (const Tensor& each : pair) run(x, each);
}

// CHECK-DAG: array_checked_in_part: violated missing-check
static void array_checked_in_part(Tensor x, std::array<Tensor, 3> triple) {
  require_same(x, triple[0]);
  require_same(x, triple[1]);
  for (const Tensor& each : triple) run(x, each);
}

PYBIND11_MODULE(model_torch, m) {
  m.def("set_through_a_copy", &set_through_a_copy);
  m.def("set_on_its_own_device", &set_on_its_own_device);
  m.def("array_checked_by_index", &array_checked_by_index);
  m.def("array_checked_in_part", &array_checked_in_part);
  m.def("views_stay_pinned", &views_stay_pinned);
  m.def("results_are_pageable", &results_are_pageable);
  m.def("same_offset_asked_twice", &same_offset_asked_twice);
  m.def("offset_of_a_copy", &offset_of_a_copy);
  m.def("format_of_a_copy", &format_of_a_copy);
  m.def("rank_in_two_spellings", &rank_in_two_spellings);
  m.def("symbolic_sizes", &symbolic_sizes);
  m.def("set_to_the_checked", &set_to_the_checked);
  m.def("set_to_the_unchecked", &set_to_the_unchecked);
  m.def("set_to_pinned_memory", &set_to_pinned_memory);
  m.def("comparison_is_a_tensor", &comparison_is_a_tensor);
  m.def("comparison_elsewhere", &comparison_elsewhere);
  m.def("only_compared", &only_compared);
  m.def("has_an_index", &has_an_index);
  m.def("has_no_index", &has_no_index);
  m.def("other_back_ends_excused", &other_back_ends_excused);
  m.def("merged_with_a_dtype", &merged_with_a_dtype);
  m.def("merged_with_a_device", &merged_with_a_device);
  m.def("device_of_the_options", &device_of_the_options);
  m.def("names_compared", &names_compared);
  m.def("only_one_gpu", &only_one_gpu);
  m.def("only_one_gpu_for_cuda", &only_one_gpu_for_cuda);
  m.def("two_gpus", &two_gpus);
  m.def("current_device_compared", &current_device_compared);
  m.def("exchanged_and_back", &exchanged_and_back);
  m.def("target_device_is_the_guards", &target_device_is_the_guards);
  m.def("target_device_undoes_cudas", &target_device_undoes_cudas);
  m.def("stream_guard_moves_on", &stream_guard_moves_on);
  m.def("many_streams_guarded", &many_streams_guarded);
  m.def("joined_by_a_copy", &joined_by_a_copy);
  m.def("copy_joins_another_stream", &copy_joins_another_stream);
  m.def("joined_with_the_device", &joined_with_the_device);
  m.def("from_alloc_cpu", &from_alloc_cpu);
  m.def("bytes_and_elements", &bytes_and_elements);
  m.def("dtype_in_two_classes", &dtype_in_two_classes);
  m.def("legacy_cpu_type", &legacy_cpu_type);
  m.def("legacy_gpu_type", &legacy_gpu_type);
  m.def("index_set_later", &index_set_later);
  m.def("same_type_as_a_gpus", &same_type_as_a_gpus);
}

// The stable ABI's wrappers and its C shim, on the real headers.
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
#define USE_CUDA
#include <cuda_runtime.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

using torch::stable::Tensor;
namespace accelerator = torch::stable::accelerator;

__global__ void kernel(const void* a, const void* b);

static cudaStream_t stream_of(int32_t index) {
  void* stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(index, &stream));
  return static_cast<cudaStream_t>(stream);
}

// CHECK-DAG: stable::wrapped: verified work
static Tensor wrapped(Tensor x, Tensor y) {
  STD_TORCH_CHECK(x.device() == y.device());
  const accelerator::DeviceGuard guard(x.get_device_index());
  Tensor out = torch::stable::new_empty(x, {8});
  kernel<<<1, 1, 0, stream_of(x.get_device_index())>>>(torch::stable::contiguous(y).data_ptr(), out.data_ptr());
  return out;
}

// CHECK-DAG: stable::through_shim: verified work
static void through_shim(Tensor x) {
  int32_t index;
  aoti_torch_get_device_index(x.get(), &index);
  CUDAGuardHandle guard;
  aoti_torch_create_cuda_guard(index, &guard);
  void* data;
  aoti_torch_get_data_ptr(x.get(), &data);
  kernel<<<1, 1, 0, stream_of(index)>>>(data, nullptr);
  aoti_torch_delete_cuda_guard(guard);
}

// CHECK-DAG: stable::guard_deleted: violated missing-guard
static void guard_deleted(Tensor x) {
  DeviceGuardHandle guard;
  aoti_torch_create_device_guard(x.get_device_index(), &guard);
  aoti_torch_delete_device_guard(guard);
  kernel<<<1, 1, 0, stream_of(x.get_device_index())>>>(x.data_ptr(), nullptr);
}

// CHECK-DAG: stable::id_for_stream: violated default-stream
static void id_for_stream(Tensor x) {
  const accelerator::DeviceGuard guard(x.get_device_index());
  auto stream = (cudaStream_t)accelerator::getCurrentStream(x.get_device_index()).id();
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr);
}

// CHECK-DAG: stable::early_stream: violated late-guard
static void early_stream(Tensor x) {
  void* stream = accelerator::getCurrentStream(accelerator::getCurrentDeviceIndex()).nativeHandle();
  const accelerator::DeviceGuard guard(x.get_device_index());
  kernel<<<1, 1, 0, static_cast<cudaStream_t>(stream)>>>(x.data_ptr(), nullptr);
}

// CHECK-DAG: stable::scratch_on_cpu: violated wrong-memory-space
static void scratch_on_cpu(Tensor x) {
  const accelerator::DeviceGuard guard(x.get_device_index());
  kernel<<<1, 1, 0, stream_of(x.get_device_index())>>>(x.data_ptr(), torch::stable::empty({8}).data_ptr());
}

static void run(const Tensor& x, const void* other) {
  const accelerator::DeviceGuard guard(x.get_device_index());
  kernel<<<1, 1, 0, stream_of(x.get_device_index())>>>(x.data_ptr(), other);
}

// A view of pinned memory is pinned, and a copy is not.

// CHECK-DAG: stable::views_of_pinned: verified work
static void views_of_pinned(Tensor x, Tensor y) {
  STD_TORCH_CHECK(torch::stable::is_pinned(y) && y.is_contiguous());
  run(x, torch::stable::transpose(y, 0, 1).data_ptr());
  run(x, torch::stable::permute(y, {1, 0}).data_ptr());
  run(x, torch::stable::view(y, {4}).data_ptr());
  run(x, torch::stable::reshape(y, {4}).data_ptr());
  run(x, torch::stable::flatten(y).data_ptr());
  run(x, torch::stable::squeeze(y, 0).data_ptr());
  run(x, torch::stable::unsqueeze(y, 0).data_ptr());
  run(x, torch::stable::narrow(y, 0, 0, 1).data_ptr());
  run(x, torch::stable::select(y, 0, 0).data_ptr());
}

// CHECK-DAG: stable::clone_of_pinned: violated missing-check
static void clone_of_pinned(Tensor x, Tensor y) {
  STD_TORCH_CHECK(torch::stable::is_pinned(y));
  run(x, torch::stable::clone(y).data_ptr());
}

// CHECK-DAG: stable::clone_keeps_the_shape: verified work
static void clone_keeps_the_shape(Tensor x, Tensor y) {
  if (y.dim() == 2) STD_TORCH_CHECK(x.device() == y.device());
  if (torch::stable::clone(y).dim() == 2) run(x, y.data_ptr());
}

// CHECK-DAG: stable::copied_into_pinned: verified work
static void copied_into_pinned(Tensor x, Tensor staging, Tensor y) {
  STD_TORCH_CHECK(torch::stable::is_pinned(staging));
  run(x, torch::stable::copy_(staging, y).data_ptr());
}

// CHECK-DAG: stable::blob_of_another: violated missing-check
static void blob_of_another(Tensor x, Tensor y) {
  run(x, torch::stable::from_blob(y.data_ptr(), {4}, {1}, x.device(), x.scalar_type()).data_ptr());
}

// CHECK-DAG: stable::blob_of_its_own: verified work
static void blob_of_its_own(Tensor x) { blob_of_another(x, x); }

static int32_t type_of(const Tensor& x) {
  int32_t type;
  aoti_torch_get_device_type(x.get(), &type);
  return type;
}

// CHECK-DAG: stable::read_on_the_cpu: verified
static double read_on_the_cpu(Tensor x) {
  STD_TORCH_CHECK(x.is_cuda());
  return type_of(x) == aoti_torch_device_type_cpu() ? *static_cast<float*>(x.data_ptr()) : 0;
}

// CHECK-DAG: stable::read_on_a_gpu: violated wrong-memory-space
static double read_on_a_gpu(Tensor x) {
  return type_of(x) == aoti_torch_device_type_cuda() ? *static_cast<float*>(x.data_ptr()) : 0;
}

// CHECK-DAG: stable::guards_moved_on: verified work
static void guards_moved_on(Tensor x, Tensor y) {
  STD_TORCH_CHECK(x.is_cuda() && y.is_cuda());
  int32_t current;
  aoti_torch_get_current_device_index(&current);
  CUDAGuardHandle outer;
  aoti_torch_create_cuda_guard(current, &outer);
  aoti_torch_cuda_guard_set_index(outer, x.get_device_index());
  kernel<<<1, 1, 0, stream_of(x.get_device_index())>>>(x.data_ptr(), nullptr);
  DeviceGuardHandle inner;
  aoti_torch_create_device_guard(current, &inner);
  aoti_torch_device_guard_set_index(inner, y.get_device_index());
  kernel<<<1, 1, 0, stream_of(y.get_device_index())>>>(y.data_ptr(), nullptr);
  aoti_torch_delete_device_guard(inner);
  aoti_torch_delete_cuda_guard(outer);
}

static void* side_stream(const Tensor& x) {
  void* side;
  torch_get_cuda_stream_from_pool(false, x.get_device_index(), &side);
  return side;
}

// CHECK-DAG: stable::side_stream_made_current: violated unordered-stream
static void side_stream_made_current(Tensor x) {
  torch_set_current_cuda_stream(side_stream(x), x.get_device_index());
  run(x, nullptr);
}

// CHECK-DAG: stable::side_stream_awaited: verified work
static void side_stream_awaited(Tensor x) {
  const accelerator::DeviceGuard guard(x.get_device_index());
  void* side = side_stream(x);
  torch_cuda_stream_synchronize(stream_of(x.get_device_index()), x.get_device_index());
  kernel<<<1, 1, 0, static_cast<cudaStream_t>(side)>>>(x.data_ptr(), nullptr);
  torch_cuda_stream_synchronize(side, x.get_device_index());
}

// CHECK-DAG: stable::stream_handle_asked: verified work
static void stream_handle_asked(Tensor x) {
  StreamHandle handle;
  aoti_torch_get_current_stream(x.get_device_index(), &handle);
  int64_t id;
  aoti_torch_stream_id(handle, &id);
  aoti_torch_delete_stream(handle);
  run(x, nullptr);
}

// CHECK-DAG: stable::tensor_handle_asked: verified work
static void tensor_handle_asked(Tensor x) {
  const AtenTensorHandle handle = x.get();
  int64_t rank;
  aoti_torch_get_dim(handle, &rank);
  run(x, nullptr);
}

// CHECK-DAG: stable::contiguous_stays_pinned: verified work
static void contiguous_stays_pinned(Tensor x, Tensor y) {
  STD_TORCH_CHECK(torch::stable::is_pinned(y) && y.is_contiguous());
  run(x, torch::stable::contiguous(y).data_ptr());
}

// CHECK-DAG: stable::moved_with_its_shape: verified work
static void moved_with_its_shape(Tensor x, Tensor y, Tensor z) {
  if (y.numel() != 0) STD_TORCH_CHECK(x.device() == z.device());
  run(x, nullptr);
  if (y.numel() == 0) run(x, torch::stable::to(y, z.device()).data_ptr());
}

STABLE_TORCH_LIBRARY_IMPL(stable, CUDA, m) {
  m.impl("wrapped", TORCH_BOX(&wrapped));
  m.impl("through_shim", TORCH_BOX(&through_shim));
  m.impl("guard_deleted", TORCH_BOX(&guard_deleted));
  m.impl("id_for_stream", TORCH_BOX(&id_for_stream));
  m.impl("early_stream", TORCH_BOX(&early_stream));
  m.impl("scratch_on_cpu", TORCH_BOX(&scratch_on_cpu));
  m.impl("views_of_pinned", TORCH_BOX(&views_of_pinned));
  m.impl("clone_of_pinned", TORCH_BOX(&clone_of_pinned));
  m.impl("clone_keeps_the_shape", TORCH_BOX(&clone_keeps_the_shape));
  m.impl("copied_into_pinned", TORCH_BOX(&copied_into_pinned));
  m.impl("blob_of_another", TORCH_BOX(&blob_of_another));
  m.impl("blob_of_its_own", TORCH_BOX(&blob_of_its_own));
  m.impl("read_on_the_cpu", TORCH_BOX(&read_on_the_cpu));
  m.impl("read_on_a_gpu", TORCH_BOX(&read_on_a_gpu));
  m.impl("guards_moved_on", TORCH_BOX(&guards_moved_on));
  m.impl("side_stream_made_current", TORCH_BOX(&side_stream_made_current));
  m.impl("side_stream_awaited", TORCH_BOX(&side_stream_awaited));
  m.impl("stream_handle_asked", TORCH_BOX(&stream_handle_asked));
  m.impl("tensor_handle_asked", TORCH_BOX(&tensor_handle_asked));
  m.impl("contiguous_stays_pinned", TORCH_BOX(&contiguous_stays_pinned));
  m.impl("moved_with_its_shape", TORCH_BOX(&moved_with_its_shape));
}

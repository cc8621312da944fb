// Work on the op's own buffers belongs on the device that they were allocated on.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"

static Tensor empty_on(at::Device device) { return at::empty({4}, at::TensorOptions().device(device)); }

// CHECK-DAG: device_argument: violated missing-guard
static void device_argument(at::Device device) { launch(empty_on(device).data_ptr()); }

// CHECK-DAG: device_argument_guarded: verified work
static void device_argument_guarded(at::Device device) {
  const CUDAGuard guard(device);
  launch(empty_on(device).data_ptr());
}

// CHECK-DAG: guarded_after_allocating: verified work
static void guarded_after_allocating(int64_t index) { run(empty_on(at::Device(at::kCUDA, index))); }

// CHECK-DAG: index_argument: violated missing-guard
static void index_argument(int64_t index) { launch(empty_on(at::Device(at::kCUDA, index)).data_ptr()); }

// CHECK-DAG: name_argument: violated missing-guard
static void name_argument(std::string name) { launch(empty_on(at::Device(name)).data_ptr()); }

// CHECK-DAG: fixed_gpu: violated missing-guard
static void fixed_gpu() { launch(empty_on(at::Device(at::kCUDA, 0)).data_ptr()); }

// CHECK-DAG: guard_on_another: violated missing-guard
static void guard_on_another(at::Device device, at::Device other) {
  const CUDAGuard guard(other);
  launch(empty_on(device).data_ptr());
}

// CHECK-DAG: current_gpu: verified work
static void current_gpu() { launch(empty_on(at::kCUDA).data_ptr()); }

// CHECK-DAG: current_gpu_before_the_guard: violated ambient-allocation
static void current_gpu_before_the_guard(at::Device device) {
  const Tensor out = empty_on(at::kCUDA);
  const CUDAGuard guard(device);
  launch(out.data_ptr());
}

// A device that is not known is neither blamed nor trusted.
int preferred_gpu;

// CHECK-DAG: buffer_on_an_unknown_gpu: unverified unverified-op
static void buffer_on_an_unknown_gpu(Tensor x) {
  TORCH_CHECK(preferred_gpu >= 0);
  run(x, empty_on(at::Device(at::kCUDA, preferred_gpu)));
}

// CHECK-DAG: stream_of_an_unknown_gpu: unverified unverified-op
static void stream_of_an_unknown_gpu(Tensor x) {
  TORCH_CHECK(preferred_gpu >= 0);
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream(preferred_gpu)>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: unknown_gpu_checked: verified work
static void unknown_gpu_checked(Tensor x) {
  TORCH_CHECK(x.get_device() == preferred_gpu);
  run(x, empty_on(at::Device(at::kCUDA, preferred_gpu)));
}

// CHECK-DAG: prefer: verified
static void prefer(int64_t index) { preferred_gpu = index; }

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("device_argument", &device_argument);
  m.def("device_argument_guarded", &device_argument_guarded);
  m.def("guarded_after_allocating", &guarded_after_allocating);
  m.def("index_argument", &index_argument);
  m.def("name_argument", &name_argument);
  m.def("fixed_gpu", &fixed_gpu);
  m.def("guard_on_another", &guard_on_another);
  m.def("current_gpu", &current_gpu);
  m.def("current_gpu_before_the_guard", &current_gpu_before_the_guard);
  m.def("buffer_on_an_unknown_gpu", &buffer_on_an_unknown_gpu);
  m.def("stream_of_an_unknown_gpu", &stream_of_an_unknown_gpu);
  m.def("unknown_gpu_checked", &unknown_gpu_checked);
  m.def("prefer", &prefer);
}

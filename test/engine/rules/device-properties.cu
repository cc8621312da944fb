// A property that sizes or picks a kernel must be that of the kernel's own GPU.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <mutex>

static int units_of(int device) {
  int units;
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device);
  return units;
}

static void launch_blocks(const Tensor& x, int blocks) {
  const CUDAGuard guard(x.device());
  kernel<<<blocks, 1, 0, current_stream()>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: of_the_first_gpu: violated late-guard
static void of_the_first_gpu(Tensor x) { launch_blocks(x, units_of(0)); }

// CHECK-DAG: first_gpu_picks_the_kernel: violated late-guard
static void first_gpu_picks_the_kernel(Tensor x) {
  if (at::cuda::getDeviceProperties(0)->major >= 9) run(x);
}

// CHECK-DAG: of_its_own_gpu: verified work
static void of_its_own_gpu(Tensor x) { launch_blocks(x, units_of(x.get_device())); }

// CHECK-DAG: serves_only_the_first_gpu: verified work
static void serves_only_the_first_gpu(Tensor x) {
  TORCH_CHECK(x.get_device() == 0);
  launch_blocks(x, units_of(0));
}

// CHECK-DAG: shared_by_all_gpus: verified work
static void shared_by_all_gpus(Tensor x) { launch_blocks(x, at::cuda::getDeviceProperties(0)->warpSize); }

// CHECK-DAG: from_a_table_of_all: verified work
static void from_a_table_of_all(Tensor x) {
  int units[4];
  for (int i = 0; i < 4; ++i) units[i] = units_of(i);
  launch_blocks(x, units[x.get_device()]);
}

// CHECK-DAG: kept_in_a_static: violated cached-device-state
static void kept_in_a_static(Tensor x) {
  static const int units = units_of(x.get_device());
  launch_blocks(x, units);
}

// CHECK-DAG: kept_once_it_is_set: violated cached-device-state
static void kept_once_it_is_set(Tensor x) {
  static int units = 0;
  if (units == 0) units = units_of(x.get_device());
  launch_blocks(x, units);
}

// CHECK-DAG: kept_by_call_once: violated cached-device-state
static void kept_by_call_once(Tensor x) {
  static std::once_flag once;
  static int units;
  std::call_once(once, [&] { units = units_of(x.get_device()); });
  launch_blocks(x, units);
}

// CHECK-DAG: kept_for_each_gpu: verified work
static void kept_for_each_gpu(Tensor x) {
  static int units[16];
  if (units[x.get_device()] == 0) units[x.get_device()] = units_of(x.get_device());
  launch_blocks(x, units[x.get_device()]);
}

// CHECK-DAG: asked_again_for_another_gpu: verified work
static void asked_again_for_another_gpu(Tensor x) {
  static int device = -1, units;
  if (device != x.get_device()) {
    device = x.get_device();
    units = units_of(device);
  }
  launch_blocks(x, units);
}

// CHECK-DAG: written_by_every_call: verified work
static void written_by_every_call(Tensor x) {
  static int units;
  units = units_of(x.get_device());
  launch_blocks(x, units);
}

static const int units_at_load = at::cuda::getCurrentDeviceProperties()->multiProcessorCount;

// CHECK-DAG: kept_since_loading: violated cached-device-state
static void kept_since_loading(Tensor x) { launch_blocks(x, 2 * units_at_load); }

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("of_the_first_gpu", &of_the_first_gpu);
  m.def("first_gpu_picks_the_kernel", &first_gpu_picks_the_kernel);
  m.def("of_its_own_gpu", &of_its_own_gpu);
  m.def("serves_only_the_first_gpu", &serves_only_the_first_gpu);
  m.def("shared_by_all_gpus", &shared_by_all_gpus);
  m.def("from_a_table_of_all", &from_a_table_of_all);
  m.def("kept_in_a_static", &kept_in_a_static);
  m.def("kept_once_it_is_set", &kept_once_it_is_set);
  m.def("kept_by_call_once", &kept_by_call_once);
  m.def("kept_for_each_gpu", &kept_for_each_gpu);
  m.def("asked_again_for_another_gpu", &asked_again_for_another_gpu);
  m.def("written_by_every_call", &written_by_every_call);
  m.def("kept_since_loading", &kept_since_loading);
}

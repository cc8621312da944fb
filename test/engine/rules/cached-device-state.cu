// Statics and globals that keep one device's state, with and without a device key.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select cached-device-state %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <tuple>
#include <unordered_map>
#include "../Inputs/launch.h"

// It replaces late-guard.
// CHECK-DAG: static_stream: violated cached-device-state
static void static_stream(Tensor x) {
  static cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  const CUDAGuard guard(x.device());
  kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}
// TEXT: cached-device-state.cu:[[@LINE-4]]:23: error: 'stream' keeps one device's stream or handle for all devices, in op 'static_stream' [samedev-cached-device-state]
// TEXT: cached-device-state.cu:[[@LINE-3]]:3: note: a later call hands it to kernel 'kernel' here
// TEXT-NEXT: note: 'static_stream' is registered here

static void cached_launch(const Tensor& x, cudaStream_t stream, int blocks = 1) {
  kernel<<<blocks, 32, 0, stream>>>(x.data_ptr(), nullptr, nullptr);
}

static void cached_axpy(cublasHandle_t handle, const Tensor& x) {
  static const float alpha = 2;
  cublasSetStream(handle, current_stream());
  cublasSaxpy(handle, x.numel(), &alpha, x.data_ptr<float>(), 1, x.data_ptr<float>(), 1);
}

static void allow_shared_memory(int bytes = 65536) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

// CHECK-DAG: static_stream_under_the_guard: violated cached-device-state
static void static_stream_under_the_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  static const auto side = at::cuda::getStreamFromPool();
  cached_launch(x, side);
}

static cudaStream_t stream_of_this_call;
// CHECK-DAG: global_stream_set_by_every_call: verified work
static void global_stream_set_by_every_call(Tensor x) {
  const CUDAGuard guard(x.device());
  stream_of_this_call = current_stream();
  cached_launch(x, stream_of_this_call);
}

// CHECK-DAG: array_of_streams_by_device: violated unordered-stream
static void array_of_streams_by_device(Tensor x) {
  static cudaStream_t streams[16] = {};
  const CUDAGuard guard(x.device());
  cudaStream_t& stream = streams[x.get_device()];
  if (!stream) cudaStreamCreate(&stream);
  cached_launch(x, stream);
}

// CHECK-DAG: streams_made_for_all_devices: violated unordered-stream
static void streams_made_for_all_devices(Tensor x) {
  static const std::vector<at::cuda::CUDAStream> streams = [] {
    std::vector<at::cuda::CUDAStream> made;
    for (int i = 0; i < c10::cuda::device_count(); ++i) made.push_back(at::cuda::getStreamFromPool(false, i));
    return made;
  }();
  const CUDAGuard guard(x.device());
  cached_launch(x, streams.at(x.get_device()));
}

// CHECK-DAG: lazy_handle: violated cached-device-state
static void lazy_handle(Tensor x) {
  static cublasHandle_t handle = nullptr;
  const CUDAGuard guard(x.device());
  if (!handle) cublasCreate(&handle);
  cached_axpy(handle, x);
}

// One thread can call the op on several devices.
// CHECK-DAG: thread_local_handle: violated cached-device-state
static void thread_local_handle(Tensor x) {
  const CUDAGuard guard(x.device());
  thread_local cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  cached_axpy(handle, x);
}

struct OnlyBlas {
  static OnlyBlas& instance() {
    static OnlyBlas only;
    return only;
  }
  OnlyBlas() { cublasCreate(&handle); }
  cublasHandle_t handle;
};
// CHECK-DAG: handle_in_a_singleton: violated cached-device-state
static void handle_in_a_singleton(Tensor x) {
  const CUDAGuard guard(x.device());
  cached_axpy(OnlyBlas::instance().handle, x);
}

// CHECK-DAG: map_of_handles_by_current_device: verified work
static void map_of_handles_by_current_device(Tensor x) {
  static std::unordered_map<int, cublasHandle_t> handles;
  const CUDAGuard guard(x.device());
  int device;
  cudaGetDevice(&device);
  auto found = handles.find(device);
  if (found == handles.end()) {
    cublasHandle_t handle;
    cublasCreate(&handle);
    found = handles.emplace(device, handle).first;
  }
  cached_axpy(found->second, x);
}

struct BlasOfOneDevice {
  BlasOfOneDevice() { cublasCreate(&handle); }
  cublasHandle_t handle;
};
// CHECK-DAG: an_object_for_each_device: verified work
static void an_object_for_each_device(Tensor x) {
  static std::array<std::unique_ptr<BlasOfOneDevice>, 16> all;
  const CUDAGuard guard(x.device());
  auto& mine = all[c10::cuda::current_device()];
  if (!mine) mine = std::make_unique<BlasOfOneDevice>();
  cached_axpy(mine->handle, x);
}

// CHECK-DAG: handle_remade_when_the_device_changes: verified work
static void handle_remade_when_the_device_changes(Tensor x) {
  static cublasHandle_t handle;
  static int owner = -1;
  const CUDAGuard guard(x.device());
  if (owner != x.get_device()) {
    cublasCreate(&handle);
    owner = x.get_device();
  }
  cached_axpy(handle, x);
}

// CHECK-DAG: other_devices_are_refused: verified work
static void other_devices_are_refused(Tensor x) {
  static const int owner = x.get_device();
  TORCH_CHECK(x.get_device() == owner);
  const CUDAGuard guard(x.device());
  static const Tensor workspace = x.new_empty({8});
  run(x, workspace);
}

// CHECK-DAG: only_gpu_zero_is_served: verified work
static void only_gpu_zero_is_served(Tensor x) {
  TORCH_CHECK(x.get_device() == 0);
  const CUDAGuard guard(x.device());
  static const cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  cached_axpy(handle, x);
}

// CHECK-DAG: static_workspace: violated cached-device-state
static void static_workspace(Tensor x) {
  static const Tensor workspace = at::empty({8}, x.options());
  run(x, workspace);
}

// CHECK-DAG: workspace_grown_on_demand: violated cached-device-state
static void workspace_grown_on_demand(Tensor x) {
  static Tensor workspace;
  if (!workspace.defined() || workspace.numel() < x.numel()) workspace = at::empty_like(x);
  run(x, workspace);
}

// CHECK-DAG: workspace_follows_the_device: verified work
static void workspace_follows_the_device(Tensor x) {
  static Tensor workspace;
  if (!workspace.defined() || workspace.device() != x.device()) workspace = at::empty_like(x);
  run(x, workspace);
}

// CHECK-DAG: static_table_moved_by_every_call: verified work
static void static_table_moved_by_every_call(Tensor x) {
  static const Tensor table = at::arange(8);
  run(x, table.to(x.device()));
}

// CHECK-DAG: workspaces_by_size: violated cached-device-state
static void workspaces_by_size(Tensor x) {
  static std::map<int64_t, Tensor> workspaces;
  if (!workspaces.count(x.numel())) workspaces[x.numel()] = at::empty_like(x);
  run(x, workspaces[x.numel()]);
}

// CHECK-DAG: workspaces_by_device_and_size: verified work
static void workspaces_by_device_and_size(Tensor x) {
  static std::map<std::pair<int, int64_t>, Tensor> workspaces;
  const auto key = std::make_pair(static_cast<int>(x.get_device()), x.numel());
  if (!workspaces.count(key)) workspaces[key] = at::empty_like(x);
  run(x, workspaces.at(key));
}

// CHECK-DAG: workspaces_by_device_name: verified work
static void workspaces_by_device_name(Tensor x) {
  static std::unordered_map<std::string, Tensor> workspaces;
  Tensor& workspace = workspaces[x.device().str()];
  if (!workspace.defined()) workspace = x.new_empty({8});
  run(x, workspace);
}

// CHECK-DAG: lazy_cuda_malloc: violated cached-device-state
static void lazy_cuda_malloc(Tensor x) {
  static void* workspace = nullptr;
  const CUDAGuard guard(x.device());
  if (!workspace) cudaMalloc(&workspace, 32);
  launch(x.data_ptr(), workspace);
}

// CHECK-DAG: lazy_cuda_malloc_by_device: verified work
static void lazy_cuda_malloc_by_device(Tensor x) {
  static std::vector<void*> workspaces(c10::cuda::device_count(), nullptr);
  const CUDAGuard guard(x.device());
  const int device = x.device().index();
  if (!workspaces[device]) cudaMalloc(&workspaces[device], 32);
  launch(x.data_ptr(), workspaces[device]);
}

// CHECK-DAG: lazy_pinned_and_managed_memory: verified work
static void lazy_pinned_and_managed_memory(Tensor x) {
  static int *pinned, *managed;
  static const Tensor flags = at::empty({8}, at::dtype(at::kInt).pinned_memory(true));
  const CUDAGuard guard(x.device());
  if (!pinned) cudaMallocHost(&pinned, 4);
  if (!managed) cudaMallocManaged(&managed, 4);
  launch(x.data_ptr(), pinned, managed);
  run(x, flags);
}

// CHECK-DAG: static_placeholders: verified work
static void static_placeholders(Tensor x) {
  static const Tensor nothing = at::empty({0}, x.options());
  static const float* const no_bias = nullptr;
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), nothing.data_ptr(), no_bias);
}

// CHECK-DAG: attribute_set_once: violated cached-device-state
static void attribute_set_once(Tensor x) {
  static bool is_set = false;
  const CUDAGuard guard(x.device());
  if (!is_set) {
    allow_shared_memory();
    is_set = true;
  }
  run(x);
}
// TEXT: cached-device-state.cu:[[@LINE-8]]:15: error: 'is_set' lets a device's setup run once, and not once for each device, in op 'attribute_set_once' [samedev-cached-device-state]
// TEXT: note: 'cudaFuncSetAttribute' acts on the current device only

// CHECK-DAG: attribute_set_by_call_once: violated cached-device-state
static void attribute_set_by_call_once(Tensor x) {
  static std::once_flag once;
  const CUDAGuard guard(x.device());
  std::call_once(once, [] { allow_shared_memory(); });
  run(x);
}

// CHECK-DAG: attribute_set_by_an_initializer: violated cached-device-state
static void attribute_set_by_an_initializer(Tensor x) {
  const CUDAGuard guard(x.device());
  static const bool is_set = (allow_shared_memory(), true);
  run(x);
}

// CHECK-DAG: attribute_set_by_every_call: verified work
static void attribute_set_by_every_call(Tensor x) {
  static bool has_warned = false;
  const CUDAGuard guard(x.device());
  if (!has_warned) TORCH_WARN("this op is experimental");
  has_warned = true;
  allow_shared_memory();
  run(x);
}

// CHECK-DAG: attribute_set_once_for_each_device: verified work
static void attribute_set_once_for_each_device(Tensor x) {
  static std::once_flag once[16];
  const CUDAGuard guard(x.device());
  std::call_once(once[x.get_device()], [] { allow_shared_memory(); });
  run(x);
}

// CHECK-DAG: devices_remembered_in_a_set: verified work
static void devices_remembered_in_a_set(Tensor x) {
  static std::set<int> ready;
  const CUDAGuard guard(x.device());
  if (ready.insert(x.get_device()).second) allow_shared_memory();
  run(x);
}

// CHECK-DAG: devices_remembered_in_a_mask: verified work
static void devices_remembered_in_a_mask(Tensor x) {
  static uint64_t ready = 0;
  const CUDAGuard guard(x.device());
  const uint64_t bit = uint64_t{1} << x.get_device();
  if (!(ready & bit)) {
    allow_shared_memory();
    ready |= bit;
  }
  run(x);
}

// CHECK-DAG: all_devices_set_up_once: verified work
static void all_devices_set_up_once(Tensor x) {
  static std::once_flag once;
  std::call_once(once, [] {
    for (c10::DeviceIndex device = 0; device < c10::cuda::device_count(); ++device) {
      const CUDAGuard guard(device);
      allow_shared_memory();
    }
  });
  run(x);
}

// CHECK-DAG: attribute_depends_on_a_setting: verified work
static void attribute_depends_on_a_setting(Tensor x) {
  static const bool is_large = std::getenv("LARGE_TILES") != nullptr;
  const CUDAGuard guard(x.device());
  if (is_large) allow_shared_memory();
  run(x);
}

static __constant__ float weights_on_each_gpu[8];
// CHECK-DAG: constant_memory_filled_once: violated cached-device-state
static void constant_memory_filled_once(Tensor x) {
  static const float weights[8] = {1};
  static bool is_filled = false;
  const CUDAGuard guard(x.device());
  if (!is_filled) {
    cudaMemcpyToSymbol(weights_on_each_gpu, weights, sizeof weights);
    is_filled = true;
  }
  run(x);
}

// CHECK-DAG: static_property_then_guard: violated cached-device-state
static void static_property_then_guard(Tensor x) {
  static const int processors = at::cuda::getCurrentDeviceProperties()->multiProcessorCount;
  const CUDAGuard guard(x.device());
  cached_launch(x, current_stream(), processors);
}

// CHECK-DAG: processor_counts_by_device: verified work
static void processor_counts_by_device(Tensor x) {
  static int processors[16];
  const CUDAGuard guard(x.device());
  const int device = c10::cuda::current_device();
  if (processors[device] == 0) cudaDeviceGetAttribute(&processors[device], cudaDevAttrMultiProcessorCount, device);
  cached_launch(x, current_stream(), processors[device]);
}

// CHECK-DAG: static_warp_size: verified work
static void static_warp_size(Tensor x) {
  const CUDAGuard guard(x.device());
  static const int warp = at::cuda::getCurrentDeviceProperties()->warpSize;
  cached_launch(x, current_stream(), x.numel() / warp);
}

// CHECK-DAG: counters_and_tuning_tables: verified work
static void counters_and_tuning_tables(Tensor x) {
  static int calls = 0;
  static std::map<int64_t, int> best_blocks;
  static const int devices = c10::cuda::device_count();
  const CUDAGuard guard(x.device());
  cached_launch(x, current_stream(), best_blocks[x.numel()] + ++calls + devices);
}

// CHECK-DAG: static_descriptors: verified work
static void static_descriptors(Tensor x) {
  static cusparseSpVecDescr_t sparse;
  static cusparseDnVecDescr_t dense;
  const CUDAGuard guard(x.device());
  cusparseCreateDnVec(&dense, 8, x.data_ptr(), CUDA_R_32F);
  cusparseScatter(at::cuda::getCurrentCUDASparseHandle(), sparse, dense);
}

// CHECK-DAG: static_options_without_an_index: verified work
static void static_options_without_an_index(Tensor x) {
  static const auto options = at::device(at::kCUDA).dtype(at::kInt);
  const CUDAGuard guard(x.device());
  run(x, at::empty({8}, options));
}

class OwnsItsWorkspace {
 public:
  explicit OwnsItsWorkspace(const Tensor& x) : workspace_(x.new_empty({8})) {}
  const Tensor& workspace() const { return workspace_; }
 private:
  Tensor workspace_;
};
// CHECK-DAG: map_of_objects_by_device: verified work
static void map_of_objects_by_device(Tensor x) {
  static std::mutex mutex;
  static std::map<int, OwnsItsWorkspace> all;
  const std::lock_guard<std::mutex> lock(mutex);
  run(x, all.try_emplace(x.get_device(), x).first->second.workspace());
}

// CHECK-DAG: workspaces_by_device_and_stream: verified work
static void workspaces_by_device_and_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto key = std::make_tuple(x.get_device(), current_stream());
  static std::map<std::decay_t<decltype(key)>, Tensor> all;
  if (all.find(key) == all.end()) all.insert({key, x.new_empty({8})});
  run(x, all.find(key)->second);
}

// CHECK-DAG: list_searched_for_the_device: verified work
static void list_searched_for_the_device(Tensor x) {
  static std::vector<Tensor> workspaces;
  for (const Tensor& each : workspaces)
    if (each.device() == x.device()) return run(x, each);
  workspaces.push_back(x.new_empty({8}));
  run(x, workspaces.back());
}

// CHECK-DAG: static_table_moved_in_place: verified work
static void static_table_moved_in_place(Tensor x) {
  static Tensor table = at::arange(8);
  if (table.device() != x.device()) table = table.to(x.device());
  run(x, table);
}

// CHECK-DAG: cache_dropped_when_the_device_changes: verified work
static void cache_dropped_when_the_device_changes(Tensor x) {
  static void* workspace = nullptr;
  static int owner = -1;
  const CUDAGuard guard(x.device());
  if (owner != x.get_device()) {
    cudaFree(workspace);
    workspace = nullptr;
  }
  owner = x.get_device();
  if (!workspace) cudaMalloc(&workspace, 32);
  launch(x.data_ptr(), workspace);
}

// CHECK-DAG: flags_in_an_array_by_device: verified work
static void flags_in_an_array_by_device(Tensor x) {
  static int allowed[16] = {};
  const CUDAGuard guard(x.device());
  int device = 0;
  C10_CUDA_CHECK(cudaGetDevice(&device));
  if (allowed[device] < x.numel()) allow_shared_memory(allowed[device] = x.numel());
  run(x);
}

// CHECK-DAG: largest_request_remembered: violated cached-device-state
static void largest_request_remembered(Tensor x) {
  static int allowed = 0;
  const CUDAGuard guard(x.device());
  if (allowed < x.numel()) allow_shared_memory(allowed = x.numel());
  run(x);
}

static cublasHandle_t handle_made_at_load = [] {
  cublasHandle_t handle;
  cublasCreate(&handle);
  return handle;
}();
// CHECK-DAG: global_handle_made_at_load: violated cached-device-state
static void global_handle_made_at_load(Tensor x) {
  const CUDAGuard guard(x.device());
  cached_axpy(handle_made_at_load, x);
}

static int current_gpu() {
  int device = -1;
  C10_CUDA_CHECK(cudaGetDevice(&device));
  return device;
}

// CHECK-DAG: properties_of_all_devices_read_once: verified work
static void properties_of_all_devices_read_once(Tensor x) {
  static std::vector<cudaDeviceProp> all;
  static std::once_flag once;
  std::call_once(once, [] {
    all.resize(c10::cuda::device_count());
    for (size_t i = 0; i < all.size(); ++i) cudaGetDeviceProperties(&all[i], i);
  });
  const CUDAGuard guard(x.device());
  cached_launch(x, current_stream(), all[current_gpu()].multiProcessorCount);
}

struct StateOfOneDevice {
  bool is_ready = false;
  cublasHandle_t handle = nullptr;
  void* workspace = nullptr;
};
static StateOfOneDevice& state_of_this_device() {
  static StateOfOneDevice all[16];
  StateOfOneDevice& state = all[current_gpu()];
  if (state.is_ready) return state;
  cublasCreate(&state.handle);
  cudaMalloc(&state.workspace, 32);
  allow_shared_memory();
  state.is_ready = true;
  return state;
}
// CHECK-DAG: array_of_structs_by_device: verified work
static void array_of_structs_by_device(Tensor x) {
  const CUDAGuard guard(x.device());
  cached_axpy(state_of_this_device().handle, x);
  launch(x.data_ptr(), state_of_this_device().workspace);
}

class HandlePool {
 public:
  static HandlePool& instance() {
    static auto* pool = new HandlePool;
    return *pool;
  }
  cublasHandle_t of(int device) {
    if (handles_.count(device) == 0) cublasCreate(&handles_[device]);
    return handles_[device];
  }
 private:
  std::map<int, cublasHandle_t> handles_;
};
// CHECK-DAG: singleton_keyed_by_device: verified work
static void singleton_keyed_by_device(Tensor x) {
  const CUDAGuard guard(x.device());
  cached_axpy(HandlePool::instance().of(current_gpu()), x);
}

// CHECK-DAG: static_scratch_refilled_by_every_call: verified work
static void static_scratch_refilled_by_every_call(Tensor x) {
  thread_local std::vector<Tensor> scratch;
  scratch.clear();
  scratch.push_back(x.new_empty({8}));
  run(x, scratch[0]);
}

// CHECK-DAG: kernel_chosen_once: verified work
static void kernel_chosen_once(Tensor x) {
  static void (*chosen)(const void*, const void*, const void*) = nullptr;
  if (!chosen) chosen = kernel;
  const CUDAGuard guard(x.device());
  chosen<<<1, 1, 0, current_stream()>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: counter_beside_a_conditional_setup: verified work
static void counter_beside_a_conditional_setup(Tensor x) {
  static int64_t large_calls = 0;
  const CUDAGuard guard(x.device());
  if (x.numel() > 49152) {
    allow_shared_memory();
    if (large_calls++ == 0) TORCH_WARN("this needs a recent GPU");
  }
  run(x);
}

// CHECK-DAG: setup_follows_the_last_device: verified work
static void setup_follows_the_last_device(Tensor x) {
  static bool is_set = false;
  static int last = -1;
  const CUDAGuard guard(x.device());
  if (!is_set || last != current_gpu()) {
    allow_shared_memory();
    is_set = true;
    last = current_gpu();
  }
  run(x);
}

// CHECK-DAG: atomic_flags_by_device: verified work
static void atomic_flags_by_device(Tensor x) {
  static std::array<std::atomic<bool>, 16> is_set;
  const CUDAGuard guard(x.device());
  if (!is_set.at(current_gpu()).exchange(true)) allow_shared_memory();
  run(x);
}

// CHECK-DAG: one_atomic_flag: violated cached-device-state
static void one_atomic_flag(Tensor x) {
  static std::atomic<bool> is_set{false};
  const CUDAGuard guard(x.device());
  if (!is_set.exchange(true)) allow_shared_memory();
  run(x);
}

PYBIND11_MODULE(rule_cached_device_state, m) {
  m.def("static_stream", &static_stream);
  m.def("static_stream_under_the_guard", &static_stream_under_the_guard);
  m.def("global_stream_set_by_every_call", &global_stream_set_by_every_call);
  m.def("array_of_streams_by_device", &array_of_streams_by_device);
  m.def("streams_made_for_all_devices", &streams_made_for_all_devices);
  m.def("lazy_handle", &lazy_handle);
  m.def("thread_local_handle", &thread_local_handle);
  m.def("handle_in_a_singleton", &handle_in_a_singleton);
  m.def("map_of_handles_by_current_device", &map_of_handles_by_current_device);
  m.def("an_object_for_each_device", &an_object_for_each_device);
  m.def("handle_remade_when_the_device_changes", &handle_remade_when_the_device_changes);
  m.def("other_devices_are_refused", &other_devices_are_refused);
  m.def("only_gpu_zero_is_served", &only_gpu_zero_is_served);
  m.def("static_workspace", &static_workspace);
  m.def("workspace_grown_on_demand", &workspace_grown_on_demand);
  m.def("workspace_follows_the_device", &workspace_follows_the_device);
  m.def("static_table_moved_by_every_call", &static_table_moved_by_every_call);
  m.def("workspaces_by_size", &workspaces_by_size);
  m.def("workspaces_by_device_and_size", &workspaces_by_device_and_size);
  m.def("workspaces_by_device_name", &workspaces_by_device_name);
  m.def("lazy_cuda_malloc", &lazy_cuda_malloc);
  m.def("lazy_cuda_malloc_by_device", &lazy_cuda_malloc_by_device);
  m.def("lazy_pinned_and_managed_memory", &lazy_pinned_and_managed_memory);
  m.def("static_placeholders", &static_placeholders);
  m.def("attribute_set_once", &attribute_set_once);
  m.def("attribute_set_by_call_once", &attribute_set_by_call_once);
  m.def("attribute_set_by_an_initializer", &attribute_set_by_an_initializer);
  m.def("attribute_set_by_every_call", &attribute_set_by_every_call);
  m.def("attribute_set_once_for_each_device", &attribute_set_once_for_each_device);
  m.def("devices_remembered_in_a_set", &devices_remembered_in_a_set);
  m.def("devices_remembered_in_a_mask", &devices_remembered_in_a_mask);
  m.def("all_devices_set_up_once", &all_devices_set_up_once);
  m.def("attribute_depends_on_a_setting", &attribute_depends_on_a_setting);
  m.def("constant_memory_filled_once", &constant_memory_filled_once);
  m.def("static_property_then_guard", &static_property_then_guard);
  m.def("processor_counts_by_device", &processor_counts_by_device);
  m.def("static_warp_size", &static_warp_size);
  m.def("counters_and_tuning_tables", &counters_and_tuning_tables);
  m.def("static_descriptors", &static_descriptors);
  m.def("static_options_without_an_index", &static_options_without_an_index);
  m.def("map_of_objects_by_device", &map_of_objects_by_device);
  m.def("workspaces_by_device_and_stream", &workspaces_by_device_and_stream);
  m.def("list_searched_for_the_device", &list_searched_for_the_device);
  m.def("static_table_moved_in_place", &static_table_moved_in_place);
  m.def("cache_dropped_when_the_device_changes", &cache_dropped_when_the_device_changes);
  m.def("flags_in_an_array_by_device", &flags_in_an_array_by_device);
  m.def("largest_request_remembered", &largest_request_remembered);
  m.def("global_handle_made_at_load", &global_handle_made_at_load);
  m.def("properties_of_all_devices_read_once", &properties_of_all_devices_read_once);
  m.def("array_of_structs_by_device", &array_of_structs_by_device);
  m.def("singleton_keyed_by_device", &singleton_keyed_by_device);
  m.def("static_scratch_refilled_by_every_call", &static_scratch_refilled_by_every_call);
  m.def("kernel_chosen_once", &kernel_chosen_once);
  m.def("counter_beside_a_conditional_setup", &counter_beside_a_conditional_setup);
  m.def("setup_follows_the_last_device", &setup_follows_the_last_device);
  m.def("atomic_flags_by_device", &atomic_flags_by_device);
  m.def("one_atomic_flag", &one_atomic_flag);
}

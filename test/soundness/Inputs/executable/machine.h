// A host with three GPUs, and the CUDA runtime on top of it. It notes each way
// in which a call goes wrong, and lets the call run on.

#pragma once

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <iterator>
#include <string_view>
#include <utility>

// The index of the GPU that owns the stream or the handle.
struct CUstream_st {
  int device;
};
struct cublasContext {
  int device;
};
using cudaStream_t = CUstream_st*;
using cublasHandle_t = cublasContext*;

namespace machine {

constexpr int kGpus = 3;

// The first failure of the running call, or null.
inline const char* failure = nullptr;
// If it is not empty, no other failure counts.
inline std::string_view awaited;
inline int current_device = 0;
// The GPU that has no context yet, or -1.
inline int unused_device = -1;
// The GPU that PyTorch calls current but has not switched to, or -1.
inline int put_off_device = -1;

// PyTorch's current stream on each GPU. The caller has chosen a side stream, so
// none of them is the legacy default stream.
inline CUstream_st streams[kGpus] = {{0}, {1}, {2}};
inline cublasContext handles[kGpus] = {{0}, {1}, {2}};

inline float pageable_memory[4];
// Pinned or managed: the host and every GPU can reach it.
inline float pinned_memory[4];

// Each GPU's memory is one page that the host may not read.
inline const size_t page_size = sysconf(_SC_PAGESIZE);
inline char* const gpu_pages = static_cast<char*>(mmap(
    nullptr,
    kGpus* page_size,
    PROT_NONE,
    MAP_PRIVATE | MAP_ANONYMOUS,
    -1,
    0));
inline bool gpu_pages_open = false;

inline void fail(const char* how) {
  if (failure == nullptr && (awaited.empty() || awaited == how)) {
    failure = how;
  }
}

inline void* gpu_memory(int device) {
  return gpu_pages + device * page_size;
}

// The GPU that holds the address, or -1.
inline int owner(const void* address) {
  const size_t offset =
      reinterpret_cast<size_t>(address) - reinterpret_cast<size_t>(gpu_pages);
  return offset < kGpus * page_size ? static_cast<int>(offset / page_size) : -1;
}

inline bool is_pinned(const void* address) {
  return address >= pinned_memory && address < std::end(pinned_memory);
}

inline void open_gpu_pages(bool open) {
  if (std::exchange(gpu_pages_open, open) != open) {
    mprotect(gpu_pages, kGpus * page_size, open ? PROT_READ : PROT_NONE);
  }
}

inline void trap_host_reads() {
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int number, siginfo_t* info, void* /*context*/) {
    if (owner(info->si_addr) < 0 || gpu_pages_open) {
      signal(number, SIG_DFL);
      return;
    }
    fail("host code reads GPU memory");
    open_gpu_pages(true);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

inline void begin_call(int device, bool is_put_off) {
  failure = nullptr;
  current_device = is_put_off ? (device + 1) % kGpus : device;
  unused_device = put_off_device = is_put_off ? device : -1;
  open_gpu_pages(false);
}

inline void enqueue(cudaStream_t stream = nullptr) {
  if (stream == nullptr) {
    fail("work goes to the legacy default stream");
  } else if (stream->device != current_device) {
    fail("work goes to another GPU's stream");
  }
}

template <class... Ts, size_t... I>
void call_kernel(
    void (*kernel)(Ts...),
    void** arguments,
    std::index_sequence<I...> /*indices*/) {
  kernel(*static_cast<Ts*>(arguments[I])...);
}

} // namespace machine

#define __global__
#define __device__

// An access by device code. A null pointer stands for an absent tensor.
inline void touch(const void* address) {
  if (address == nullptr || machine::is_pinned(address)) {
    return;
  }
  if (machine::owner(address) < 0) {
    machine::fail("device code gets host memory");
  } else if (machine::owner(address) != machine::current_device) {
    machine::fail("device code gets another GPU's memory");
  }
}

enum cudaError_t { cudaSuccess, cudaErrorInvalidDevice };

inline cudaError_t cudaGetDevice(int* device) {
  *device = machine::current_device;
  return cudaSuccess;
}

inline cudaError_t cudaSetDevice(int device) {
  if (device < 0 || device >= machine::kGpus) {
    return cudaErrorInvalidDevice;
  }
  machine::current_device = device;
  if (device == machine::unused_device) {
    machine::unused_device = -1;
  }
  return cudaSuccess;
}

inline void cudaMalloc(void** address, size_t /*bytes*/) {
  *address = machine::gpu_memory(machine::current_device);
}

inline void cudaMallocHost(void** address, size_t /*bytes*/) {
  *address = machine::pinned_memory;
}

inline void cudaMallocManaged(void** address, size_t /*bytes*/) {
  *address = machine::pinned_memory;
}

template <class... Ts>
void cudaLaunchKernel(
    void (*kernel)(Ts...),
    int /*grid*/,
    int /*block*/,
    void** arguments,
    size_t /*shared*/ = 0,
    cudaStream_t stream = nullptr) {
  machine::enqueue(stream);
  machine::call_kernel(kernel, arguments, std::index_sequence_for<Ts...>());
}

inline void cudaMemsetAsync(
    void* address,
    int /*value*/,
    size_t /*bytes*/,
    cudaStream_t stream = nullptr) {
  machine::enqueue(stream);
  touch(address);
}

inline void cublasSaxpy(
    cublasHandle_t handle,
    int /*count*/,
    const float* /*alpha*/,
    const float* x,
    int /*x_stride*/,
    float* y,
    int /*y_stride*/) {
  machine::enqueue(&machine::streams[handle->device]);
  touch(x);
  touch(y);
}

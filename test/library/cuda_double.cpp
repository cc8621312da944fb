// Implements the CUDA runtime's functions for several imaginary GPUs.
//
// Nothing runs. Each stream and event holds the set of launches that are
// certain to be over when it is reached, so a missing wait always shows.

#include "cuda_double.h"

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {
using Launches = std::set<int>;
} // namespace

struct CUstream_st { // NOLINT(readability-identifier-naming)
  int device = 0;
  /// Whether it and the legacy default stream wait for each other.
  bool blocking = true;
  Launches past;
};

struct CUevent_st { // NOLINT(readability-identifier-naming)
  int device = 0;
  Launches past;
};

namespace {

struct Allocation {
  cudaMemoryType type;
  int device;
  std::vector<std::byte> bytes;
};

struct Machine {
  int device_count = 4;
  /// Holds the default streams too, which the two maps find.
  std::list<CUstream_st> streams;
  std::map<int, cudaStream_t> legacy;
  std::map<std::pair<int, std::thread::id>, cudaStream_t> per_thread;
  std::list<CUevent_st> events;
  std::list<Allocation> allocations;
  /// What precedes each launch.
  std::vector<Launches> launches;
  Launches host_past;
  std::map<std::string, int> calls;
  std::map<std::string, cudaError_t> failures;
};

std::mutex mutex;
Machine machine;
thread_local int current = 0;
thread_local cudaError_t last_error = cudaSuccess;

template <typename Body>
cudaError_t runtime_call(const char* name, Body body) {
  const std::scoped_lock lock(mutex);
  ++machine.calls[name];
  cudaError_t status = cudaErrorNoDevice;
  if (const auto failure = machine.failures.extract(name)) {
    status = failure.mapped();
  } else if (machine.device_count > 0) {
    status = body();
  }
  if (status != cudaSuccess) {
    last_error = status;
  }
  return status;
}

template <typename Object>
Object* find_live(std::list<Object>& objects, Object* handle) {
  for (Object& object : objects) {
    if (&object == handle) {
      return handle;
    }
  }
  return nullptr;
}

cudaStream_t new_stream(bool blocking) {
  return &machine.streams.emplace_back(CUstream_st{current, blocking, {}});
}

/// The default streams' handles name those of the current GPU.
cudaStream_t find_stream(cudaStream_t handle) {
  const bool legacy = handle == nullptr || handle == cudaStreamLegacy;
  if (!legacy && handle != cudaStreamPerThread) {
    return find_live(machine.streams, handle);
  }
  cudaStream_t& stream = legacy
      ? machine.legacy[current]
      : machine.per_thread[{current, std::this_thread::get_id()}];
  if (stream == nullptr) {
    stream = new_stream(true);
  }
  return stream;
}

void include(Launches& into, const Launches& from) {
  into.insert(from.begin(), from.end());
}

/// Adds the waits that come with putting anything on a stream, and returns its
/// past.
Launches& enqueue(cudaStream_t stream) {
  cudaStream_t legacy = machine.legacy[stream->device];
  for (const CUstream_st& other : machine.streams) {
    if (&other != stream && other.device == stream->device && other.blocking &&
        stream->blocking && (stream == legacy || &other == legacy)) {
      include(stream->past, other.past);
    }
  }
  include(stream->past, machine.host_past);
  return stream->past;
}

cudaError_t
allocate(const char* name, void** pointer, size_t size, cudaMemoryType type) {
  return runtime_call(name, [&] {
    machine.allocations.push_back(
        {type, current, std::vector<std::byte>(size)});
    *pointer = machine.allocations.back().bytes.data();
    return cudaSuccess;
  });
}

} // namespace

// The names are NVIDIA's.
// NOLINTBEGIN(readability-identifier-naming)

cudaError_t cudaGetLastError() {
  return std::exchange(last_error, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) {
    case cudaErrorNoDevice:
      return "cudaErrorNoDevice";
    case cudaErrorInvalidDevice:
      return "cudaErrorInvalidDevice";
    case cudaErrorInvalidResourceHandle:
      return "cudaErrorInvalidResourceHandle";
    case cudaErrorLaunchFailure:
      return "cudaErrorLaunchFailure";
    default:
      return "unrecognized error code";
  }
}

const char* cudaGetErrorString(cudaError_t /*error*/) {
  return "the test double failed";
}

cudaError_t cudaGetDevice(int* device) {
  return runtime_call(__func__, [&] {
    *device = current;
    return cudaSuccess;
  });
}

cudaError_t cudaSetDevice(int device) {
  return runtime_call(__func__, [&] {
    if (device < 0 || device >= machine.device_count) {
      return cudaErrorInvalidDevice;
    }
    current = device;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return runtime_call(__func__, [] {
    for (const CUstream_st& stream : machine.streams) {
      if (stream.device == current) {
        include(machine.host_past, stream.past);
      }
    }
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(
    cudaStream_t* pStream,
    unsigned int flags) {
  return runtime_call(__func__, [&] {
    *pStream = new_stream((flags & cudaStreamNonBlocking) == 0);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return runtime_call(__func__, [&] {
    cudaStream_t found = find_stream(stream);
    if (found == nullptr) {
      return cudaErrorInvalidResourceHandle;
    }
    include(machine.host_past, enqueue(found));
    return cudaSuccess;
  });
}

/// The stream and the event may be of any GPUs.
cudaError_t cudaStreamWaitEvent(
    cudaStream_t stream,
    cudaEvent_t event,
    unsigned int /*flags*/) {
  return runtime_call(__func__, [&] {
    cudaStream_t found = find_stream(stream);
    if (found == nullptr || find_live(machine.events, event) == nullptr) {
      return cudaErrorInvalidResourceHandle;
    }
    include(enqueue(found), event->past);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(
    cudaEvent_t* event,
    unsigned int /*flags*/) {
  return runtime_call(__func__, [&] {
    *event = &machine.events.emplace_back(CUevent_st{current, {}});
    return cudaSuccess;
  });
}

/// The stream and the event must be of one GPU.
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return runtime_call(__func__, [&] {
    cudaStream_t found = find_stream(stream);
    if (found == nullptr || find_live(machine.events, event) == nullptr ||
        found->device != event->device) {
      return cudaErrorInvalidResourceHandle;
    }
    event->past = enqueue(found);
    return cudaSuccess;
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return runtime_call(__func__, [&] {
    const size_t removed = machine.events.remove_if(
        [&](const CUevent_st& live) { return &live == event; });
    return removed == 1 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaMalloc(void** devPtr, size_t size) {
  return allocate(__func__, devPtr, size, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocHost(void** ptr, size_t size) {
  return allocate(__func__, ptr, size, cudaMemoryTypeHost);
}

cudaError_t
cudaMallocManaged(void** devPtr, size_t size, unsigned int /*flags*/) {
  return allocate(__func__, devPtr, size, cudaMemoryTypeManaged);
}

cudaError_t cudaPointerGetAttributes(
    cudaPointerAttributes* attributes,
    const void* ptr) {
  return runtime_call(__func__, [&] {
    *attributes = {};
    attributes->type = cudaMemoryTypeUnregistered;
    attributes->device = cudaInvalidDeviceId;
    for (const Allocation& allocation : machine.allocations) {
      const uintptr_t offset = reinterpret_cast<uintptr_t>(ptr) -
          reinterpret_cast<uintptr_t>(allocation.bytes.data());
      if (offset < allocation.bytes.size()) {
        attributes->type = allocation.type;
        attributes->device = allocation.device;
        const bool on_gpu = allocation.type == cudaMemoryTypeDevice;
        void* address = const_cast<void*>(ptr);
        attributes->hostPointer = on_gpu ? nullptr : address;
        attributes->devicePointer =
            on_gpu && allocation.device != current ? nullptr : address;
      }
    }
    return cudaSuccess;
  });
}

// NOLINTEND(readability-identifier-naming)

void double_reset(int device_count) {
  const std::scoped_lock lock(mutex);
  machine = Machine();
  machine.device_count = device_count;
  current = 0;
  last_error = cudaSuccess;
}

void double_fail_next(const char* name, cudaError_t status) {
  const std::scoped_lock lock(mutex);
  machine.failures[name] = status;
}

int double_call_count(const char* name) {
  const std::scoped_lock lock(mutex);
  return machine.calls[name];
}

int double_live_events() {
  const std::scoped_lock lock(mutex);
  return static_cast<int>(machine.events.size());
}

int double_launch(cudaStream_t stream) {
  const std::scoped_lock lock(mutex);
  cudaStream_t found = find_stream(stream);
  if (found == nullptr || found->device != current) {
    return -1;
  }
  const auto number = static_cast<int>(machine.launches.size());
  machine.launches.push_back(enqueue(found));
  found->past.insert(number);
  return number;
}

bool double_precedes(int first, int second) {
  const std::scoped_lock lock(mutex);
  return machine.launches.at(static_cast<size_t>(second)).contains(first);
}

bool double_host_waited_for(int launch) {
  const std::scoped_lock lock(mutex);
  return machine.host_past.contains(launch);
}

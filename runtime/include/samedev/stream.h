// Names a GPU's stream, and makes one stream wait for another.

#pragma once

#include <samedev/device_guard.h>

#include <cstdint>
#include <memory>
#include <optional>

namespace samedev {

/// A stream and its GPU. It owns nothing.
class Stream {
 public:
  /// The values of cudaStreamLegacy and cudaStreamPerThread, which HIP shares.
  static constexpr uintptr_t legacy_handle = 1;
  static constexpr uintptr_t per_thread_handle = 2;

  /// CUDA's null handle is refused, since its meaning depends on the flags of
  /// the file that uses it. cuda_stream() takes it.
  Stream(Device gpu, uintptr_t value)
      : device_(gpu), handle_(value == 0 ? legacy_handle : value) {
    if ((!gpu.is_cuda() && gpu.type() != DeviceType::HIP) || gpu.index() < 0) {
      throw Error("a stream needs a GPU with an index, not " + gpu.str());
    }
    if (gpu.is_cuda() && value == 0) {
      throw Error(
          "CUDA stream 0 is ambiguous: the legacy default stream is 1, and the "
          "per-thread one is 2");
    }
  }

  [[nodiscard]] static Stream legacy_default(Device gpu) {
    return Stream(gpu, legacy_handle);
  }

  [[nodiscard]] static Stream per_thread_default(Device gpu) {
    return Stream(gpu, per_thread_handle);
  }

  [[nodiscard]] Device device() const {
    return device_;
  }

  /// Never 0.
  [[nodiscard]] uintptr_t handle() const {
    return handle_;
  }

  friend bool operator==(Stream a, Stream b) {
    return a.device_ == b.device_ && a.handle_ == b.handle_;
  }

  friend bool operator!=(Stream a, Stream b) {
    return !(a == b);
  }

 private:
  Device device_;
  uintptr_t handle_;
};

/// The stream on which the consumer of an import will use it.
class ConsumerStream {
 public:
  /// The legacy default stream of whichever GPU holds the tensor.
  ConsumerStream() = default;

  ConsumerStream(Stream stream) : named_(stream) {}

  /// Orders nothing, and leaves races to the caller.
  [[nodiscard]] static ConsumerStream unordered() {
    ConsumerStream consumer;
    consumer.ordered_ = false;
    return consumer;
  }

  [[nodiscard]] bool is_ordered() const {
    return ordered_;
  }

  [[nodiscard]] std::optional<Stream> named() const {
    return named_;
  }

  /// The stream for a tensor on `gpu`.
  [[nodiscard]] Stream on(Device gpu) const {
    return named_ ? *named_ : Stream::legacy_default(gpu);
  }

 private:
  std::optional<Stream> named_;
  bool ordered_ = true;
};

#ifndef SAMEDEV_CPU_ONLY

// The null handle's meaning is fixed for each file, so each meaning has a
// namespace.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
inline namespace null_is_per_thread {
inline constexpr uintptr_t null_stream_handle = Stream::per_thread_handle;
#else
inline namespace null_is_legacy {
inline constexpr uintptr_t null_stream_handle = Stream::legacy_handle;
#endif

/// The null handle is the stream that it is to the calling file's launches.
[[nodiscard]] inline Stream cuda_stream(
    cudaStream_t handle,
    Device gpu = DeviceType::CUDA) {
  return Stream(
      gpu == Device(DeviceType::CUDA) ? current_device() : gpu,
      handle ? reinterpret_cast<uintptr_t>(handle) : null_stream_handle);
}

} // namespace null_is_per_thread or null_is_legacy

/// A default stream's handle names it only while its GPU is current.
[[nodiscard]] inline cudaStream_t cuda_handle(Stream stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<cudaStream_t>(stream.handle());
}

namespace detail {

/// Returns false, with nothing ordered, if `earlier` is not on the GPU it
/// names.
[[nodiscard]] inline bool try_order_after(Stream later, Stream earlier) {
  if (later == earlier) {
    return true;
  }
  const DeviceGuard on_earlier(earlier.device());
  cudaEvent_t event = nullptr;
  require_success(
      cudaEventCreateWithFlags(&event, cudaEventDisableTiming),
      "create an event");
  // The runtime keeps a destroyed event until its waiters have passed.
  const std::unique_ptr<CUevent_st, void (*)(cudaEvent_t)> owner(
      event,
      [](cudaEvent_t owned) { discard_status(cudaEventDestroy(owned)); });

  const cudaError_t recorded = cudaEventRecord(event, cuda_handle(earlier));
  if (recorded == cudaErrorInvalidResourceHandle) {
    discard_status(recorded);
    return false;
  }
  require_success(recorded, "record an event");

  const DeviceGuard on_later(later.device());
  require_success(
      cudaStreamWaitEvent(cuda_handle(later), event, 0), "wait for an event");
  return true;
}

} // namespace detail

#endif

inline namespace SAMEDEV_BACKEND {

/// Makes what is yet to be put on `later` wait for what is on `earlier` now.
/// The host does not wait, and the streams may be on different GPUs.
inline void order_after([[maybe_unused]] Stream later, Stream earlier) {
#ifdef SAMEDEV_CPU_ONLY
  detail::throw_cpu_only("wait for a stream of " + earlier.device().str());
#else
  if (!detail::try_order_after(later, earlier)) {
    throw Error(
        "cannot wait for a stream: it is not one of " + earlier.device().str());
  }
#endif
}

/// Makes the host wait for what is on `stream` now.
inline void synchronize(Stream stream) {
#ifdef SAMEDEV_CPU_ONLY
  detail::throw_cpu_only("wait for a stream of " + stream.device().str());
#else
  const DeviceGuard guard(stream.device());
  detail::require_success(
      cudaStreamSynchronize(cuda_handle(stream)), "wait for a stream");
#endif
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev

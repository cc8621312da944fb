// Keeps the CUDA Array Interface's two rules on streams: the consumer's work
// follows the producer's, and the producer's later work follows the consumer's.

#pragma once

#include <samedev/stream.h>

#include <thread>

namespace samedev::detail {
inline namespace SAMEDEV_BACKEND {

class StreamLoan {
 public:
  StreamLoan(Stream producer, Stream consumer)
      : producer_(producer), consumer_(consumer) {
#ifdef SAMEDEV_CPU_ONLY
    order_after(consumer, producer);
#else
    // The interface names no GPU for the stream. If it is not the memory's, no
    // event of that GPU can be recorded on it, but the host can still wait.
    if (!try_order_after(consumer, producer)) {
      synchronize(producer);
    }
#endif
  }

  StreamLoan(const StreamLoan&) = delete;
  StreamLoan& operator=(const StreamLoan&) = delete;

  ~StreamLoan() {
    try {
      hand_back();
      // The faults that can stop this are the GPU's, and the runtime reports
      // those again on every later call.
    } catch (...) { // NOLINT(bugprone-empty-catch)
    }
  }

 private:
  void hand_back() const {
#ifndef SAMEDEV_CPU_ONLY
    // On another thread, the per-thread handle names another stream.
    if (std::this_thread::get_id() != thread_ &&
        (producer_.handle() == Stream::per_thread_handle ||
         consumer_.handle() == Stream::per_thread_handle)) {
      const DeviceGuard guard(consumer_.device());
      discard_status(cudaDeviceSynchronize());
      return;
    }
#endif
    order_after(producer_, consumer_);
  }

  Stream producer_;
  Stream consumer_;
#ifndef SAMEDEV_CPU_ONLY
  std::thread::id thread_ = std::this_thread::get_id();
#endif
};

} // namespace SAMEDEV_BACKEND
} // namespace samedev::detail

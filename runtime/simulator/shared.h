// State that all threads share.

#pragma once

#include <mutex>

namespace samedev::simulator {

/// Locks the process's one `State` for as long as it lives. Nothing may be
/// reported meanwhile, since a report waits for Python's lock.
template <class State>
class Shared {
 public:
  State* operator->() const {
    return &holder().state;
  }

 private:
  struct Holder {
    std::mutex mutex;
    State state;
  };

  // It is never destroyed, since programs call CUDA as they exit.
  static Holder& holder() {
    static Holder& instance = *new Holder;
    return instance;
  }

  std::scoped_lock<std::mutex> lock_{holder().mutex};
};

} // namespace samedev::simulator

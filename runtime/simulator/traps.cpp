#include "traps.h"

#include <atomic>
#include <cerrno>
#include <csignal>

#include "callers.h"
#include "devices.h"
#include "libraries.h"
#include "log.h"
#include "memory.h"
#include "shared.h"

namespace samedev::simulator {
namespace {

struct EarlierHandler {
  struct sigaction action = {};
};

/// A crash of the program's own goes to its handler, which may hand it back.
void pass_on(int signal) {
  static std::atomic<bool> passed = false;
  struct sigaction action = {};
  if (!passed.exchange(true)) {
    action = Shared<EarlierHandler>()->action;
  }
  sigaction(signal, &action, nullptr);
}

// The signal comes from the instruction that faults, and never from within
// malloc or the simulator. So the handler may allocate and lock.
void on_fault(int signal, siginfo_t* cause, void* /*context*/) {
  const int saved_errno = errno;
  const bool was_sent = cause->si_code <= 0;
  const auto address =
      was_sent ? 0 : reinterpret_cast<uintptr_t>(cause->si_addr);
  if (const Location place = locate(address); place.space == Space::Gpu) {
    log_fault(
        "host code reads a GPU's memory",
        "the memory is on " + device_name(place.device));
    expose(address);
  } else if (expose_library_handle(address)) {
    refuse(nvidia_function_on_stack());
  } else {
    pass_on(signal);
    if (was_sent) {
      raise(signal);
    }
  }
  errno = saved_errno;
}

} // namespace

void set_traps() {
  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  struct sigaction earlier = {};
  sigaction(SIGSEGV, &action, &earlier);
  if (earlier.sa_sigaction != on_fault) {
    Shared<EarlierHandler>()->action = earlier;
  }
}

} // namespace samedev::simulator

// Every other call of CUDA's fails, and is named in the log.

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "../callers.h"
#include "../log.h"
#include "../shared.h"
#include "per_thread.h"

namespace samedev::simulator {
namespace {

/// A program may look up all of the driver's functions, and call few. So each
/// name that is looked up gets a function of its own, which knows the name.
struct LookedUp {
  std::vector<std::string> names;
};

template <size_t Index>
Status refuse_looked_up() {
  const std::string name = Shared<LookedUp>()->names.at(Index);
  return refuse(name);
}

template <size_t... Indices>
constexpr auto refusals(std::index_sequence<Indices...> /*indices*/) {
  return std::array{&refuse_looked_up<Indices>...};
}

void* driver_function(const char* name) {
  void* self = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  for (const char* suffix : {"_v2", ""}) {
    if (void* function = dlsym(self, (std::string(name) + suffix).c_str())) {
      return function;
    }
  }
  static constexpr auto functions = refusals(std::make_index_sequence<768>());
  const Shared<LookedUp> looked_up;
  std::vector<std::string>& names = looked_up->names;
  const size_t index = std::ranges::find(names, name) - names.begin();
  if (index == functions.size()) {
    return nullptr;
  }
  if (index == names.size()) {
    names.emplace_back(name);
  }
  return reinterpret_cast<void*>(functions.at(index));
}

/// Only the runtime has a last error.
Status refuse_export(std::string_view name) {
  const Status status = refuse(name);
  return name.starts_with("cuda") ? remember(status) : status;
}

} // namespace

extern "C" {

#define UNSIMULATED(name)        \
  Status name() {                \
    return refuse_export(#name); \
  }                              \
  SAMEDEV_ALSO_AS(name, _ptds);  \
  SAMEDEV_ALSO_AS(name, _ptsz);
#include "unsimulated.def"
#undef UNSIMULATED

Status cuGetProcAddress_v2(
    const char* name,
    void** function,
    int /*version*/,
    uint64_t /*flags*/,
    int* outcome) {
  *function = driver_function(name);
  if (outcome != nullptr) {
    *outcome = *function != nullptr ? 0 : 1;
  }
  return *function != nullptr ? Status::Success : refuse(name);
}

Status cudaGetDriverEntryPointByVersion(
    const char* name,
    void** function,
    int version,
    uint64_t flags,
    int* outcome) {
  return cuGetProcAddress_v2(name, function, version, flags, outcome);
}

Status cudaGetDriverEntryPoint(
    const char* name,
    void** function,
    uint64_t flags,
    int* outcome) {
  return cuGetProcAddress_v2(name, function, 0, flags, outcome);
}

SAMEDEV_ALSO_AS(cudaGetDriverEntryPoint, _ptsz);
SAMEDEV_ALSO_AS(cudaGetDriverEntryPointByVersion, _ptsz);

// NVIDIA's own code starts by asking for the driver's private functions. That
// is how a library, or a runtime that is linked statically, comes to light.
Status cuGetExportTable(const void** table, const void* /*key*/) {
  *table = nullptr;
  const std::string function = nvidia_function_on_stack();
  if (function.empty()) {
    log_doubt(
        "'" + library_at(__builtin_return_address(0)) +
            "' has a CUDA runtime of its own, which is not simulated",
        "link it with nvcc's option '-cudart shared'");
  } else if (!function.starts_with("nvrtc")) {
    // The compiler does without.
    refuse(function);
  }
  return Status::NotSupported;
}

} // extern "C"

} // namespace samedev::simulator

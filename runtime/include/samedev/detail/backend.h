// Chooses between the library's CUDA build and its CPU-only build.
//
// Whatever differs between the two, or calls something that does, is declared
// in `inline namespace SAMEDEV_BACKEND`. A program may then hold files of both
// builds: the linker never takes one's definition for the other's.

#pragma once

#include <samedev/error.h>

#include <string>

#ifdef SAMEDEV_CPU_ONLY

#define SAMEDEV_BACKEND cpu_only

namespace samedev::detail {

[[noreturn]] inline void throw_cpu_only(const std::string& action) {
  throw Error(
      "cannot " + action + ": this file was compiled with SAMEDEV_CPU_ONLY");
}

} // namespace samedev::detail

#else

#include <cuda_runtime_api.h>

#define SAMEDEV_BACKEND with_cuda

namespace samedev::detail {

[[noreturn]] inline void throw_cuda_error(
    cudaError_t status,
    const std::string& action) {
  // The runtime keeps the error too, and the caller's next launch check would
  // blame its kernel for it.
  static_cast<void>(cudaGetLastError());
  throw Error(
      "cannot " + action + ": " + cudaGetErrorString(status) + " (" +
      cudaGetErrorName(status) + ")");
}

inline void require_success(cudaError_t status, const char* action) {
  if (status != cudaSuccess) {
    throw_cuda_error(status, action);
  }
}

/// For destructors, which can report nothing and must leave no error behind.
inline void discard_status(cudaError_t status) noexcept {
  if (status != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
  }
}

} // namespace samedev::detail

#endif

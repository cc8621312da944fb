// The last error of each thread, and the names of errors.

#include <utility>

#include "../status.h"

namespace samedev::simulator {
namespace {

thread_local Status last_error = Status::Success;

struct ErrorText {
  Status status;
  const char* name;
  const char* text;
};

constexpr ErrorText error_texts[] = {
    {Status::Success, "cudaSuccess", "no error"},
    {Status::InvalidValue, "cudaErrorInvalidValue", "invalid argument"},
    {Status::MemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
    {Status::InvalidConfiguration,
     "cudaErrorInvalidConfiguration",
     "invalid configuration argument"},
    {Status::InvalidSymbol, "cudaErrorInvalidSymbol", "invalid device symbol"},
    {Status::InvalidDeviceFunction,
     "cudaErrorInvalidDeviceFunction",
     "invalid device function"},
    {Status::InvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {Status::InvalidContext,
     "cudaErrorDeviceUninitialized",
     "invalid device context"},
    {Status::InvalidResourceHandle,
     "cudaErrorInvalidResourceHandle",
     "invalid resource handle"},
    {Status::NotSupported,
     "cudaErrorNotSupported",
     "operation not supported on samedev's simulated GPUs"},
};

ErrorText text_of(Status status) {
  for (const ErrorText& row : error_texts) {
    if (row.status == status) {
      return row;
    }
  }
  return {status, "unrecognized error code", "unrecognized error code"};
}

} // namespace

Status remember(Status status) {
  if (status != Status::Success) {
    last_error = status;
  }
  return status;
}

extern "C" {

Status cudaGetLastError() {
  return std::exchange(last_error, Status::Success);
}

Status cudaPeekAtLastError() {
  return last_error;
}

const char* cudaGetErrorName(Status status) {
  return text_of(status).name;
}

const char* cudaGetErrorString(Status status) {
  return text_of(status).text;
}

Status cuGetErrorString(Status status, const char** text) {
  return answer(text, text_of(status).text);
}

} // extern "C"

} // namespace samedev::simulator

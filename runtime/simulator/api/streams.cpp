// CUDA's functions for streams and events. Work is done as soon as it is
// started, so waiting only leaves a record of the order.

#include <algorithm>

#include "../devices.h"
#include "../handles.h"
#include "../log.h"
#include "per_thread.h"

namespace samedev::simulator {
namespace {

constexpr int top_priority = -3;

Status require_handle(bool exists) {
  return remember(exists ? Status::Success : Status::InvalidResourceHandle);
}

Status host_waits(Handle handle) {
  record({"follow", "host", handle_key(handle)});
  return require_handle(stream_device(handle).has_value());
}

} // namespace

extern "C" {

Status cudaStreamCreate(Handle* stream) {
  return answer(stream, make_handle());
}

Status cudaStreamCreateWithFlags(Handle* stream, unsigned /*flags*/) {
  return cudaStreamCreate(stream);
}

Status cudaStreamCreateWithPriority(Handle* stream, unsigned, int priority) {
  return answer(stream, make_handle(std::clamp(priority, top_priority, 0)));
}

Status cudaStreamDestroy(Handle stream) {
  return require_handle(destroy_handle(stream));
}

Status cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  for (int* bound : {least, greatest}) {
    if (bound != nullptr) {
      *bound = bound == least ? 0 : top_priority;
    }
  }
  return Status::Success;
}

Status cudaStreamGetDevice(Handle stream, int* device) {
  const std::optional<int> owner = stream_device(stream);
  return owner ? answer(device, *owner) : require_handle(false);
}

Status cudaStreamGetPriority(Handle stream, int* priority) {
  return stream_device(stream) ? answer(priority, stream_priority(stream))
                               : require_handle(false);
}

Status cudaStreamQuery(Handle stream) {
  return host_waits(stream);
}

Status cudaStreamSynchronize(Handle stream) {
  return host_waits(stream);
}

Status cudaDeviceSynchronize() {
  record({"drain", std::to_string(use_current_device())});
  return Status::Success;
}

Status cudaStreamWaitEvent(Handle stream, Handle event, unsigned /*flags*/) {
  record({"follow", handle_key(stream), handle_key(event)});
  return require_handle(stream_device(stream) && handle_device(event));
}

// A capture cannot begin, so none is under way.
Status cudaStreamIsCapturing(Handle /*stream*/, int* capture) {
  return answer(capture, 0);
}

Status cudaStreamGetCaptureInfo(Handle /*stream*/, int* capture) {
  return answer(capture, 0);
}

Status cudaThreadExchangeStreamCaptureMode(int* mode) {
  thread_local int current = 0;
  std::swap(current, *mode);
  return Status::Success;
}

Status cudaEventCreate(Handle* event) {
  return answer(event, make_handle());
}

Status cudaEventCreateWithFlags(Handle* event, unsigned /*flags*/) {
  return cudaEventCreate(event);
}

Status cudaEventDestroy(Handle event) {
  return require_handle(destroy_handle(event));
}

Status cudaEventRecord(Handle event, Handle stream) {
  const std::optional<int> owner = handle_device(event);
  const std::optional<int> device = stream_device(stream);
  if (owner && device && owner != device) {
    log_fault(
        "'cudaEventRecord' gets another GPU's stream",
        "the event belongs to " + device_name(*owner) + ", and the stream to " +
            device_name(*device));
  }
  record({"follow", handle_key(event), handle_key(stream)});
  return require_handle(owner && device);
}

Status cudaEventRecordWithFlags(Handle event, Handle stream, unsigned) {
  return cudaEventRecord(event, stream);
}

Status cudaEventQuery(Handle event) {
  return host_waits(event);
}

Status cudaEventSynchronize(Handle event) {
  return host_waits(event);
}

// A benchmark repeats what is quick, so everything seems slow.
Status cudaEventElapsedTime(float* milliseconds, Handle start, Handle end) {
  return handle_device(start) && handle_device(end) ? answer(milliseconds, 500)
                                                    : require_handle(false);
}

SAMEDEV_ALSO_AS(cudaEventElapsedTime, _v2);
SAMEDEV_ALSO_AS(cudaEventRecord, _ptsz);
SAMEDEV_ALSO_AS(cudaEventRecordWithFlags, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamGetCaptureInfo, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamGetCaptureInfo, _v2);
SAMEDEV_ALSO_AS(cudaStreamGetDevice, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamGetPriority, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamIsCapturing, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamQuery, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamSynchronize, _ptsz);
SAMEDEV_ALSO_AS(cudaStreamWaitEvent, _ptsz);

} // extern "C"

} // namespace samedev::simulator

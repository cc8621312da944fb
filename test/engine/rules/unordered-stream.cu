// Work on a side stream must wait for the current one, which must then wait for it.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <ATen/cuda/CUDAEvent.h>

using at::cuda::CUDAEvent;
using at::cuda::CUDAStream;

static void launch_on(cudaStream_t stream, const Tensor& x) { kernel<<<1, 1, 0, stream>>>(x.data_ptr(), nullptr, nullptr); }

static void order(CUDAStream first, CUDAStream second) {
  CUDAEvent event;
  event.record(first);
  event.block(second);
}

// CHECK-DAG: from_the_pool: violated unordered-stream
static void from_the_pool(Tensor x) {
  const CUDAGuard guard(x.device());
  launch_on(at::cuda::getStreamFromPool(), x);
}

// CHECK-DAG: forked_and_joined: verified work
static void forked_and_joined(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream(), side = at::cuda::getStreamFromPool();
  order(current, side);
  launch_on(side, x);
  launch_on(current, x);
  order(side, current);
}

// CHECK-DAG: only_forked: violated unordered-stream
static void only_forked(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto side = at::cuda::getStreamFromPool();
  order(at::cuda::getCurrentCUDAStream(), side);
  launch_on(side, x);
}

// CHECK-DAG: only_joined: violated unordered-stream
static void only_joined(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto side = at::cuda::getStreamFromPool();
  launch_on(side, x);
  order(side, at::cuda::getCurrentCUDAStream());
}

// CHECK-DAG: recorded_before_the_work: violated unordered-stream
static void recorded_before_the_work(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream(), side = at::cuda::getStreamFromPool();
  order(current, side);
  CUDAEvent done;
  done.record(side);
  launch_on(side, x);
  done.block(current);
}

// CHECK-DAG: waits_for_the_wrong_event: violated unordered-stream
static void waits_for_the_wrong_event(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream(), side = at::cuda::getStreamFromPool();
  CUDAEvent ready(0), done(0);
  ready.record();
  ready.block(side);
  launch_on(side, x);
  done.record(side);
  ready.block(current);
}

// CHECK-DAG: joined_on_one_path: violated unordered-stream
static void joined_on_one_path(Tensor x, bool waits) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream(), side = at::cuda::getStreamFromPool();
  order(current, side);
  launch_on(side, x);
  if (waits) order(side, current);
}

// CHECK-DAG: overlaps_on_request: verified work
static void overlaps_on_request(Tensor x, bool overlaps) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream();
  const auto stream = overlaps ? at::cuda::getStreamFromPool() : current;
  if (overlaps) order(current, stream);
  launch_on(stream, x);
  if (overlaps) order(stream, current);
}

// CHECK-DAG: one_stream_for_each_chunk: verified work
static void one_stream_for_each_chunk(Tensor x, int64_t chunks) {
  const CUDAGuard guard(x.device());
  const auto current = at::cuda::getCurrentCUDAStream();
  std::vector<CUDAStream> sides;
  for (int64_t i = 0; i < chunks; ++i) sides.push_back(at::cuda::getStreamFromPool());
  for (const auto& side : sides) order(current, side);
  for (const auto& side : sides) launch_on(side, x);
  for (const auto& side : sides) order(side, current);
}

// CHECK-DAG: made_by_the_runtime: violated unordered-stream
static void made_by_the_runtime(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStream_t side;
  cudaStreamCreate(&side);
  launch_on(side, x);
  cudaStreamSynchronize(side);
}

// CHECK-DAG: runtime_events: verified work
static void runtime_events(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStream_t side;
  cudaEvent_t event;
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  cudaEventRecord(event, current_stream());
  cudaStreamWaitEvent(side, event);
  launch_on(side, x);
  cudaEventRecord(event, side);
  cudaEventSynchronize(event);
}

// CHECK-DAG: host_waits_on_both_sides: verified work
static void host_waits_on_both_sides(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto side = at::cuda::getStreamFromPool();
  cudaDeviceSynchronize();
  launch_on(side, x);
  side.synchronize();
}

// CHECK-DAG: leaves_the_wait_to_its_caller: verified work
static void leaves_the_wait_to_its_caller(Tensor x, int64_t event) {
  const CUDAGuard guard(x.device());
  const auto side = at::cuda::getStreamFromPool();
  order(at::cuda::getCurrentCUDAStream(), side);
  launch_on(side, x);
  cudaEventRecord(reinterpret_cast<cudaEvent_t>(event), side);
}

// CHECK-DAG: under_a_stream_guard: violated unordered-stream
static void under_a_stream_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  const at::cuda::CUDAStreamGuard on_side(at::cuda::getStreamFromPool());
  launch(x.data_ptr());
}

// CHECK-DAG: after_a_stream_guard: verified work
static void after_a_stream_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  { const at::cuda::CUDAStreamGuard on_side(at::cuda::getStreamFromPool()); }
  launch(x.data_ptr());
}

// CHECK-DAG: made_current: violated unordered-stream
static void made_current(Tensor x) {
  const CUDAGuard guard(x.device());
  const auto before = at::cuda::getCurrentCUDAStream();
  at::cuda::setCurrentCUDAStream(at::cuda::getStreamFromPool());
  launch(x.data_ptr());
  at::cuda::setCurrentCUDAStream(before);
}

// CHECK-DAG: on_the_callers_stream: verified work
static void on_the_callers_stream(Tensor x, int64_t stream) {
  const CUDAGuard guard(x.device());
  launch_on(reinterpret_cast<cudaStream_t>(stream), x);
}

// CHECK-DAG: touches_no_tensor: verified work
static void touches_no_tensor(Tensor x) {
  const CUDAGuard guard(x.device());
  void* scratch;
  cudaMalloc(&scratch, 4);
  kernel<<<1, 1, 0, at::cuda::getStreamFromPool()>>>(scratch, nullptr, nullptr);
}

// CHECK-DAG: copies_on_a_side_stream: violated unordered-stream
static void copies_on_a_side_stream(Tensor x) {
  const CUDAGuard guard(x.device());
  const float one = 1;
  cudaMemcpyAsync(x.data_ptr(), &one, 4, cudaMemcpyHostToDevice, at::cuda::getStreamFromPool());
}

static float read_back(const Tensor& x) {
  float value;
  cudaMemcpy(&value, x.data_ptr(), 4, cudaMemcpyDeviceToHost);
  return value;
}

// CHECK-DAG: reads_back_at_once: violated unordered-stream
static float reads_back_at_once(Tensor x) {
  run(x);
  return read_back(x);
}

// CHECK-DAG: waits_too_early: violated unordered-stream
static float waits_too_early(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaStreamSynchronize(current_stream());
  launch(x.data_ptr());
  return read_back(x);
}

// CHECK-DAG: reads_back_after_a_wait: verified work
static float reads_back_after_a_wait(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr());
  cudaStreamSynchronize(current_stream());
  return read_back(x);
}

// CHECK-DAG: reads_back_after_an_item: verified work
static float reads_back_after_an_item(Tensor x) {
  run(x);
  return x.item<float>() + read_back(x);
}

// A fill does not make the host wait, as a copy does.
// CHECK-DAG: cleared_on_the_default_stream: violated unordered-stream
static void cleared_on_the_default_stream(Tensor x) {
  cudaMemset(x.data_ptr(), 0, 4);
  run(x);
}

// CHECK-DAG: copied_in_before_the_work: verified work
static void copied_in_before_the_work(Tensor x) {
  const float one = 1;
  cudaMemcpy(x.data_ptr(), &one, 4, cudaMemcpyHostToDevice);
  run(x);
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("from_the_pool", &from_the_pool);
  m.def("forked_and_joined", &forked_and_joined);
  m.def("only_forked", &only_forked);
  m.def("only_joined", &only_joined);
  m.def("recorded_before_the_work", &recorded_before_the_work);
  m.def("waits_for_the_wrong_event", &waits_for_the_wrong_event);
  m.def("joined_on_one_path", &joined_on_one_path);
  m.def("overlaps_on_request", &overlaps_on_request);
  m.def("one_stream_for_each_chunk", &one_stream_for_each_chunk);
  m.def("made_by_the_runtime", &made_by_the_runtime);
  m.def("runtime_events", &runtime_events);
  m.def("host_waits_on_both_sides", &host_waits_on_both_sides);
  m.def("leaves_the_wait_to_its_caller", &leaves_the_wait_to_its_caller);
  m.def("under_a_stream_guard", &under_a_stream_guard);
  m.def("after_a_stream_guard", &after_a_stream_guard);
  m.def("made_current", &made_current);
  m.def("on_the_callers_stream", &on_the_callers_stream);
  m.def("touches_no_tensor", &touches_no_tensor);
  m.def("copies_on_a_side_stream", &copies_on_a_side_stream);
  m.def("reads_back_at_once", &reads_back_at_once);
  m.def("waits_too_early", &waits_too_early);
  m.def("reads_back_after_a_wait", &reads_back_after_a_wait);
  m.def("reads_back_after_an_item", &reads_back_after_an_item);
  m.def("cleared_on_the_default_stream", &cleared_on_the_default_stream);
  m.def("copied_in_before_the_work", &copied_in_before_the_work);
}

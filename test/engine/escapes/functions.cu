// A function that an op stores, returns or hands on is run, or is a doubt.
// RUN: %lint %s | %check_verdicts %s

#include "../Inputs/launch.h"
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <queue>
#include <sys/sysinfo.h>

void call_later(std::function<void()> work);

// CHECK-DAG: steps_in_a_list: violated missing-check
static void steps_in_a_list(Tensor x, Tensor y) {
  std::vector<std::function<void()>> steps;
  steps.emplace_back([&] { run(x, y); });
  for (const auto& step : steps) step();
}

// CHECK-DAG: steps_in_a_map: violated missing-check
static void steps_in_a_map(Tensor x, Tensor y) {
  std::map<int, std::function<void()>> steps;
  steps.emplace(1, [&] { run(x, y); });
  for (const auto& [rank, step] : steps) step();
}

// CHECK-DAG: step_in_an_optional: violated missing-check
static void step_in_an_optional(Tensor x, Tensor y) {
  const std::optional<std::function<void()>> step = [&] { run(x, y); };
  (*step)();
}

// CHECK-DAG: generic_step: unverified unverified-op
static void generic_step(Tensor x, Tensor y) {
  std::vector<std::function<void(int)>> steps;
  steps.emplace_back([&](auto) { run(x, y); });
  steps[0](1);
}

// CHECK-DAG: bound_arguments: unverified unverified-op
static void bound_arguments(Tensor x, Tensor y) {
  std::bind([](const Tensor& a, const Tensor& b) { run(a, b); }, x, y)();
}

// CHECK-DAG: returns_a_faulty_hook: violated missing-guard
static std::function<void()> returns_a_faulty_hook(Tensor x) {
  const CUDAGuard guard(x.device());
  return [x] { launch(x.data_ptr()); };
}

// CHECK-DAG: returns_a_sound_hook: verified work
static std::function<void()> returns_a_sound_hook(Tensor x, Tensor y) {
  require_same(x, y);
  return [x, y] { run(x, y); };
}

static std::queue<std::function<void()>> pending;

// CHECK-DAG: queues_a_fault: violated missing-check
static void queues_a_fault(Tensor x, Tensor y) {
  pending.push([x, y] { run(x, y); });
}

// CHECK-DAG: hands_on_under_a_guard: unverified unverified-op
static void hands_on_under_a_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  call_later([x] { launch(x.data_ptr()); });
}

// CHECK-DAG: sorts_by_size: verified work
static void sorts_by_size(Tensor x, std::vector<int> sizes) {
  const CUDAGuard guard(x.device());
  if (std::lower_bound(sizes.begin(), sizes.end(), 3, [](int a, int b) { return a > b; }) != sizes.end())
    launch(x.data_ptr());
}

// No table has this function, or its header.
static int lane_count() { return get_nprocs(); }

// CHECK-DAG: unseen_call_under_a_guard: unverified unverified-op
static void unseen_call_under_a_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  if (lane_count() > 0) launch(x.data_ptr());
}

// CHECK-DAG: unseen_call_before_a_guard: verified work
static void unseen_call_before_a_guard(Tensor x) {
  if (lane_count() > 0) run(x);
}

// CHECK-DAG: c_library_under_a_guard: verified work
static void c_library_under_a_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  if (getenv("LANES") && rand() > 0) launch(x.data_ptr());
}

void run_on(cudaStream_t stream);

// CHECK-DAG: unseen_call_gets_a_stream: unverified unverified-op
static void unseen_call_gets_a_stream() { run_on(current_stream()); }

// CHECK-DAG: launches_in_a_deleter: unverified unverified-op
static void launches_in_a_deleter(Tensor x, Tensor y) {
  const std::shared_ptr<void> at_exit(nullptr, [&](void*) { run(x, y); });
}

// CHECK-DAG: replaced_through_a_reference: violated incomplete-check(z)
static void replaced_through_a_reference(Tensor x, Tensor y, Tensor z) {
  require_same(x, y);
  std::invoke([&](Tensor& target) { target = z; }, std::ref(y));
  run(x, y);
}

PYBIND11_MODULE(escapes_functions, m) {
  m.def("steps_in_a_list", &steps_in_a_list);
  m.def("steps_in_a_map", &steps_in_a_map);
  m.def("step_in_an_optional", &step_in_an_optional);
  m.def("generic_step", &generic_step);
  m.def("bound_arguments", &bound_arguments);
  m.def("returns_a_faulty_hook", &returns_a_faulty_hook);
  m.def("returns_a_sound_hook", &returns_a_sound_hook);
  m.def("queues_a_fault", &queues_a_fault);
  m.def("hands_on_under_a_guard", &hands_on_under_a_guard);
  m.def("sorts_by_size", &sorts_by_size);
  m.def("unseen_call_under_a_guard", &unseen_call_under_a_guard);
  m.def("unseen_call_before_a_guard", &unseen_call_before_a_guard);
  m.def("c_library_under_a_guard", &c_library_under_a_guard);
  m.def("unseen_call_gets_a_stream", &unseen_call_gets_a_stream);
  m.def("launches_in_a_deleter", &launches_in_a_deleter);
  m.def("replaced_through_a_reference", &replaced_through_a_reference);
}

// The current device belongs to a thread, so a guard does not reach the threads that an op starts.
// RUN: %lint %s | %check_verdicts %s

#include "../Inputs/launch.h"
#include <future>
#include <pthread.h>
#include <thread>

static void bare(Tensor x) { launch(x.data_ptr()); }

// CHECK-DAG: guard_outside_a_thread: violated missing-guard
static void guard_outside_a_thread(Tensor x) {
  const CUDAGuard guard(x.device());
  std::thread(bare, x).join();
}

// CHECK-DAG: guard_inside_a_thread: verified work
static void guard_inside_a_thread(Tensor x) {
  std::thread([](Tensor t) { run(t); }, x).join();
}

// CHECK-DAG: threads_in_a_list: violated missing-check
static void threads_in_a_list(Tensor x, Tensor y, int count) {
  std::vector<std::thread> workers;
  for (int i = 0; i < count; ++i) workers.emplace_back([=] { run(x, y); });
  for (std::thread& worker : workers) worker.join();
}

// CHECK-DAG: thread_on_the_heap: violated missing-guard
static void thread_on_the_heap(Tensor x) {
  const CUDAGuard guard(x.device());
  const std::function<void()> work = [&] { bare(x); };
  std::make_shared<std::thread>(work)->join();
}

// CHECK-DAG: in_a_future: violated missing-guard
static void in_a_future(Tensor x) {
  const CUDAGuard guard(x.device());
  std::async(std::launch::async, bare, x).get();
}

static void* bare_start(void* tensor) {
  bare(*static_cast<Tensor*>(tensor));
  return nullptr;
}

// CHECK-DAG: in_a_pthread: violated missing-guard
static void in_a_pthread(Tensor x) {
  const CUDAGuard guard(x.device());
  pthread_t thread;
  pthread_create(&thread, nullptr, bare_start, &x);
}

// CHECK-DAG: guard_outside_a_region: violated missing-guard
static void guard_outside_a_region(Tensor x) {
  const CUDAGuard guard(x.device());
#pragma omp parallel num_threads(2)
  {
#pragma omp critical
    bare(x);
  }
}

// CHECK-DAG: guard_inside_a_region: verified work
static void guard_inside_a_region(Tensor x, std::vector<int> rows) {
#pragma omp parallel for
  for (size_t i = 0; i < rows.size(); ++i) run(x);
}

// CHECK-DAG: launch_after_a_region: verified work
static void launch_after_a_region(Tensor x, std::vector<int> rows) {
  const CUDAGuard guard(x.device());
  int64_t total = 0;
#pragma omp parallel for reduction(+ : total)
  for (size_t i = 0; i < rows.size(); ++i) total += x.size(rows[i]);
  if (total > 0) bare(x);
}

PYBIND11_MODULE(escapes_threads, m) {
  m.def("guard_outside_a_thread", &guard_outside_a_thread);
  m.def("guard_inside_a_thread", &guard_inside_a_thread);
  m.def("threads_in_a_list", &threads_in_a_list);
  m.def("thread_on_the_heap", &thread_on_the_heap);
  m.def("in_a_future", &in_a_future);
  m.def("in_a_pthread", &in_a_pthread);
  m.def("guard_outside_a_region", &guard_outside_a_region);
  m.def("guard_inside_a_region", &guard_inside_a_region);
  m.def("launch_after_a_region", &launch_after_a_region);
}

// Times a same-device check of four tensors that passes, and prints the ratios
// of samedev's macros to their peers. The guards need two GPUs, which
// `samedev simulate` can supply.

#include <ATen/TensorUtils.h>
#include <benchmark/benchmark.h>
#include <samedev/torch.h>

#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "test/runtime/named_devices.h"

#ifdef WITH_CUDA_GUARD
#include <c10/cuda/CUDAGuard.h>
#endif

namespace {

using Arg = const at::Tensor&;

// Each is a function of its own, as an op is.

C10_NOINLINE void samedev_check(Arg a, Arg b, Arg c, Arg d) {
  SAMEDEV_CHECK(a, b, c, d);
}

C10_ALWAYS_INLINE void compare(c10::Device device, Arg b, Arg c, Arg d) {
  TORCH_CHECK(b.device() == device, "b must be on the device of a");
  TORCH_CHECK(c.device() == device, "c must be on the device of a");
  TORCH_CHECK(d.device() == device, "d must be on the device of a");
}

C10_NOINLINE void hand_written(Arg a, Arg b, Arg c, Arg d) {
  compare(a.device(), b, c, d);
}

C10_NOINLINE void check_all_same_gpu(Arg a, Arg b, Arg c, Arg d) {
  at::checkAllSameGPU(
      "op", {{a, "a", 1}, {b, "b", 2}, {c, "c", 3}, {d, "d", 4}});
}

using Op = void(Arg, Arg, Arg, Arg);

template <Op* Check>
void time_check(benchmark::State& state) {
  using samedev::test::tensor_on;
  const std::vector tensors{
      tensor_on("cuda:1"),
      tensor_on("cuda:1"),
      tensor_on("cuda:1"),
      tensor_on("cuda:1")};
  const at::Tensor* t = tensors.data();
  for ([[maybe_unused]] auto round : state) {
    Check(t[0], t[1], t[2], t[3]);
    benchmark::ClobberMemory();
  }
}

// Those with the same name before the slash are compared.
BENCHMARK(time_check<samedev_check>)->Name("check/SAMEDEV_CHECK");
BENCHMARK(time_check<hand_written>)->Name("check/hand-written");
BENCHMARK(time_check<check_all_same_gpu>)->Name("check/at::checkAllSameGPU");

#ifdef WITH_CUDA_GUARD

C10_NOINLINE void samedev_guard(Arg a, Arg b, Arg c, Arg d) {
  SAMEDEV_GUARD(a, b, c, d);
}

C10_NOINLINE void cuda_guard(Arg a, Arg b, Arg c, Arg d) {
  const c10::Device device = a.device();
  TORCH_CHECK(device.is_cuda(), "a must be on a GPU");
  compare(device, b, c, d);
  const c10::cuda::CUDAGuard guard(device);
}

template <Op* Guard, c10::DeviceIndex Current>
void time_guard(benchmark::State& state) {
  if (c10::cuda::device_count() < 2) {
    state.SkipWithError("it needs two GPUs: run it under 'samedev simulate'");
    return;
  }
  // PyTorch would put off the switch back to a GPU that has no context.
  C10_CUDA_CHECK(cudaSetDevice(Current));
  time_check<Guard>(state);
}

BENCHMARK(time_guard<samedev_guard, 1>)->Name("stay/SAMEDEV_GUARD");
BENCHMARK(time_guard<cuda_guard, 1>)->Name("stay/CUDAGuard");
BENCHMARK(time_guard<samedev_guard, 0>)->Name("switch/SAMEDEV_GUARD");
BENCHMARK(time_guard<cuda_guard, 0>)->Name("switch/CUDAGuard");

#endif

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.iterations > 0 &&
          (run.aggregate_name.empty() || run.aggregate_name == "median")) {
        const std::string& name = run.run_name.function_name;
        auto& times =
            name.find("/SAMEDEV_") != std::string::npos ? own_ : rivals_;
        times[name] = run.GetAdjustedCPUTime();
      }
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void Finalize() override {
    for (const auto& [name, time] : own_) {
      const std::string group = name.substr(0, name.find('/') + 1);
      for (const auto& [rival, its_time] : rivals_) {
        if (rival.starts_with(group)) {
          std::cout << name << " takes " << std::setprecision(3)
                    << time / its_time << " times as long as "
                    << rival.substr(group.size()) << '\n';
        }
      }
    }
  }

 private:
  std::map<std::string, double> own_;
  std::map<std::string, double> rivals_;
};

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
}

// Times a same-device check of four tensors that passes, and prints the ratios
// of SAMEDEV_CHECK to its peers.

#include <ATen/TensorUtils.h>
#include <benchmark/benchmark.h>
#include <samedev/torch.h>

#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "test/runtime/named_devices.h"

namespace {

using Arg = const at::Tensor&;

// Each is a function of its own, as an op is.

C10_NOINLINE void samedev_check(Arg a, Arg b, Arg c, Arg d) {
  SAMEDEV_CHECK(a, b, c, d);
}

C10_NOINLINE void hand_written(Arg a, Arg b, Arg c, Arg d) {
  const c10::Device device = a.device();
  TORCH_CHECK(b.device() == device, "b must be on the device of a");
  TORCH_CHECK(c.device() == device, "c must be on the device of a");
  TORCH_CHECK(d.device() == device, "d must be on the device of a");
}

C10_NOINLINE void check_all_same_gpu(Arg a, Arg b, Arg c, Arg d) {
  at::checkAllSameGPU(
      "op", {{a, "a", 1}, {b, "b", 2}, {c, "c", 3}, {d, "d", 4}});
}

template <void (*Check)(Arg, Arg, Arg, Arg)>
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

BENCHMARK(time_check<samedev_check>)->Name("SAMEDEV_CHECK");
BENCHMARK(time_check<hand_written>)->Name("hand-written");
BENCHMARK(time_check<check_all_same_gpu>)->Name("at::checkAllSameGPU");

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name.empty() || run.aggregate_name == "median") {
        times_[run.run_name.function_name] = run.GetAdjustedCPUTime();
      }
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void Finalize() override {
    const auto own = times_.find("SAMEDEV_CHECK");
    for (const auto& [name, time] : times_) {
      if (own != times_.end() && name != own->first) {
        std::cout << name << " takes " << std::setprecision(3)
                  << time / own->second << " times as long as SAMEDEV_CHECK\n";
      }
    }
  }

 private:
  std::map<std::string, double> times_;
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

// The smallest call of an op that shows a finding's fault.

#ifndef SAMEDEV_CHECKS_REPORT_EXAMPLE_H
#define SAMEDEV_CHECKS_REPORT_EXAMPLE_H

#include "checks/report/Position.h"
#include <optional>
#include <variant>
#include <vector>

namespace samedev {

/// Devices are spelt as in PyTorch, such as `cuda:1` and `cpu`.
struct Example {
  struct Tensor {
    /// Such as `bias`, `params.scale` or `inputs[1]`.
    std::string Name;
    std::string Device;
  };

  struct Scalar {
    /// An argument, or something about one, such as `x.numel()`.
    std::string Name;
    /// Nothing stands for `None`.
    std::optional<std::variant<int64_t, bool, std::string>> Value;
  };

  std::string Current;
  /// All that the call passes.
  std::vector<Tensor> Tensors;
  /// Only those that matter.
  std::vector<Scalar> Scalars;
  bool IsOnSideStream = false;
  /// Whether PyTorch has yet to make its switch to `Current`.
  bool IsPutOff = false;
  /// If not empty, the same call was made before, entirely on this device.
  std::string Earlier;

  /// A sentence on what is special about the call, and on what follows.
  std::string Outcome;
  /// Where that happens.
  Position Where;
};

/// As in Python.
std::string spellValue(const Example::Scalar &Given);

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_EXAMPLE_H

// The sentence on what is special about an example, and on what follows.

#ifndef SAMEDEV_CHECKS_LINT_EXAMPLEWORDING_H
#define SAMEDEV_CHECKS_LINT_EXAMPLEWORDING_H

#include "checks/rules/RuleContext.h"

namespace samedev {

struct ExampleHarm {
  Harm Does = Harm::None;
  /// The kernel or function at which it goes wrong.
  std::string Work;
  /// Whether the foreign memory is the host's.
  bool IsHostMemory = false;
  /// A tensor of the work that is on the same device as most, if there is one.
  std::string Main = {};
};

std::string describeExample(const Example &Call, const ExampleHarm &What);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_EXAMPLEWORDING_H

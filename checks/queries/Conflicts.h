// Finds the device work whose tensors may be on different devices, and the
// group of tensors that the op has proven together by then. `missing-check` and
// `incomplete-check` differ only in whether there is such a group.

#ifndef SAMEDEV_CHECKS_QUERIES_CONFLICTS_H
#define SAMEDEV_CHECKS_QUERIES_CONFLICTS_H

#include "checks/queries/LocalNames.h"

namespace samedev {

class OpQueries;

struct Conflict {
  const analysis::Event *Work = nullptr;
  /// The check that should have covered the culprits; null without a group.
  const analysis::Event *Check = nullptr;
  Arguments Group;
  /// Those outside the group; without one, all that may disagree.
  Arguments Culprits;
  /// The condition on which two of the buffers are on different devices.
  analysis::Term Disagree = nullptr;
};

std::vector<Conflict> findConflicts(OpQueries &C);

bool isCheck(const analysis::Event &E);

/// The check before `Work` that is most likely to be about any of the tensors.
const analysis::Event *checkOf(OpQueries &C, const analysis::Event &Work,
                               const Arguments &Tensors);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_CONFLICTS_H

// What a function's body refers to, read off its facts without running it.

#ifndef SAMEDEV_CHECKS_LINK_REFERENCES_H
#define SAMEDEV_CHECKS_LINK_REFERENCES_H

#include "checks/link/Program.h"

namespace samedev::analysis {

struct Reference {
  /// It has a body.
  const LinkedFunction *Target;
  Site At;
  /// Whether it is called there. If not, it is handed on or stored.
  bool IsCall;
};

/// In the order of the source, with repeats.
std::vector<Reference> referencesOf(const Program &P, const LinkedFunction &F);

/// Where the body itself launches a kernel, or calls a GPU library.
llvm::SmallVector<Site> launchesIn(const Program &P, const LinkedFunction &F);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_LINK_REFERENCES_H

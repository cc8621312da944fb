// Tells which of the code that has no facts may launch work or register an op.

#ifndef SAMEDEV_CHECKS_LINK_OMISSIONS_H
#define SAMEDEV_CHECKS_LINK_OMISSIONS_H

#include "checks/link/Program.h"

namespace samedev::analysis {

struct LinkedOmission {
  const facts::FileFacts *File;
  const facts::Omission *Facts;
};

/// The omissions that hide a launch or a registration from every file. One in
/// a header is there for each file that includes it.
std::vector<LinkedOmission> findOmissions(const Program &P);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_LINK_OMISSIONS_H

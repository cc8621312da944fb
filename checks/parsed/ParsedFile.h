// All that is kept of one source: its facts, which the analysis reads, and what
// only fixes and reports need.

#ifndef SAMEDEV_CHECKS_PARSED_PARSEDFILE_H
#define SAMEDEV_CHECKS_PARSED_PARSEDFILE_H

#include "checks/parsed/Syntax.h"

namespace samedev {

struct ParsedFile : facts::FileFacts {
  FileSyntax Syntax;
  /// What the user might do about a failure.
  std::string Hint;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_PARSED_PARSEDFILE_H

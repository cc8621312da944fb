// All that is kept of one source: its facts, which the analysis reads, and what
// only fixes and reports need.

#ifndef SAMEDEV_CHECKS_PARSED_PARSEDFILE_H
#define SAMEDEV_CHECKS_PARSED_PARSEDFILE_H

#include "checks/parsed/Syntax.h"
#include "llvm/ADT/StringRef.h"
#include <string_view>

namespace samedev {

/// Ends the `-D` flag of a macro whose real value is not known. As a comment it
/// changes nothing else.
constexpr std::string_view StandInMark = "/*stand-in*/";
/// In a source that a script composes, it takes the place of what is not known.
constexpr llvm::StringRef UnknownTextMacro = "SAMEDEV_UNKNOWN_VALUE";

struct ParsedFile : facts::FileFacts {
  FileSyntax Syntax;
  /// What the user might do about a failure.
  std::string Hint;
  bool HasGuessedFlags = false;
  /// Whether the compiler found an error that bears on the host's code.
  bool HasErrors = false;
  /// The directives of the project's branches that were never entered.
  std::vector<facts::Location> SkippedBranches;
  /// Whether it is Python that is only there for what other files need of it.
  bool IsContext = false;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_PARSED_PARSEDFILE_H

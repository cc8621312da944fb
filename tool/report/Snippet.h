// Quotes a line of source as Clang does, with a caret and a suggested
// insertion.

#ifndef SAMEDEV_TOOL_REPORT_SNIPPET_H
#define SAMEDEV_TOOL_REPORT_SNIPPET_H

#include "checks/report/Report.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace samedev {

/// Whether one snippet can show both places.
bool fitsOneSnippet(const Position &Caret, const Position &Inserted);

/// Prints nothing if the file cannot be read.
void printSnippet(const Position &Caret, const std::optional<Insertion> &FixIt,
                  llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_SNIPPET_H

// The report for people, in the manner of a compiler. It is coloured if the
// stream has colours enabled.

#ifndef SAMEDEV_TOOL_REPORT_TEXT_H
#define SAMEDEV_TOOL_REPORT_TEXT_H

#include "checks/report/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

/// The launches that one edit mends are shown as one.
void printFindings(const Report &Outcome, llvm::raw_ostream &OS);

/// One line for each finding.
void printConcise(const Report &Outcome, llvm::raw_ostream &OS);

/// Files with the same hint are listed together, above that hint.
void printFailures(llvm::ArrayRef<FailedFile> Failed, llvm::raw_ostream &OS);

/// Says how many findings have fixes, if any has.
void printFixHint(const Report &Outcome, llvm::raw_ostream &OS);

/// Prints nothing if the report has an op.
void printNoOpWarning(const Report &Outcome, llvm::raw_ostream &OS);

/// The message's first line is the error, and each further one a note.
void printFatalError(llvm::StringRef Message, llvm::raw_ostream &OS);

void printWarning(llvm::StringRef Message, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_TEXT_H

// The `explain` command: a rule's page, or the list of rules.

#ifndef SAMEDEV_TOOL_REPORT_EXPLAIN_H
#define SAMEDEV_TOOL_REPORT_EXPLAIN_H

#include "checks/report/Rules.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printRuleList(llvm::ArrayRef<Rule> Table, llvm::raw_ostream &OS);

/// In Markdown. Empty if the build lacked it.
llvm::StringRef rulePage(const Rule &Row);

llvm::Error printRulePage(const Rule &Row, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_EXPLAIN_H

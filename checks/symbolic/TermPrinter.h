// Prints terms for people. Terms share their parts, so each large part is
// printed once, under a name such as `$3`.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_TERMPRINTER_H
#define SAMEDEV_CHECKS_SYMBOLIC_TERMPRINTER_H

#include "checks/symbolic/Terms.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace samedev::analysis {

class TermPrinter {
public:
  /// One line.
  std::string print(Term A);
  /// Writes a line for each name that is new since the last call.
  void flushNames(llvm::raw_ostream &OS, unsigned Indent);

private:
  std::string part(Term A);
  std::string operand(Term A, TermKind Within);
  std::string list(llvm::ArrayRef<Term> Terms);
  std::string symbol(Term A);
  std::string sum(Term A);
  size_t numberOf(Term A);

  llvm::DenseMap<Term, size_t> Names;
  std::vector<std::string> Definitions;
  size_t Flushed = 0;
  /// For unknowns and variables, in the order in which they were printed.
  llvm::DenseMap<std::tuple<const Role *, int64_t, llvm::StringRef>, size_t>
      Numbers;
};

/// Prints a term to standard error, for use in a debugger.
void dump(Term A);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_TERMPRINTER_H

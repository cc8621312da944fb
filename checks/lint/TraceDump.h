// Writes what `--dump-trace` prints: an op's events with their conditions, the
// questions that each rule puts to Z3, and the formula of each finding.

#ifndef SAMEDEV_CHECKS_LINT_TRACEDUMP_H
#define SAMEDEV_CHECKS_LINT_TRACEDUMP_H

#include "checks/rules/RuleContext.h"
#include "checks/symbolic/TermPrinter.h"

namespace samedev {

class TraceDump {
public:
  explicit TraceDump(analysis::Solver &Z) : Z(Z) {}

  /// Writes the events, and listens to the questions until `endTrace`.
  void startTrace(const analysis::EntryPoint &Op, RuleContext &C);
  void startRule(RuleId Id);
  void endTrace(RuleContext &C);

  const std::string &text() const { return Text; }

private:
  void write(const analysis::Event &E);
  void line(unsigned Indent, llvm::StringRef Label, analysis::Term Value);
  std::string nameOf(const analysis::Event &E) const;

  analysis::Solver &Z;
  llvm::ArrayRef<analysis::Event> Events;
  analysis::TermPrinter Printer;
  std::string Text;
  llvm::raw_string_ostream OS{Text};
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_TRACEDUMP_H

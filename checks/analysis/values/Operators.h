// Built-in operators. Sums and comparisons are exact. The rest are folded on
// numbers, and otherwise only known to be functions of their operands.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_OPERATORS_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_OPERATORS_H

#include "checks/analysis/state/RunContext.h"
#include "checks/facts/Operators.h"

namespace samedev::analysis {

Term applyOperator(RunContext &R, facts::Operator Op,
                   llvm::ArrayRef<Term> Operands);

/// For any other pure operator, or a named constant.
Term applyUninterpreted(RunContext &R, llvm::StringRef Name,
                        llvm::ArrayRef<Term> Operands);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_OPERATORS_H

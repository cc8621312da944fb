// Finds the arguments, other than tensors, on which a fault turns.

#ifndef SAMEDEV_CHECKS_LINT_SCALARARGUMENTS_H
#define SAMEDEV_CHECKS_LINT_SCALARARGUMENTS_H

#include "checks/report/Example.h"
#include "checks/symbolic/Valuation.h"

namespace samedev {

/// How source code would name a part of an argument: `params.inputs[1]`.
std::string indexedNameOf(analysis::Valuation &Values, analysis::Term Path);

/// The numbers, strings and `None`s that are among the reasons for the values.
/// `Tensors` has the slots of the arguments that are tensors.
std::vector<Example::Scalar>
decisiveScalars(analysis::Terms &T, analysis::Valuation &Values,
                const llvm::DenseSet<analysis::Term> &Tensors);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_SCALARARGUMENTS_H

// The constructors of the modelled types.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EFFECTS_CONVERSIONS_H
#define SAMEDEV_CHECKS_ANALYSIS_EFFECTS_CONVERSIONS_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Builds a value of a type, as its constructor would from these arguments.
Term convert(RunContext &R, llvm::ArrayRef<Operand> All, TypeRef To);

/// The tensor whose memory a pointer leads to, which may be one that is lost.
Term tensorAt(RunContext &R, Term Pointer);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EFFECTS_CONVERSIONS_H

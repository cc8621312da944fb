// A tensor is a handle, so resizing it in place changes what all its other
// names see. Those hold the old term, and are brought up to date when they are
// read.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_RESIZING_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_RESIZING_H

#include "checks/analysis/domain/Tensors.h"
#include "checks/symbolic/Machine.h"

namespace samedev::analysis {

/// Forgets the shape of the tensor, of its views and copies, and of the other
/// elements of its list: any of them may be the same object.
void noteResized(Machine &M, const TensorParts &Parts);

/// The tensor with the shape that it has now.
Term withPresentShape(Machine &M, Term Tensor);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_RESIZING_H

// Asks what the op's pack checks and declarations say of an argument.

#ifndef SAMEDEV_CHECKS_QUERIES_NAMEDTENSORS_H
#define SAMEDEV_CHECKS_QUERIES_NAMEDTENSORS_H

#include "checks/queries/OpQueries.h"

namespace samedev {

/// Whether any of them names it, or may do so where the trace is cut short.
bool isNamedAnywhere(OpQueries &C, const analysis::TensorArgument &A);

/// Whether a marker lets it be elsewhere, which a new check would not.
bool isMarked(OpQueries &C, const analysis::TensorArgument &A);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_NAMEDTENSORS_H

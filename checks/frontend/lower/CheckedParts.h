// Finds the `samedev::TensorTraits` of the classes that a check is given.

#ifndef SAMEDEV_CHECKS_FRONTEND_LOWER_CHECKEDPARTS_H
#define SAMEDEV_CHECKS_FRONTEND_LOWER_CHECKEDPARTS_H

#include "checks/frontend/lower/Builder.h"

namespace samedev::extract {

/// Notes what is compared of each class within the arguments of `Check`.
void describeCheckedParts(Builder &B, const clang::FunctionDecl &Check,
                          clang::SourceLocation Loc);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_LOWER_CHECKEDPARTS_H

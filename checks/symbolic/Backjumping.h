// Looks for values that satisfy some conditions among a few likely ones, by
// conflict-directed backjumping. It often fails where Z3 would not, but Z3
// takes milliseconds for even the easiest question.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_BACKJUMPING_H
#define SAMEDEV_CHECKS_SYMBOLIC_BACKJUMPING_H

#include "checks/symbolic/Valuation.h"
#include <memory>

namespace samedev::analysis {

/// Each of `Preferences` is a symbol that is to be 0 or 1, and which of the two
/// if it can. Where they conflict, the earlier ones win. Null if it finds none.
std::unique_ptr<Valuation>
findLikelyValues(llvm::ArrayRef<Term> Conditions,
                 llvm::ArrayRef<std::pair<Term, bool>> Preferences);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_BACKJUMPING_H

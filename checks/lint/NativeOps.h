// Finds the ops of C++ that a dotted name in Python may mean.

#ifndef SAMEDEV_CHECKS_LINT_NATIVEOPS_H
#define SAMEDEV_CHECKS_LINT_NATIVEOPS_H

#include "checks/report/Report.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace samedev {

class NativeOps {
public:
  explicit NativeOps(llvm::ArrayRef<Op> Ops);

  /// By their positions in the report. `Caller` is the path of the Python file.
  llvm::SmallVector<size_t, 2> find(llvm::StringRef Name,
                                    llvm::StringRef Caller) const;
  /// Whether the name may be that of the op's module or namespace, or lie in
  /// it.
  bool isInModuleOf(llvm::StringRef Name, size_t Op) const;

private:
  llvm::ArrayRef<Op> Ops;
  llvm::StringMap<llvm::SmallVector<size_t, 2>> ByName;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_NATIVEOPS_H

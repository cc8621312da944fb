// The cells of one path's memory. Copies share what neither has changed, so a
// branch costs little, and a join looks only at what differs.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H
#define SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <array>

namespace samedev::analysis {

/// Stack cells count up from 0, and heap cells down from -1.
using CellId = int64_t;

class Memory {
public:
  /// Null if the cell was never written.
  Term get(CellId Cell) const;
  void set(CellId Cell, Term Value);
  /// Forgets the stack from this cell up.
  void popStack(CellId First);
  /// The cells whose values may differ.
  llvm::SmallVector<CellId> differences(const Memory &Other) const;

private:
  static constexpr size_t PageSize = 32;
  struct Page : llvm::RefCountedBase<Page> {
    std::array<Term, PageSize> Cells = {};
  };

  /// The stack's pages, and the heap's.
  std::array<llvm::SmallVector<llvm::IntrusiveRefCntPtr<Page>, 8>, 2> Pages;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H

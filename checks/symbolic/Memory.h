// The cells of one path's memory. Copies share what neither has changed, so a
// branch costs little, and a join looks only at what differs.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H
#define SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H

#include "checks/symbolic/Terms.h"
#include <array>
#include <memory>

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
  using Page = std::array<Term, PageSize>;

  /// The stack's pages, and the heap's.
  std::array<llvm::SmallVector<std::shared_ptr<Page>, 4>, 2> Pages;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_MEMORY_H

#include "checks/symbolic/Memory.h"

namespace samedev::analysis {

static size_t regionOf(CellId Cell) { return Cell < 0 ? 1 : 0; }
static size_t offsetOf(CellId Cell) { return Cell < 0 ? -Cell - 1 : Cell; }

Term Memory::get(CellId Cell) const {
  const auto &Region = Pages[regionOf(Cell)];
  size_t Index = offsetOf(Cell) / PageSize;
  if (Index >= Region.size() || !Region[Index])
    return nullptr;
  return Region[Index]->Cells[offsetOf(Cell) % PageSize];
}

void Memory::set(CellId Cell, Term Value) {
  if (get(Cell) == Value)
    return;
  auto &Region = Pages[regionOf(Cell)];
  size_t Index = offsetOf(Cell) / PageSize;
  if (Index >= Region.size())
    Region.resize(Index + 1);
  llvm::IntrusiveRefCntPtr<Page> &Own = Region[Index];
  if (!Own)
    Own = llvm::makeIntrusiveRefCnt<Page>();
  else if (Own.useCount() > 1)
    Own = llvm::makeIntrusiveRefCnt<Page>(*Own);
  Own->Cells[offsetOf(Cell) % PageSize] = Value;
}

void Memory::popStack(CellId First) {
  size_t Kept = (First + PageSize - 1) / PageSize;
  if (Pages[0].size() > Kept)
    Pages[0].truncate(Kept);
  for (CellId Cell = First; Cell % PageSize != 0; ++Cell)
    set(Cell, nullptr);
}

llvm::SmallVector<CellId> Memory::differences(const Memory &Other) const {
  static constexpr std::array<Term, PageSize> Blank = {};
  llvm::SmallVector<CellId> Cells;
  for (size_t Region = 0; Region != Pages.size(); ++Region) {
    const auto &Mine = Pages[Region];
    const auto &Theirs = Other.Pages[Region];
    for (size_t I = 0; I != std::max(Mine.size(), Theirs.size()); ++I) {
      const auto &A = I < Mine.size() && Mine[I] ? Mine[I]->Cells : Blank;
      const auto &B = I < Theirs.size() && Theirs[I] ? Theirs[I]->Cells : Blank;
      for (size_t J = 0; &A != &B && J != PageSize; ++J)
        if (const auto Offset = static_cast<CellId>((I * PageSize) + J);
            A[J] != B[J])
          Cells.push_back(Region == 0 ? Offset : -Offset - 1);
    }
  }
  return Cells;
}

} // namespace samedev::analysis

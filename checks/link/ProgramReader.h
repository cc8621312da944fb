// One run's only way into the program. It notes each file whose facts it hands
// out, so a verdict is known to stand while those files link as they did.

#ifndef SAMEDEV_CHECKS_LINK_PROGRAMREADER_H
#define SAMEDEV_CHECKS_LINK_PROGRAMREADER_H

#include "checks/link/Program.h"
#include "llvm/ADT/BitVector.h"

namespace samedev::analysis {

class ProgramReader {
public:
  explicit ProgramReader(const Program &P) : P(P), Read(P.fileCount()) {}

  const LinkedFunction &function(const facts::FileFacts &File, int64_t Id) {
    return noted(&P.function(File, Id));
  }
  const LinkedFunction &function(int64_t Index) {
    return noted(&P.function(Index));
  }
  const GlobalVariable &global(const facts::FileFacts &File, int64_t Id) {
    return noted(&P.global(File, Id));
  }
  const GlobalVariable &global(int64_t Index) {
    return noted(&P.global(Index));
  }

  llvm::SmallVector<const LinkedFunction *, 1>
  definitions(const LinkedFunction &F) {
    llvm::SmallVector<const LinkedFunction *, 1> Bodies = P.definitions(F);
    for (const LinkedFunction *Each : Bodies)
      note(*Each->File);
    return Bodies;
  }
  llvm::ArrayRef<const LinkedFunction *> overriders(const LinkedFunction &F) {
    llvm::ArrayRef<const LinkedFunction *> Bodies = P.overriders(F);
    for (const LinkedFunction *Each : Bodies)
      note(*Each->File);
    return Bodies;
  }

  size_t positionOf(const facts::FileFacts &File) const {
    return P.positionOf(File);
  }

  /// For the facts that a run starts from.
  void note(const facts::FileFacts &File) { Read.set(P.positionOf(File)); }
  /// By their positions in `Program::files`.
  const llvm::BitVector &filesRead() const { return Read; }

private:
  template <typename Entity> const Entity &noted(const Entity *Found) {
    note(*Found->File);
    return *Found;
  }

  const Program &P;
  llvm::BitVector Read;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_LINK_PROGRAMREADER_H

// Owns a script's objects, and joins what two branches make of them.

#ifndef SAMEDEV_TOOL_SCRIPT_HEAP_H
#define SAMEDEV_TOOL_SCRIPT_HEAP_H

#include "tool/script/Value.h"
#include <deque>

namespace samedev::script {

class Heap {
public:
  /// Each object that a branch has changed, as the branch left it.
  using Changes = llvm::MapVector<Object *, Contents>;

  Value make(Kind Is, Contents Initial = {});
  Value list(std::vector<Value> Items = {}) {
    return make(Kind::List, {std::move(Items)});
  }
  /// The only way to change an object.
  Contents &edit(Object *Target);

  /// Runs `Branch`, and then undoes its changes.
  Changes attempt(llvm::function_ref<void()> Branch);
  void apply(Changes Done);
  /// Leaves what is true after either branch.
  void applyEither(Changes A, Changes B);
  Value join(const Value &A, const Value &B, unsigned Depth = 0);

  /// Counts work, in evaluated nodes or their worth in copying. It is false
  /// once the budget is spent.
  bool spend(size_t Steps);
  /// Keeps one costly statement from taking the later ones with it.
  void renewBudget();
  bool hasEverRunOut() const { return HasRunOut; }

private:
  Contents join(const Contents &A, const Contents &B, unsigned Depth);

  struct Attempt {
    /// Younger objects need no undoing.
    size_t FirstNew;
    Changes Before = {};
  };

  std::deque<Object> Objects;
  std::vector<Attempt> Attempts;
  size_t Spent = 0;
  size_t SpentBefore = 0;
  bool HasRunOut = false;
};

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_HEAP_H

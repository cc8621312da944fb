// Writes checks that need only PyTorch, for tensors that may be absent or in
// lists.

#ifndef SAMEDEV_TOOL_FIX_STATEMENTS_H
#define SAMEDEV_TOOL_FIX_STATEMENTS_H

#include "tool/fix/FixBuilder.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

namespace samedev::fix {

/// One tensor, as new code reaches it.
struct TensorAccess {
  /// What must hold for it to be there: an expression, and its opposite.
  struct Condition {
    std::string Holds;
    std::string Fails;
  };

  std::string Value;
  /// What goes before the name of a method.
  std::string Object;
  std::vector<Condition> Conditions;
};

class StatementWriter {
public:
  StatementWriter(const FixBuilder &Out, const plan::Body &In)
      : Out(Out), In(In) {}

  /// Each returns false if there is no way to write it.
  bool requireSameDevice(llvm::ArrayRef<plan::TensorName> Tensors);
  bool requireSameDevice(const plan::TensorName &Tensor,
                         const plan::TensorName &Anchor);
  bool requireGpu(const plan::TensorName &Tensor);
  /// Runs the statement that `Spell` makes for each tensor that is there.
  bool forEach(const plan::TensorName &Tensor,
               llvm::function_ref<std::string(llvm::StringRef Value)> Spell);

  /// A call of a macro, as a statement.
  void call(llvm::StringRef Name, llvm::ArrayRef<std::string> Arguments);

  Lines Code;

private:
  bool visit(const plan::TensorName &Tensor,
             llvm::function_ref<void(const TensorAccess &)> Use);
  void check(llvm::ArrayRef<TensorAccess::Condition> Conditions,
             std::string Test, llvm::ArrayRef<std::string> Message);
  llvm::StringRef sameDeviceMacro();
  void compare(const TensorAccess &Tensor, llvm::StringRef Description,
               const TensorAccess &Anchor, llvm::StringRef AnchorName);
  void compareInLoop(llvm::ArrayRef<std::string> Tensors,
                     const std::string &Anchor);
  void openIf(llvm::ArrayRef<TensorAccess::Condition> Conditions);
  void closeTo(unsigned Outer);

  const FixBuilder &Out;
  const plan::Body &In;
  unsigned Depth = 0;
  std::optional<llvm::StringRef> SameDeviceMacro;
};

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_STATEMENTS_H

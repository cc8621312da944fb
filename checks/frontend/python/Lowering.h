// The state of lowering one Python file, and one function in it.

#ifndef SAMEDEV_CHECKS_FRONTEND_PYTHON_LOWERING_H
#define SAMEDEV_CHECKS_FRONTEND_PYTHON_LOWERING_H

#include "checks/facts/Operations.h"
#include "checks/frontend/python/Lower.h"
#include "checks/frontend/python/Names.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace samedev::python {

using facts::NodeKind;
using facts::Operation;
using Code = facts::Node;

template <typename... Parts>
Code make(NodeKind Kind, int64_t Value, Parts &&...Operands) {
  Code Result;
  Result.Kind = Kind;
  Result.Value = Value;
  Result.Operands.reserve(sizeof...(Parts));
  (Result.Operands.push_back(std::forward<Parts>(Operands)), ...);
  return Result;
}

template <typename... Parts> Code block(Parts &&...Steps) {
  return make(NodeKind::Block, 0, std::forward<Parts>(Steps)...);
}

template <typename... Parts> Code dynamic(Operation Op, Parts &&...Operands) {
  return make(NodeKind::Dynamic, static_cast<int64_t>(Op),
              std::forward<Parts>(Operands)...);
}

inline Code integer(int64_t Value) { return make(NodeKind::Integer, Value); }
inline Code truth(bool Value) {
  return dynamic(Operation::Truth, integer(Value ? 1 : 0));
}
inline Code load(int64_t Slot) {
  return make(NodeKind::Load, 0, make(NodeKind::Local, Slot));
}
inline Code store(int64_t Slot, Code Value) {
  return make(NodeKind::Store, 0, make(NodeKind::Local, Slot),
              std::move(Value));
}
/// An `if` that yields nothing.
inline Code when(Code Condition, Code Then, Code Else = block()) {
  return make(NodeKind::If, 0, std::move(Condition),
              block(std::move(Then), block()), block(std::move(Else), block()));
}

class FileBuilder {
public:
  explicit FileBuilder(const SyntaxTree &Tree);

  facts::StringId string(llvm::StringRef Text);
  facts::Location location(Node At) const {
    return {Path, At.line(), At.column()};
  }
  facts::GlobalId global(llvm::StringRef Name);
  /// The dotted name, with its first part as it was imported.
  std::string importedName(Node Expression) const;

  LoweredFile Result;
  llvm::StringMap<std::string> Aliases;
  /// The kernels' definitions, whose parameters are worked out last.
  struct Kernel {
    facts::FunctionId Id;
    Node Definition;
    std::string Decorator;
  };
  std::vector<Kernel> Kernels;

private:
  llvm::StringMap<facts::StringId> Strings;
  llvm::StringMap<facts::GlobalId> Globals;
  facts::StringId Path;
};

class Lowering {
public:
  /// `Outer` is null for the top level.
  Lowering(FileBuilder &B, Lowering *Outer, Node Body);

  // LowerDefinition.cpp
  void lowerModule(Node Root);

private:
  struct Variable {
    int64_t Slot;
    /// Whether the slot holds the place of a cell, which functions share.
    bool IsCell;
  };
  /// That of a function, a comprehension or a class's body.
  struct Scope {
    llvm::StringMap<Variable> Variables;
    bool IsClass = false;
  };

  Code at(Node Where, Code Step) const {
    Step.Loc = B.location(Where);
    return Step;
  }
  Code text(llvm::StringRef Text) {
    return make(NodeKind::Text, B.string(Text));
  }

  // Variables.cpp
  Code declare(llvm::StringRef Name, std::optional<int64_t> Parameter = {});
  std::optional<Code> cellOf(llvm::StringRef Name, bool IsForInner);
  std::optional<Code> placeOf(llvm::StringRef Name);
  Code read(Node Name);
  Code bind(llvm::StringRef Name, Node Where, Code Value);
  Code assign(Node Target, Code Value);
  Code unpack(Node Pattern, Code Value);

  // LowerExpression.cpp
  Code expression(Node E);
  Code expressionOfKind(Node E);
  Code condition(Node E);
  Code argument(Node E);
  Code collect(Operation Op, llvm::ArrayRef<Node> Parts);
  Code literal(Node E);
  Code comparison(Node E);
  Code subscriptOf(Node E);
  Code slice(Node E);
  Code call(Node E);
  Code quantify(Node Generator, bool IsAll);
  Code comprehend(Node E, llvm::function_ref<Code()> Body);
  Code comprehension(Node E, Operation Op);

  // LowerStatement.cpp
  Code statement(Node S);
  Code statementOfKind(Node S);
  Code unsupported(Node S, llvm::StringRef What);
  Code branches(Node Clause, llvm::ArrayRef<Node> Alternatives);
  Code forEach(Node Target, Code Iterable, llvm::function_ref<Code()> Body);
  Code loop(Node S);
  Code tryStatement(Node S);
  Code with(llvm::ArrayRef<Node> Items, Node Body);
  Code match(Node S);
  Code matches(Node Pattern, int64_t Subject);
  Code import(Node S);

  // LowerDefinition.cpp
  Code definition(Node S);
  /// `Decorator` is the one that makes it a kernel, if any does.
  Code closure(Node Definition, llvm::StringRef Decorator = {});
  void lowerFunction(Node Definition, facts::Function &F);
  Code classValue(Node Definition);
  Code topLevel(Node S);

  FileBuilder &B;
  Lowering *Outer;
  const Names Mentions;
  std::deque<Scope> Scopes{1};
  /// The variables of outer functions that it uses, in order.
  std::vector<llvm::StringRef> Captures;
  /// The classes around the present statement, as the start of a name.
  std::string Prefix;
  /// For a method, its class and its first parameter.
  std::string Class;
  /// The parameters whose annotation or default says that they are floats.
  llvm::SmallVector<llvm::StringRef> Floats;
  bool HasSelf = false;
  bool IsGenerator = false;
  int64_t Slots = 1;
  int64_t ResultSlot = 0;
  /// Label 0 is where the function returns.
  int64_t Labels = 1;
  int64_t BreakLabel = 0;
  int64_t ContinueLabel = 0;
  unsigned Depth = 0;
};

/// Marks the parameters that the kernels' bodies use as pointers.
void findPointerParameters(FileBuilder &B);

} // namespace samedev::python

#endif // SAMEDEV_CHECKS_FRONTEND_PYTHON_LOWERING_H

// Evaluates a Python script on `Value`s. It changes no file and starts no
// program. Where a condition is not known, it follows both branches.

#ifndef SAMEDEV_TOOL_SCRIPT_EVALUATOR_H
#define SAMEDEV_TOOL_SCRIPT_EVALUATOR_H

#include "tool/script/Heap.h"
#include "tool/script/ProjectFiles.h"
#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/DenseSet.h"
#include <functional>

namespace samedev::script {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// The ways in which a statement may end. With none, it raises.
enum class Flow : uint8_t {
  Raise = 0,
  Next = 1,
  Return = 2,
  Break = 4,
  Continue = 8,
  LLVM_MARK_AS_BITMASK_ENUM(Continue)
};

class Evaluator {
public:
  using Node = python::Node;
  /// Answers the call of a library's function by its dotted name, or declines.
  using Library = std::function<std::optional<Value>(
      Evaluator &, llvm::StringRef, const Arguments &)>;

  Evaluator(ProjectFiles &Files, const python::SyntaxTree &Script,
            Library Client);

  /// Makes the environment and the command line unknown, in place of defaults.
  void forgetEnvironment();
  /// Evaluates the script as `__main__`.
  void runScript();
  /// Calls a function of the script as an unknown caller might. Its defaults
  /// are only guesses. A method is called on each class that has it.
  void runFunction(const Value &Function);
  /// Evaluates an expression that no path has come to.
  void runExpression(Node Expression);

  /// Those of the script whose definitions have been evaluated.
  llvm::ArrayRef<Value> functions() const { return Functions; }
  /// Whether the call has been made, or the function's definition entered.
  bool hasReached(Node CallOrDefinition) const {
    return Reached.contains(CallOrDefinition.identity());
  }
  /// The first statement that was passed over for a syntax error.
  Node firstError() const { return FirstError; }

  /// Runs `Action` when the script ends. If `Subject` is made in a branch that
  /// may not be taken, its fields keep what they hold at the end of that.
  void defer(const Value &Subject, std::function<void()> Action) {
    Deferred.emplace_back(Subject.Parts, std::move(Action));
  }

  Value call(const Value &Callee, Arguments Given);
  /// Unknown if there is none.
  Value attribute(const Value &Owner, llvm::StringRef Name);
  /// `Name` is as written after `import` or `from`.
  Value findModule(llvm::StringRef Name, llvm::StringRef Importer);
  /// What a loop over it yields.
  std::vector<Value> elements(const Value &Iterable);
  /// As the script's working folder has it.
  std::string resolve(llvm::StringRef Path) const {
    return Files.resolve(Path, Script.Path);
  }

  ProjectFiles &Files;
  const python::SyntaxTree &Script;
  Heap Objects;
  /// Calls that are to be reached even where they seem not to be.
  std::vector<Node> Wanted;

private:
  struct Frame {
    Object *Scope = nullptr;
    /// The method's class and object, for `super`.
    Value Owner = {};
    Value Self = {};
    std::vector<llvm::StringRef> Globals = {};
    std::optional<Value> Result = {};
  };

  // Statements.cpp
  Flow execute(Node Statement);
  Flow executeAll(llvm::ArrayRef<Node> Statements);
  Flow executeSimple(Node Statement);
  Flow executeIf(Node Clause, llvm::ArrayRef<Node> Alternatives);
  Flow executeWhile(Node Loop);
  Flow executeTry(Node Statement);
  Flow executeWith(Node Statement);
  Flow forEach(Node Target, const Value &Iterable,
               llvm::function_ref<Flow()> Body);
  Flow either(llvm::function_ref<Flow()> A, llvm::function_ref<Flow()> B);
  Flow maybe(llvm::function_ref<Flow()> Body);
  Flow choose(std::optional<bool> Condition, llvm::function_ref<Flow()> Then,
              llvm::function_ref<Flow()> Else);
  Flow raise() const;
  bool holdsWanted(Node Code) const;
  void runDeferred();

  // Expressions.cpp
  Value evaluate(Node Expression);
  Value evaluateByKind(Node Expression);
  Value evaluateLiteral(Node Literal);
  Value evaluateList(Node Display);
  Value evaluateDict(Node Display);
  Value evaluateLogic(Node Operation);
  Value evaluateComparison(Node Chain);
  Value evaluateSubscript(Node Subscript);
  Value evaluateAssignment(Node Assignment);
  Value chooseValue(std::optional<bool> Condition,
                    llvm::function_ref<Value()> Then,
                    llvm::function_ref<Value()> Else);
  Flow comprehend(llvm::ArrayRef<Node> Clauses, Node Body, const Value &Result);

  // Names.cpp
  Object *makeScope(Object *Outer);
  Value lookUp(llvm::StringRef Name);
  void bind(llvm::StringRef Name, Value New);
  void assign(Node Target, const Value &New);
  void executeImport(Node Statement);
  Object *runModule(const python::SyntaxTree &Code, llvm::StringRef Name);
  Object *scopeOf(const Value &Module);
  Value force(const Value &Bound);

  // Calls.cpp
  Value evaluateCall(Node Call);
  Arguments evaluateArguments(Node Call);
  Value define(Node Definition);
  Value defineClass(Node Definition);
  Value enter(const Value &Function, Arguments Given);
  void bindParameters(Node Parameters, Arguments Given);
  Value instantiate(const Value &Class, Arguments Given);
  std::optional<Value> findMember(const Value &Owner, llvm::StringRef Name,
                                  unsigned Levels = 0);
  Value bindMember(const Value &Member, const Value &Receiver);

  Library Client;
  Frame Current;
  /// By the paths of their files.
  llvm::StringMap<Object *> Modules;
  /// `os.environ`, `sys.argv` and `sys.path`.
  FieldMap Process;
  std::vector<Value> Functions;
  std::vector<Value> Classes;
  llvm::DenseSet<const void *> Reached;
  std::vector<std::pair<Object *, std::function<void()>>> Deferred;
  Node FirstError;
  unsigned Depth = 0;
  /// How many branches and `try` blocks an exception would end.
  unsigned Handlers = 0;
  /// Whether a call in the current statement has raised.
  bool HasRaised = false;
};

/// How deep statements and expressions may nest, through all calls.
constexpr unsigned MaxDepth = 300;

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_EVALUATOR_H

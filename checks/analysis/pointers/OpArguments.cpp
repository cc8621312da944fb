#include "checks/analysis/pointers/OpArguments.h"
#include "checks/analysis/values/TensorWalk.h"

namespace samedev::analysis {

static std::string unboxedName(Term Value) {
  if (!Value->is(role::Element) || !Value->operand(1)->is(TermKind::Number))
    return nameOf(Value);
  return nameOf(Value) + "[" + std::to_string(Value->operand(1)->Number) + "]";
}

void addArguments(RunContext &R, const Operand &Symbol,
                  llvm::StringRef Parameter) {
  for (const Buffer &B : tensorsIn(R, Symbol)) {
    TensorArgument A{B.Tensor, B.When, Parameter.str(), nameOf(B.Tensor)};
    // A method's users know its object's fields as they know its parameters.
    if (Symbol.Value->is(role::This))
      A.Parameter = A.Name.substr(0, A.Name.find('.'));
    else
      A.Name.replace(0, nameOf(Symbol.Value).size(), A.Parameter);
    for (Term Part = B.Tensor; Part != rootOf(Part); Part = Part->operand(0)) {
      A.IsList |=
          Part->is(role::Element) && !Part->operand(1)->is(TermKind::Number);
      A.IsOptional |= Part->Name == ValueField;
    }
    if (llvm::none_of(R.Log.trace().Arguments,
                      [&](const TensorArgument &Known) {
                        return signatureOf(R.T, Known.Tensor) ==
                               signatureOf(R.T, A.Tensor);
                      }))
      R.Log.trace().Arguments.push_back(std::move(A));
  }
}

void addBoxedArguments(RunContext &R, const Operand &Symbol) {
  std::string Name = unboxedName(Symbol.Value);
  addArguments(R, Symbol, Name);
  for (TensorArgument &A : R.Log.trace().Arguments)
    if (A.Parameter == Name && Symbol.Value->is(role::Element))
      A.Boxed = Symbol.Value;
}

void nameBoxedArguments(RunContext &R, const LinkedFunction &F, size_t Position,
                        Term Value) {
  for (TensorArgument &A : R.Log.trace().Arguments)
    if (A.Boxed == Value) {
      A.Boxed = nullptr;
      A.Parameter = A.Name = F->Parameters[Position].Name;
      R.Log.trace().Entry = &F;
    }
}

Term hasFlag(RunContext &R, llvm::StringRef Name, Term Tensor) {
  Term Set = R.T.False;
  for (Term Key : {signatureOf(R.T, Tensor), slotOf(R.T, Tensor)})
    Set = R.T.mkOr(Set, R.T.toCondition(R.M.read(R.M.flag(Name, Key))));
  return Set;
}

} // namespace samedev::analysis

#include "checks/queries/LocalNames.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev {

using namespace analysis;

/// What follows the parameter's name to reach the tensor, if the value holds
/// it.
static std::optional<std::string> pathTo(Terms &T, Term Value, Term Tensor,
                                         bool AllowDerived) {
  std::optional<std::string> Found;
  Term Slot = slotOf(T, Tensor);
  walk(Value, [&](Term A) {
    if (A->is(role::Tensor)) {
      TensorParts Parts = partsOf(T, A);
      for (Term Device : leaves(Parts.Index))
        if (Term Caller = callerTensorOf(Device);
            Caller && slotOf(T, Caller) == Slot &&
            (AllowDerived || slotOf(T, Parts.Storage) == Slot))
          Found = "";
      return false;
    }
    if (!A->is(TermKind::Symbol))
      return !Found && !A->isCondition();
    for (Term Part = Slot; !Found; Part = Part->operand(0)) {
      if (Part == slotOf(T, A))
        Found = A == Value ? nameOf(Tensor).substr(std::min(
                                 nameOf(Part).size(), nameOf(Tensor).size()))
                           : "";
      if (Part == rootOf(Part))
        break;
    }
    return false;
  });
  return Found;
}

std::optional<LocalName> localName(Terms &T, const StackFrame &Frame,
                                   const TensorArgument &A) {
  const LinkedFunction &F = *Frame.Function;
  for (bool AllowDerived : {false, true})
    for (auto [Index, Value] : llvm::enumerate(Frame.Arguments)) {
      const std::string &Name = F->Parameters[Index].Name;
      std::optional<std::string> Rest =
          Value ? pathTo(T, Value, A.Tensor, AllowDerived) : std::nullopt;
      // The elements of a pack share one name.
      if (!Rest || Name.empty() ||
          (F->IsVariadic && Name == F->Parameters.back().Name))
        continue;
      if (F->HasObject && Index == 0)
        return LocalName{A.Name, 0, false};
      TypeRef Type = F.parameterType(Index);
      if (Rest->empty() && Type.is(facts::TypeKind::Record))
        continue;
      return LocalName{Name + *Rest, Index + 1,
                       Type.has(model::Trait::FixableTensor)};
    }
  return std::nullopt;
}

std::vector<std::string> localNames(Terms &T, const StackFrame &Frame,
                                    const Arguments &Tensors) {
  std::vector<std::string> Names;
  for (const TensorArgument *A : Tensors) {
    std::optional<LocalName> Local = localName(T, Frame, *A);
    std::string Name = Local ? Local->Text : A->Name;
    if (!llvm::is_contained(Names, Name))
      Names.push_back(std::move(Name));
  }
  return Names;
}

const StackFrame *innermostWith(Terms &T, const StackFrame *Stack,
                                const Arguments &Tensors) {
  for (Stack = namedFrame(Stack); Stack->Caller;
       Stack = namedFrame(Stack->Caller))
    if (llvm::all_of(Tensors, [&](const TensorArgument *A) {
          return localName(T, *Stack, *A).has_value();
        }))
      break;
  return Stack;
}

std::vector<std::string> parametersOf(const Arguments &Tensors) {
  std::vector<std::string> Names;
  for (const TensorArgument *A : Tensors)
    if (!llvm::is_contained(Names, A->Parameter))
      Names.push_back(A->Parameter);
  return Names;
}

} // namespace samedev

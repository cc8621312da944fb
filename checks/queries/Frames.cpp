#include "checks/queries/Frames.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace samedev {

using namespace analysis;

Position positionOf(Site Where) {
  return {Where.path().str(), Where.Loc.Line, Where.Loc.Column};
}

Site startOf(const StackFrame &Frame) {
  return {Frame.Function->File, Frame.Function->Facts->BodyLoc};
}

const StackFrame *namedFrame(const StackFrame *Stack) {
  while (Stack && Stack->Caller && Stack->Function->Facts->IsLambda)
    Stack = Stack->Caller;
  return Stack;
}

const StackFrame *commonFrame(const StackFrame *A, const StackFrame *B) {
  llvm::SmallPtrSet<const StackFrame *, 16> Outer;
  for (; A; A = A->Caller)
    Outer.insert(A);
  while (B && B->Caller && !Outer.contains(B))
    B = B->Caller;
  return B;
}

const StackFrame *calleeOf(const StackFrame *Frame, const StackFrame *Stack) {
  while (Stack && Stack->Caller != Frame)
    Stack = Stack->Caller;
  return Stack;
}

Site writtenAt(const Event &E) {
  return E.InMacro.isValid() ? E.InMacro : E.At;
}

Site siteIn(const StackFrame *Frame, const StackFrame *Stack, Site At) {
  // A lambda's body is written inside the function that defines it.
  Site Where = At;
  for (const StackFrame *A = Stack; A && A != Frame; A = A->Caller)
    if (!A->Function->Facts->IsLambda)
      Where = A->CalledAt;
  return Where;
}

/// What follows the parameter's name to reach the tensor, if the value holds
/// it.
static std::optional<std::string> pathTo(Terms &T, Term Value, Term Tensor,
                                         bool AllowDerived) {
  std::optional<std::string> Found;
  Term Slot = slotOf(T, Tensor);
  walk(Value, [&](Term A) {
    if (A->is(TermKind::Tensor)) {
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
      if (Name == "this")
        return LocalName{A.Name, 0, false};
      TypeRef Type = F.parameterType(Index);
      if (Rest->empty() && Type.is(facts::TypeKind::Record))
        continue;
      return LocalName{Name + *Rest, Index + 1, Type->Name == "at::Tensor"};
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

bool canBeNamed(const TensorArgument &A) {
  // A field is reached only from an object, not from a list, pointer or tuple.
  bool HasField = false;
  for (Term Part = A.Tensor; Part != rootOf(Part); Part = Part->operand(0)) {
    bool IsField = Part->is(Role::Member) && Part->Name != ValueField;
    if ((HasField && !IsField) || Part->Name == "first" ||
        Part->Name == "second")
      return false;
    HasField |= IsField;
  }
  return A.Name.find_first_of(" [") == std::string::npos;
}

std::optional<Insertion> checkFixIt(Position Where, const Arguments &Tensors,
                                    llvm::ArrayRef<std::string> Names) {
  if (!llvm::all_of(llvm::make_pointee_range(Tensors), canBeNamed))
    return std::nullopt;
  return Insertion{std::move(Where),
                   "SAMEDEV_CHECK(" + llvm::join(Names, ", ") + "); "};
}

std::vector<std::string> parametersOf(const Arguments &Tensors) {
  std::vector<std::string> Names;
  for (const TensorArgument *A : Tensors)
    if (!llvm::is_contained(Names, A->Parameter))
      Names.push_back(A->Parameter);
  return Names;
}

std::vector<Note> notesFor(const Event &E, std::string Message) {
  // Of a long chain of calls, the two ends say enough.
  constexpr size_t MaxCalls = 8;
  std::vector<Note> Notes = {{positionOf(E.At), std::move(Message), {}}};
  for (const StackFrame *A = E.Stack; A && A->Caller; A = A->Caller)
    if (!A->Function->Facts->IsLambda && A->CalledAt.isValid())
      Notes.push_back({positionOf(A->CalledAt),
                       "'" + A->Function->Facts->Name + "' is called here",
                       {}});
  if (Notes.size() > MaxCalls + 1)
    Notes.erase(Notes.begin() + 1 + (MaxCalls / 2),
                Notes.end() - (MaxCalls / 2));
  for (Note &Each : Notes)
    Each.IsStep = true;
  return Notes;
}

std::string quotedList(llvm::ArrayRef<std::string> Names) {
  std::string Text;
  for (auto [Index, Name] : llvm::enumerate(Names)) {
    if (Index != 0)
      Text += Index + 1 == Names.size() ? " and " : ", ";
    Text += "'" + Name + "'";
  }
  return Text;
}

} // namespace samedev

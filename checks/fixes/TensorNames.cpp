// Describes a function and its tensors to the code that is added to it.

#include "checks/fixes/Plans.h"

namespace samedev::plan {

using namespace analysis;
using facts::TypeKind;

std::optional<Body> bodyOf(OpQueries &C, const StackFrame &Frame) {
  const LinkedFunction &F = *Frame.Function;
  if (C.syntaxOf(F).Brace.Line == 0)
    return std::nullopt;
  Body Result;
  Result.Brace = positionOf({F.File, C.syntaxOf(F).Brace});
  for (facts::Location Start : C.syntaxOf(F).Starts)
    Result.Starts.push_back(positionOf({F.File, Start}));
  for (facts::StringId Name : C.syntaxOf(F).Locals)
    Result.Locals.push_back(F.File->Strings[Name]);
  return Result;
}

static std::optional<TypeRef> typeOfField(TypeRef Record,
                                          llvm::StringRef Field) {
  for (size_t N = 0; Record.is(TypeKind::Record) && N != Record->Parts.size();
       ++N)
    if (Record.partName(N) == Field)
      return Record.part(N);
  return std::nullopt;
}

/// Returns whether the type holds `at::Tensor`s in optionals and lists alone.
static bool findLayers(TypeRef Type, TensorName &Name) {
  for (; Type.is(TypeKind::Optional) || Type.is(TypeKind::List);
       Type = Type.part()) {
    bool IsList = Type.is(TypeKind::List);
    Name.Layers.push_back(IsList ? Layer::List : Layer::Optional);
    // The others yield proxies, which convert to a tensor but to nothing else.
    if (IsList && !Type.has(model::Trait::Indexable)) {
      Name.CanIndex = false;
      Name.CanWalk &= Type.part().is(TypeKind::Tensor);
    }
  }
  return Type.has(model::Trait::FixableTensor);
}

static bool mayBeUndefined(OpQueries &C, Term Value, const TensorArgument &A) {
  Terms &T = C.T;
  Term All = partsOf(T, A.Tensor).IsDefined;
  walk(Value, [&](Term Part) {
    if (Part->is(role::Tensor))
      All = T.mkAnd(All, partsOf(T, Part).IsDefined);
    return !Part->is(role::Tensor) && !Part->isCondition();
  });
  return C.isEverPossible(T.mkNot(All));
}

/// Whether the op does device work although the tensor is empty, and then keeps
/// the tensor out of it.
static bool mayBePlaceholder(OpQueries &C, const TensorArgument &A) {
  Terms &T = C.T;
  Term Count = numel(T, partsOf(T, A.Tensor).Identity);
  Term IsEmpty = T.mkAnd(A.IsPresent, T.equal(Count, T.number(0)));
  for (const Event &Work : C.events(EventKind::Work))
    for (const Buffer &B : callersBuffers(Work))
      if (&C.argumentOf(B) == &A &&
          C.isPossible(Work, T.mkAnd(B.When, IsEmpty)))
        return false;
  auto Works = C.events(EventKind::Work);
  return llvm::any_of(Works,
                      [&](const Event &Work) { return C.involves(Work, A); }) &&
         llvm::any_of(Works, [&](const Event &Work) {
           return C.isPossible(Work, IsEmpty);
         });
}

std::optional<TensorName> nameIn(OpQueries &C, const StackFrame &Frame,
                                 const TensorArgument &A) {
  const LinkedFunction &F = *Frame.Function;
  std::optional<LocalName> Local = localName(C.T, Frame, A);
  if (!Local || Local->Position == 0)
    return std::nullopt;
  size_t Index = Local->Position - 1;
  auto [Parameter, Field] = llvm::StringRef(Local->Text).split('.');
  if (llvm::any_of(C.syntaxOf(F).Opaque, [&](facts::StringId Name) {
        return F.File->Strings[Name] == Parameter;
      }))
    return std::nullopt;

  std::optional<TypeRef> Type = F.parameterType(Index);
  if (!Field.empty())
    Type = typeOfField(*Type, Field);
  TensorName Name;
  if (!Type || !findLayers(*Type, Name))
    return std::nullopt;
  Name.Text = Local->Text;
  Name.Parameter = Local->Position - (F->HasObject ? 1 : 0);
  Name.MayBeUndefined = mayBeUndefined(C, Frame.Arguments[Index], A);
  Name.MayBePlaceholder = !A.IsList && mayBePlaceholder(C, A);
  return Name;
}

} // namespace samedev::plan

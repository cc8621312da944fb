// Records and lists. A symbol stands for either: its fields and elements are
// symbols too, made when they are first read.

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using llvm::ArrayRef;
using llvm::StringRef;
using enum TermKind;

static bool nameBefore(Term Member, StringRef Name) {
  return Member->Name < Name;
}

Term Terms::opaque(ArrayRef<Term> Values) {
  llvm::SmallSetVector<Term, 4> Carried;
  for (Term Value : Values) {
    if (Value->is(Opaque))
      Carried.insert_range(Value->Operands);
    else if (Value != Absent && !Value->IsEnumerated && !Value->isCondition())
      Carried.insert(Value);
  }
  return make(Opaque, Carried.getArrayRef());
}

Term Terms::member(Term Object, StringRef Name) {
  return map(Object, [&](Term Leaf) {
    switch (Leaf->Kind) {
    case Record: {
      ArrayRef<Term> Members = Leaf->Operands.drop_front();
      const Term *It = llvm::lower_bound(Members, Name, nameBefore);
      return It != Members.end() && (*It)->Name == Name
                 ? (*It)->operand(0)
                 : member(Leaf->operand(0), Name);
    }
    case TermKind::Absent:
    case Number:
      // What is zero as a whole is zero in every field.
      return Leaf;
    case Symbol:
      return symbol(role::Member, Name, Leaf);
    default:
      return opaque(Leaf);
    }
  });
}

Term Terms::baseOf(Term Object) {
  return map(Object, [&](Term Leaf) {
    return Leaf->is(Record) ? Leaf->operand(0) : Leaf;
  });
}

Term Terms::withMember(Term Object, StringRef Name, Term Value) {
  llvm::SmallVector<Term> Operands;
  if (Object->is(Record))
    llvm::append_range(Operands, Object->Operands);
  else
    Operands.push_back(Object);
  Term New = make(Member, Value, 0, Name);
  Term *It =
      std::lower_bound(Operands.begin() + 1, Operands.end(), Name, nameBefore);
  if (It != Operands.end() && (*It)->Name == Name)
    *It = New;
  else
    Operands.insert(It, New);
  return make(Record, Operands);
}

Term Terms::record(std::initializer_list<std::pair<StringRef, Term>> Members) {
  Term Result = Absent;
  for (const auto &[Name, Value] : Members)
    Result = withMember(Result, Name, Value);
  return Result;
}

Term Terms::list(Term Size, Term Contents) {
  return make(List, {Size, Contents});
}

Term Terms::list(ArrayRef<Term> Elements) {
  return list(number(static_cast<int64_t>(Elements.size())),
              make(Literal, Elements));
}

Term Terms::generate(Term Size, llvm::function_ref<Term(Term)> Element) {
  constexpr int64_t MaxLiteral = 16;
  if (Size->is(Number) && Size->Number <= MaxLiteral) {
    llvm::SmallVector<Term> Elements;
    for (int64_t I = 0; I < Size->Number; ++I)
      Elements.push_back(Element(number(I)));
    return list(Elements);
  }
  Term Index = variable();
  return list(Size, make(Lambda, {Index, Element(Index)}));
}

Term Terms::sizeOf(Term Whole) {
  return toNumber(map(Whole, [&](Term Leaf) {
    if (Leaf->is(List))
      return Leaf->operand(0);
    if (Leaf->is(Text))
      return number(static_cast<int64_t>(Leaf->Name.size()));
    return Leaf == Absent && Whole != Absent ? Absent
                                             : symbol(role::Size, "size", Leaf);
  }));
}

Term Terms::contentsOf(Term Whole) {
  return map(Whole, [&](Term Leaf) {
    return Leaf->is(List) ? Leaf->operand(1) : Leaf;
  });
}

Term Terms::element(Term Whole, Term Index) {
  return select(contentsOf(Whole), toNumber(Index));
}

Term Terms::select(Term Contents, Term Index) {
  if (Term Known = Selected.lookup({Contents, Index}))
    return Known;
  Term Result = Absent;
  switch (Contents->Kind) {
  case Ite:
    Result = ite(Contents->operand(0), select(Contents->operand(1), Index),
                 select(Contents->operand(2), Index));
    break;
  case Literal:
    for (auto [I, Item] : llvm::enumerate(Contents->Operands))
      Result = ite(equal(Index, number(static_cast<int64_t>(I))), Item, Result);
    break;
  case Update: {
    Term Here = equal(Index, Contents->operand(1));
    Result = Here == True ? Contents->operand(2)
                          : ite(Here, Contents->operand(2),
                                select(Contents->operand(0), Index));
    break;
  }
  case Lambda:
    Result = substitute(Contents->operand(1), Contents->operand(0), Index);
    break;
  case TermKind::Absent:
  case Number:
    Result = Contents;
    break;
  case Symbol:
    Result = symbol(role::Element, "", {Contents, Index});
    break;
  default:
    Result = opaque(Contents);
  }
  return Selected[{Contents, Index}] = Result;
}

Term Terms::withElement(Term Whole, Term Index, Term Value) {
  Index = toNumber(Index);
  Term Contents = contentsOf(Whole);
  if (Contents->is(Literal) && Index->is(Number) &&
      static_cast<size_t>(Index->Number) <= Contents->Operands.size()) {
    llvm::SmallVector<Term> Elements(Contents->Operands);
    Elements.resize(std::max<size_t>(Elements.size(), Index->Number + 1));
    Elements[Index->Number] = Value;
    return list(sizeOf(Whole), make(Literal, Elements));
  }
  return list(sizeOf(Whole), make(Update, {Contents, Index, Value}));
}

Term Terms::chooseStructure(Term Condition, Term Then, Term Else) {
  // Choosing part by part keeps n independent updates from making 2^n wholes.
  // That an object may not exist must stay visible, though, to its destructor.
  if (Then == Absent || Else == Absent)
    return nullptr;
  if (Then->is(List) || Else->is(List))
    return list(ite(Condition, sizeOf(Then), sizeOf(Else)),
                ite(Condition, contentsOf(Then), contentsOf(Else)));
  if (!Then->is(Record) && !Else->is(Record))
    return nullptr;

  llvm::SmallVector<StringRef> Fields;
  for (Term Side : {Then, Else})
    for (Term Leaf : leaves(Side))
      if (Leaf->is(Record))
        for (Term Part : Leaf->Operands.drop_front())
          Fields.push_back(Part->Name);
  llvm::sort(Fields);
  Fields.erase(llvm::unique(Fields), Fields.end());

  llvm::SmallVector<Term> Operands = {
      ite(Condition, baseOf(Then), baseOf(Else))};
  for (StringRef Name : Fields)
    Operands.push_back(
        make(Member, ite(Condition, member(Then, Name), member(Else, Name)), 0,
             Name));
  return make(Record, Operands);
}

} // namespace samedev::analysis

#include "checks/analysis/loops/Widening.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

// The parts of a position that are not fields of a class.
static constexpr llvm::StringLiteral BasePart = "(base)";
static constexpr llvm::StringLiteral SizePart = "(size)";
static constexpr llvm::StringLiteral ElementPart = "(element)";
static constexpr llvm::StringLiteral IndexPart = "(index)";

/// After so many revisions a choice is given up. After half as many, it forgets
/// which iteration each value came from.
static constexpr unsigned MaxRevisions = 8;

/// A choice between more values than this is given up at once.
static constexpr size_t MaxAssigned = 256;

Widening::Widening(Machine &M, Solver &Z, Plan &Changes, Memory Entry,
                   CellId FirstLocal)
    : M(M), T(M.T), Z(Z), Changes(Changes), Entry(std::move(Entry)),
      FirstLocal(FirstLocal), Counter(M.counters().back()) {
  // Revising an earlier plan is progress; only this one's own can go on
  // forever.
  for (auto &[Position, C] : Changes)
    C.Revisions = 0;
}

Term Widening::part(Term Position, llvm::StringRef Name) {
  return T.make(Field, Position, 0, Name);
}

/// The variable that indexes the list at a position.
Term Widening::indexOf(Term Position) {
  return T.make(Variable, {}, Position->Id,
                "index " + std::to_string(Counter->Number));
}

/// An unknown of this position: a function of the iterations, and of the
/// indices of the lists that the position is in.
Term Widening::unknown(Term Position, const Role &From, int64_t Which) {
  llvm::SmallVector<Term> Operands(M.counters());
  for (Term P = Position; P->is(Field); P = P->operand(0))
    if (P->Name == ElementPart)
      Operands.push_back(indexOf(P->operand(0)));
  return T.symbol(From,
                  std::to_string(Position->Id) + "." + std::to_string(Which),
                  Operands, Counter->Number);
}

Term Widening::headOfChoice(Term Position, const Change &C, Term First) {
  if (C.Offset) {
    Term Iteration =
        T.sum(unknown(Position, role::Unknown)->Operands.back(), C.Offset, -1);
    return T.ite(T.within(Iteration, Counter),
                 inIteration(C.Assigned.front().Value, Iteration), First);
  }
  Term Value = First;
  for (auto [Index, Each] : llvm::enumerate(C.Assigned)) {
    auto Which = static_cast<int64_t>(Index) + 1;
    Value = T.ite(
        T.toCondition(unknown(Position, role::WasAssigned, Which)),
        inIteration(Each.Value, unknown(Position, role::AssignedIn, Which)),
        Value);
  }
  return Value;
}

Term Widening::head(Term Position, Term First) {
  const auto *It = Changes.find(Position);
  if (It == Changes.end())
    return First;
  const Change &C = It->second;
  switch (C.Kind) {
  case Change::InFields: {
    Term Value = head(part(Position, BasePart), T.baseOf(First));
    for (Term Each : leaves(First))
      if (Each->is(Record))
        for (Term Part : Each->Operands.drop_front())
          Value = T.withMember(Value, Part->Name, T.member(First, Part->Name));
    for (llvm::StringRef Name : C.Fields)
      Value = T.withMember(Value, Name,
                           head(part(Position, Name), T.member(First, Name)));
    return Value;
  }
  case Change::InList: {
    Term Contents = T.contentsOf(First);
    if (Changes.contains(part(Position, ElementPart))) {
      Term Index = indexOf(Position);
      Contents = T.make(Lambda, {Index, head(part(Position, ElementPart),
                                             T.element(First, Index))});
    } else if (C.HasNewNumbers) {
      Contents = unknown(Position, role::Unknown);
    }
    return T.list(head(part(Position, SizePart), T.sizeOf(First)), Contents);
  }
  case Change::InIndex:
    if (!First->is(Element))
      return First;
    return T.make(
        Element,
        {First->operand(0), head(part(Position, IndexPart), First->operand(1))},
        First->Number);
  case Change::Counts:
    return First->IsScalar ? T.sum(First, Counter, C.Step) : First;
  case Change::IsNumber:
    return unknown(Position,
                   Position->Name == SizePart ? role::Size : role::Unknown);
  case Change::IsFlag:
    return T.toCondition(unknown(Position, role::Unknown));
  case Change::IsOneOf:
    return headOfChoice(Position, C, First);
  case Change::IsLost:
    return unknown(Position, role::UnknownPointer);
  }
  llvm_unreachable("unknown kind of change");
}

void Widening::enterIteration() {
  for (const auto &[Position, C] : Changes)
    if (Position->is(Cell)) {
      CellId Id = Position->Number;
      M.Now.Cells.set(Id, head(Position, M.valueIn(Entry, Id)));
    }
  AtHead = M.Now.Cells;
  Leaves.clear();
}

/// Whether the value is made from one that an earlier iteration assigned.
bool Widening::isReassigned(Term Value) const {
  bool Found = false;
  walk(Value, [&](Term A) {
    Found |= A->is(role::AnyIndex) ||
             ((A->is(role::WasAssigned) || A->is(role::AssignedIn)) &&
              A->Number == Counter->Number);
    return !Found && A->Mentions != 0;
  });
  return Found;
}

/// Without the devices that stand in where an index turns out to be -1. Once
/// that condition is forgotten, they would seem possible for any index.
static Term withoutFallbacks(Terms &T, Term Index) {
  if (!Index->is(Ite))
    return Index;
  Term Else = withoutFallbacks(T, Index->operand(2));
  if (Index->operand(0) == T.less(Index->operand(2), T.number(0)))
    return Else;
  return T.ite(Index->operand(0), withoutFallbacks(T, Index->operand(1)), Else);
}

/// The tensors that it can be, one for each device, with nothing else that
/// could grow from iteration to iteration.
static llvm::SmallVector<Term> simplestForms(Terms &T, Term Value) {
  bool IsData = Value->is(Data);
  if (!IsData && !Value->is(role::Tensor))
    return {Value};
  llvm::SmallVector<Term> Forms;
  TensorParts Parts = partsOf(T, IsData ? Value->operand(0) : Value);
  for (Term Index : leaves(withoutFallbacks(T, Parts.Index))) {
    TensorParts Form = Parts;
    Form.Index = Index;
    Form.Type = T.ite(isGpu(T, Index), T.number(CudaType), T.number(CpuType));
    Form.MayHaveData = T.truth(Parts.MayHaveData != T.False);
    Form.IsPinned = T.truth(Parts.IsPinned == T.True);
    Form.IsMadeDense = T.truth(Parts.IsMadeDense == T.True);
    Form.PlacedAt = leaves(Parts.PlacedAt).front();
    Forms.push_back(IsData ? pointerInto(T, Form) : makeTensor(T, Form));
  }
  return Forms;
}

/// Replaces each index that is no number by an arbitrary one. A value
/// that is moved from element to element then keeps one form.
Term Widening::anonymise(Term Position, Term Value) {
  auto Replace = [&](auto &Self, Term A) -> Term {
    if (A->Mentions == 0)
      return A;
    if (A->is(role::Skolem))
      return mentions(A, Counter) ? Counter : A;
    if (!A->is(role::Element))
      return nullptr;
    Term Whole =
        T.rewrite(A->operand(0), [&](Term B) { return Self(Self, B); });
    Term Index = A->operand(1);
    if (!Index->is(Number)) {
      int64_t Nesting = 0;
      for (Term Outer = Whole; Outer != rootOf(Outer);
           Outer = Outer->operand(0))
        ++Nesting;
      Index = unknown(Position, role::AnyIndex, Nesting);
    }
    return T.element(Whole, Index);
  };
  return T.rewrite(Value, [&](Term A) { return Replace(Replace, A); });
}

void Widening::coverChoice(Term Position, Term Head, Term Next) {
  Change &C = Changes[Position];
  llvm::SmallVector<Case> Cases = T.cases(Next, Head);
  llvm::erase_if(Cases, [&](const Case &Each) {
    return Each.Value == Head || Each.Value == T.Absent;
  });
  if (Cases.size() > MaxAssigned) {
    HasWidened = true;
    C.Kind = Change::IsLost;
    return;
  }
  C.IsExact &= C.Revisions <= MaxRevisions / 2 &&
               llvm::none_of(Cases, [&](const Case &Each) {
                 return Each.Value->HasIdentity && isReassigned(Each.Value);
               });
  bool IsExact = C.IsExact;
  llvm::SmallVector<Case, 2> Assigned;
  if (IsExact)
    Assigned.assign(Cases.begin(), Cases.end());
  else
    for (const Case &Each : Cases)
      for (Term Form : simplestForms(T, Each.Value))
        if (Term Value = anonymise(Position, Form);
            llvm::none_of(Assigned, [&](const Case &Known) {
              return Known.Value == Value;
            }))
          Assigned.push_back({nullptr, Value});

  Term Offset = nullptr;
  Term Index = unknown(Position, role::Unknown)->Operands.back();
  if (IsExact && Assigned.size() == 1 && Index->is(Variable) &&
      Assigned.front().When->is(Equal) &&
      llvm::is_contained(Assigned.front().When->Operands, Index)) {
    Term Test = Assigned.front().When;
    Offset =
        T.sum(Test->operand(Test->operand(0) == Index ? 1 : 0), Counter, -1);
    if (mentions(Offset, Counter))
      Offset = nullptr;
  }

  // The order stays, since the unknowns of the head are numbered by it.
  auto Find = [](auto &Cases, Term Value) {
    return llvm::find_if(Cases,
                         [&](const Case &K) { return K.Value == Value; });
  };
  bool IsCovered =
      Offset == C.Offset && llvm::all_of(Assigned, [&](const Case &Each) {
        return Find(C.Assigned, Each.Value) != C.Assigned.end();
      });
  if (IsCovered) {
    for (Case &Known : C.Assigned) {
      const Case *Now = Find(Assigned, Known.Value);
      Known.When = Now == Assigned.end() ? T.False : Now->When;
    }
    return;
  }
  HasWidened = true;
  C.Assigned = std::move(Assigned);
  C.Offset = Offset;
  ++C.Revisions;
  if (C.Revisions > MaxRevisions || C.Assigned.size() > MaxAssigned)
    C.Kind = Change::IsLost;
}

void Widening::cover(Term Position, Term First, Term Head, Term Next) {
  if (Head == Next && !Changes.contains(Position))
    return;
  auto [It, IsNew] = Changes.try_emplace(Position);
  Change::KindType Old = It->second.Kind;
  bool PointsAlong = Head->is(Element) && Next->is(Element) &&
                     Head->operand(0) == Next->operand(0);
  // What is computed anew in each iteration is a number, whatever it began as.
  bool IsPlain = llvm::all_of(T.cases(Next, Head), [&](const Case &Each) {
    return Each.Value == Head || !Each.Value->HasIdentity;
  });
  bool IsComputed =
      llvm::any_of(leaves(Next), [](Term Each) { return Each->is(Sum); });

  Change::KindType Kind = Old;
  if (IsNew || llvm::is_contained({Change::InIndex, Change::Counts,
                                   Change::IsNumber, Change::IsFlag},
                                  Old)) {
    Term Step = Head->IsScalar && Next->IsScalar && !Next->isCondition()
                    ? T.sum(Next, Head, -1)
                    : T.Absent;
    if (Head->is(Record) || Next->is(Record))
      Kind = Change::InFields;
    else if (Head->is(List) || Next->is(List))
      Kind = Change::InList;
    else if (PointsAlong && (IsNew || Old == Change::InIndex))
      Kind = Change::InIndex;
    else if (Next->isCondition() || Head->isCondition())
      Kind = Next->IsScalar ? Change::IsFlag : Change::IsOneOf;
    else if (Step->is(Number) && (IsNew || (Old == Change::Counts &&
                                            Step->Number == It->second.Step)))
      Kind = Change::Counts;
    else
      Kind = Next->IsPointerFree &&
                     (IsComputed || (IsPlain && !First->HasIdentity))
                 ? Change::IsNumber
                 : Change::IsOneOf;
    if (Kind == Change::Counts)
      It->second.Step = Step->Number;
  } else if (Old == Change::IsOneOf && (Next->is(Record) || Next->is(List))) {
    Kind = Next->is(Record) ? Change::InFields : Change::InList;
  } else if (Old == Change::IsOneOf && IsComputed && Next->IsPointerFree) {
    Kind = Change::IsNumber;
  }
  It->second.Kind = Kind;
  HasWidened |= IsNew || Kind != Old;

  switch (Kind) {
  case Change::InFields: {
    llvm::SmallSetVector<llvm::StringRef, 8> Names;
    for (Term Side : {Head, Next})
      for (Term Each : leaves(Side))
        if (Each->is(Record))
          for (Term Part : Each->Operands.drop_front())
            Names.insert(Part->Name);
    cover(part(Position, BasePart), T.baseOf(First), T.baseOf(Head),
          T.baseOf(Next));
    for (llvm::StringRef Name : Names) {
      cover(part(Position, Name), T.member(First, Name), T.member(Head, Name),
            T.member(Next, Name));
      if (Changes.contains(part(Position, Name)))
        Changes[Position].Fields.insert(Name);
    }
    return;
  }
  case Change::InList: {
    cover(part(Position, SizePart), T.sizeOf(First), T.sizeOf(Head),
          T.sizeOf(Next));
    // Of plain numbers, nothing is kept.
    if (!Changes.contains(part(Position, ElementPart)) &&
        !T.contentsOf(Next)->HasIdentity) {
      if (T.contentsOf(Head) != T.contentsOf(Next) &&
          !std::exchange(Changes[Position].HasNewNumbers, true))
        HasWidened = true;
      return;
    }
    Term Index = indexOf(Position);
    cover(part(Position, ElementPart), T.element(First, Index),
          T.element(Head, Index), T.element(Next, Index));
    return;
  }
  case Change::InIndex:
    cover(part(Position, IndexPart), T.Absent, Head->operand(1),
          Next->operand(1));
    return;
  case Change::IsOneOf:
    coverChoice(Position, Head, Next);
    [[fallthrough]];
  case Change::IsNumber:
  case Change::IsFlag:
    Leaves.push_back({Position, First, Head, Next});
    return;
  default:
    return;
  }
}

bool Widening::isCovered() {
  HasWidened = false;
  auto Counts = [](const auto &Entry) {
    return Entry.second.Kind == Change::Counts;
  };
  auto KnownCounts = llvm::count_if(Changes, Counts);
  llvm::SmallSetVector<CellId, 16> Cells;
  for (const auto &[Position, C] : Changes)
    if (Position->is(Cell))
      Cells.insert(Position->Number);
  Cells.insert_range(M.Now.Cells.differences(AtHead));
  for (CellId Id : Cells)
    // No later iteration can name what this one allocated.
    if (Id < FirstLocal && (Id >= 0 || !mentions(M.keyOf(Id), Counter)))
      cover(M.cell(Id), M.valueIn(Entry, Id), M.valueIn(AtHead, Id),
            M.valueIn(M.Now.Cells, Id));
  // What was assigned with a counter at its first value is only a special case.
  if (llvm::count_if(Changes, Counts) > KnownCounts)
    for (auto &[Position, C] : Changes) {
      C.Assigned.clear();
      C.Offset = nullptr;
    }
  return !HasWidened;
}

} // namespace samedev::analysis

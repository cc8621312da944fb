// Effects on lists, maps and strings. Of a string, only its text is followed
// where it is constant, and otherwise its length.

#include "checks/analysis/effects/Effects.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

Term rangeOf(RunContext &R, Term Begin, Term End) {
  Terms &T = R.T;
  if (!Begin->is(TermKind::Element))
    return T.list(R.M.fresh(role::Size), T.opaque(pointees(R, Begin)));
  Term Whole = R.M.read(Begin->operand(0));
  if (Whole->is(TermKind::Data))
    Whole = pointees(R, Whole);
  Term First = Begin->operand(1);
  Term Size = T.toNumber(applyOperator(R, Operator::Subtract, {End, Begin}));
  if (First == T.number(0))
    return T.list(Size, T.contentsOf(Whole));
  return T.generate(
      Size, [&](Term Index) { return T.element(Whole, T.sum(First, Index)); });
}

void append(RunContext &R, Term ListPlace, Term Value) {
  Terms &T = R.T;
  Term Old = R.M.read(ListPlace);
  Term Size = T.sizeOf(Old);
  R.M.write(ListPlace, T.list(T.sum(Size, T.number(1)),
                              T.contentsOf(T.withElement(Old, Size, Value))));
}

/// A string that is not constant is a list of which only the size is known.
static Term concatenate(LibraryCall &C, llvm::ArrayRef<Operand> Pieces) {
  Terms &T = C.T;
  std::string Text;
  bool IsConstant = true;
  Term Size = T.number(0);
  for (const Operand &Piece : Pieces) {
    Term Value = peek(C.R, Piece);
    bool IsNumber = Value->is(TermKind::Number) &&
                    Piece.Type.is(TypeKind::Integer) &&
                    Piece.Type->Name != "char";
    IsConstant &= IsNumber || Value->is(TermKind::Text);
    Text += IsNumber ? std::to_string(Value->Number) : Value->Name.str();
    bool IsText = Piece.Type.is(TypeKind::String) || Value->is(TermKind::Text);
    Size = T.sum(Size, IsText ? T.sizeOf(Value) : C.M.fresh(role::Size));
  }
  return IsConstant ? T.make(TermKind::Text, {}, 0, Text)
                    : T.list(Size, T.Absent);
}

Term evalInsert(LibraryCall &C) {
  Terms &T = C.T;
  Term Old = C.value(0);
  Term Where = C.value(1);
  if (!Where->is(TermKind::Element))
    return evalConservatively(C);
  Term At = Where->operand(1);
  llvm::ArrayRef<Operand> What = C.Arguments.drop_front(2);
  Term Added = What.size() == 1 && What[0].Type->Kind == C.type(0).part()->Kind
                   ? T.list(C.value(2))
                   : convert(C.R, What, C.type(0));
  Term Count = T.sizeOf(Added);
  C.M.write(C.place(0),
            T.generate(T.sum(T.sizeOf(Old), Count), [&](Term Index) {
              return T.ite(T.less(Index, At), T.element(Old, Index),
                           T.ite(T.less(Index, T.sum(At, Count)),
                                 T.element(Added, T.sum(Index, At, -1)),
                                 T.element(Old, T.sum(Index, Count, -1))));
            }));
  return Where;
}

/// Any element of the last range may now be any element of the first, or a
/// value that was passed.
Term evalOverwrite(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  Term Target = nullptr;
  Term Source = nullptr;
  bool Resizes = C.F->HasObject;
  for (const Operand &A : C.Arguments.drop_front(C.F->HasObject ? 1 : 0)) {
    Term Value = get(R, A);
    bool IsInserter = Value->isPlace() && A.Type.is(TypeKind::Record);
    bool IsRange = A.Type.is(TypeKind::Pointer) && !A.IsPlace;
    if (IsInserter || IsRange)
      Target = Value->is(TermKind::Element) && !IsInserter ? Value->operand(0)
                                                           : Value;
    Resizes |= IsInserter;
    if (IsRange && !Source)
      Source = pointees(R, Value);
    else if (A.IsPlace && Value->HasIdentity)
      Source = T.list(Value);
  }
  if (!Target)
    return evalConservatively(C);
  Source = Source ? Source : T.Absent;
  if (Target->is(TermKind::Data)) {
    R.M.storeWeakly(Target, Source);
    return R.M.fresh();
  }

  Term Old = R.M.read(Target);
  Term Size = Resizes ? R.M.fresh(role::Size) : T.sizeOf(Old);
  Term Occurrence = R.M.fresh(role::Skolem);
  Term Count = T.sizeOf(Source);
  if (Resizes && Source->HasIdentity)
    R.M.assume(T.mkNot(T.less(T.sum(Count, T.sizeOf(Old)), Size)));
  Term New = T.generate(Size, [&](Term Index) {
    Term From = T.symbol(role::Skolem, "moved", {Occurrence, Index});
    if (!Source->HasIdentity && !Old->HasIdentity)
      return T.symbol(role::Pure, "moved", {Occurrence, Index});
    Term Moved =
        T.element(Source, T.ite(T.within(From, Count), From, T.number(0)));
    return Old == Source
               ? Moved
               : T.ite(T.less(From, T.number(0)), T.element(Old, Index), Moved);
  });
  R.M.write(Target, New);
  return C.Result.Type.is(TypeKind::Pointer)
             ? R.M.elementPlace(Target, R.M.fresh(role::Size))
             : R.M.fresh();
}

Term evalSize(LibraryCall &C) { return C.T.sizeOf(C.value(0)); }

static Term lastIndex(LibraryCall &C) {
  return C.T.sum(evalSize(C), C.T.number(-1));
}

static Term elementAt(LibraryCall &C, Term Index) {
  return C.M.elementPlace(C.place(0), Index);
}

Term evalIsEmpty(LibraryCall &C) {
  return C.T.equal(evalSize(C), C.T.number(0));
}

Term evalAt(LibraryCall &C) {
  return C.type(0).is(TypeKind::Map) ? lookUp(C)
                                     : C.yieldPlace(elementAt(C, C.value(1)));
}

Term evalFront(LibraryCall &C) {
  return C.yieldPlace(elementAt(C, C.T.number(0)));
}

Term evalBack(LibraryCall &C) {
  return C.yieldPlace(elementAt(C, lastIndex(C)));
}

Term evalBegin(LibraryCall &C) { return elementAt(C, C.T.number(0)); }

Term evalEnd(LibraryCall &C) { return elementAt(C, evalSize(C)); }

Term evalReverseBegin(LibraryCall &C) {
  Terms &T = C.T;
  // Both ends must name one list, so its variable is always the same.
  Term Index = T.make(TermKind::Variable, {}, 0, "reversed");
  Term Reversed = T.list(
      evalSize(C),
      T.make(TermKind::Lambda,
             {Index, T.element(C.value(0), T.sum(lastIndex(C), Index, -1))}));
  return C.M.elementPlace(C.M.box(Reversed), C.F.Effect == Effect::ReverseEnd
                                                 ? evalSize(C)
                                                 : T.number(0));
}

Term evalReverseEnd(LibraryCall &C) { return evalReverseBegin(C); }

Term evalAppend(LibraryCall &C) {
  append(C.R, C.place(0), convert(C.R, C.rest(), C.type(0).part()));
  return C.Result.IsPlace ? elementAt(C, lastIndex(C)) : C.T.Absent;
}

Term evalResize(LibraryCall &C) {
  Terms &T = C.T;
  Term Old = C.value(0);
  Term Filler = convert(C.R, C.Arguments.drop_front(2), C.type(0).part());
  C.M.write(C.place(0), T.generate(T.toNumber(C.value(1)), [&](Term Index) {
    return T.ite(T.less(Index, T.sizeOf(Old)), T.element(Old, Index), Filler);
  }));
  return T.Absent;
}

Term evalPopBack(LibraryCall &C) {
  Terms &T = C.T;
  C.M.write(C.place(0), T.list(lastIndex(C), T.contentsOf(C.value(0))));
  return T.Absent;
}

Term evalSlice(LibraryCall &C) {
  bool HasCount = C.Arguments.size() > 2 && C.value(2) != C.T.number(-1);
  return rangeOf(
      C.R, elementAt(C, C.value(1)),
      elementAt(C, HasCount ? C.T.sum(C.value(1), C.value(2)) : evalSize(C)));
}

Term evalRange(LibraryCall &C) {
  Terms &T = C.T;
  Term First = C.Arguments.size() == 2 ? C.value(0) : T.number(0);
  Term Count = T.sum(C.value(C.Arguments.size() - 1), First, -1);
  // A range that ends before it begins is empty.
  if (!Count->is(role::Size))
    Count = T.ite(T.less(Count, T.number(0)), T.number(0), Count);
  return T.generate(Count, [&](Term Index) { return T.sum(First, Index); });
}

Term evalConcatenate(LibraryCall &C) {
  return C.yield(concatenate(C, C.Arguments));
}

Term evalAppendText(LibraryCall &C) {
  C.M.write(C.place(0), concatenate(C, C.Arguments.take_front(2)));
  return C.yieldFirst();
}

} // namespace samedev::analysis

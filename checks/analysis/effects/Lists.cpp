// Effects on lists, maps and strings. Of a string, only its text is followed
// where it is constant, and otherwise its length.

#include "checks/analysis/effects/LibraryCall.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

Term rangeOf(Interpreter &I, Term Begin, Term End) {
  Terms &T = I.T;
  if (!Begin->is(TermKind::Element))
    return T.list(I.fresh(Role::Size), T.opaque(pointees(I, Begin)));
  Term Whole = I.read(Begin->operand(0));
  if (Whole->is(TermKind::Data))
    Whole = pointees(I, Whole);
  Term First = Begin->operand(1);
  Term Size = T.toNumber(I.apply("-", {End, Begin}));
  if (First == T.number(0))
    return T.list(Size, T.contentsOf(Whole));
  return T.generate(
      Size, [&](Term Index) { return T.element(Whole, T.sum(First, Index)); });
}

void append(Interpreter &I, Term ListPlace, Term Value) {
  Terms &T = I.T;
  Term Old = I.read(ListPlace);
  Term Size = T.sizeOf(Old);
  I.write(ListPlace, T.list(T.sum(Size, T.number(1)),
                            T.contentsOf(T.withElement(Old, Size, Value))));
}

/// A string that is not constant is a list of which only the size is known.
static Term concatenate(LibraryCall &C, llvm::ArrayRef<Operand> Pieces) {
  Terms &T = C.T;
  std::string Text;
  bool IsConstant = true;
  Term Size = T.number(0);
  for (const Operand &Piece : Pieces) {
    Term Value = C.I.peek(Piece);
    bool IsNumber = Value->is(TermKind::Number) &&
                    Piece.Type.is(TypeKind::Integer) &&
                    Piece.Type->Name != "char";
    IsConstant &= IsNumber || Value->is(TermKind::Text);
    Text += IsNumber ? std::to_string(Value->Number) : Value->Name.str();
    bool IsText = Piece.Type.is(TypeKind::String) || Value->is(TermKind::Text);
    Size = T.sum(Size, IsText ? T.sizeOf(Value) : C.I.fresh(Role::Size));
  }
  return IsConstant ? T.make(TermKind::Text, {}, 0, Text)
                    : T.list(Size, T.Absent);
}

static Term insert(LibraryCall &C) {
  Terms &T = C.T;
  Term Old = C.value(0);
  Term Where = C.value(1);
  if (!Where->is(TermKind::Element))
    return nullptr;
  Term At = Where->operand(1);
  llvm::ArrayRef<Operand> What = C.Arguments.drop_front(2);
  Term Added = What.size() == 1 && What[0].Type->Kind == C.type(0).part()->Kind
                   ? T.list(C.value(2))
                   : convert(C.I, What, C.type(0));
  Term Count = T.sizeOf(Added);
  C.I.write(C.place(0),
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
Term overwrite(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  Term Target = nullptr;
  Term Source = nullptr;
  bool Resizes = C.F->HasObject;
  for (const Operand &A : C.Arguments.drop_front(C.F->HasObject ? 1 : 0)) {
    Term Value = I.get(A);
    bool IsInserter =
        Value->Kind >= TermKind::Cell && A.Type.is(TypeKind::Record);
    bool IsRange = A.Type.is(TypeKind::Pointer) && !A.IsPlace;
    if (IsInserter || IsRange)
      Target = Value->is(TermKind::Element) && !IsInserter ? Value->operand(0)
                                                           : Value;
    Resizes |= IsInserter;
    if (IsRange && !Source)
      Source = pointees(I, Value);
    else if (A.IsPlace && Value->HasIdentity)
      Source = T.list(Value);
  }
  if (!Target)
    return nullptr;
  Source = Source ? Source : T.Absent;
  if (Target->is(TermKind::Data)) {
    I.storeWeakly(Target, Source);
    return I.fresh();
  }

  Term Old = I.read(Target);
  Term Size = Resizes ? I.fresh(Role::Size) : T.sizeOf(Old);
  Term Occurrence = I.fresh(Role::Skolem);
  Term Count = T.sizeOf(Source);
  if (Resizes && Source->HasIdentity)
    I.assume(T.mkNot(T.less(T.sum(Count, T.sizeOf(Old)), Size)));
  Term New = T.generate(Size, [&](Term Index) {
    Term From = T.symbol(Role::Skolem, "moved", {Occurrence, Index});
    if (!Source->HasIdentity && !Old->HasIdentity)
      return T.symbol(Role::Pure, "moved", {Occurrence, Index});
    Term Moved =
        T.element(Source, T.ite(T.within(From, Count), From, T.number(0)));
    return Old == Source
               ? Moved
               : T.ite(T.less(From, T.number(0)), T.element(Old, Index), Moved);
  });
  I.write(Target, New);
  return C.Result.Type.is(TypeKind::Pointer)
             ? I.elementPlace(Target, I.fresh(Role::Size))
             : I.fresh();
}

Term listEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  auto Size = [&] { return T.sizeOf(C.value(0)); };
  auto Last = [&] { return T.sum(Size(), T.number(-1)); };
  auto At = [&](Term Index) { return I.elementPlace(C.place(0), Index); };
  switch (C.F.Effect) {
  case Effect::Size:
    return Size();
  case Effect::IsEmpty:
    return T.equal(Size(), T.number(0));
  case Effect::At:
    return C.type(0).is(TypeKind::Map) ? lookUp(C)
                                       : C.yieldPlace(At(C.value(1)));
  case Effect::Front:
    return C.yieldPlace(At(T.number(0)));
  case Effect::Back:
    return C.yieldPlace(At(Last()));
  case Effect::Begin:
    return At(T.number(0));
  case Effect::End:
    return At(Size());
  case Effect::ReverseBegin:
  case Effect::ReverseEnd: {
    // Both ends must name one list, so its variable is always the same.
    Term Index = T.make(TermKind::Variable, {}, 0, "reversed");
    Term Reversed = T.list(
        Size(),
        T.make(TermKind::Lambda,
               {Index, T.element(C.value(0), T.sum(Last(), Index, -1))}));
    return I.elementPlace(I.box(Reversed), C.F.Effect == Effect::ReverseEnd
                                               ? Size()
                                               : T.number(0));
  }
  case Effect::Append:
    append(I, C.place(0), convert(I, C.rest(), C.type(0).part()));
    return C.Result.IsPlace ? At(Last()) : T.Absent;
  case Effect::Insert:
    return insert(C);
  case Effect::Resize: {
    Term Old = C.value(0);
    Term Filler = convert(I, C.Arguments.drop_front(2), C.type(0).part());
    I.write(C.place(0), T.generate(T.toNumber(C.value(1)), [&](Term Index) {
      return T.ite(T.less(Index, T.sizeOf(Old)), T.element(Old, Index), Filler);
    }));
    return T.Absent;
  }
  case Effect::PopBack:
    I.write(C.place(0), T.list(Last(), T.contentsOf(C.value(0))));
    return T.Absent;
  case Effect::Slice: {
    bool HasCount = C.Arguments.size() > 2 && C.value(2) != T.number(-1);
    return rangeOf(I, At(C.value(1)),
                   At(HasCount ? T.sum(C.value(1), C.value(2)) : Size()));
  }
  case Effect::Range: {
    Term First = C.Arguments.size() == 2 ? C.value(0) : T.number(0);
    Term Count = T.sum(C.value(C.Arguments.size() - 1), First, -1);
    // A range that ends before it begins is empty.
    if (!Count->is(Role::Size))
      Count = T.ite(T.less(Count, T.number(0)), T.number(0), Count);
    return T.generate(Count, [&](Term Index) { return T.sum(First, Index); });
  }
  case Effect::Overwrite:
    return overwrite(C);
  case Effect::Concatenate:
    return C.yield(concatenate(C, C.Arguments));
  case Effect::AppendText:
    I.write(C.place(0), concatenate(C, C.Arguments.take_front(2)));
    return C.yieldFirst();
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis

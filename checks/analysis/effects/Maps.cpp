// Effects that look a key up in a map, or add one. An iterator is a pointer to
// an entry, and null past the last.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/effects/LibraryCall.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

static Term contains(LibraryCall &C, Term Key) {
  Terms &T = C.T;
  return T.toCondition(
      T.symbol(Role::Pure, "contains", {C.value(0), T.toNumber(Key)}));
}

/// Where a key is, or would be.
static Term indexOf(LibraryCall &C, Term Key) {
  return indexOfKey(C.T, C.value(0), Key);
}

static Term pastTheEnd(LibraryCall &C) {
  return isByPosition(C.value(0))
             ? C.I.entryPlace(C.place(0), C.T.sizeOf(C.value(0)))
             : C.T.number(0);
}

/// A key that the caller's map has is among its entries.
static void assumePresent(LibraryCall &C, Term When, Term Index) {
  if (Term Map = C.value(0); isByPosition(Map))
    C.I.assume(C.T.implies(When, C.T.within(Index, C.T.sizeOf(Map))));
}

/// An iterator at any key, or past the last.
static Term anyEntry(Interpreter &I, Term Map) {
  return I.T.ite(I.freshCondition(), I.entryPlace(Map, I.fresh(Role::Skolem)),
                 I.T.number(0));
}

Term advance(Interpreter &I, Term Iterator, Term Count) {
  auto IsAtKey = [&](Term Leaf) {
    return Leaf->is(TermKind::Element) && Leaf->Number != 0 &&
           !isByPosition(I.read(Leaf->operand(0)));
  };
  if (llvm::none_of(leaves(Iterator), IsAtKey))
    return I.offset(Iterator, Count);
  // Nothing is stepped past the end, so only the map that it is in matters.
  Term Map = I.T.map(Iterator, [&](Term Leaf) {
    return IsAtKey(Leaf) ? Leaf->operand(0) : I.T.Absent;
  });
  return anyEntry(I, I.T.toNumber(Map));
}

/// Gives the caller's map the key, as its last, unless it has it.
static void addKey(LibraryCall &C, Term IsThere, Term Index) {
  Terms &T = C.T;
  Term Map = C.value(0);
  Term Size = T.sizeOf(Map);
  C.I.assume(T.ite(IsThere, T.within(Index, Size), T.equal(Index, Size)));
  Term Value =
      T.ite(IsThere, T.element(Map, Index), C.I.emptyValue(C.type(0).part()));
  C.I.write(C.place(0), T.list(T.ite(IsThere, Size, T.sum(Size, T.number(1))),
                               T.contentsOf(T.withElement(Map, Index, Value))));
}

Term lookUp(LibraryCall &C) {
  Term Index = indexOf(C, C.value(1));
  if (C.name() == "operator[]" && isByPosition(C.value(0)))
    addKey(C, contains(C, C.value(1)), Index);
  else
    assumePresent(C, C.T.True, Index);
  return C.yieldPlace(C.I.elementPlace(C.place(0), Index, /*IsKey=*/true));
}

static Term find(LibraryCall &C) {
  Term Index = indexOf(C, C.value(1));
  Term IsThere = contains(C, C.value(1));
  assumePresent(C, IsThere, Index);
  return C.T.ite(IsThere, C.I.entryPlace(C.place(0), Index), pastTheEnd(C));
}

static Term insert(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  // The forms with a hint or a range yield no pair.
  if (!C.Result.Type.is(TypeKind::Tuple) || C.Arguments.size() < 2)
    return nullptr;
  Term Key = C.value(1);
  Term Value = nullptr;
  if (C.Arguments.size() == 2 && C.type(1).is(TypeKind::Tuple) &&
      C.name() != "try_emplace") {
    Value = convert(I, Operand{T.member(Key, "second"), C.type(1).part(1)},
                    C.type(0).part());
    Key = T.member(Key, "first");
  } else if (!C.type(1).has(model::Trait::Tag)) {
    Value = convert(I, C.Arguments.drop_front(2), C.type(0).part());
  } else {
    return nullptr;
  }

  // Nothing is in a map that the op has only just made.
  Term Index = indexOf(C, Key);
  Term Place = I.elementPlace(C.place(0), Index, /*IsKey=*/true);
  Term IsNew = I.read(Place) == T.Absent ? T.True : T.mkNot(contains(C, Key));
  if (isByPosition(C.value(0)))
    addKey(C, T.mkNot(IsNew), Index);
  else
    I.write(C.place(0), T.list(T.sum(I.fresh(Role::Size), T.number(1)),
                               T.contentsOf(C.value(0))));
  I.write(Place, C.name() == "insert_or_assign"
                     ? Value
                     : T.ite(IsNew, Value, I.read(Place)));
  return T.record(
      {{"first", I.entryPlace(C.place(0), Index)}, {"second", IsNew}});
}

static Term remove(LibraryCall &C) {
  Terms &T = C.T;
  Term Map = C.value(0);
  // With a new size, nothing is known any more of which keys it has.
  Term Size = C.I.fresh(Role::Size);
  if (isByPosition(Map))
    C.I.assume(T.mkNot(T.less(T.sizeOf(Map), Size)));
  C.I.write(C.place(0), T.list(Size, T.contentsOf(Map)));
  return C.Result.Type.is(TypeKind::Pointer) ? anyEntry(C.I, C.place(0))
                                             : C.I.fresh();
}

Term mapEffect(LibraryCall &C) {
  Terms &T = C.T;
  // Other libraries' maps have iterators that are not modelled.
  bool YieldsIterator = C.Result.Type.is(TypeKind::Pointer);
  switch (C.F.Effect) {
  case Effect::Find:
    return YieldsIterator ? find(C) : nullptr;
  case Effect::Contains:
    return contains(C, C.value(1));
  case Effect::NotFound:
    return YieldsIterator ? pastTheEnd(C) : nullptr;
  case Effect::FirstEntry:
    if (!YieldsIterator)
      return nullptr;
    return isByPosition(C.value(0)) ? C.I.entryPlace(C.place(0), T.number(0))
                                    : anyEntry(C.I, C.place(0));
  case Effect::EntryKey:
    return C.yieldPlace(C.I.field(C.place(0), "first"));
  case Effect::EntryValue:
    return C.yieldPlace(C.I.field(C.place(0), "second"));
  case Effect::InsertEntry:
    return C.Result.Type.part().is(TypeKind::Pointer) ? insert(C) : nullptr;
  case Effect::RemoveEntry:
    return remove(C);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis

// Effects that look a key up in a map, or add one. An iterator is a pointer to
// an entry, and null past the last.

#include "checks/analysis/effects/Effects.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term contains(LibraryCall &C, Term Key) {
  Terms &T = C.T;
  return T.toCondition(
      T.symbol(role::Pure, "contains", {C.value(0), T.toNumber(Key)}));
}

/// Where a key is, or would be.
static Term indexOf(LibraryCall &C, Term Key) {
  return indexOfKey(C.T, C.value(0), Key);
}

static Term pastTheEnd(LibraryCall &C) {
  return isByPosition(C.value(0))
             ? C.M.entryPlace(C.place(0), C.T.sizeOf(C.value(0)))
             : C.T.number(0);
}

/// A key that the caller's map has is among its entries.
static void assumePresent(LibraryCall &C, Term When, Term Index) {
  if (Term Map = C.value(0); isByPosition(Map))
    C.M.assume(C.T.implies(When, C.T.within(Index, C.T.sizeOf(Map))));
}

/// An iterator at any key, or past the last.
static Term anyEntry(RunContext &R, Term Map) {
  return R.T.ite(R.M.freshCondition(),
                 R.M.entryPlace(Map, R.M.fresh(role::Skolem)), R.T.number(0));
}

Term advance(RunContext &R, Term Iterator, Term Count) {
  auto IsAtKey = [&](Term Leaf) {
    return Leaf->is(TermKind::Element) && Leaf->Number != 0 &&
           !isByPosition(R.M.read(Leaf->operand(0)));
  };
  if (llvm::none_of(leaves(Iterator), IsAtKey))
    return R.M.offset(Iterator, Count);
  // Nothing is stepped past the end, so only the map that it is in matters.
  Term Map = R.T.map(Iterator, [&](Term Leaf) {
    return IsAtKey(Leaf) ? Leaf->operand(0) : R.T.Absent;
  });
  return anyEntry(R, R.T.toNumber(Map));
}

/// Gives the caller's map the key, as its last, unless it has it.
static void addKey(LibraryCall &C, Term IsThere, Term Index) {
  Terms &T = C.T;
  Term Map = C.value(0);
  Term Size = T.sizeOf(Map);
  C.M.assume(T.ite(IsThere, T.within(Index, Size), T.equal(Index, Size)));
  Term Value =
      T.ite(IsThere, T.element(Map, Index), emptyValue(C.R, C.type(0).part()));
  C.M.write(C.place(0), T.list(T.ite(IsThere, Size, T.sum(Size, T.number(1))),
                               T.contentsOf(T.withElement(Map, Index, Value))));
}

Term lookUp(LibraryCall &C) {
  Term Index = indexOf(C, C.value(1));
  if (C.has(Trait::AddsKey) && isByPosition(C.value(0)))
    addKey(C, contains(C, C.value(1)), Index);
  else
    assumePresent(C, C.T.True, Index);
  return C.yieldPlace(C.M.elementPlace(C.place(0), Index, /*IsKey=*/true));
}

static Term findEntry(LibraryCall &C) {
  Term Index = indexOf(C, C.value(1));
  Term IsThere = contains(C, C.value(1));
  assumePresent(C, IsThere, Index);
  return C.T.ite(IsThere, C.M.entryPlace(C.place(0), Index), pastTheEnd(C));
}

static Term insertEntry(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  // The forms with a hint or a range yield no pair.
  if (!C.Result.Type.is(TypeKind::Tuple) || C.Arguments.size() < 2)
    return evalConservatively(C);
  Term Key = C.value(1);
  Term Value = nullptr;
  if (C.Arguments.size() == 2 && C.type(1).is(TypeKind::Tuple) &&
      !C.has(Trait::TakesKeyAlone)) {
    Value = convert(R, Operand{T.member(Key, SecondField), C.type(1).part(1)},
                    C.type(0).part());
    Key = T.member(Key, FirstField);
  } else if (!C.type(1).has(Trait::Tag)) {
    Value = convert(R, C.Arguments.drop_front(2), C.type(0).part());
  } else {
    return evalConservatively(C);
  }

  // Nothing is in a map that the op has only just made.
  Term Index = indexOf(C, Key);
  Term Place = R.M.elementPlace(C.place(0), Index, /*IsKey=*/true);
  Term IsNew = R.M.read(Place) == T.Absent ? T.True : T.mkNot(contains(C, Key));
  if (isByPosition(C.value(0)))
    addKey(C, T.mkNot(IsNew), Index);
  else
    R.M.write(C.place(0), T.list(T.sum(R.M.fresh(role::Size), T.number(1)),
                                 T.contentsOf(C.value(0))));
  R.M.write(Place, C.has(Trait::ReplacesValue)
                       ? Value
                       : T.ite(IsNew, Value, R.M.read(Place)));
  return T.record(
      {{FirstField, R.M.entryPlace(C.place(0), Index)}, {SecondField, IsNew}});
}

Term evalRemoveEntry(LibraryCall &C) {
  Terms &T = C.T;
  Term Map = C.value(0);
  // With a new size, nothing is known any more of which keys it has.
  Term Size = C.M.fresh(role::Size);
  if (isByPosition(Map))
    C.M.assume(T.mkNot(T.less(T.sizeOf(Map), Size)));
  C.M.write(C.place(0), T.list(Size, T.contentsOf(Map)));
  return C.Result.Type.is(TypeKind::Pointer) ? anyEntry(C.R, C.place(0))
                                             : C.M.fresh();
}

/// Other libraries' maps have iterators that are not modelled.
static bool yieldsIterator(const LibraryCall &C) {
  return C.Result.Type.is(TypeKind::Pointer);
}

Term evalFind(LibraryCall &C) {
  return yieldsIterator(C) ? findEntry(C) : evalConservatively(C);
}

Term evalContains(LibraryCall &C) { return contains(C, C.value(1)); }

Term evalNotFound(LibraryCall &C) {
  return yieldsIterator(C) ? pastTheEnd(C) : evalConservatively(C);
}

Term evalFirstEntry(LibraryCall &C) {
  if (!yieldsIterator(C))
    return evalConservatively(C);
  return isByPosition(C.value(0)) ? C.M.entryPlace(C.place(0), C.T.number(0))
                                  : anyEntry(C.R, C.place(0));
}

Term evalEntryKey(LibraryCall &C) {
  return C.yieldPlace(C.M.field(C.place(0), FirstField));
}

Term evalEntryValue(LibraryCall &C) {
  return C.yieldPlace(C.M.field(C.place(0), SecondField));
}

Term evalInsertEntry(LibraryCall &C) {
  return C.Result.Type.part().is(TypeKind::Pointer) ? insertEntry(C)
                                                    : evalConservatively(C);
}

} // namespace samedev::analysis

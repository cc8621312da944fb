#include "checks/symbolic/Containers.h"

namespace samedev::analysis {

using enum TermKind;

static constexpr llvm::StringLiteral HasValueField = "(has value)";

Term makeOptional(Terms &T, Term HasValue, Term Value) {
  return T.record({{HasValueField, HasValue}, {ValueField, Value}});
}

Term hasValue(Terms &T, Term Optional) {
  return T.toCondition(T.member(Optional, HasValueField));
}

Term valueOf(Terms &T, Term Optional) { return T.member(Optional, ValueField); }

Term holdsAlternative(Terms &T, Term Variant, size_t Which) {
  return T.equal(T.member(Variant, AlternativeField),
                 T.number(static_cast<int64_t>(Which)));
}

/// The caller's map that this one was made from, or null.
static Term callersMap(Term Map) {
  while (Map->is(List) || Map->is(Update) || Map->is(Ite))
    Map = Map->operand(Map->is(Update) ? 0 : 1);
  return rootOf(Map)->is(role::Argument) ? Map : nullptr;
}

bool isByPosition(Term Map) { return callersMap(Map); }

Term indexOfKey(Terms &T, Term Map, Term Key) {
  Term Whole = callersMap(Map);
  if (!Whole)
    return Key;
  if (Key->is(role::KeyAt) && Key->operand(0) == Whole)
    return Key->operand(1);
  return T.symbol(role::Position, "", {Whole, T.toNumber(Key)});
}

Term keyAt(Terms &T, Term Map, Term Index) {
  if (!isByPosition(Map))
    return Index;
  return Index->is(role::Position)
             ? Index->operand(1)
             : T.symbol(role::KeyAt, "", {callersMap(Map), Index});
}

} // namespace samedev::analysis

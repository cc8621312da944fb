// Optionals, tuples, variants and maps, in terms of records and lists.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_CONTAINERS_H
#define SAMEDEV_CHECKS_SYMBOLIC_CONTAINERS_H

#include "checks/symbolic/Terms.h"

namespace samedev::analysis {

/// An optional is a record. No field of a C++ class can have this name.
inline constexpr llvm::StringLiteral ValueField = "(value)";

/// The field that marks a tuple whose parts are places, as `std::tie` makes.
inline constexpr llvm::StringLiteral TiedField = "(tied)";

Term makeOptional(Terms &T, Term HasValue, Term Value);
Term hasValue(Terms &T, Term Optional);
Term valueOf(Terms &T, Term Optional);

/// A variant is a record too, with a field for each alternative and this one.
inline constexpr llvm::StringLiteral AlternativeField = "(alternative)";
Term holdsAlternative(Terms &T, Term Variant, size_t Which);

/// A map is a list whose indices are its keys. One of the caller's is indexed
/// by position instead, so that a loop over it covers every key.
bool isByPosition(Term Map);
Term indexOfKey(Terms &T, Term Map, Term Key);
Term keyAt(Terms &T, Term Map, Term Index);

/// The fields of an entry, and of any other pair.
inline constexpr llvm::StringLiteral FirstField = "first";
inline constexpr llvm::StringLiteral SecondField = "second";

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_CONTAINERS_H

// A role says where a symbol comes from, or what an object is. Those here are
// the term layer's own, and a theory adds more.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_ROLES_H
#define SAMEDEV_CHECKS_SYMBOLIC_ROLES_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace samedev::analysis {

/// A role is known by its address.
struct Role {
  enum Property : uint8_t {
    /// Which value it is matters, and so it does of its fields and elements.
    HasIdentity = 1 << 0,
    /// It may be, or hold, a pointer that could not be followed.
    MayPoint = 1 << 1,
    /// Verdicts turn on it, so nothing that mentions it is approximated.
    IsRelevant = 1 << 2,
    /// `sourcesOf` finds it in whatever is computed from it.
    IsSource = 1 << 3,
    IsNeverNegative = 1 << 4,
    /// It stands for an iteration or an index, and may be substituted.
    IsIndex = 1 << 5,
    /// The solver instantiates quantifiers for the list elements inside it.
    IsTrigger = 1 << 6,
    /// An object that is a handle, which may be null. Sources pass through it.
    IsNullable = 1 << 7,
  };

  /// No two roles have the same.
  llvm::StringLiteral Name;
  uint8_t Properties = 0;
  /// The role of which this is a special case. That one has no base itself.
  const Role *Base = nullptr;

  constexpr bool has(Property P) const { return (Properties & P) != 0; }
  constexpr Role refined(llvm::StringLiteral Special) const {
    return {Special, Properties, this};
  }
};

namespace role {

inline constexpr Role None{"none"};

/// A parameter of the function that the run starts in.
inline constexpr Role Argument{"argument", Role::HasIdentity};
/// The one that is a method's object.
inline constexpr Role This = Argument.refined("this");
inline constexpr Role Global{"global", Role::HasIdentity};

/// The result of something that is not modelled.
inline constexpr Role Unknown{"unknown"};
/// The same, where it may lead to memory that matters.
inline constexpr Role UnknownPointer{"unknown_pointer",
                                     Role::HasIdentity | Role::MayPoint};

/// The number of a loop's iteration.
inline constexpr Role Counter{"iteration",
                              Role::IsIndex | Role::IsNeverNegative};
/// Some earlier iteration, or some index.
inline constexpr Role Skolem{"some", Role::IsIndex};
/// Whether all of a loop's earlier iterations ran to their end.
inline constexpr Role Invariant{"invariant", Role::IsRelevant};

/// A field of a symbol.
inline constexpr Role Member{"member"};
/// An element of a symbol.
inline constexpr Role Element{"element"};

/// A function that gives the same result on the same operands.
inline constexpr Role Pure{"pure"};
/// An unknown, followed by the sources that it was computed from.
inline constexpr Role Derived = Pure.refined("derived");
inline constexpr Role Remainder = Pure.refined("remainder");
/// The key of a map's entry. The operands are the map and a position.
inline constexpr Role KeyAt = Pure.refined("key_at");

/// A pure function that is never negative.
inline constexpr Role Size{"size", Role::IsNeverNegative};
/// Where a map has a key. The operands are the two.
inline constexpr Role Position = Size.refined("position");

} // namespace role

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_ROLES_H

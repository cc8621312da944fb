// Python's values as terms. A number or a truth value is a scalar, a string is
// a text, and a tensor or a stream is what it is in C++. Any other value is an
// object whose role is its type. A symbol is a value of unknown type.

#ifndef SAMEDEV_CHECKS_ANALYSIS_PYTHON_OBJECTS_H
#define SAMEDEV_CHECKS_ANALYSIS_PYTHON_OBJECTS_H

#include "checks/analysis/python/Context.h"

namespace samedev::analysis::python {

/// Each comment gives the operands.
namespace type {

inline constexpr Role None{"None"};
/// Its elements.
inline constexpr Role Tuple{"tuple"};
/// The place of a list of its elements, which for a dict are pairs.
inline constexpr Role List{"list"};
inline constexpr Role Set{"set"};
/// The same, and for a `defaultdict` its function.
inline constexpr Role Dict{"dict"};
/// A list term, whose length need not be known.
inline constexpr Role Sequence{"sequence"};
/// The results of the operations with these names.
inline constexpr Role Pair{"pair"};
inline constexpr Role Spread{"spread"};
inline constexpr Role SpreadPairs{"spread_pairs"};
inline constexpr Role Slice{"slice"};
/// One that an import makes also has the place of its attributes.
inline constexpr Role Closure{"closure"};

/// A callable, then the arguments that it has been given.
inline constexpr Role Partial{"partial"};
/// A function.
inline constexpr Role StaticMethod{"staticmethod"};
inline constexpr Role ClassMethod{"classmethod"};
inline constexpr Role Property{"property_getter"};
/// A function, inside a decorator whose code is not known. That has the name.
inline constexpr Role Wrapped{"wrapped"};
/// A function, and a place that stands for its cache.
inline constexpr Role Memoized{"memoized"};
/// A generator's function that makes context managers. One of those has a
/// partial, and the number 1.
inline constexpr Role Managing{"contextmanager"};
/// The place of its members, and a tuple of bases. It has a name, and as its
/// number the index of its module's function.
inline constexpr Role Class{"class"};
/// The place of its fields, and its class.
inline constexpr Role Instance{"instance"};
/// An object. Its name is that of a class.
inline constexpr Role Super{"super"};
/// Its name is a module's stem.
inline constexpr Role Module{"module"};
/// Something outside the project's Python, by its dotted name. That starts with
/// a dot if it is the project's, as an extension module is.
inline constexpr Role Library{"library"};
/// An object of a library. Its name is that of its rows, such as `<Event>`.
inline constexpr Role Handle{"handle"};

/// A type and an index, which is -1 if it has none.
inline constexpr Role Device{"device_object"};
/// An index, and a stream or nothing.
inline constexpr Role Guard{"guard"};
/// A value that is known to be a stream. Its number is 1 if it is CuPy's.
inline constexpr Role Stream{"stream_object"};
/// A function or nothing, what it was subscripted with or nothing, then what it
/// was made from. It has a name, and its number is a `Launcher`.
inline constexpr Role Kernel{"kernel"};

} // namespace type

enum class Launcher : uint8_t {
  Triton,
  Cute,
  /// Called through TVM FFI, which compares the devices and sets the current
  /// one.
  CuteFfi,
  CuteFfiOnCurrentStream,
  TileLangFactory,
  TileLang,
  Tile,
  Cupy,
  Numba,
  CLibrary,
  CFunction,
};

inline Term none(Terms &T) { return T.object(type::None, {}); }
inline Term text(Terms &T, const llvm::Twine &Text) {
  return T.make(TermKind::Text, {}, 0, Text.str());
}
inline Term named(Terms &T, const Role &Type, const llvm::Twine &Name,
                  llvm::ArrayRef<Term> Operands = {}, int64_t Number = 0) {
  return T.make(TermKind::Object, Operands, Number, Name.str(), Type);
}
inline Term library(Terms &T, const llvm::Twine &Name) {
  return named(T, type::Library, Name);
}
inline Term tuple(Terms &T, llvm::ArrayRef<Term> Elements) {
  return T.object(type::Tuple, Elements);
}
inline Term pair(Terms &T, Term Key, Term Value) {
  return T.object(type::Pair, {Key, Value});
}
inline bool isMutable(Term Leaf) {
  return Leaf->is(type::List) || Leaf->is(type::Set) || Leaf->is(type::Dict);
}
/// Whether it is something that the op's caller supplied, or a part of that.
inline bool isCallers(Term Leaf) {
  return Leaf->is(TermKind::Symbol) && rootOf(Leaf)->is(role::Argument);
}

/// The place of a new object. It has the value on every path, so that a join
/// loses nothing of it.
Term allocate(Context &C, Term Value);
/// A value of which nothing is known, but that it depends on these.
Term unknown(Context &C, llvm::ArrayRef<Term> From = {});
/// A term of the run that loaded the package, for use in this one.
Term imported(Context &C, Term Loaded);

/// The value without the choices that the present path has made.
Term narrow(Context &C, Term Value);
/// Runs `Each` on what the value can be. Tensors are merged into one.
Term forEachCase(Context &C, Term Value, llvm::function_ref<Term(Term)> Each);
/// When a lookup has found something.
Term isPresent(Terms &T, Term Value);
/// The value where it is present, and elsewhere what `Fallback` yields.
Term orElse(Context &C, Term Value, llvm::function_ref<Term()> Fallback);
/// For what would raise an error that is not about devices.
Term unreachable(Context &C);

Term isNone(Context &C, Term Value);
Term truth(Context &C, Term Value);

} // namespace samedev::analysis::python

#endif // SAMEDEV_CHECKS_ANALYSIS_PYTHON_OBJECTS_H

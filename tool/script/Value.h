// The values of a script that is evaluated without being run. Whatever depends
// on the machine or the user is unknown, or is marked as one of several.

#ifndef SAMEDEV_TOOL_SCRIPT_VALUE_H
#define SAMEDEV_TOOL_SCRIPT_VALUE_H

#include "checks/frontend/python/SyntaxTree.h"
#include "tool/script/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace samedev::script {

enum class Kind : uint8_t {
  Unknown,
  None,
  Bool,
  Integer,
  Float, ///< Only its spelling is kept.
  String,
  Path,     ///< One of `pathlib`.
  List,     ///< Also a tuple, a set or a generator. `Items` are its elements.
  Dict,     ///< `Fields` are its entries.
  Function, ///< `Code` is its definition, and `Outer` the scope of that.
  Partial,  ///< `Items` are a callable, and then its first arguments.
  Class,    ///< `Items` are its bases.
  Instance, ///< `Items` hold its class.
  Module,   ///< One of the project's, by its path without `.py`.
  Import,   ///< A name in the module that `Items` hold, which is not read yet.
  External, ///< Anything of a library, by its dotted name.
};

struct Object;

struct Value {
  Kind Is = Kind::Unknown;
  /// Whether this is just one of the values that it may have.
  bool IsGuess = false;
  /// For an element of a list, whether it may be absent.
  bool IsOptional = false;
  int64_t Number = 0;
  std::shared_ptr<const Text> Chars = {};
  Object *Parts = nullptr;

  static Value none() { return {Kind::None}; }
  /// In a list, any number of unknown elements.
  static Value others() { return {.IsOptional = true}; }
  static Value boolean(std::optional<bool> Truth);
  static Value integer(int64_t Number);
  static Value text(Text Chars, Kind Is = Kind::String);
  static Value text(llvm::StringRef Chars, Kind Is = Kind::String) {
    return text(Text(Chars), Is);
  }

  bool is(Kind K) const { return Is == K; }
  bool isNumber() const { return is(Kind::Integer) || is(Kind::Bool); }
  bool isText() const { return is(Kind::String) || is(Kind::Path); }
  /// Whether it is a string or a path that has no hole.
  bool isWholeText() const { return isText() && !Chars->hasHole(); }
  llvm::StringRef bytes() const { return Chars ? Chars->bytes() : ""; }
  /// Whether it is a list of which every element is known to be there.
  bool isWholeList() const;

  Value guessed(bool If = true) const;
  /// As `str` gives it, with a hole for what is not known.
  Text str() const;
  std::optional<bool> truth() const;
  std::optional<bool> equals(const Value &Other) const;
  /// Its name among the `Fields` of a dictionary. `Hole` is among them if the
  /// dictionary may have further keys.
  std::optional<std::string> key() const;
  static Value ofKey(llvm::StringRef Key);
};

using FieldMap = llvm::MapVector<std::string, Value, llvm::StringMap<unsigned>,
                                 std::vector<std::pair<std::string, Value>>>;

/// What a script can change of an object.
struct Contents {
  /// One that is unknown and optional stands for any number of elements.
  std::vector<Value> Items = {};
  FieldMap Fields = {};
};

/// The parts of a value, or the variables of a scope.
struct Object : Contents {
  /// Counts up as objects are made.
  size_t Age = 0;
  Object *Outer = nullptr;
  python::Node Code;
};

struct Arguments {
  std::vector<Value> Positional = {};
  FieldMap Keywords = {};
  /// Whether there may be others, as from `**` on an unknown.
  bool IsOpen = false;
  python::Node Site = {};

  /// `Default` if it is known not to be given.
  Value get(size_t Position, llvm::StringRef Name = "",
            const Value &Default = Value::none()) const;
  Value operator[](size_t Position) const { return get(Position); }
};

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_VALUE_H

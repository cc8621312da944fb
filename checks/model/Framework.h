// All that is known of one framework or library: what its names mean, how its
// registrations and headers are recognised, and where it gets installed.

#ifndef SAMEDEV_CHECKS_MODEL_FRAMEWORK_H
#define SAMEDEV_CHECKS_MODEL_FRAMEWORK_H

#include "checks/model/Model.h"

namespace samedev::model {

/// Each row lists names, separated by spaces. A name is qualified, without
/// inline namespaces or template arguments, and may be a glob. For a call,
/// `<List>::size` means a method or operator on any type of that kind, and
/// `<>::operator=` one on any type at all. `cudaMemcpy{,Async}` is short for
/// two names. Exact names win over kinds, and kinds over globs, of which the
/// first to match wins.
template <class Meaning> struct Row {
  Meaning Means;
  llvm::StringRef Names;
};

/// Libraries give one name different meanings, so a row says whose it is. The
/// first row to match wins.
struct ParameterRow {
  Space Means;
  llvm::StringRef Functions;
  llvm::StringRef Parameters;
};

/// Where to look for a library that only some extensions build on.
struct Installation {
  /// A header that every version has.
  llvm::StringRef Marker;
  /// Below the root of a copy. The first holds the marker.
  std::vector<llvm::StringRef> Folders = {"include"};
  /// Environment variables that may name a root.
  std::vector<llvm::StringRef> Variables = {};
  /// The root within a Python environment's packages.
  llvm::StringRef Package;
  /// A word in the path of a submodule that is a copy.
  llvm::StringRef Submodule;
  llvm::StringRef HowTo;
};

struct Framework {
  llvm::StringRef Name;
  llvm::ArrayRef<Row<facts::TypeKind>> Types = {};
  llvm::ArrayRef<Row<Effect>> Calls = {};
  llvm::ArrayRef<Row<Trait>> Traits = {};
  llvm::ArrayRef<ParameterRow> Parameters = {};
  /// Parts of the names of the macros, classes and functions that open a module
  /// or a library. They give away registrations in code that is not parsed.
  std::vector<llvm::StringRef> Openers = {};
  /// How the names of its headers begin.
  std::vector<llvm::StringRef> Headers = {};
  std::optional<Installation> Install = {};

  /// `Header` is a name as it is included.
  bool hasHeader(llvm::StringRef Header) const;
};

#define FRAMEWORK(Name) const Framework &Name##Framework();
#include "checks/model/Frameworks.def"

llvm::ArrayRef<const Framework *> allFrameworks();

/// Whether the code mentions any framework's openers. It has no comments or
/// literals.
bool opensRegistration(llvm::StringRef Code);

} // namespace samedev::model

#endif // SAMEDEV_CHECKS_MODEL_FRAMEWORK_H

// Finds where a source that is parsed on a wide preamble uses a header that it
// does not include. On its own, such a source would mean something else.

#ifndef SAMEDEV_TOOL_PARSE_TRESPASS_H
#define SAMEDEV_TOOL_PARSE_TRESPASS_H

#include "tool/parse/Footprint.h"
#include "llvm/ADT/DenseMap.h"
#include <string>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace samedev {

class Trespass {
public:
  explicit Trespass(llvm::ArrayRef<Arrival> Reached);

  /// From now on, sets `Macro` if the project's code expands a precompiled
  /// macro before any of its own includes would have defined it.
  void watchMacros(clang::Preprocessor &PP);
  /// Sets `Declaration` if the project's code names a precompiled one that no
  /// header of its own has.
  void checkDeclarations(clang::ASTContext &Context);

  /// The first of each; empty if there is none.
  std::string Macro;
  std::string Declaration;

private:
  /// By a header's `Id`, the `Includes` of its arrival.
  llvm::DenseMap<uint64_t, uint32_t> Arrivals;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_TRESPASS_H

// Turns the compiler flags that a script computes into those of a command.

#ifndef SAMEDEV_TOOL_MODULES_SCRIPTFLAGS_H
#define SAMEDEV_TOOL_MODULES_SCRIPTFLAGS_H

#include "tool/modules/BuildDescription.h"
#include "tool/script/Evaluator.h"

namespace samedev {

/// Takes the place of a number that only the running script knows. As a warp's
/// size, it passes most assertions on sizes.
constexpr llvm::StringLiteral StandInValue = "32";

class ScriptFlags {
public:
  ScriptFlags(script::Evaluator &E, bool IsNvcc) : E(E), IsNvcc(IsNvcc) {}

  /// Each takes a list, or `None`. With `ByShell`, a flag may be several words.
  void addFlags(const script::Value &List, bool ByShell = false);
  void addFolders(const script::Value &List);
  /// The elements are pairs of a name and a value.
  void addDefinitions(const script::Value &List);
  void addUndefinitions(const script::Value &List);
  void addWords(llvm::ArrayRef<std::string> Known);

  /// With no path and no module.
  BuildCommand finish() const;
  /// Whether some flags could not be worked out at all.
  bool hasUnknowns() const { return HasUnknowns; }

private:
  std::vector<script::Value> elements(const script::Value &List) const;
  void add(llvm::StringRef Word, const script::Value &Item);
  void addMacro(llvm::StringRef Flag, const script::Value &Item);

  script::Evaluator &E;
  bool IsNvcc;
  std::vector<std::string> Words;
  std::vector<std::string> SpareMacros;
  bool HasUnknowns = false;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_SCRIPTFLAGS_H

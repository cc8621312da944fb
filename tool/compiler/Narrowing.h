// Most of <torch/extension.h> declares what a source never names. A narrowed
// parse sees PyTorch's umbrella headers without the includes that it does not
// need. Whatever that leaves undeclared is an error, and the source is then
// parsed in full.

#ifndef SAMEDEV_TOOL_COMPILER_NARROWING_H
#define SAMEDEV_TOOL_COMPILER_NARROWING_H

#include "tool/project/Project.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

class Narrowing {
public:
  /// Takes PyTorch's include folder.
  explicit Narrowing(llvm::StringRef Torch);

  /// Whether that PyTorch has anything to leave out.
  static bool suits(llvm::StringRef Torch);

  /// Keeps what the source can name, or its flags, or a header that it may
  /// include and that is not the toolchain's.
  void keepFor(const Unit &Source);

  /// The paths of the headers that are narrowed.
  llvm::ArrayRef<std::string> umbrellas() const { return Umbrellas; }
  /// An umbrella's text, which keeps its length.
  std::string narrow(llvm::StringRef Text) const;
  /// The includes in an umbrella's text that are kept here, but that another
  /// run may have left out.
  std::vector<std::string> keptIn(llvm::StringRef Text) const;

private:
  enum class Need : uint8_t { Always, Named, Unnamed };

  Need needOf(llvm::StringRef Line) const;
  void addNames(llvm::StringRef Text);

  std::vector<std::string> Umbrellas;
  llvm::StringSet<> Names;
  llvm::StringSet<> Read;
};

/// A library header is known by its bytes, whichever folder it is found in, and
/// however it is narrowed.
uint64_t identifyHeader(llvm::StringRef Path, llvm::StringRef Text);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILER_NARROWING_H

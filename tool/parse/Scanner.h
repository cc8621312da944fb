// Finds a source's footprint by running Clang's preprocessor over it. Of
// library headers only the directives are read, which makes it some fifty times
// quicker than a parse.

#ifndef SAMEDEV_TOOL_PARSE_SCANNER_H
#define SAMEDEV_TOOL_PARSE_SCANNER_H

#include "tool/parse/Footprint.h"
#include "tool/parse/Invocation.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <memory>

namespace samedev {

/// Threads may share it. It owns the headers that footprints point to.
class Scanner {
public:
  explicit Scanner(const CompilerFactory &Compilers);
  ~Scanner();

  Footprint scanSource(const Unit &Source);
  Footprint scanPreamble(const CompileFlags &Flags, llvm::StringRef Text);

  /// Null if no scan has reached the file as a library header.
  const Header *findHeader(llvm::sys::fs::UniqueID File) const;

  class Library;

private:
  const CompilerFactory &Compilers;
  std::unique_ptr<Library> Headers;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_SCANNER_H

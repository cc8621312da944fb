// Finds a source's footprint by running Clang's preprocessor over it. Of
// library headers only the directives are read, which makes it some fifty times
// quicker than a parse.

#ifndef SAMEDEV_TOOL_PREAMBLE_FOOTPRINTSCANNER_H
#define SAMEDEV_TOOL_PREAMBLE_FOOTPRINTSCANNER_H

#include "tool/compiler/CompilerFactory.h"
#include "tool/preamble/Footprint.h"
#include "tool/preamble/HeaderIndex.h"

namespace samedev {

class FootprintScanner {
public:
  /// Footprints point into `Headers`.
  FootprintScanner(const CompilerFactory &Compilers, HeaderIndex &Headers)
      : Compilers(Compilers), Headers(Headers) {}

  Footprint scanSource(const Unit &Source);
  Footprint scanPreamble(const CompileFlags &Flags, llvm::StringRef Text);

private:
  const CompilerFactory &Compilers;
  HeaderIndex &Headers;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_FOOTPRINTSCANNER_H

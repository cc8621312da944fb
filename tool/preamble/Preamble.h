// A precompiled set of library headers that several sources are parsed on.

#ifndef SAMEDEV_TOOL_PREAMBLE_PREAMBLE_H
#define SAMEDEV_TOOL_PREAMBLE_PREAMBLE_H

#include "checks/model/Declarations.h"
#include "checks/parsed/ParsedFile.h"
#include "tool/cache/FileDependency.h"
#include "tool/cache/Store.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/preamble/MacroUses.h"
#include "tool/preamble/PreamblePlan.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace samedev {

struct Preamble {
  PreambleSpec Spec;
  std::shared_ptr<const SharedDependencies> Dependencies;
  CacheEntry Image;
};

/// Fails if the headers have an error, or the image cannot be written.
llvm::Error precompile(const PreambleSpec &Spec,
                       const CompilerFactory &Compilers, int File);

struct PreambleParse {
  ParsedFile Facts;
  MacroUses Macros;
  /// A name from a header that the source does not include; empty if none.
  std::string LeakedDecl;
};

/// `Usage` is what a scan of the source saw. It frees no memory, since the
/// process is about to end.
llvm::Expected<PreambleParse>
extractOnPreamble(const Unit &Source, const Preamble &Pch,
                  const LibraryUsage &Usage, const CompilerFactory &Compilers,
                  const model::Declarations &Decls);

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_PREAMBLE_H

// A precompiled set of library headers that several sources are parsed on.

#ifndef SAMEDEV_TOOL_PARSE_PREAMBLE_H
#define SAMEDEV_TOOL_PARSE_PREAMBLE_H

#include "checks/facts/Facts.h"
#include "checks/model/Declarations.h"
#include "tool/cache/Probe.h"
#include "tool/cache/Store.h"
#include "tool/parse/Invocation.h"
#include "tool/parse/PreamblePlan.h"
#include "tool/parse/Trespass.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace samedev {

struct Preamble {
  Recipe Made;
  std::shared_ptr<const SharedProbes> Probes;
  Stored Image;
};

/// Fails if the headers have an error, or the image cannot be written.
llvm::Error precompile(const Recipe &Wanted, const CompilerFactory &Compilers,
                       int File);

/// The facts are a plain parse's only if they hold no error, and `Limits` has
/// found nothing. It frees no memory, since the process is about to end.
llvm::Expected<facts::FileFacts>
extractOnPreamble(const Unit &Source, const Preamble &Base, Trespass &Limits,
                  const CompilerFactory &Compilers,
                  const model::Declarations &Declared);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PREAMBLE_H

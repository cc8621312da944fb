// Yields the facts of each of a project's sources: from the cache, or else from
// a parse in a process of its own.

#ifndef SAMEDEV_TOOL_PARSE_PARSE_H
#define SAMEDEV_TOOL_PARSE_PARSE_H

#include "checks/model/Declarations.h"
#include "checks/parsed/ParsedFile.h"
#include "tool/cache/FileDependency.h"
#include "tool/cache/Store.h"
#include "tool/project/Project.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <vector>

namespace samedev {

struct ParseOptions {
  unsigned Jobs = 1;
  /// How long Clang may take over one file. Zero is no limit.
  std::chrono::seconds Timeout = {};
  /// Whether to parse every body, and share no preamble.
  bool FullParse = false;
  bool Verbose = false;
  /// Whether other runs parse the project's other sources, on the same cache.
  bool HasSiblings = false;
  model::Declarations Decls;
  /// Whether to parse skipped code again, with the macros that bring it in.
  bool Reconfigures = true;
  /// If it is set, any other source is taken from the cache or not at all.
  std::optional<std::string> OnlySource = {};
};

/// Each list is in the order of the units.
struct ParsedProject {
  /// Those that were asked for, and then those of further configurations.
  std::vector<Unit> Units;
  std::vector<ParsedFile> Facts;
  /// Of the facts, as they are encoded with `prefixesOf` the project.
  std::vector<Digest> Digests;
  std::vector<ParseDependencies> Inputs;
  /// The sources that `OnlySource` kept from being parsed. Their facts are
  /// failures.
  std::vector<std::string> AbsentSources;
};

PathPrefixMap prefixesOf(const Project &Proj);

/// The project's sources and headers that the parses of the units read, sorted
/// and canonical.
std::vector<std::string> ownFiles(const Project &Proj,
                                  llvm::ArrayRef<Unit> Units,
                                  llvm::ArrayRef<ParseDependencies> Inputs);

/// Parses `Units`, which are the project's or some of them.
/// A file's errors are part of its facts; the call fails only if Clang rejects
/// a flag. `Meanwhile` is called once, while edited sources are being parsed.
llvm::Expected<ParsedProject>
parseProject(const Project &Proj, llvm::ArrayRef<Unit> Units,
             const ParseOptions &Options, CacheStore &Store,
             llvm::function_ref<void()> Meanwhile);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PARSE_H

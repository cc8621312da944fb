// Yields the facts of each of a project's sources: from the cache, or else from
// a parse in a process of its own.

#ifndef SAMEDEV_TOOL_PARSE_PARSE_H
#define SAMEDEV_TOOL_PARSE_PARSE_H

#include "checks/facts/Facts.h"
#include "checks/model/Declarations.h"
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
  model::Declarations Declared;
  /// If it is set, any other source is taken from the cache or not at all.
  std::optional<std::string> Only = {};
};

/// Each list is in the order of the project's units.
struct ParsedProject {
  std::vector<facts::FileFacts> Facts;
  /// Of the facts, as they are encoded with `prefixesOf` the project.
  std::vector<Digest> Digests;
  std::vector<Evidence> Bases;
  /// The sources that `Only` kept from being parsed. Their facts are failures.
  std::vector<std::string> Absent;
};

PathPrefixMap prefixesOf(const Project &Found);

/// The project's sources and headers that the parses of the units read, sorted
/// and canonical.
std::vector<std::string> ownFiles(const Project &Found,
                                  llvm::ArrayRef<Unit> Units,
                                  llvm::ArrayRef<Evidence> Bases);

/// A file's errors are part of its facts; the call fails only if Clang rejects
/// a flag.
llvm::Expected<ParsedProject>
parseProject(const Project &Found, const ParseOptions &Options, Store &Entries);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PARSE_H

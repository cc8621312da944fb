// What parsing keeps between runs: each file's facts, the preambles, and which
// of them each file is assigned to. Nothing is handed back unless its
// dependencies still hold.

#ifndef SAMEDEV_TOOL_PARSE_PARSECACHE_H
#define SAMEDEV_TOOL_PARSE_PARSECACHE_H

#include "checks/model/Declarations.h"
#include "tool/cache/DependencyChecker.h"
#include "tool/cache/Store.h"
#include "tool/preamble/Preamble.h"

namespace samedev {

struct Extraction {
  /// An encoded `ParsedFile`.
  Blob Facts;
  ParseDependencies Inputs;
};

/// What a scan settled about a source. It stands while the source's includes
/// and definitions stay, and it uses no further library macro, which spares
/// most edits the scan.
struct PreambleAssignment {
  /// Null if the source is parsed on its own.
  std::shared_ptr<const Preamble> Pch;
  LibraryUsage Usage;
  std::vector<FileDependency> Dependencies;
};

class ParseCache {
public:
  ParseCache(CacheStore &Store, const PathPrefixMap &Prefixes,
             const CompilerFactory &Compilers, const model::Declarations &Decls,
             bool FullParse, unsigned Jobs);

  /// Whether a preamble that is built now may serve later runs.
  bool keepsPreambles() const;

  /// Names the source, as it is compiled, whatever it holds.
  Digest identify(const Unit &Source) const;

  /// Whether it has been parsed with its present text. Its headers may differ.
  bool hasSeenText(Digest Name, const Unit &Source) {
    return Store.has(factsKey(Name, Source));
  }
  std::optional<Extraction> findFacts(Digest Name, const Unit &Source);
  void saveFacts(Digest Name, const Unit &Source, const Extraction &Result);

  /// Nothing if the source is new, and no `Pch` if its assignment is out of
  /// date.
  std::optional<PreambleAssignment> findAssignment(Digest Name);
  void saveAssignment(Digest Name, const PreambleAssignment &Assignment);

  /// Those of the latest preambles that are still right.
  std::vector<PreambleSpec> builtSpecs();
  std::shared_ptr<const Preamble> findPreamble(const PreambleSpec &Spec);
  void savePreamble(const Preamble &Built);

  /// Takes in an encoded list of dependencies, which a parse has just made.
  std::shared_ptr<const SharedDependencies> share(llvm::StringRef Dependencies);

  struct PreambleName {
    PreambleSpec Spec;
    Digest Dependencies;
  };

private:
  template <typename T> std::optional<T> load(Digest Key) const;
  Digest factsKey(Digest Name, const Unit &Source);
  Digest preambleKey(const PreambleName &Name) const;
  Digest recentKey() const;
  std::vector<PreambleName> recentPreambles() const;
  std::shared_ptr<const SharedDependencies> findShared(Digest Id);
  std::shared_ptr<const Preamble> findPreamble(const PreambleName &Name);

  CacheStore &Store;
  const PathPrefixMap &Prefixes;
  const CompilerFactory &Compilers;
  /// What bears on every source's facts.
  Digest Settings;
  DependencyChecker Disk;
  /// Null for those that are absent, or no longer hold.
  std::map<Digest, std::shared_ptr<const SharedDependencies>> Shared;
  std::map<Digest, std::shared_ptr<const Preamble>> Preambles;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PARSECACHE_H

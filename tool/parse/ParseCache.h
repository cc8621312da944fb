// What parsing keeps between runs: each file's facts, the preambles, and the
// way that each file took to its preamble. Nothing is handed back unless its
// probes still hold.

#ifndef SAMEDEV_TOOL_PARSE_PARSECACHE_H
#define SAMEDEV_TOOL_PARSE_PARSECACHE_H

#include "checks/model/Declarations.h"
#include "tool/cache/DependencyChecker.h"
#include "tool/cache/Store.h"
#include "tool/preamble/Preamble.h"

namespace samedev {

struct Extraction {
  /// An encoded `FileFacts`.
  Blob Facts;
  Evidence Basis;
};

/// What a scan settled about a source. It stands while the source's includes
/// and definitions stay, and it uses no further library macro, which spares
/// most edits the scan.
struct Route {
  /// Null if the source is parsed on its own.
  std::shared_ptr<const Preamble> Base;
  Sight Seen;
  std::vector<Probe> Probes;
};

class ParseCache {
public:
  ParseCache(Store &Entries, const PathPrefixMap &Prefixes,
             const CompilerFactory &Compilers,
             const model::Declarations &Declared, bool FullParse,
             unsigned Jobs);

  /// Whether a preamble that is built now may serve later runs.
  bool keepsPreambles() const;

  /// Names the source, as it is compiled, whatever it holds.
  Digest identify(const Unit &Source) const;

  std::optional<Extraction> findFacts(Digest Name, const Unit &Source);
  void saveFacts(Digest Name, const Unit &Source, const Extraction &Result);

  /// Nothing if the source is new, and no `Base` if its route is out of date.
  std::optional<Route> findRoute(Digest Name);
  void saveRoute(Digest Name, const Route &Way);

  /// Those of the latest preambles that are still right.
  std::vector<Recipe> knownRecipes();
  std::shared_ptr<const Preamble> findPreamble(const Recipe &Wanted);
  void savePreamble(const Preamble &Built);

  /// Takes in an encoded list of probes, which a parse has just made.
  std::shared_ptr<const SharedProbes> share(llvm::StringRef Probes);

  struct PreambleName {
    Recipe Made;
    Digest Probes;
  };

private:
  template <typename T> std::optional<T> load(Digest Key) const;
  Digest factsKey(Digest Name, const Unit &Source);
  Digest preambleKey(const PreambleName &Name) const;
  Digest recentKey() const;
  std::vector<PreambleName> recentPreambles() const;
  std::shared_ptr<const SharedProbes> findShared(Digest Id);
  std::shared_ptr<const Preamble> findPreamble(const PreambleName &Name);

  Store &Entries;
  const PathPrefixMap &Prefixes;
  const CompilerFactory &Compilers;
  /// What bears on every source's facts.
  Digest Settings;
  Prober Disk;
  /// Null for those that are absent, or no longer hold.
  std::map<Digest, std::shared_ptr<const SharedProbes>> Shared;
  std::map<Digest, std::shared_ptr<const Preamble>> Preambles;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PARSECACHE_H

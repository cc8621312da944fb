// Assigns each source a preamble, in three kinds of job: it scans the sources,
// plans for each group of them, and builds what the cache lacks.

#ifndef SAMEDEV_TOOL_PARSE_PREAMBLESCHEDULER_H
#define SAMEDEV_TOOL_PARSE_PREAMBLESCHEDULER_H

#include "checks/support/Workers.h"
#include "tool/parse/ParseCache.h"
#include "tool/parse/Progress.h"
#include "tool/preamble/FootprintScanner.h"
#include <functional>

namespace samedev {

struct PendingSource {
  /// Its index among the units.
  size_t Unit = 0;
  /// Whether other runs parse it, or its like. If a run has few sources to
  /// parse, that is worth a preamble.
  bool WillRecur = false;
};

class PreambleScheduler {
public:
  /// That of its jobs, which all parses wait for.
  static constexpr int64_t Priority = int64_t{1} << 62;

  /// Called once for each source. It gets no assignment if the scan ran out of
  /// time, as a parse would too.
  using Callback =
      std::function<void(size_t Unit, std::optional<PreambleAssignment>)>;

  PreambleScheduler(llvm::ArrayRef<Unit> Units,
                    const CompilerFactory &Compilers,
                    const PathPrefixMap &Prefixes, ParseCache &Cache,
                    Workers &Pool, Progress &Status, unsigned Jobs,
                    Callback OnAssigned);

  /// Adds the first jobs to the pool. It must outlive them all.
  void schedule(llvm::ArrayRef<PendingSource> Sources);

private:
  void scan(size_t Index, bool WillRecur);
  void planAll();
  void plan(const SourceGroup &Group);
  void build(const PreamblePlan &Plan);
  /// With no `Pch`, they are parsed on their own.
  void assign(llvm::ArrayRef<size_t> Users,
              const std::shared_ptr<const Preamble> &Pch);

  llvm::ArrayRef<Unit> Units;
  const CompilerFactory &Compilers;
  const PathPrefixMap &Prefixes;
  ParseCache &Cache;
  Workers &Pool;
  Progress &Status;
  unsigned Jobs;
  Callback OnAssigned;

  HeaderIndex Headers;
  FootprintScanner Scanner;
  std::vector<PreambleSpec> BuiltSpecs;
  /// By unit. One that was not scanned has no headers.
  std::vector<Footprint> Footprints;
  std::vector<std::vector<FileDependency>> Dependencies;
  std::vector<size_t> ScannedUnits;
  size_t ScansLeft = 0;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PREAMBLESCHEDULER_H

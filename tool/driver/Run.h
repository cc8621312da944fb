// The stages that the commands are made of, and what each leaves for the next.

#ifndef SAMEDEV_TOOL_DRIVER_RUN_H
#define SAMEDEV_TOOL_DRIVER_RUN_H

#include "checks/lint/Lint.h"
#include "tool/driver/Request.h"
#include "tool/files/SourceTextCache.h"
#include "tool/parse/Parse.h"
#include "tool/project/Discovery.h"
#include "tool/python/PythonProject.h"
#include "tool/settings/Settings.h"
#include "tool/triage/Baseline.h"
#include "tool/triage/RunScope.h"

namespace samedev {

class Run {
public:
  Run(Request Args, CacheStore &Store) : Args(std::move(Args)), Store(Store) {}

  /// Reads the settings, and chooses the rules.
  llvm::Error configure();
  llvm::Error discover();
  ParseOptions parseOptions() const;
  llvm::Error parse(llvm::ArrayRef<Unit> Units, const ParseOptions &How);
  /// In place of the three stages above, reads what `extract` wrote.
  llvm::Error loadBundles();
  /// It comes before the long stages, so that a bad file is refused quickly.
  llvm::Error loadBaseline();

  /// With what the project lives with set aside, and with fixes for the rest.
  Report lint();
  /// The run must outlive it.
  RunScope scope();

  const Request Args;
  Settings Config;
  Project Proj;
  ParsedProject Parses;
  /// As the files were when they were last parsed.
  SourceTextCache Texts;
  /// After `lint`, how many entries the baseline could do without.
  size_t SpareEntries = 0;

private:
  llvm::Error chooseRules();
  ProjectOptions projectOptions() const;
  PythonProject::Selection parsePython();
  /// The project's sources that are no part of this run.
  llvm::ArrayRef<std::string> otherSources();
  bool isWhole() { return otherSources().empty(); }
  std::optional<Position> findInOtherSources(llvm::StringRef Name);

  CacheStore &Store;
  LintOptions Options;
  PathPrefixMap Prefixes;
  std::vector<BaselineEntry> Baseline;
  /// From `link`, only those that hold suppressions.
  std::vector<std::string> OwnFiles;
  std::optional<std::vector<std::string>> OtherSources;
  std::optional<PythonProject> Python;
  bool HasWarned = false;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_DRIVER_RUN_H

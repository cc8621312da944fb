// What the user has asked for.

#ifndef SAMEDEV_TOOL_DRIVER_REQUEST_H
#define SAMEDEV_TOOL_DRIVER_REQUEST_H

#include "tool/project/Discovery.h"
#include "tool/settings/RuleSelection.h"
#include "tool/stages/Shard.h"
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace samedev {

enum class Command : uint8_t {
  Check,
  Extract,
  Link,
  File,
  CompileCommands,
  Explain,
  Simulate,
  Init,
  Vendor
};
enum class OutputFormat : uint8_t { Text, Concise, Json, Sarif, GitHub, Html };
enum class FixChoice : uint8_t { None, Safe, All };
enum class ColorChoice : uint8_t { Auto, Always, Never };

struct Request {
  Command Action = Command::Check;
  /// Whether the report is the table of ops.
  bool ListsOps = false;
  ProjectOptions Project;
  /// Globs, beside those of the settings.
  std::vector<std::string> Excludes;
  RuleChoice Rules;
  /// Empty to look for one.
  std::string SettingsFile;
  /// Empty to list all rules.
  std::string RuleToExplain;
  OutputFormat Format = OutputFormat::Text;
  std::string SarifFile;
  ColorChoice Color = ColorChoice::Auto;
  /// Empty for that of the settings.
  std::string Baseline;
  bool NoBaseline = false;
  /// The baseline to write.
  std::string NewBaseline;
  FixChoice Fixes = FixChoice::None;
  /// Whether the fixes are shown, and not made.
  bool Diff = false;
  unsigned Jobs = 1;
  std::chrono::seconds FileTimeout = {};
  unsigned OpMebibytes = 0;
  /// Empty for the user's own.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;
  bool NoCache = false;
  /// What `extract` or `compile-commands` writes, and of which sources.
  std::string Output;
  std::string Depfile;
  Shard Part;
  std::string VendorFolder;
  /// For `init`, what the workflow `uses`, or empty for no workflow.
  std::string Workflow;
  bool AddsHook = false;
  /// What `link` reads.
  std::vector<std::string> Bundles;
  /// What `file` reports on, canonical, and how long it may parse others.
  std::string Subject;
  bool ReadsStdin = false;
  std::chrono::seconds FillTime = {};
  /// What `simulate` runs, and on how many GPUs.
  std::vector<std::string> Simulated;
  unsigned Devices = 0;
  bool Verbose = false;
  bool DumpFacts = false;
  /// The op whose trace is printed in place of the report. Empty for all.
  std::optional<std::string> TracedOp;
  bool DumpCommands = false;
  bool FullParse = false;
  std::string CrashIn;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_DRIVER_REQUEST_H

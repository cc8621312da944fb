#include "tool/cli/Init.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/report/Text.h"
#include "tool/sources/Layout.h"
#include "tool/text/Strings.h"
#include "tool/triage/Triage.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral BaselineName = "samedev-baseline.json";

/// It has no `paths` filter, since a required check that never starts blocks
/// the merge.
static constexpr const char *Workflow = R"(name: samedev

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  samedev:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - uses: {0}
        with:
          paths: {1}
)";

static constexpr const char *Hook = R"(repos:
  - repo: local
    hooks:
      - id: samedev
        name: samedev
        entry: samedev check
        args: [{0}]
        language: system
        pass_filenames: false
        always_run: true
)";

/// JSON's strings and lists are also those of TOML and of YAML.
static json::Value asString(StringRef Text) { return validUtf8(Text); }
static json::Value asList(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, validUtf8));
}

static bool isTaken(StringRef Path) {
  return sys::fs::exists(Path) || isDanglingLink(Path);
}

static void announce(StringRef Path, const Twine &Detail = "") {
  outs() << "wrote '" << printable(displayPath(Path)) << "'" << Detail << '\n';
}

static void keep(StringRef Path, StringRef Lacks = "", StringRef Place = "it") {
  outs() << "kept '" << printable(displayPath(Path)) << "'";
  if (!Lacks.empty())
    outs() << "; merge this into " << Place << ":\n\n" << Lacks;
  outs() << '\n';
}

/// A file that holds `Mark` already does the job.
static Error create(const std::string &Path, StringRef Text, StringRef Mark) {
  if (isTaken(Path)) {
    keep(Path, StringRef(readOrEmpty(Path)).contains(Mark) ? "" : Text);
    return Error::success();
  }
  if (Error Failure = writeFile(Path, Text))
    return Failure;
  announce(Path);
  return Error::success();
}

/// The keys that make `samedev check` do what this run has done.
static std::string settingsFor(const Run &Work) {
  const Request &Args = Work.Args;
  std::string Text;
  if (Work.Config.Silencing.Baseline.empty())
    Text += formatv("baseline = {0}\n", asString(BaselineName));
  if (Args.Rules.Strict)
    Text += formatv("strict = {0}\n", *Args.Rules.Strict);
  if (!Args.Project.Flags.empty())
    Text += formatv("flags = {0}\n", asList(Args.Project.Flags));
  if (!Args.Excludes.empty())
    Text += formatv("exclude = {0}\n", asList(Args.Excludes));
  return Text;
}

static Error writeIntegrations(const Request &Args) {
  // That is where GitHub and pre-commit look for their files.
  const std::string Top = findCheckout(workingFolder());
  const StringRef Below = workingFolder().drop_front(Top.size()).ltrim('/');
  const json::Value Folder = asString(Below.empty() ? "." : Below);
  if (StringRef(Args.Workflow).starts_with("./") &&
      !hasFile(joinPath(Top, Args.Workflow), "action.yml"))
    printWarning("'" + Args.Workflow +
                     "' holds no action.yml\nthe workflow fails until a copy "
                     "of samedev is there",
                 errs());
  if (!Args.Workflow.empty())
    if (Error Failure =
            create(joinPath(Top, ".github/workflows/samedev.yml"),
                   formatv(Workflow, asString(Args.Workflow), Folder).str(),
                   "samedev"))
      return Failure;
  return Args.AddsHook ? create(joinPath(Top, ".pre-commit-config.yaml"),
                                formatv(Hook, Folder).str(), "id: samedev")
                       : Error::success();
}

Error initProject(Run &Work) {
  Report Outcome = Work.lint();
  printFailures(Outcome.Failed, errs());
  printNoOpWarning(Outcome, errs());
  if (!Outcome.Failed.empty() || Outcome.Ops.empty())
    return createStringError("wrote nothing, since the baseline would be "
                             "incomplete\nflags after '--' and --exclude are "
                             "kept in the settings");

  const Settings &Config = Work.Config;
  const StringRef Home = Config.Path.empty()
                             ? workingFolder()
                             : sys::path::parent_path(Config.Path);
  if (canonicalPath(Home) != workingFolder())
    return createStringError("the settings are in '" + Config.Path +
                             "'\nrun 'samedev init' in that folder");
  const std::string Baseline = Config.Silencing.Baseline.empty()
                                   ? joinPath(Home, BaselineName)
                                   : Config.Silencing.Baseline;
  const size_t Count = Outcome.Findings.size();
  if (isTaken(Baseline)) {
    if (Error Failure = readBaseline(Baseline).takeError())
      return Failure;
    keep(Baseline);
  } else {
    if (Error Failure = renewBaseline(Baseline, Outcome, Work.scope()))
      return Failure;
    announce(Baseline, ", which sets aside " + counted(Count, "finding") +
                           " in " + counted(Outcome.Ops.size(), "op"));
  }

  if (!Config.Path.empty())
    keep(Config.Path, settingsFor(Work),
         sys::path::filename(Config.Path) == "pyproject.toml"
             ? "its [tool.samedev]"
             : "it");
  else if (Error Failure = create(joinPath(Home, "samedev.toml"),
                                  settingsFor(Work), "baseline"))
    return Failure;
  return writeIntegrations(Work.Args);
}

} // namespace samedev

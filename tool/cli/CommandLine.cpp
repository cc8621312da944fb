#include "tool/cli/CommandLine.h"
#include "checks/queries/Wording.h"
#include "runtime/simulator/protocol.h"
#include "tool/files/Paths.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral Overview =
    "proves that the ops of a PyTorch CUDA extension keep to one device\n";

static constexpr StringLiteral Epilogue =
    "\nCompiler flags follow '--', as in: samedev check csrc -- -DWITH_FP8 "
    "-Igen\n"
    "Exit status: 0 clean, 1 findings, 2 wrong usage or a file not analysed\n"
    "             ('extract' leaves both findings and such files to 'link')\n";

/// The shared LLVM library registers some thousands of options as it loads.
static void removeLlvmOptions() {
  std::vector<cl::Option *> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (!is_contained({"h", "help", "help-hidden", "version"}, Name) &&
        !is_contained(Foreign, Option))
      Foreign.push_back(Option);
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

/// `help [COMMAND]` and `version` stand for the options.
static SmallVector<const char *>
withUsualSpellings(ArrayRef<const char *> Given) {
  SmallVector<const char *> Words(Given);
  if (const StringRef First = Words.size() > 1 ? Words[1] : "";
      First == "help" || First == "version") {
    Words.erase(Words.begin() + 1);
    Words.push_back(First == "help" ? "--help" : "--version");
  }
  return Words;
}

/// Why a word is no option of the command; empty if that is for LLVM to say. It
/// offers the nearest option, which only helps with a misspelt long one.
static std::string findMisplacedOption(ArrayRef<const char *> Words,
                                       const cl::SubCommand &Chosen,
                                       ArrayRef<cl::SubCommand *> Commands) {
  static const Regex LongCompilerFlag(
      "^--(std|include|gencode|gpu-|generate-|arch|expt-|extended-lambda|"
      "use_fast_math|compiler-|ptxas-|relocatable-|maxrregcount|define-)");
  for (size_t At = 0; At < Words.size(); ++At) {
    const StringRef Word = Words[At];
    if (!Word.starts_with("-") || Word == "-")
      continue;
    const StringRef Name =
        Word.starts_with("-j") ? "j" : Word.ltrim('-').split('=').first;
    if (const cl::Option *Own = Chosen.OptionsMap.lookup(Name)) {
      if (Word.ltrim('-') == Name &&
          Own->getValueExpectedFlag() == cl::ValueRequired)
        ++At;
    } else if (any_of(Commands, [&](const cl::SubCommand *Other) {
                 return Other->OptionsMap.contains(Name);
               })) {
      return ("'" + Word + "' is no option of 'samedev " + Chosen.getName() +
              "'")
          .str();
    } else if (!Word.starts_with("--") || LongCompilerFlag.match(Word)) {
      return ("'" + Word +
              "' is no option of samedev; compiler flags follow '--', as in: "
              "samedev check -- -DNAME -I include")
          .str();
    }
  }
  return "";
}

std::optional<Request> parseCommandLine(ArrayRef<const char *> Arguments) {
  removeLlvmOptions();
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "samedev " SAMEDEV_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
  });
  const cl::extrahelp Help(Epilogue);

  cl::SubCommand Check("check", "Report the ops that may mix devices");
  cl::SubCommand Ops("ops", "List every op, with what proves each tensor");
  cl::SubCommand Explain("explain", "Print a rule's page, or list the rules");
  cl::SubCommand Extract("extract",
                         "Write the facts of some sources to a file");
  cl::SubCommand Link("link", "Report on the files that 'extract' wrote");
  cl::SubCommand File(
      "file", "Report on one file, with the others' facts from the cache");
  cl::SubCommand Commands(
      "compile-commands",
      "Write a compile_commands.json for clang-tidy and clangd");
  cl::SubCommand Simulate(
      "simulate", "Run a command on simulated GPUs, and judge its launches");
  cl::SubCommand Init(
      "init", "Write settings and a baseline, so that only new findings fail");
  cl::SubCommand Vendor("vendor",
                        "Write the one-line check as one header, to ship");
  const std::array Known = {&Check,  &Ops,     &Init, &Explain, &Simulate,
                            &Vendor, &Extract, &Link, &File,    &Commands};
  cl::SubCommandGroup Whole = {&Check, &Ops};
  cl::SubCommandGroup Sourcing = {&Check, &Ops, &Extract, &Commands};
  cl::SubCommandGroup FirstStage = {&Check, &Ops,      &Extract,
                                    &File,  &Commands, &Init};
  cl::SubCommandGroup SecondStage = {&Check, &Ops, &Link, &File};
  cl::SubCommandGroup Selecting = {&Check, &Ops, &Extract, &Commands, &Init};
  cl::SubCommandGroup Judging = {&Check, &Ops, &Link, &File, &Init};
  cl::SubCommandGroup Recording = {&Check, &Link};
  cl::SubCommandGroup Writing = {&Extract, &Commands};
  cl::SubCommandGroup Analysing = {&Check, &Ops,      &Extract, &Link,
                                   &File,  &Commands, &Init};
  const cl::sub Parsing(FirstStage);
  const cl::sub Reporting(SecondStage);
  const cl::sub All(Analysing);

  cl::opt<std::string> RuleName(cl::Positional, cl::desc("[RULE]"),
                                cl::sub(Explain));
  cl::list<std::string> Paths(cl::Positional,
                              cl::desc("[PATH...] [-- COMPILER FLAGS]"),
                              cl::sub(Sourcing));
  cl::opt<std::string> Subject(
      cl::Positional, cl::desc("FILE [-- COMPILER FLAGS]"), cl::sub(File));
  cl::opt<std::string> Database(
      "p", cl::value_desc("folder"), cl::sub(Sourcing),
      cl::desc(
          "Take sources and flags from the folder's compile_commands.json"));
  cl::list<std::string> Excludes(
      "exclude", cl::value_desc("glob"), cl::sub(Selecting),
      cl::desc("Leave out these sources, unless they are named"));
  cl::opt<std::string> Workflow(
      "workflow", cl::value_desc("action"), cl::sub(Init),
      cl::desc(
          "Write a GitHub workflow that uses this copy of samedev, such as "
          "./third_party/samedev or OWNER/samedev@COMMIT"));
  cl::opt<bool> AddsHook("hook", cl::sub(Init),
                         cl::desc("Write a pre-commit hook"));
  cl::opt<std::string> Folder(cl::Positional, cl::desc("FOLDER"),
                              cl::sub(Vendor));
  cl::opt<std::string> Config(
      "config", cl::value_desc("file"), All,
      cl::desc("Read these settings, and not the nearest samedev.toml or "
               "pyproject.toml"));
  cl::opt<bool> Strict(
      "strict", cl::sub(Judging),
      cl::desc("Demand a SAMEDEV_CHECK of every tensor argument in every op"));
  cl::list<std::string> Select(
      "select", cl::CommaSeparated, cl::value_desc("rule,..."), Reporting,
      cl::desc("Report these rules instead of the default ones"));
  cl::list<std::string> ExtendSelect("extend-select", cl::CommaSeparated,
                                     cl::value_desc("rule,..."), Reporting,
                                     cl::desc("Report these rules as well"));
  cl::list<std::string> Ignore("ignore", cl::CommaSeparated,
                               cl::value_desc("rule,..."), Reporting,
                               cl::desc("Do not report these rules"));
  cl::opt<Severity> FailOn(
      "fail-on", Reporting, cl::desc("The least severity that fails the run"),
      cl::values(clEnumValN(Severity::Error, "error",
                            "A call can crash or compute wrong values"),
                 clEnumValN(Severity::Warning, "warning",
                            "Also doubts, and faults that few calls meet"),
                 clEnumValN(Severity::Note, "note", "Any finding (default)")));
  cl::opt<OutputFormat> Format(
      "format", cl::init(OutputFormat::Text), Reporting,
      cl::desc("The form of the report"),
      cl::values(
          clEnumValN(OutputFormat::Text, "text", "For people (default)"),
          clEnumValN(OutputFormat::Concise, "concise",
                     "One line for each finding"),
          clEnumValN(OutputFormat::Html, "html", "One page for a browser"),
          clEnumValN(OutputFormat::Json, "json", "For programs"),
          clEnumValN(OutputFormat::Sarif, "sarif",
                     "For code scanning services"),
          clEnumValN(OutputFormat::GitHub, "github",
                     "Annotations and a job summary for GitHub Actions")));
  cl::opt<std::string> SarifFile(
      "sarif-file", cl::value_desc("file"), Reporting,
      cl::desc("Also write the report to this file, as SARIF"));
  cl::opt<std::string> Baseline(
      "baseline", cl::value_desc("file"), Reporting,
      cl::desc("Report only the findings that this file does not list"));
  cl::opt<bool> NoBaseline("no-baseline", Reporting,
                           cl::desc("Report the findings in the baseline too"));
  cl::opt<std::string> NewBaseline(
      "write-baseline", cl::value_desc("file"), cl::sub(Recording),
      cl::desc("List the findings in this file, and do not fail on them"));
  cl::opt<bool> SafeFixes("fix", cl::sub(Check),
                          cl::desc("Make the safe fixes"));
  cl::opt<bool> UnsafeFixes("unsafe-fixes", cl::sub(Check),
                            cl::desc("Make all fixes, also those that can "
                                     "reject calls that used to work"));
  cl::opt<bool> Diff("diff", cl::sub(Check),
                     cl::desc("Print the fixes as a diff, and change no file"));
  cl::opt<bool> ReadsStdin(
      "stdin", cl::sub(File),
      cl::desc("Take the file's text from standard input"));
  cl::opt<unsigned> FillTime(
      "fill", cl::value_desc("seconds"), cl::sub(File),
      cl::desc("Spend up to this long on the sources that the cache lacks"));
  cl::opt<ColorChoice> Color(
      "color", cl::init(ColorChoice::Auto), All, cl::sub(Explain),
      cl::desc("When to colour the report"),
      cl::values(
          clEnumValN(ColorChoice::Auto, "auto",
                     "On a terminal, unless NO_COLOR is set (default)"),
          clEnumValN(ColorChoice::Always, "always", "Even in a file or pipe"),
          clEnumValN(ColorChoice::Never, "never", "Not at all")));
  cl::opt<unsigned> Jobs(
      "j", cl::Prefix, cl::value_desc("jobs"), All,
      cl::desc("How many jobs to run at once (default: one for each core)"));
  cl::opt<unsigned> FileTimeout(
      "file-timeout", cl::init(120), cl::value_desc("seconds"), Parsing,
      cl::desc("How long Clang may take over one file (default: 120; 0 for no "
               "limit)"));
  cl::opt<unsigned> OpMemory("op-memory", cl::init(768), cl::value_desc("MiB"),
                             cl::sub(Judging),
                             cl::desc("How much memory one op's analysis may "
                                      "take (default: 768; 0 for no limit)"));
  cl::opt<std::string> CacheFolder(
      "cache-dir", cl::value_desc("folder"), All,
      cl::desc("Where the cache is (default: ~/.cache/samedev)"));
  cl::opt<unsigned> CacheSize(
      "cache-size", cl::init(2048), cl::value_desc("MiB"), All,
      cl::desc("How large the cache may grow (default: 2048)"));
  cl::opt<bool> NoCache("no-cache", All,
                        cl::desc("Neither read nor write the cache"));
  cl::opt<std::string> Output("o", cl::value_desc("file"), cl::sub(Writing),
                              cl::desc("The file to write"));
  cl::opt<std::string> Depfile(
      "depfile", cl::value_desc("file"), cl::sub(Extract),
      cl::desc(
          "List what the facts depend on in this file, for Ninja or Make"));
  cl::opt<std::string> Part(
      "shard", cl::init("1/1"), cl::value_desc("k/n"), cl::sub(Extract),
      cl::desc("Extract only the k-th of n parts of the sources"));
  cl::list<std::string> Bundles(cl::Positional, cl::desc("FACTS..."),
                                cl::sub(Link));
  cl::opt<bool> ListsOps(
      "ops", cl::sub(Link),
      cl::desc("Print the table of ops, as 'samedev ops' does"));
  cl::opt<std::string> TorchRoot(
      "torch-root", cl::value_desc("folder"), Parsing,
      cl::desc("A pip 'torch' package, a libtorch or a conda prefix"));
  cl::opt<std::string> CudaRoot(
      "cuda-root", cl::value_desc("folder"), Parsing,
      cl::desc("A CUDA toolkit, a conda prefix or pip's 'nvidia' package"));
  cl::opt<bool> Verbose(
      "verbose", All,
      cl::desc("Show the headers, flags and files that were chosen"));
  cl::opt<unsigned> Devices("devices", cl::init(2), cl::value_desc("count"),
                            cl::sub(Simulate),
                            cl::desc("How many GPUs to simulate (default: 2)"));
  cl::list<std::string> Misplaced(cl::Positional, cl::desc("-- COMMAND"),
                                  cl::sub(Simulate));
  cl::opt<bool> DumpFacts(
      "dump-facts", cl::Hidden, cl::sub(Whole),
      cl::desc("Print each file's facts instead of linting"));
  cl::opt<std::string> DumpTrace(
      "dump-trace", cl::Hidden, cl::ValueOptional, cl::value_desc("op"),
      cl::sub(Whole),
      cl::desc("Print an op's events and the questions put to Z3, instead of "
               "the report"));
  cl::opt<bool> DumpCommands(
      "dump-commands", cl::Hidden, cl::sub(Whole),
      cl::desc("Print the arguments that Clang gets for each file, as JSON"));
  cl::opt<bool> FullParse(
      "full-parse", cl::Hidden, Parsing,
      cl::desc("Parse every function body, and share no preamble"));
  cl::opt<std::string> CrashIn(
      "crash-in", cl::Hidden, cl::value_desc("function"), Reporting,
      cl::desc("Crash on the op or module that has this function, as a test"));

  const auto Refuse = [](const Twine &Cause) {
    errs() << "samedev: error: " << printable(Cause.str()) << '\n';
    return std::nullopt;
  };
  const ArrayRef<const char *> OwnWords =
      Arguments.take_until([](StringRef Argument) { return Argument == "--"; });
  const SmallVector<const char *> Words = withUsualSpellings(OwnWords);
  const auto Names = map_to_vector(
      Known, [](const cl::SubCommand *Each) { return Each->getName().str(); });
  const auto *Named = Words.size() > 1 ? find(Names, Words[1]) : Names.end();
  const bool HasCommand = Named != Names.end();
  if (!HasCommand && Words.size() > 1 && Words[1][0] != '-')
    return Refuse(Twine("unknown command '") + Words[1] +
                  "'; the commands are " + proseList(Names));
  if (HasCommand)
    if (const std::string Cause =
            findMisplacedOption(Words, *Known[Named - Names.begin()], Known);
        !Cause.empty())
      return Refuse(Cause);
  if (!cl::ParseCommandLineOptions(static_cast<int>(Words.size()), Words.data(),
                                   Overview, &errs()))
    return std::nullopt;
  if (!HasCommand)
    return Refuse("no command given; try 'samedev check' or 'samedev --help'");

  const std::optional<Shard> Chosen = parseShard(Part);
  if (!Chosen)
    return Refuse("--shard takes a part and a count, such as 2/4, and not '" +
                  Part + "'");
  if (Extract && (Output.empty() || Output == "-"))
    return Refuse("'extract' needs a file to write: -o FILE");
  if (Link && Bundles.empty())
    return Refuse("'link' needs the files that 'extract' wrote");
  if (Link && OwnWords.size() < Arguments.size())
    return Refuse("compiler flags go to 'extract', and not to 'link'");

  if (Simulate &&
      (!Misplaced.empty() || OwnWords.size() + 1 >= Arguments.size()))
    return Refuse("'simulate' needs a command after '--', as in: samedev "
                  "simulate -- pytest");
  if (Devices < 1 || Devices > simulator::max_devices)
    return Refuse("--devices takes a count from 1 to " +
                  Twine(simulator::max_devices));

  if (Vendor && (Folder.empty() || OwnWords.size() < Arguments.size()))
    return Refuse("'vendor' takes the folder of your sources, as in: samedev "
                  "vendor csrc");
  if (File && Subject.empty())
    return Refuse("'file' needs the file to report on");
  if (Diff && (Format != OutputFormat::Text || !SarifFile.empty() ||
               !NewBaseline.empty()))
    return Refuse("--diff prints only a diff, so it goes with none of "
                  "--format, --sarif-file and --write-baseline");
  if (Output == "-" || NewBaseline == "-" || SarifFile == "-")
    return Refuse("name a file to write, and not '-'");
  for (const cl::opt<std::string> *Option :
       {&Baseline, &NewBaseline, &SarifFile})
    if (Option->getNumOccurrences() != 0 && Option->empty())
      return Refuse("--" + Option->ArgStr + " needs the name of a file");
  if (Workflow.getNumOccurrences() != 0 &&
      (Workflow.empty() || Workflow.front() == '-'))
    return Refuse("--workflow needs your copy of samedev, as in: --workflow "
                  "./third_party/samedev");

  Request Result;
  Result.ListsOps = Ops || ListsOps;
  if (Extract)
    Result.Action = Command::Extract;
  if (Link)
    Result.Action = Command::Link;
  if (File)
    Result.Action = Command::File;
  if (Commands)
    Result.Action = Command::CompileCommands;
  if (Explain)
    Result.Action = Command::Explain;
  if (Simulate)
    Result.Action = Command::Simulate;
  if (Init)
    Result.Action = Command::Init;
  if (Vendor)
    Result.Action = Command::Vendor;
  Result.Excludes = Excludes;
  Result.Workflow = Workflow;
  Result.AddsHook = AddsHook;
  Result.Devices = Devices;
  Result.Project.Paths = Paths;
  Result.Project.Database = Database;
  Result.Project.TorchRoot = TorchRoot;
  Result.Project.CudaRoot = CudaRoot;
  if (OwnWords.size() < Arguments.size())
    append_range(Simulate ? Result.Simulated : Result.Project.Flags,
                 Arguments.drop_front(OwnWords.size() + 1));
  Result.Rules.Select = Select;
  Result.Rules.ExtendSelect = ExtendSelect;
  Result.Rules.Ignore = Ignore;
  if (Strict.getNumOccurrences() != 0)
    Result.Rules.Strict = Strict.getValue();
  if (FailOn.getNumOccurrences() != 0)
    Result.Rules.FailOn = FailOn.getValue();
  // `file` works in the folder where the project was last checked.
  Result.SettingsFile = File && !Config.empty() ? absolutePath(Config) : Config;
  Result.RuleToExplain = RuleName;
  Result.Format = Format;
  Result.SarifFile = SarifFile;
  Result.Color = Color;
  Result.Baseline = Baseline;
  Result.NoBaseline = NoBaseline;
  Result.NewBaseline = NewBaseline;
  if (SafeFixes || UnsafeFixes || Diff)
    Result.Fixes = UnsafeFixes ? FixChoice::All : FixChoice::Safe;
  Result.Diff = Diff;
  Result.Subject = File ? canonicalPath(Subject) : "";
  Result.ReadsStdin = ReadsStdin;
  Result.FillTime = std::chrono::seconds(FillTime.getValue());
  Result.Jobs = hardware_concurrency(Jobs).compute_thread_count();
  Result.FileTimeout = std::chrono::seconds(FileTimeout.getValue());
  Result.OpMebibytes = OpMemory;
  Result.CacheFolder = CacheFolder;
  Result.CacheBytes = uint64_t{CacheSize} << 20U;
  Result.NoCache = NoCache;
  Result.Output =
      Commands && Output.empty() ? "compile_commands.json" : Output.getValue();
  Result.VendorFolder = Folder;
  Result.Depfile = Depfile;
  Result.Part = *Chosen;
  Result.Bundles = Bundles;
  Result.Verbose = Verbose;
  Result.DumpFacts = DumpFacts;
  if (DumpTrace.getNumOccurrences() != 0)
    Result.TracedOp = DumpTrace;
  Result.DumpCommands = DumpCommands;
  Result.FullParse = FullParse;
  Result.CrashIn = CrashIn;
  return Result;
}

} // namespace samedev

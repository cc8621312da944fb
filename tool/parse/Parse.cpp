#include "tool/parse/Parse.h"
#include "checks/extract/Extract.h"
#include "tool/parse/Invocation.h"
#include "tool/parse/Preamble.h"
#include "tool/parse/PreamblePlan.h"
#include "tool/parse/Progress.h"
#include "tool/parse/Scanner.h"
#include "tool/parse/Schedule.h"
#include "tool/project/BuildMacros.h"
#include "tool/project/Paths.h"
#include "tool/report/Wording.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <chrono>

using namespace llvm;

namespace samedev {

/// An error that another way of parsing might avoid; empty if there is none.
static std::string findDoubtfulError(const facts::FileFacts &Facts) {
  if (Facts.Failed)
    return Facts.Failed->MissingHeader.empty() ? Facts.Failed->Error : "";
  for (const facts::Function &Function : Facts.Functions)
    if (Function.Kind == facts::FunctionKind::Broken)
      return Function.Error;
  return "";
}

namespace {

class Stopwatch {
public:
  std::string read() const {
    const std::chrono::duration<double> Elapsed =
        std::chrono::steady_clock::now() - Start;
    return formatv("({0:F1} s)", Elapsed.count());
  }

private:
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};

class ProjectParser {
public:
  ProjectParser(const Project &Found, const ParseOptions &Options)
      : Units(Found.Units), Options(Options),
        Compilers(Found.Tools, Found.CompilerFolders), Scans(Compilers),
        Status(Units.size(), Options.Verbose), Facts(Units.size()) {}

  Expected<std::vector<facts::FileFacts>> run() {
    // The user's flags are on every file, so a wrong one is reported once.
    if (Error Failure =
            Compilers.createForText(Units.front().Flags, "").takeError())
      return Failure;
    if (!Options.FullParse && Units.size() >= MinPreambleUsers)
      plan();

    // Preambles come first, since others wait for them, and then the files that
    // have none, since they take longest.
    Preambles.resize(Plans.size());
    std::vector<Task> Tasks;
    std::vector<std::optional<size_t>> PlanOf(Units.size());
    for (const size_t Plan : seq(Plans.size())) {
      Tasks.push_back({[this, Plan] { buildPreamble(Plan); }, std::nullopt});
      for (const size_t User : Plans[Plan].Users)
        PlanOf[User] = Plan;
    }
    for (const bool HasPlan : {false, true})
      for (const size_t Index : seq(Units.size()))
        if (const std::optional<size_t> Plan = PlanOf[Index];
            Plan.has_value() == HasPlan)
          Tasks.push_back({[this, Index, Plan] { parse(Index, Plan); }, Plan});
    runTasks(Tasks, Options.Jobs);
    return std::move(Facts);
  }

private:
  void plan() {
    const Stopwatch Time;
    Prints.resize(Units.size());
    std::vector<Task> Tasks;
    for (const size_t Index : seq(Units.size()))
      Tasks.push_back({[this, Index] {
                         Status.begin("scanning " +
                                      displayPath(Units[Index].Path));
                         if (!Units[Index].Defect)
                           Prints[Index] = Scans.scanSource(Units[Index]);
                       },
                       std::nullopt});
    runTasks(Tasks, Options.Jobs);
    Plans = planPreambles(Units, Prints,
                          [&](const CompileFlags &Flags, StringRef Text) {
                            return Scans.scanPreamble(Flags, Text);
                          });
    Status.remark("planned " + counted(Plans.size(), "preamble") + " " +
                  Time.read());
  }

  void buildPreamble(size_t Plan) {
    const Stopwatch Time;
    const std::string Users = counted(Plans[Plan].Users.size(), "file");
    Status.begin("precompiling the headers of " + Users);
    if (Error Failure = Preamble::build(Plans[Plan], Compilers, Scans)
                            .moveInto(Preambles[Plan]))
      Status.remark(formatv("dropped preamble {0}: {1}", Plan + 1,
                            toString(std::move(Failure))));
    else
      Status.remark(formatv("built preamble {0} for {1} {2}", Plan + 1, Users,
                            Time.read()));
  }

  void parse(size_t Index, std::optional<size_t> Plan) {
    const Stopwatch Time;
    const std::string Name = displayPath(Units[Index].Path);
    const PrettyStackTraceFormat Trace("parsing %s", Name.c_str());
    Status.begin(Name);
    std::string How = "on its own";
    if (Plan && Preambles[*Plan])
      How = parseOnPreamble(Index, *Plan);
    else
      Facts[Index] = parseAlone(Units[Index]);
    if (retryWithSpareMacros(Index))
      How += ", then with the macros that setup.py names";
    if (retryWithHalfOperators(Index))
      How += ", then with half-precision operators";
    Status.remark("parsed " + Name + " " + How + " " + Time.read());
    Status.finishFile();
  }

  /// Says how the source was parsed in the end.
  std::string parseOnPreamble(size_t Index, size_t Plan) {
    Error Failure =
        Preambles[Plan]
            ->parse(Units[Index], Prints[Index], Compilers, Options.Declared)
            .moveInto(Facts[Index]);
    const std::string Doubt = Failure ? toString(std::move(Failure))
                                      : findDoubtfulError(Facts[Index]);
    if (Doubt.empty())
      return formatv("on preamble {0}", Plan + 1);
    Facts[Index] = parseAlone(Units[Index]);
    return formatv("again without preamble {0}: {1}", Plan + 1, Doubt);
  }

  bool retryWithSpareMacros(size_t Index) {
    Unit Fuller = Units[Index];
    if (Fuller.SpareMacros.empty() || findDoubtfulError(Facts[Index]).empty())
      return false;
    // They come first, so that the user's own flags still win.
    Fuller.Flags.Macros.insert(Fuller.Flags.Macros.begin(),
                               Fuller.SpareMacros.begin(),
                               Fuller.SpareMacros.end());
    facts::FileFacts Second = parseAlone(Fuller);
    if (Second.Failed || !findDoubtfulError(Second).empty())
      return false;
    Facts[Index] = std::move(Second);
    return true;
  }

  /// Builds lift PyTorch's ban on these operators in too many ways to tell from
  /// their scripts, but an error about the types gives it away.
  bool retryWithHalfOperators(size_t Index) {
    const std::string Doubt = findDoubtfulError(Facts[Index]);
    if (Units[Index].IsListed || !Units[Index].isCuda() ||
        !(StringRef(Doubt).contains("__half") ||
          StringRef(Doubt).contains("__nv_bfloat16")))
      return false;
    Unit Relaxed = Units[Index];
    for (const std::string &Flag : nvccMacros(""))
      llvm::erase(Relaxed.Flags.Macros, Flag);
    facts::FileFacts Second = parseAlone(Relaxed);
    if (Second.Failed || findDoubtfulError(Second) == Doubt)
      return false;
    Facts[Index] = std::move(Second);
    return true;
  }

  facts::FileFacts parseAlone(const Unit &Source) const {
    facts::FileFacts Result;
    Result.Path = Source.Path;
    if (Source.Defect)
      Result.Failed = Source.Defect;
    else if (Error Failure = extract(Source, Result))
      Result.Failed = facts::Failure{toString(std::move(Failure)), ""};
    return Result;
  }

  Error extract(const Unit &Source, facts::FileFacts &Result) const {
    if (const auto Text = MemoryBuffer::getFile(Source.Path); !Text)
      return errorCodeToError(Text.getError());
    std::unique_ptr<clang::CompilerInstance> Compiler;
    if (Error Failure = Compilers.create(Source).moveInto(Compiler))
      return Failure;
    Compiler->getFrontendOpts().SkipFunctionBodies = !Options.FullParse;
    Compiler->ExecuteAction(*createExtractAction(Result, Options.Declared));
    // The action hears nothing of a parse that never began.
    if (!Compiler->hasPreprocessor())
      return createStringError("Clang could not start on it with these flags");
    return Error::success();
  }

  ArrayRef<Unit> Units;
  const ParseOptions &Options;
  CompilerFactory Compilers;
  Scanner Scans;
  Progress Status;
  std::vector<Footprint> Prints;
  std::vector<PreamblePlan> Plans;
  /// Null where the build failed.
  std::vector<std::unique_ptr<Preamble>> Preambles;
  std::vector<facts::FileFacts> Facts;
};

} // namespace

Expected<std::vector<facts::FileFacts>>
parseProject(const Project &Found, const ParseOptions &Options) {
  return ProjectParser(Found, Options).run();
}

} // namespace samedev

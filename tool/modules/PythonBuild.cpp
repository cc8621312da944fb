#include "tool/modules/PythonBuild.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/files/Unsaved.h"
#include "tool/modules/ExtensionCalls.h"
#include "tool/script/CallSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace samedev {

using python::Node;

static bool isSameModule(const ScriptModule &A, const ScriptModule &B) {
  const auto Essence = [](const ScriptModule &M) {
    return std::tuple(M.Call.identity(), M.Name, M.Sources, M.Host.Flags,
                      M.Nvcc.Flags);
  };
  return Essence(A) == Essence(B) &&
         std::ranges::equal(A.Texts, B.Texts, {}, &script::Text::bytes,
                            &script::Text::bytes);
}

static bool isEvaluatedInFull(const ScriptModule &M) {
  return M.HasAllSources && M.HasAllFlags &&
         none_of(concat<const std::string>(M.Host.Flags.Macros,
                                           M.Nvcc.Flags.Macros),
                 [](StringRef Flag) { return Flag.ends_with(StandInMark); });
}

namespace {

class PythonReader {
public:
  PythonReader(const std::string &Root, ArrayRef<std::string> Scripts,
               BuildDescription &Result)
      : Files(Root), Scripts(Scripts), Result(Result) {}

  void run(PythonScanCache &Scans) {
    for (const std::string &Path : Scripts)
      if (sys::path::filename(Path) == "setup.py" || Scans.get(Path).MayBuild)
        read(Path, readOrEmpty(Path));
    followWrappers();
    for (const auto &[Index, M] : enumerate(Modules))
      if (!isForOtherDevices(M) && none_of(ArrayRef(Modules).take_front(Index),
                                           [&](const ScriptModule &Other) {
                                             return isSameModule(M, Other);
                                           }))
        describe(M);
    append_range(Result.Inputs, Files.inputs());
  }

private:
  void warn(const Position &Where, const Twine &Text) {
    BuildWarning New = {Where.Path,
                        formatv("{0}:{1}: {2}", displayPath(Where.Path),
                                Where.Line, Text.str())};
    if (!is_contained(Result.Warnings, New))
      Result.Warnings.push_back(std::move(New));
  }

  /// A module that only a variable or an option turns on counts as well, and so
  /// do kernels that it adds to a module without any.
  void read(const std::string &Path, StringRef Text) {
    const StringSet<> Names(from_range, ExtensionFunctions);
    std::vector<ScriptModule> Usual;
    std::vector<ScriptModule> Optional;
    evaluate(Path, Names, Usual);
    if (Text.contains("environ") || Text.contains("getenv") ||
        Text.contains("argv"))
      evaluate(Path, Names, Optional, /*HasDefaults=*/false);
    const auto Has = [](ArrayRef<ScriptModule> List, const ScriptModule &M,
                        bool NeedsKernels) {
      return any_of(List, [&](const ScriptModule &Other) {
        return Other.Call.identity() == M.Call.identity() &&
               (!NeedsKernels || Other.hasKernels());
      });
    };
    erase_if(Optional, [&](const ScriptModule &M) {
      return Has(Usual, M, M.hasKernels());
    });
    erase_if(Usual,
             [&](const ScriptModule &M) { return Has(Optional, M, true); });
    const bool ChangesFlags = ChangedByCommand.match(Text);
    for (ScriptModule &M : concat<ScriptModule>(Usual, Optional)) {
      M.HasAllFlags &= !ChangesFlags;
      if (ChangesFlags)
        M.Host.Origin = M.Nvcc.Origin = FlagOrigin::Partial;
    }
    append_range(Modules, concat<const ScriptModule>(Usual, Optional));
  }

  void evaluate(const std::string &Path, const StringSet<> &Names,
                std::vector<ScriptModule> &Found, bool HasDefaults = true) {
    const python::SyntaxTree *Script = Files.parse(Path);
    if (!Script && StringRef(readOrEmpty(Path)).contains("load_inline("))
      return Result.Omissions.push_back({Path, "its script is too large", 1});
    if (!Script)
      return warn({Path, 1, 1}, "this script cannot be read, so what it builds "
                                "is guessed");
    script::Evaluator E(Files, *Script, recordModules(Found));
    if (!HasDefaults)
      E.forgetEnvironment();
    // Other sources are on the disk, and are analysed whatever a script does.
    E.Wanted = script::findCalls(*Script, {"load_inline"});
    const size_t First = Found.size();
    reachCalls(E, Names);
    for (const Node Call : E.Wanted)
      if (!E.hasReached(Call))
        E.runExpression(Call);
    // Its function may be a copy of PyTorch's, or a wrapper that was not seen.
    for (const Node Call : E.Wanted)
      if (E.Objects.hasEverRunOut() ||
          none_of(drop_begin(Found, First),
                  std::mem_fn(&ScriptModule::IsInline)))
        Found.push_back({.Call = Call,
                         .Script = Path,
                         .IsInline = true,
                         .HasAllSources = false});

    if (const Node Error = E.firstError())
      warn({Error.tree().Path, Error.line(), 1},
           "this statement is not understood as Python, and is passed over");
    if (E.Objects.hasEverRunOut() && sys::path::filename(Path) == "setup.py")
      warn({Path, 1, 1},
           "this script takes too long to evaluate, so its build is guessed");
  }

  /// A function that builds a module may be told the rest by other scripts.
  void followWrappers() {
    SetVector<std::pair<StringRef, StringRef>> Wrappers;
    for (const ScriptModule &M : Modules)
      if (const StringRef Name = script::enclosingName(M.Call);
          !Name.empty() && (M.IsInline || !isEvaluatedInFull(M)))
        Wrappers.insert({M.Call.tree().Path, Name});
    std::vector<ScriptModule> ByCallers;
    for (const std::string &Path :
         Wrappers.empty() ? ArrayRef<std::string>() : Scripts) {
      const std::string Text = readOrEmpty(Path);
      StringSet<> Names;
      for (const auto &[Home, Name] : Wrappers)
        if (Path != Home && StringRef(Text).contains(Name) &&
            (StringRef(Text).contains(sys::path::stem(Home)) ||
             StringRef(Text).contains(
                 sys::path::filename(sys::path::parent_path(Home)))))
          Names.insert(Name);
      if (!Names.empty())
        evaluate(Path, Names, ByCallers);
    }
    erase_if(Modules, [&](const ScriptModule &M) {
      return !isEvaluatedInFull(M) &&
             any_of(ByCallers, [&](const ScriptModule &Called) {
               return Called.Call.identity() == M.Call.identity();
             });
    });
    append_range(Modules, ByCallers);
  }

  /// Many scripts build the same ops again for the CPU, or for another GPU.
  bool isForOtherDevices(const ScriptModule &M) const {
    if (M.IsInline)
      return false;
    if (any_of(M.Host.Flags.Macros, [](StringRef Flag) {
          return Flag.starts_with("-D") && !Flag.ends_with("=0") &&
                 isOtherBackendSwitch(macroName(Flag));
        }))
      return true;
    return !M.hasKernels() && !M.Sources.empty() &&
           any_of(Modules, [&](const ScriptModule &Other) {
             return Other.hasKernels() &&
                    std::ranges::includes(Other.Sources, M.Sources);
           });
  }

  void describe(const ScriptModule &M) {
    const Position Call = M.place();
    const auto Absent = find_if_not(
        M.Sources, [](StringRef Path) { return sys::fs::exists(Path); });
    // A script may also write its kernels to a file, and then load that.
    const bool IsInScript =
        M.IsInline || (Files.parse(M.Script) &&
                       StringRef(Files.parse(M.Script)->Text).contains("<<<"));
    if (IsInScript && (!M.HasAllSources || Absent != M.Sources.end())) {
      Result.Omissions.push_back(
          {Call.Path,
           "the text of its sources is only known when the script runs",
           Call.Line});
      return;
    }
    if (!M.HasAllSources)
      warn(Call, "cannot work out all sources of this module, so they are "
                 "guessed");
    else if (Absent != M.Sources.end())
      warn(Call, "this module's source '" + displayPath(*Absent) +
                     "' does not exist");
    else if (!M.HasAllFlags && (M.IsInline || !M.Sources.empty()))
      warn(Call, "cannot work out all flags of this module, so the others are "
                 "guessed");

    const std::string Key = formatv("{0}.{1}", Call.Path, ++Counts[Call.Path]);
    const auto Add = [&](const std::string &Path) -> BuildCommand & {
      BuildCommand &New =
          Result.Commands.emplace_back(isCudaFile(Path) ? M.Nvcc : M.Host);
      New.Path = Path;
      New.Script = M.Script;
      New.Module = {M.HasAllSources && Absent == M.Sources.end() ? Key : "",
                    M.Name};
      return New;
    };
    for (const std::string &Path : M.Sources)
      if (sys::fs::exists(Path))
        Add(Path);
    for (const auto &[Source, Suffix] :
         zip(M.Texts, std::array{".cpp", ".cu"})) {
      setComposed(Key + Suffix, Source.bytes().str());
      Add(Key + Suffix).Composed = std::make_shared<SourceMap>(Source, Call);
    }
  }

  /// A command of setuptools is not evaluated.
  const Regex ChangedByCommand{
      "def build_extensions?\\([^\n]*(\n([ \t][^\n]*)?)*"
      "(define_macros|[\"']-D)"};
  script::ProjectFiles Files;
  ArrayRef<std::string> Scripts;
  BuildDescription &Result;
  std::vector<ScriptModule> Modules;
  /// How many modules each script has built so far.
  StringMap<unsigned> Counts;
};

} // namespace

void readPythonBuild(const std::string &Root, ArrayRef<std::string> Scripts,
                     PythonScanCache &Scans, BuildDescription &Result) {
  PythonReader(Root, Scripts, Result).run(Scans);
}

} // namespace samedev

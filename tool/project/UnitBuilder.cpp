#include "tool/project/UnitBuilder.h"
#include "tool/compilation/BuildMacros.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

/// Whether `Standard`, such as `gnu++17`, is older than `Needed`.
static bool isOlder(StringRef Standard, StringRef Needed) {
  const StringRef Year = Standard.take_back(2);
  return Year == "98" || Year < Needed.take_back(2);
}

/// `ReadError` is what `readText` said of the source, or of a header if one is
/// named.
static FailedFile describeReadError(StringRef Path, StringRef ReadError,
                                    StringRef Header = "") {
  const auto [Cause, Hint] = ReadError.split('\n');
  const std::string Subject =
      Header.empty() ? ""
                     : "cannot read its header '" + displayPath(Header) + "': ";
  return {Path.str(),
          {Subject + Cause.str()},
          Hint.empty() ? "restore the file, or leave the source out with "
                         "'exclude' in the settings"
                       : Hint.str()};
}

UnitBuilder::Checkout &UnitBuilder::checkoutAt(const std::string &Root) {
  if (const auto It = Checkouts.find(Root); It != Checkouts.end())
    return It->second;
  std::vector<std::string> Libraries = Proj.Tools.Folders;
  append_range(Libraries, Proj.CompilerFolders);
  const std::string Script = readOrEmpty(joinPath(Root, "setup.py"));
  return Checkouts
      .try_emplace(Root, Checkout{{Root, std::move(Libraries), Files, Scans},
                                  {Root, Files},
                                  nvccMacros(Script),
                                  scriptMacros(Script)})
      .first->second;
}

IncludeClosure UnitBuilder::followIncludes(const BuildCommand &Command,
                                           const std::string &Root) {
  Checkout &Home = checkoutAt(Root);
  CompileFlags Given = Command.Flags;
  Given.append(UserFlags);
  Home.Owners.refile(Given);
  // A listed source needs no folder from what its libraries include.
  const bool IsListed = Command.Origin == FlagOrigin::Listed;
  if (IsListed)
    Given.SystemFolders.clear();
  return Home.Resolver.resolve(Command.Path, Given, !IsListed);
}

std::optional<FailedFile> UnitBuilder::findReadError(StringRef Path,
                                                     StringRef Header) {
  if (const StringRef ReadError = Scans.get(Path).ReadError; !ReadError.empty())
    return describeReadError(Path, ReadError);
  if (!Header.empty())
    return describeReadError(Path, Scans.get(Header).ReadError, Header);
  return std::nullopt;
}

/// Without the folders that the includes call for.
CompileFlags UnitBuilder::flagsOf(const BuildCommand &Command,
                                  const Checkout &Home,
                                  const IncludeClosure &Closure) {
  const StringRef Path = Command.Path;
  const bool IsListed = Command.Origin == FlagOrigin::Listed;
  CompileFlags Flags;
  Flags.IsHip =
      Path.ends_with(".hip") ||
      (IsListed ? Command.Flags.IsHip || isHipSource(Path, Scans.get(Path))
                : Closure.NeedsHip);
  Flags.IsCuda = !Flags.IsHip && Path.ends_with(".cu");
  if (TakesHip || Flags.IsHip || UserFlags.IsHip)
    append_values(Flags.Macros, "-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1");
  if (Command.isGuessed())
    for (const std::string &Switch : Proj.Switches)
      Flags.Macros.push_back("-D" + Switch);
  if (Command.Origin == FlagOrigin::Guess &&
      UserFlags.IsCuda.value_or(*Flags.IsCuda))
    append_range(Flags.Macros, Home.NvccMacros);
  if (!IsListed)
    Flags.Macros.emplace_back("-DTORCH_API_INCLUDE_EXTENSION_H");
  // The build may turn it on, and its threads do not inherit a guard.
  if (Command.isGuessed())
    Flags.Others.emplace_back("-fopenmp");
  Flags.append(Command.Flags);
  if (isOlder(Flags.Standard, Proj.Tools.Standard))
    Flags.Standard = Proj.Tools.Standard;
  Flags.append(UserFlags);
  return Flags;
}

Unit UnitBuilder::makeUnit(const BuildCommand &Command, const std::string &Root,
                           const IncludeClosure &Closure) {
  Checkout &Home = checkoutAt(Root);
  CompileFlags Flags = flagsOf(Command, Home, Closure);
  Home.Owners.refile(Flags);
  Flags.append(Closure.Flags);
  if ((TakesHip || Flags.IsHip) && !Proj.Tools.Hip.empty() &&
      !is_contained(Flags.SystemFolders, Proj.Tools.Hip))
    Flags.SystemFolders.push_back(Proj.Tools.Hip);
  // With one name for all modules, an op keeps its own in a baseline however
  // much is known of the build, and modules can share a parse.
  if (none_of(Flags.Macros, [](StringRef Flag) {
        return macroName(Flag) == "TORCH_EXTENSION_NAME";
      }))
    Flags.Macros.emplace_back("-DTORCH_EXTENSION_NAME=_C");

  Unit Result = {Command.Path, std::move(Flags), !Command.isGuessed(),
                 Command.SpareMacros,
                 findReadError(Command.Path, Closure.UnreadableHeader)};
  if (Command.Origin == FlagOrigin::Guess)
    append_range(Result.SpareMacros, Home.ScriptMacros);
  Result.Modules = {Command.Module};
  Result.Composed = Command.Composed;
  for (const std::string &File : Closure.Files)
    append_range(Result.Tested, Scans.get(File).Tested);
  sort(Result.Tested);
  Result.Tested.erase(llvm::unique(Result.Tested), Result.Tested.end());
  for (const std::string &Flag : Command.SpareMacros)
    if (Command.Origin == FlagOrigin::Partial &&
        binary_search(Result.Tested, macroName(Flag)) &&
        none_of(Result.Flags.Macros, [&](StringRef Given) {
          return macroName(Given) == macroName(Flag);
        }))
      Result.OptionalMacros.push_back(Flag);
  return Result;
}

} // namespace samedev

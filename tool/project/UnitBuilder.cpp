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

IncludeClosure UnitBuilder::followIncludes(StringRef Path,
                                           const SelectedSource &File) {
  Checkout &Home = checkoutAt(File.Root);
  CompileFlags Given = File.Entry ? File.Entry->Flags : CompileFlags();
  Given.append(UserFlags);
  Home.Owners.refile(Given);
  // A listed source needs no folder from what its libraries include.
  if (File.Entry)
    Given.SystemFolders.clear();
  return Home.Resolver.resolve(Path, Given, !File.Entry);
}

std::optional<FailedFile> UnitBuilder::findReadError(StringRef Path,
                                                     StringRef Header) {
  if (const StringRef ReadError = Scans.get(Path).ReadError; !ReadError.empty())
    return describeReadError(Path, ReadError);
  if (!Header.empty())
    return describeReadError(Path, Scans.get(Header).ReadError, Header);
  return std::nullopt;
}

Unit UnitBuilder::makeUnit(const std::string &Path, const SelectedSource &File,
                           const IncludeClosure &Closure) {
  Checkout &Home = checkoutAt(File.Root);
  CompileFlags Flags;
  Flags.IsHip = (!File.Entry && Closure.NeedsHip) ||
                StringRef(Path).ends_with(".hip") ||
                (File.Entry && isHip(Path, File.Entry, Scans));
  Flags.IsCuda = !Flags.IsHip && StringRef(Path).ends_with(".cu");
  const bool SeesHip = TakesHip || Flags.IsHip || UserFlags.IsHip;
  if (SeesHip)
    append_values(Flags.Macros, "-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1");
  if (File.Entry) {
    Flags.append(File.Entry->Flags);
  } else {
    for (const std::string &Switch : Proj.Switches)
      Flags.Macros.push_back("-D" + Switch);
    if (UserFlags.IsCuda.value_or(*Flags.IsCuda))
      append_range(Flags.Macros, Home.NvccMacros);
    Flags.Macros.emplace_back("-DTORCH_API_INCLUDE_EXTENSION_H");
    // The build may turn it on, and its threads do not inherit a guard.
    Flags.Others.emplace_back("-fopenmp");
  }
  if (isOlder(Flags.Standard, Proj.Tools.Standard))
    Flags.Standard = Proj.Tools.Standard;
  Flags.append(UserFlags);
  Home.Owners.refile(Flags);
  Flags.append(Closure.Flags);
  if (SeesHip && !Proj.Tools.Hip.empty() &&
      !is_contained(Flags.SystemFolders, Proj.Tools.Hip))
    Flags.SystemFolders.push_back(Proj.Tools.Hip);
  // PyTorch's build names the module in every command.
  std::string Module;
  for (const StringRef Flag : Flags.Macros)
    if (macroName(Flag) == "TORCH_EXTENSION_NAME")
      Module = Flag.contains('=') ? Flag.split('=').second : Flag;
  if (Module.empty())
    Flags.Macros.emplace_back("-DTORCH_EXTENSION_NAME=_C");
  return {Path,
          std::move(Flags),
          File.Entry != nullptr,
          File.Entry ? std::vector<std::string>() : Home.ScriptMacros,
          findReadError(Path, Closure.UnreadableHeader),
          std::move(Module)};
}

} // namespace samedev

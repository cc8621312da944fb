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

/// `Defect` is what `readText` said of the source, or of a header if one is
/// named.
static facts::Failure describeDefect(StringRef Defect, StringRef Header = "") {
  const auto [Cause, Cure] = Defect.split('\n');
  facts::Failure Failure{Cause.str()};
  if (!Header.empty())
    Failure.Error = "cannot read its header '" + displayPath(Header) +
                    "': " + Failure.Error;
  Failure.Cure = Cure.empty()
                     ? "restore the file, or leave the source out with "
                       "'exclude' in the settings"
                     : Cure;
  return Failure;
}

UnitBuilder::Checkout &UnitBuilder::checkoutAt(const std::string &Root) {
  if (const auto It = Checkouts.find(Root); It != Checkouts.end())
    return It->second;
  std::vector<std::string> Libraries = Found.Tools.Folders;
  append_range(Libraries, Found.CompilerFolders);
  const std::string Script = readOrEmpty(joinPath(Root, "setup.py"));
  return Checkouts
      .try_emplace(Root, Checkout{{Root, std::move(Libraries), Files, Outlines},
                                  {Root, Files},
                                  nvccMacros(Script),
                                  scriptMacros(Script)})
      .first->second;
}

IncludeClosure UnitBuilder::followIncludes(StringRef Path, const Source &File) {
  Checkout &Home = checkoutAt(File.Root);
  CompileFlags Given = File.Entry ? File.Entry->Flags : CompileFlags();
  Given.append(UserFlags);
  Home.Owners.refile(Given);
  // A listed source needs no folder from what its libraries include.
  if (File.Entry)
    Given.SystemFolders.clear();
  return Home.Resolver.resolve(Path, Given, !File.Entry);
}

std::optional<facts::Failure> UnitBuilder::findDefect(StringRef Path,
                                                      StringRef Header) {
  if (const StringRef Defect = Outlines.get(Path).Defect; !Defect.empty())
    return describeDefect(Defect);
  if (!Header.empty())
    return describeDefect(Outlines.get(Header).Defect, Header);
  return std::nullopt;
}

Unit UnitBuilder::makeUnit(const std::string &Path, const Source &File,
                           const IncludeClosure &Closure) {
  Checkout &Home = checkoutAt(File.Root);
  CompileFlags Flags;
  Flags.IsHip = (!File.Entry && Closure.NeedsHip) ||
                StringRef(Path).ends_with(".hip") ||
                (File.Entry && isHip(Path, File.Entry, Outlines));
  Flags.IsCuda = !Flags.IsHip && StringRef(Path).ends_with(".cu");
  const bool SeesHip = TakesHip || Flags.IsHip || UserFlags.IsHip;
  if (SeesHip)
    append_values(Flags.Macros, "-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1");
  if (File.Entry) {
    Flags.append(File.Entry->Flags);
  } else {
    for (const std::string &Switch : Found.Switches)
      Flags.Macros.push_back("-D" + Switch);
    if (UserFlags.IsCuda.value_or(*Flags.IsCuda))
      append_range(Flags.Macros, Home.NvccMacros);
    Flags.Macros.emplace_back("-DTORCH_API_INCLUDE_EXTENSION_H");
    // The build may turn it on, and its threads do not inherit a guard.
    Flags.Others.emplace_back("-fopenmp");
  }
  if (isOlder(Flags.Standard, Found.Tools.Standard))
    Flags.Standard = Found.Tools.Standard;
  Flags.append(UserFlags);
  Home.Owners.refile(Flags);
  Flags.append(Closure.Flags);
  if (SeesHip && !Found.Tools.Hip.empty() &&
      !is_contained(Flags.SystemFolders, Found.Tools.Hip))
    Flags.SystemFolders.push_back(Found.Tools.Hip);
  if (none_of(Flags.Macros, [](StringRef Flag) {
        return macroName(Flag) == "TORCH_EXTENSION_NAME";
      }))
    Flags.Macros.emplace_back("-DTORCH_EXTENSION_NAME=_C");
  return {Path, std::move(Flags), File.Entry != nullptr,
          File.Entry ? std::vector<std::string>() : Home.ScriptMacros,
          findDefect(Path, Closure.DefectiveHeader)};
}

} // namespace samedev

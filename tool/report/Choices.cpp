#include "tool/report/Choices.h"
#include "tool/files/Paths.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace samedev {

static std::string describe(const Unit &Source) {
  const CompileFlags &Flags = Source.Flags;
  const char *Other = Flags.IsHip ? "-xhip" : "-xc++";
  std::vector<std::string> Words = {Source.isCuda() ? "-xcuda" : Other,
                                    "-std=" + Flags.Standard};
  append_range(Words, Flags.Macros);
  const auto Add = [&](StringRef Flag, ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths)
      append_values(Words, Flag.str(), displayPath(Path));
  };
  Add("-iquote", Flags.QuoteFolders);
  Add("-I", Flags.Folders);
  Add("-isystem", Flags.SystemFolders);
  Add("-include", Flags.ForcedIncludes);
  append_range(Words, Flags.Others);
  return join(Words, " ");
}

void printChoices(const Project &Proj, raw_ostream &OS) {
  const auto Line = [&](const Twine &Text) {
    OS << printable(Text.str()) << '\n';
  };
  const auto Headers = [&](StringRef Library, StringRef Folder) {
    Line(Library +
         " headers: " + (Folder.empty() ? "not found" : displayPath(Folder)));
  };
  for (const std::string &Root : Proj.Roots)
    Line("project root: " + displayPath(Root));
  Headers("PyTorch", Proj.Tools.Torch);
  Headers("CUDA", Proj.Tools.Cuda);
  Headers("Python", Proj.Tools.Python);
  for (const auto &[Name, Folder] : Proj.Tools.Libraries)
    Headers("installed " + Name, Folder);
  Line("CUDA switches: " +
       (Proj.Switches.empty() ? "none" : join(Proj.Switches, " ")));
  for (const Omission &Left : Proj.Omissions)
    Line("left out " + displayPath(Left.Path) + ": " + Left.Reason);
  for (const Unit &Source : Proj.Units)
    Line("source " + displayPath(Source.Path) + ": " + describe(Source));
  std::map<facts::Membership, std::vector<std::string>> Modules;
  for (const Unit &Source : Proj.Units)
    for (const facts::Membership &Module : Source.Modules)
      if (Module != facts::Membership())
        Modules[Module].push_back(displayPath(Source.Path));
  for (const auto &[Module, Sources] : Modules)
    Line("module " + Module.Name + ": " + join(Sources, " ") +
         (Module.Key.empty() ? " and others" : ""));
}

} // namespace samedev

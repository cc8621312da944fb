#include "tool/stages/Depfile.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "tool/project/Discovery.h"
#include "clang/Basic/MakeSupport.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace samedev {

static std::string escapedForMake(StringRef Path) {
  SmallString<256> Text;
  clang::quoteMakeTarget(Path, Text);
  return std::string(Text);
}

/// The folder whose time changes when the absent `Path` comes to be.
static std::string nearestFolder(StringRef Path) {
  while (!Path.empty() && !sys::fs::is_directory(Path))
    Path = sys::path::parent_path(Path);
  return canonicalPath(Path);
}

Error writeDepfile(StringRef Path, StringRef Target,
                   const ParsedProject &Parses, const Project &Proj,
                   const ProjectOptions &Options,
                   ArrayRef<std::string> BuildFiles) {
  // The build itself writes to these, and would never come to rest.
  const std::string Busy[] = {canonicalPath("."),
                              nearestFolder(canonicalPath(Target)),
                              nearestFolder(canonicalPath(Path))};
  std::set<std::string> Inputs;
  const auto AddFile = [&](StringRef File) {
    if (sys::fs::is_regular_file(File))
      Inputs.insert(canonicalPath(File));
  };
  const auto AddFolder = [&](const std::string &Folder) {
    if (!is_contained(Busy, Folder))
      Inputs.insert(Folder);
  };
  for_each(BuildFiles, AddFile);
  if (!Options.Database.empty())
    for (const std::string &Name :
         {Options.Database, Options.Database + "/compile_commands.json"})
      AddFile(Name);
  const std::string Working = ".";
  for (const std::string &Named :
       Options.Paths.empty() ? ArrayRef(Working) : ArrayRef(Options.Paths)) {
    const std::string Top = canonicalPath(Named);
    for (const Unit &Source : Proj.Units)
      for (StringRef Folder = sys::path::parent_path(Source.Path);
           Folder != "/" && isWithin(Folder, Top);
           Folder = sys::path::parent_path(Folder))
        AddFolder(Folder.str());
  }
  const auto Add = [&](ArrayRef<FileDependency> Dependencies) {
    for (const FileDependency &Each : Dependencies) {
      if (Each.Query == FileQuery::Contents)
        Inputs.insert(canonicalPath(Each.Path));
      if (Each.Answer == absentAnswer() &&
          any_of(Proj.Roots,
                 [&](StringRef Root) { return isWithin(Each.Path, Root); }))
        AddFolder(nearestFolder(Each.Path));
    }
  };
  std::set<const SharedDependencies *> Seen;
  for (const auto &[Facts, Parse] : zip_equal(Parses.Facts, Parses.Inputs)) {
    Add(Parse.OwnFiles);
    if (Parse.LibraryFiles && Seen.insert(Parse.LibraryFiles.get()).second)
      Add(Parse.LibraryFiles->Dependencies);
    // An input that does not exist makes every build try again.
    if (Facts.Failed)
      Inputs.insert((Target + ".failed").str());
  }

  // With an empty rule for each input, Make does not stop at one that is gone.
  std::string Rule = escapedForMake(Target) + ":";
  std::string EmptyRules;
  for (const std::string &Input : Inputs) {
    const std::string Name = escapedForMake(displayPath(Input));
    Rule += " \\\n  " + Name;
    EmptyRules += "\n" + Name + ":";
  }
  if (Error Failure = writeAtomically(Path, {Rule, "\n", EmptyRules, "\n"}))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

} // namespace samedev

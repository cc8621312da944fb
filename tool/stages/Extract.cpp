#include "tool/stages/Extract.h"
#include "checks/parsed/Fields.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/triage/Suppressions.h"
#include <filesystem>
#include <set>

using namespace llvm;

namespace samedev {

std::vector<std::string> buildFilesOf(const Project &Proj,
                                      const Settings &Config) {
  std::vector<std::string> Files = Proj.BuildFiles;
  if (!Config.Path.empty())
    Files.push_back(Config.Path);
  for (const std::string &Root : Proj.Roots)
    for (const StringRef Name : {"samedev.toml", "pyproject.toml", "setup.py"})
      Files.push_back(joinPath(Root, Name));
  return Files;
}

Bundle makeBundle(const ParsedProject &Parses, const Project &Proj, Shard Part,
                  const Settings &Config) {
  Bundle Result = {canonicalPath("."), {}, Part, {}, Config.Rules};
  for (const std::string &Root : Proj.Roots)
    Result.Roots.push_back(
        std::filesystem::path(Root).lexically_relative(Result.Folder));
  const PathPrefixMap Prefixes = Result.prefixesAt(Result.Folder);

  ArchiveWriter Sources(Prefixes);
  for (const Unit &Source : Proj.Units)
    Sources(Source.Id);
  Result.AllSources = digestOf(Sources.Bytes);

  std::set<FileDependency> Inputs;
  const auto Add = [&](const std::string &Path, Digest Contents) {
    if (any_of(Proj.Roots,
               [&](StringRef Root) { return isWithin(Path, Root); }))
      Inputs.insert({Path, FileQuery::Contents, Contents});
  };
  for (const ParseDependencies &Parse : Parses.Inputs)
    for (const FileDependency &Each : Parse.OwnFiles)
      if (Each.Query == FileQuery::Contents || Each.Answer == absentAnswer())
        Add(Each.Path, Each.Answer);
  for (const std::string &Path : buildFilesOf(Proj, Config))
    Add(Path, queryFile(FileQuery::Contents, Path));
  Result.Inputs = {encode(Prefixes, std::vector(Inputs.begin(), Inputs.end()))};

  for (const ParsedFile &File : Parses.Facts)
    Result.Files.push_back({encode(Prefixes, File)});

  TriageInputs Triage = {Config.Silencing, {}};
  for (const std::string &Path : ownFiles(Proj, Parses.Units, Parses.Inputs))
    if (std::string Text = expectedToOptional(readBytes(Path)).value_or("");
        mayHoldSuppressions(Text))
      Triage.CommentedFiles.push_back({Path, {std::move(Text)}});
  Result.Triage = {encode(Prefixes, Triage)};
  return Result;
}

} // namespace samedev

#include "tool/stages/Extract.h"
#include "checks/facts/Fields.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/triage/Suppressions.h"
#include <filesystem>
#include <set>

using namespace llvm;

namespace samedev {

std::vector<std::string> buildFilesOf(const Project &Found,
                                      const Settings &Configured) {
  std::vector<std::string> Files;
  if (!Configured.Path.empty())
    Files.push_back(Configured.Path);
  for (const std::string &Root : Found.Roots)
    for (const StringRef Name : {"samedev.toml", "pyproject.toml", "setup.py"})
      Files.push_back(joinPath(Root, Name));
  return Files;
}

Bundle makeBundle(const ParsedProject &Parsed, const Project &Found, Shard Part,
                  const Settings &Configured) {
  Bundle Result = {canonicalPath("."), {}, Part, {}, Configured.Rules};
  for (const std::string &Root : Found.Roots)
    Result.Roots.push_back(
        std::filesystem::path(Root).lexically_relative(Result.Folder));
  const PathPrefixMap Prefixes = Result.prefixesAt(Result.Folder);

  ArchiveWriter Sources(Prefixes);
  for (const Unit &Source : Found.Units)
    Sources(Source.Path);
  Result.AllSources = digestOf(Sources.Bytes);

  std::set<Probe> Inputs;
  const auto Add = [&](const std::string &Path, Digest Contents) {
    if (any_of(Found.Roots,
               [&](StringRef Root) { return isWithin(Path, Root); }))
      Inputs.insert({Path, Question::Contents, Contents});
  };
  for (const Evidence &Basis : Parsed.Bases)
    for (const Probe &Each : Basis.Own)
      if (Each.Asked == Question::Contents || Each.Answer == absentAnswer())
        Add(Each.Path, Each.Answer);
  for (const std::string &Path : buildFilesOf(Found, Configured))
    Add(Path, ask(Question::Contents, Path));
  Result.Inputs = {encode(Prefixes, std::vector(Inputs.begin(), Inputs.end()))};

  for (const facts::FileFacts &File : Parsed.Facts)
    Result.Files.push_back({encode(Prefixes, File)});

  Leniency Excuses = {Configured.Waived, {}};
  for (const std::string &Path :
       ownFiles(Found, unitsOf(Found.Units, Part), Parsed.Bases))
    if (std::string Text = expectedToOptional(readBytes(Path)).value_or("");
        mayHoldSuppressions(Text))
      Excuses.Commented.push_back({Path, {std::move(Text)}});
  Result.Excuses = {encode(Prefixes, Excuses)};
  return Result;
}

} // namespace samedev

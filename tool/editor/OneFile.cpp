#include "tool/editor/OneFile.h"
#include "checks/support/Workers.h"
#include "tool/compilation/Database.h"
#include "tool/editor/LastChecks.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/files/Unsaved.h"
#include "tool/project/Discovery.h"
#include "tool/sources/Layout.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static const Unit *findUnit(const Project &Found, StringRef File) {
  const auto It = find_if(Found.Units, [&](const Unit &Source) {
    return Source.Path == File || followLink(Source.Path) == File;
  });
  return It == Found.Units.end() ? nullptr : &*It;
}

/// Whether the project has the source, or leaves it out on purpose.
static bool accountsFor(const Project &Found, StringRef File) {
  return !isSourceFile(File) || findUnit(Found, File) ||
         any_of(Found.Omitted, [&](const Omission &Left) {
           return isWithin(File, Left.Path);
         });
}

/// Where clangd looks. Empty if there is none.
static std::string findDatabase(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    for (const StringRef Name :
         {"compile_commands.json", "build/compile_commands.json"})
      if (hasFile(Folder, Name))
        return joinPath(Folder, Name);
  return "";
}

namespace {

/// A guess at the project that holds the file.
struct Candidate {
  std::string Folder;
  Request Asked;
};

} // namespace

/// The latest first.
static std::vector<Candidate> lastChecks(const Request &Asked,
                                         const Store &Entries) {
  std::vector<Candidate> All;
  for (LastCheck &Last : recallChecks(Asked.Subject, Entries)) {
    Request &Same =
        All.emplace_back(Candidate{std::move(Last.Folder), Asked}).Asked;
    Same.Project = {};
    Same.Project.Paths = std::move(Last.Paths);
    Same.Project.Database = std::move(Last.Database);
    Same.Project.Flags = std::move(Last.Flags);
    // The project's own .clang-tidy may have chosen the cache.
    Same.Project.Trust = UnknownFlags::Vet;
    Same.Project.KnownTools = std::move(Last.Tools);
    if (Asked.SettingsFile.empty())
      Same.SettingsFile = std::move(Last.SettingsFile);
  }
  return All;
}

/// For a project that has never been checked. The best first.
static std::vector<Candidate> guesses(const Request &Asked) {
  std::vector<Candidate> All;
  const StringRef Folder = sys::path::parent_path(Asked.Subject);
  const std::string Root = findRoot(Folder, Folder);
  if (std::string Database = findDatabase(Folder); !Database.empty()) {
    ProjectOptions &Listed =
        All.emplace_back(Candidate{Root, Asked}).Asked.Project;
    Listed.Database = std::move(Database);
    Listed.Flags.clear();
  }
  All.emplace_back(Candidate{workingFolder().str(), Asked})
      .Asked.Project.Paths = {Root};
  return All;
}

/// Null if the candidate does not hold the file.
static std::unique_ptr<Run> tryOut(const Candidate &Guess, Store &Entries) {
  auto Work = std::make_unique<Run>(Guess.Asked, Entries);
  if (enterFolder(Guess.Folder) || errorToBool(Work->configure()) ||
      errorToBool(Work->discover()) ||
      !accountsFor(Work->Found, Guess.Asked.Subject))
    return nullptr;
  return Work;
}

/// Enters its working folder. A check of one folder does not displace an
/// earlier one of more sources. Null if there is none.
static std::unique_ptr<Run> findProject(const Request &Asked, Store &Entries) {
  const bool Fills = Asked.FillTime.count() != 0 && Entries.isEnabled();
  const std::vector<Candidate> Guesses =
      Fills ? guesses(Asked) : std::vector<Candidate>();
  std::unique_ptr<Run> Best;
  std::string Folder;
  for (const Candidate &Last : lastChecks(Asked, Entries))
    if (std::unique_ptr<Run> Work = tryOut(Last, Entries);
        Work &&
        (!Best || Work->Found.Units.size() > Best->Found.Units.size())) {
      Best = std::move(Work);
      Folder = Last.Folder;
    }
  if (Best && !enterFolder(Folder))
    return Best;
  for (const Candidate &Guess : Guesses)
    if (std::unique_ptr<Run> Work = tryOut(Guess, Entries))
      return Work;
  return nullptr;
}

/// What it has parsed when its time is up stays in the cache.
static void fillCache(const Run &Work, Store &Entries) {
  Workers Filler(1, Work.Asked.FillTime);
  Filler.add({0,
              [&] {
                ParseOptions All = Work.parseOptions();
                All.HasSiblings = false;
                consumeError(
                    parseProject(Work.Found, All, Entries).takeError());
                Entries.trim();
                return std::string();
              },
              [] {}, [](const JobOutcome &) {}});
  Filler.run();
}

static Error parseOne(Run &Work, Store &Entries) {
  const Unit *Own = findUnit(Work.Found, Work.Asked.Subject);
  ParseOptions How = Work.parseOptions();
  How.Only = Own ? Own->Path : "";
  if (Error Failure = Work.parse(Work.Found, How))
    return Failure;
  if (Work.Parsed.Absent.empty() || Work.Asked.FillTime.count() == 0 ||
      !Entries.isEnabled())
    return Error::success();
  fillCache(Work, Entries);
  return Work.parse(Work.Found, How);
}

/// Nothing is known of the project, so the source is judged as if one more file
/// were absent. A header is analysed only with its sources.
static Expected<std::unique_ptr<Run>> prepareAlone(Request Asked,
                                                   Store &Entries) {
  Asked.Project.Paths = {Asked.Subject};
  auto Work = std::make_unique<Run>(std::move(Asked), Entries);
  if (Error Failure = Work->configure())
    return Failure;
  if (isSourceFile(Work->Asked.Subject)) {
    if (Error Failure = Work->discover())
      return Failure;
    if (Error Failure = parseOne(*Work, Entries))
      return Failure;
  }
  Work->Parsed.Facts.emplace_back().Failed = {"unknown"};
  Work->Parsed.Digests.emplace_back();
  Work->Parsed.Absent.emplace_back();
  return Work;
}

Expected<std::unique_ptr<Run>> prepareOneFile(const Request &Asked,
                                              Store &Entries) {
  if (Error Failure = checkReadable(Asked.Subject))
    return createStringError("cannot read '" + displayPath(Asked.Subject) +
                             "': " + toString(std::move(Failure)));
  if (Asked.ReadsStdin) {
    const auto Text = MemoryBuffer::getSTDIN();
    if (!Text)
      return createStringError("cannot read standard input: " +
                               Text.getError().message());
    setUnsaved(Asked.Subject, (*Text)->getBuffer().str());
  }

  const std::string Start = workingFolder().str();
  {
    const scope_exit GoBack([&] { std::ignore = enterFolder(Start); });
    if (std::unique_ptr<Run> Work = findProject(Asked, Entries)) {
      if (Error Failure = parseOne(*Work, Entries))
        return Failure;
      return Work;
    }
  }
  return prepareAlone(Asked, Entries);
}

void keepToOneFile(Report &Outcome, const Run &Work) {
  std::vector<std::string> Files;
  if (const Unit *Own = findUnit(Work.Found, Work.Asked.Subject))
    Files = ownFiles(Work.Found, *Own,
                     Work.Parsed.Bases[Own - Work.Found.Units.data()]);
  Files.push_back(Work.Asked.Subject);
  const auto IsElsewhere = [&](StringRef Path) {
    return !is_contained(Files, canonicalPath(Path));
  };
  erase_if(Outcome.Findings,
           [&](const Finding &Fault) { return IsElsewhere(Fault.Where.Path); });
  erase_if(Outcome.Silenced, [&](const SilencedFinding &Each) {
    return IsElsewhere(Each.Fault.Where.Path);
  });
  erase_if(Outcome.Failed,
           [&](const FailedFile &File) { return IsElsewhere(File.Path); });
}

} // namespace samedev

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

static const Unit *findUnit(const Project &Proj, StringRef File) {
  const auto It = find_if(Proj.Units, [&](const Unit &Source) {
    return Source.Path == File || followLink(Source.Path) == File;
  });
  return It == Proj.Units.end() ? nullptr : &*It;
}

/// Whether the project has the source, or leaves it out on purpose.
static bool accountsFor(const Project &Proj, StringRef File) {
  return !isSourceFile(File) || findUnit(Proj, File) ||
         any_of(Proj.Omissions, [&](const Omission &Left) {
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
  Request Args;
};

} // namespace

/// The latest first.
static std::vector<Candidate> lastChecks(const Request &Args,
                                         const CacheStore &Store) {
  std::vector<Candidate> All;
  for (LastCheck &Last : recallChecks(Args.Subject, Store)) {
    Request &Same =
        All.emplace_back(Candidate{std::move(Last.Folder), Args}).Args;
    Same.Project = {};
    Same.Project.Paths = std::move(Last.Paths);
    Same.Project.Database = std::move(Last.Database);
    Same.Project.Flags = std::move(Last.Flags);
    // The project's own .clang-tidy may have chosen the cache.
    Same.Project.Trust = UnknownFlags::Vet;
    Same.Project.KnownTools = std::move(Last.Tools);
    if (Args.SettingsFile.empty())
      Same.SettingsFile = std::move(Last.SettingsFile);
  }
  return All;
}

/// For a project that has never been checked. The best first.
static std::vector<Candidate> guesses(const Request &Args) {
  std::vector<Candidate> All;
  const StringRef Folder = sys::path::parent_path(Args.Subject);
  const std::string Root = findRoot(Folder, Folder);
  if (std::string Database = findDatabase(Folder); !Database.empty()) {
    ProjectOptions &Listed =
        All.emplace_back(Candidate{Root, Args}).Args.Project;
    Listed.Database = std::move(Database);
    Listed.Flags.clear();
  }
  All.emplace_back(Candidate{workingFolder().str(), Args})
      .Args.Project.Paths = {Root};
  return All;
}

/// Null if the candidate does not hold the file.
static std::unique_ptr<Run> tryOut(const Candidate &Guess, CacheStore &Store) {
  auto Work = std::make_unique<Run>(Guess.Args, Store);
  if (enterFolder(Guess.Folder) || errorToBool(Work->configure()) ||
      errorToBool(Work->discover()) ||
      !accountsFor(Work->Proj, Guess.Args.Subject))
    return nullptr;
  return Work;
}

/// Enters its working folder. A check of one folder does not displace an
/// earlier one of more sources. Null if there is none.
static std::unique_ptr<Run> findProject(const Request &Args,
                                        CacheStore &Store) {
  const bool Fills = Args.FillTime.count() != 0 && Store.isEnabled();
  const std::vector<Candidate> Guesses =
      Fills ? guesses(Args) : std::vector<Candidate>();
  std::unique_ptr<Run> Best;
  std::string Folder;
  for (const Candidate &Last : lastChecks(Args, Store))
    if (std::unique_ptr<Run> Work = tryOut(Last, Store);
        Work && (!Best || Work->Proj.Units.size() > Best->Proj.Units.size())) {
      Best = std::move(Work);
      Folder = Last.Folder;
    }
  if (Best && !enterFolder(Folder))
    return Best;
  for (const Candidate &Guess : Guesses)
    if (std::unique_ptr<Run> Work = tryOut(Guess, Store))
      return Work;
  return nullptr;
}

/// What it has parsed when its time is up stays in the cache.
static void fillCache(const Run &Work, CacheStore &Store) {
  Workers Filler(1, Work.Args.FillTime);
  Filler.add({0,
              [&] {
                ParseOptions All = Work.parseOptions();
                All.HasSiblings = false;
                consumeError(
                    parseProject(Work.Proj, Work.Proj.Units, All, Store, [] {
                    }).takeError());
                Store.trim();
                return std::string();
              },
              [] {}, [](const JobOutcome &) {}});
  Filler.run();
}

static Error parseOne(Run &Work, CacheStore &Store) {
  const Unit *Source = findUnit(Work.Proj, Work.Args.Subject);
  ParseOptions How = Work.parseOptions();
  How.OnlySource = Source ? Source->Path : "";
  if (Error Failure = Work.parse(Work.Proj.Units, How))
    return Failure;
  if (Work.Parses.AbsentSources.empty() || Work.Args.FillTime.count() == 0 ||
      !Store.isEnabled())
    return Error::success();
  fillCache(Work, Store);
  return Work.parse(Work.Proj.Units, How);
}

/// Nothing is known of the project, so the source is judged as if one more file
/// were absent. A header is analysed only with its sources.
static Expected<std::unique_ptr<Run>> prepareAlone(Request Args,
                                                   CacheStore &Store) {
  Args.Project.Paths = {Args.Subject};
  auto Work = std::make_unique<Run>(std::move(Args), Store);
  if (Error Failure = Work->configure())
    return Failure;
  if (isSourceFile(Work->Args.Subject)) {
    if (Error Failure = Work->discover())
      return Failure;
    if (Error Failure = parseOne(*Work, Store))
      return Failure;
  }
  Work->Parses.Facts.emplace_back().Failed = {"unknown"};
  Work->Parses.Digests.emplace_back();
  Work->Parses.AbsentSources.emplace_back();
  return Work;
}

Expected<std::unique_ptr<Run>> prepareOneFile(const Request &Args,
                                              CacheStore &Store) {
  if (Error Failure = checkReadable(Args.Subject))
    return createStringError("cannot read '" + displayPath(Args.Subject) +
                             "': " + toString(std::move(Failure)));
  if (StringRef(Args.Subject).ends_with(".py"))
    return createStringError("'samedev file' does not judge Python\nrun "
                             "'samedev check " +
                             displayPath(Args.Subject) + "'");
  if (Args.ReadsStdin) {
    const auto Text = MemoryBuffer::getSTDIN();
    if (!Text)
      return createStringError("cannot read standard input: " +
                               Text.getError().message());
    setUnsaved(Args.Subject, (*Text)->getBuffer().str());
  }

  const std::string Start = workingFolder().str();
  {
    const scope_exit GoBack([&] { std::ignore = enterFolder(Start); });
    if (std::unique_ptr<Run> Work = findProject(Args, Store)) {
      if (Error Failure = parseOne(*Work, Store))
        return Failure;
      return Work;
    }
  }
  return prepareAlone(Args, Store);
}

void keepToOneFile(Report &Outcome, const Run &Work) {
  std::vector<std::string> Files;
  if (const Unit *Source = findUnit(Work.Proj, Work.Args.Subject))
    Files = ownFiles(Work.Proj, *Source,
                     Work.Parses.Inputs[Source - Work.Proj.Units.data()]);
  Files.push_back(Work.Args.Subject);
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

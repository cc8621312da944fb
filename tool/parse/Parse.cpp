#include "tool/parse/Parse.h"
#include "checks/parsed/Fields.h"
#include "checks/support/Parallel.h"
#include "checks/support/Workers.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/parse/Configurations.h"
#include "tool/parse/PreambleScheduler.h"
#include "tool/parse/Progress.h"
#include "tool/parse/SourceParser.h"
#include "tool/text/Strings.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace samedev {

PathPrefixMap prefixesOf(const Project &Proj) {
  std::vector<std::string> Folders = Proj.Tools.Folders;
  append_range(Folders, Proj.Roots);
  return PathPrefixMap(std::move(Folders));
}

std::vector<std::string> ownFiles(const Project &Proj, ArrayRef<Unit> Units,
                                  ArrayRef<ParseDependencies> Inputs) {
  std::set<StringRef> Read;
  for (const auto &[Source, Parse] : zip_equal(Units, Inputs))
    for (const FileDependency &Each : Parse.OwnFiles) {
      const auto Holds = [&](StringRef Folder) {
        return isWithin(Each.Path, Folder);
      };
      if (Each.Query == FileQuery::Contents &&
          none_of(Proj.Tools.Folders, Holds) &&
          none_of(Proj.CompilerFolders, Holds) &&
          none_of(Source.Flags.SystemFolders, Holds))
        Read.insert(Each.Path);
    }
  std::set<std::string> Real;
  for (const StringRef Path : Read)
    Real.insert(canonicalPath(Path));
  return {Real.begin(), Real.end()};
}

/// Long parses go first, so that the last jobs end together.
static int64_t priorityOf(const Unit &Source, bool HasPreamble) {
  uint64_t Bytes = 0;
  std::ignore = sys::fs::file_size(Source.Path, Bytes);
  return static_cast<int64_t>(Bytes) +
         (HasPreamble ? 0 : PreambleScheduler::Priority / 2);
}

/// What the cache leaves out, so that modules can share a parse.
static void label(ParsedFile &Facts, const Unit &Source) {
  Facts.Unit = Source.Id;
  Facts.Modules = Source.Modules;
  Facts.Configuration = Source.Configuration;
  Facts.HasGuessedFlags = !Source.HasKnownFlags;
}

/// Puts the files that a composed source is written in in its place.
static void traceBack(const Unit &Source, const PathPrefixMap &Prefixes,
                      ParsedFile &Facts, Digest &Identity,
                      ParseDependencies &Inputs) {
  Source.Composed->apply(Facts);
  Identity = digestOfAll(Prefixes, Facts);
  erase_if(Inputs.OwnFiles, [&](const FileDependency &Each) {
    return Each.Path == Source.Path;
  });
  for (const std::string &Path : Source.Composed->files())
    Inputs.OwnFiles.push_back(
        {Path, FileQuery::Contents, queryFile(FileQuery::Contents, Path)});
}

namespace {

class ProjectParser {
public:
  ProjectParser(const Project &Proj, ArrayRef<Unit> Units,
                const ParseOptions &Options, CacheStore &Store,
                Narrowing *Narrowed)
      : Units(Units), Options(Options), Narrowed(Narrowed),
        Prefixes(prefixesOf(Proj)),
        Compilers(Proj.Tools, Proj.CompilerFolders, Prefixes, Narrowed),
        Cache(Store, Prefixes, Compilers, Options.Decls, Options.FullParse,
              Options.Jobs),
        Parser(Compilers, Prefixes, Options.Decls, Options.FullParse),
        Pool(Options.Jobs, Options.Timeout),
        Status(Units.size(), Options.Verbose), Names(Units.size()) {
    All.Facts.resize(Units.size());
    All.Digests.resize(Units.size());
    All.Inputs.resize(Units.size());
  }

  Expected<ParsedProject> run(function_ref<void()> Meanwhile) {
    // The user's flags are on every file, so a wrong one is reported once.
    if (!Units.empty())
      if (Error Failure =
              Compilers
                  .create({joinPath(EmbeddedHeaders, "samedev-preamble.h"),
                           Units.front().Flags})
                  .takeError())
        return Failure;
    recallAll();
    decodeFinished();
    Meanwhile();
    Pool.run();

    // Their order bears on the plan, which is to be the same in every run.
    sort(PendingSources, [](const PendingSource &A, const PendingSource &B) {
      return A.Unit < B.Unit;
    });
    PreambleScheduler Scheduler(
        Units, Compilers, Prefixes, Cache, Pool, Status, Options.Jobs,
        [&](size_t Index, std::optional<PreambleAssignment> Assignment) {
          if (Assignment)
            follow(Index, std::move(*Assignment));
          else
            fail(Index, overdue());
        });
    if (Options.FullParse)
      for (const PendingSource &Each : PendingSources)
        parseAlone(Each.Unit, "on its own");
    else
      Scheduler.schedule(PendingSources);
    Pool.run();
    decodeFinished();
    All.Units = Units;
    sort(All.AbsentSources);
    return std::move(All);
  }

private:
  /// Edited sources go first, so that they are parsed while the others' headers
  /// are compared.
  void recallAll() {
    std::vector<size_t> Unedited;
    for (const auto [Index, Source] : enumerate(Units)) {
      if (Source.ReadError) {
        fail(Index, *Source.ReadError);
        continue;
      }
      Names[Index] = Cache.identify(Source);
      if (Cache.hasSeenText(Names[Index], Source))
        Unedited.push_back(Index);
      else
        recall(Index);
    }
    startEarly();
    for (const size_t Index : Unedited)
      recall(Index);
    startEarly();
  }

  /// This process goes on working, so it counts as a job.
  void startEarly() {
    if (Options.Jobs > 1)
      Pool.startJobs();
  }

  /// Gets from the cache the source's facts, or else its assignment.
  void recall(size_t Index) {
    const Unit &Source = Units[Index];
    if (std::optional<Extraction> Kept =
            Cache.findFacts(Names[Index], Source)) {
      finish(Index, std::move(*Kept), "reused " + nameOf(Index));
      return;
    }
    if (Options.OnlySource && Options.OnlySource != Source.Path) {
      All.AbsentSources.push_back(
          Source.Composed ? Source.Composed->files().front() : Source.Path);
      fail(Index, {"", {"its facts are not in the cache"}});
      return;
    }
    if (Narrowed)
      Narrowed->keepFor(Source);
    std::optional<PreambleAssignment> Assignment =
        Cache.findAssignment(Names[Index]);
    if (Assignment && Assignment->Pch)
      parseOnPreamble(Index, std::move(*Assignment), /*IsScanned=*/false);
    else
      PendingSources.push_back(
          {Index, /*WillRecur=*/Assignment || Options.HasSiblings});
  }

  void follow(size_t Index, PreambleAssignment Assignment) {
    // This much says that the source has been seen.
    Cache.saveAssignment(Names[Index], PreambleAssignment());
    if (Assignment.Pch)
      parseOnPreamble(Index, std::move(Assignment), /*IsScanned=*/true);
    else
      parseAlone(Index, "on its own");
  }

  void add(size_t Index, bool HasPreamble, unique_function<ParseResult()> Run,
           unique_function<void(JobOutcome)> Done) {
    Pool.add({priorityOf(Units[Index], HasPreamble),
              [Run = std::move(Run)]() mutable { return encode({}, Run()); },
              [this, Index] { Status.begin(nameOf(Index)); }, std::move(Done)});
  }

  void parseOnPreamble(size_t Index, PreambleAssignment Taken, bool IsScanned) {
    const auto Assignment =
        std::make_shared<const PreambleAssignment>(std::move(Taken));
    const auto Run = [=, this] {
      return Parser.onPreamble(Units[Index], *Assignment, IsScanned);
    };
    add(Index, /*HasPreamble=*/true, Run, [=, this](const JobOutcome &Outcome) {
      const std::string Pch =
          Status.labelPreamble(Assignment->Pch->Dependencies->Id);
      std::optional<ParseResult> Parse = Outcome.answer<ParseResult>();
      if (Outcome.Kind == JobOutcome::TimedOut) {
        fail(Index, overdue());
      } else if (!Parse || Parse->Kind == ParseResult::Rejected) {
        parseAlone(Index, "again without " + Pch + ": " +
                              (Parse ? Parse->Remark : Outcome.Text));
      } else if (Parse->Kind == ParseResult::Stale) {
        Status.remark("scanning " + nameOf(Index) + " again: " + Parse->Remark);
        PendingSources.push_back({Index, /*WillRecur=*/true});
      } else {
        // An edit may rely on an assignment only if a parse has borne it out.
        if (IsScanned)
          Cache.saveAssignment(Names[Index], *Assignment);
        keep(Index, std::move(*Parse), Assignment->Pch->Dependencies,
             "on " + Pch, Outcome);
      }
    });
  }

  void parseAlone(size_t Index, const std::string &How) {
    const auto Run = [=, this] { return Parser.alone(Units[Index]); };
    add(Index, /*HasPreamble=*/false, Run,
        [=, this](const JobOutcome &Outcome) {
          if (std::optional<ParseResult> Parse =
                  Outcome.answer<ParseResult>()) {
            auto LibraryFiles = Cache.share(Parse->LibraryFiles.Bytes);
            keep(Index, std::move(*Parse), std::move(LibraryFiles), How,
                 Outcome);
          } else {
            fail(Index, Outcome.Kind == JobOutcome::TimedOut
                            ? overdue()
                            : crashed(Outcome.Text));
          }
        });
  }

  void keep(size_t Index, ParseResult Parse,
            std::shared_ptr<const SharedDependencies> LibraryFiles,
            StringRef How, const JobOutcome &Outcome) {
    Extraction Result = {std::move(Parse.Facts),
                         {std::move(Parse.OwnFiles), std::move(LibraryFiles)}};
    Cache.saveFacts(Names[Index], Units[Index], Result);
    finish(Index, std::move(Result),
           formatv("parsed {0} {1}{2} ({3:F1} s)", nameOf(Index), How,
                   Parse.Remark, Outcome.Elapsed.count()));
  }

  FailedFile overdue() const {
    return {
        "",
        {formatv("Clang did not finish it in {0} s", Options.Timeout.count())},
        "allow more time with --file-timeout SECONDS, or exclude the file "
        "in the settings"};
  }

  static FailedFile crashed(StringRef Cause) {
    return {"",
            {formatv("Clang crashed on it ({0})", Cause)},
            "if memory ran out, lower -j; else exclude the file in the "
            "settings, and please report the crash"};
  }

  /// Such a failure may not recur, so it is never cached.
  void fail(size_t Index, const FailedFile &Failure) {
    ParsedFile Facts;
    Facts.Path = Units[Index].Path;
    Facts.Failed = Failure.Reason;
    Facts.Hint = Failure.Hint;
    finish(Index, {{encode(Prefixes, Facts)}, {}},
           "gave up on " + nameOf(Index));
  }

  void finish(size_t Index, Extraction Result, const std::string &Remark) {
    Finished.emplace_back(Index, std::move(Result));
    Status.remark(Remark);
    Status.finishFile();
  }

  std::string nameOf(size_t Index) const {
    return displayPath(Units[Index].Path);
  }

  void decodeFinished() {
    inParallel(Finished.size(), Options.Jobs, Stack::Deep, [&](size_t Next) {
      auto [Index, Result] = std::move(Finished[Next]);
      ArchiveReader In(Result.Facts.Bytes, Prefixes);
      In(All.Facts[Index]);
      assert(!In.isDamaged() && "this build wrote it, with these prefixes");
      label(All.Facts[Index], Units[Index]);
      All.Digests[Index] = digestOf(Result.Facts.Bytes);
      All.Inputs[Index] = std::move(Result.Inputs);
    });
    Finished.clear();
  }

  ArrayRef<Unit> Units;
  const ParseOptions &Options;
  Narrowing *Narrowed;
  PathPrefixMap Prefixes;
  CompilerFactory Compilers;
  ParseCache Cache;
  SourceParser Parser;
  Workers Pool;
  Progress Status;
  std::vector<Digest> Names;
  std::vector<PendingSource> PendingSources;
  /// With the positions of their units, until they are decoded.
  std::vector<std::pair<size_t, Extraction>> Finished;
  ParsedProject All;
};

} // namespace

/// Parses the sources on narrowed headers, and then in full those with errors.
static Expected<ParsedProject> parseUnits(const Project &Proj,
                                          ArrayRef<Unit> Units,
                                          const ParseOptions &Options,
                                          CacheStore &Store,
                                          function_ref<void()> Meanwhile) {
  if (Options.FullParse || !Narrowing::suits(Proj.Tools.Torch))
    return ProjectParser(Proj, Units, Options, Store, nullptr).run(Meanwhile);
  Narrowing Narrowed(Proj.Tools.Torch);
  ParsedProject All;
  if (Error Failure = ProjectParser(Proj, Units, Options, Store, &Narrowed)
                          .run(Meanwhile)
                          .moveInto(All))
    return Failure;
  std::vector<size_t> Indices;
  std::vector<Unit> Again;
  for (const size_t Index : seq(Units.size()))
    // The others were not parsed to their end.
    if (All.Inputs[Index].LibraryFiles &&
        (All.Facts[Index].Failed || All.Facts[Index].HasErrors)) {
      Indices.push_back(Index);
      Again.push_back(Units[Index]);
    }
  if (Again.empty())
    return All;
  if (Options.Verbose)
    errs() << "taking all of PyTorch's headers for "
           << counted(Again.size(), "file") << " with errors\n";
  ParsedProject Full;
  if (Error Failure = ProjectParser(Proj, Again, Options, Store, nullptr)
                          .run([] {})
                          .moveInto(Full))
    return Failure;
  for (const auto [Position, Index] : enumerate(Indices)) {
    All.Facts[Index] = std::move(Full.Facts[Position]);
    All.Digests[Index] = Full.Digests[Position];
    All.Inputs[Index] = std::move(Full.Inputs[Position]);
  }
  append_range(All.AbsentSources, Full.AbsentSources);
  sort(All.AbsentSources);
  return All;
}

Expected<ParsedProject> parseProject(const Project &Proj, ArrayRef<Unit> Units,
                                     const ParseOptions &Options,
                                     CacheStore &Store,
                                     function_ref<void()> Meanwhile) {
  ParsedProject All;
  if (Error Failure =
          parseUnits(Proj, Units, Options, Store, Meanwhile).moveInto(All))
    return Failure;
  const auto Parse = [&](ArrayRef<Unit> Some) {
    return parseUnits(Proj, Some, Options, Store, [] {});
  };
  if (Options.Reconfigures)
    if (Error Failure = addConfigurations(Proj, All, Parse))
      return Failure;
  const PathPrefixMap Prefixes = prefixesOf(Proj);
  onDeepStack([&] {
    for (auto [Source, Facts, Identity, Inputs] :
         zip_equal(All.Units, All.Facts, All.Digests, All.Inputs))
      if (Source.Composed)
        traceBack(Source, Prefixes, Facts, Identity, Inputs);
  });
  return All;
}

} // namespace samedev

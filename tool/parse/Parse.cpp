#include "tool/parse/Parse.h"
#include "checks/facts/Fields.h"
#include "checks/support/Parallel.h"
#include "checks/support/Workers.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/parse/PreambleScheduler.h"
#include "tool/parse/Progress.h"
#include "tool/parse/SourceParser.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace samedev {

PathPrefixMap prefixesOf(const Project &Found) {
  std::vector<std::string> Folders = Found.Tools.Folders;
  append_range(Folders, Found.Roots);
  return PathPrefixMap(std::move(Folders));
}

std::vector<std::string> ownFiles(const Project &Found, ArrayRef<Unit> Units,
                                  ArrayRef<Evidence> Bases) {
  std::set<StringRef> Read;
  for (const auto &[Source, Basis] : zip_equal(Units, Bases))
    for (const Probe &Each : Basis.Own) {
      const auto Holds = [&](StringRef Folder) {
        return isWithin(Each.Path, Folder);
      };
      if (Each.Asked == Question::Contents &&
          none_of(Found.Tools.Folders, Holds) &&
          none_of(Found.CompilerFolders, Holds) &&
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
  return static_cast<int64_t>(Bytes) + (HasPreamble ? 0 : Router::Priority / 2);
}

namespace {

class ProjectParser {
public:
  ProjectParser(const Project &Found, const ParseOptions &Options,
                Store &Entries)
      : Units(Found.Units), Options(Options), Prefixes(prefixesOf(Found)),
        Compilers(Found.Tools, Found.CompilerFolders, Prefixes),
        Cache(Entries, Prefixes, Compilers, Options.Declared, Options.FullParse,
              Options.Jobs),
        Parser(Compilers, Prefixes, Options.Declared, Options.FullParse),
        Pool(Options.Jobs, Options.Timeout),
        Status(Units.size(), Options.Verbose), Names(Units.size()),
        Results(Units.size()) {}

  Expected<ParsedProject> run() {
    // The user's flags are on every file, so a wrong one is reported once.
    if (!Units.empty())
      if (Error Failure =
              Compilers
                  .create({joinPath(EmbeddedHeaders, "samedev-preamble.h"),
                           Units.front().Flags})
                  .takeError())
        return Failure;
    for (const size_t Index : seq(Units.size()))
      recall(Index);
    Pool.run();

    // Their order bears on the plan, which is to be the same in every run.
    sort(Unrouted, [](const Traveller &A, const Traveller &B) {
      return A.Unit < B.Unit;
    });
    Router Ways(Units, Compilers, Prefixes, Cache, Pool, Status, Options.Jobs,
                [&](size_t Index, std::optional<Route> Way) {
                  if (Way)
                    follow(Index, std::move(*Way));
                  else
                    fail(Index, overdue());
                });
    if (Options.FullParse)
      for (const Traveller &Each : Unrouted)
        parseAlone(Each.Unit, "on its own");
    else
      Ways.route(Unrouted);
    Pool.run();
    return decodeAll();
  }

private:
  /// Gets from the cache the source's facts, or else its route.
  void recall(size_t Index) {
    const Unit &Source = Units[Index];
    if (Source.Defect) {
      fail(Index, *Source.Defect);
      return;
    }
    Names[Index] = Cache.identify(Source);
    if (std::optional<Extraction> Kept =
            Cache.findFacts(Names[Index], Source)) {
      finish(Index, std::move(*Kept), "reused " + nameOf(Index));
      return;
    }
    if (Options.Only && Options.Only != Source.Path) {
      Absent.push_back(Source.Path);
      fail(Index, {"its facts are not in the cache"});
      return;
    }
    std::optional<Route> Way = Cache.findRoute(Names[Index]);
    if (Way && Way->Base)
      parseOnPreamble(Index, std::move(*Way), /*IsScanned=*/false);
    else
      Unrouted.push_back({Index, /*WillRecur=*/Way || Options.HasSiblings});
  }

  void follow(size_t Index, Route Way) {
    // This much says that the source has been seen.
    Cache.saveRoute(Names[Index], Route());
    if (Way.Base)
      parseOnPreamble(Index, std::move(Way), /*IsScanned=*/true);
    else
      parseAlone(Index, "on its own");
  }

  void add(size_t Index, bool HasPreamble, unique_function<Attempt()> Run,
           unique_function<void(JobOutcome)> Done) {
    Pool.add({priorityOf(Units[Index], HasPreamble),
              [Run = std::move(Run)]() mutable { return encode({}, Run()); },
              [this, Index] { Status.begin(nameOf(Index)); }, std::move(Done)});
  }

  void parseOnPreamble(size_t Index, Route Taken, bool IsScanned) {
    const auto Way = std::make_shared<const Route>(std::move(Taken));
    const auto Run = [=, this] {
      return Parser.onPreamble(Units[Index], *Way, IsScanned);
    };
    add(Index, /*HasPreamble=*/true, Run, [=, this](const JobOutcome &Outcome) {
      const std::string Base = Status.labelPreamble(Way->Base->Probes->Id);
      std::optional<Attempt> Tried = Outcome.answer<Attempt>();
      if (Outcome.Kind == JobOutcome::TimedOut) {
        fail(Index, overdue());
      } else if (!Tried || Tried->Kind == Attempt::Doubted) {
        parseAlone(Index, "again without " + Base + ": " +
                              (Tried ? Tried->Remark : Outcome.Text));
      } else if (Tried->Kind == Attempt::Strayed) {
        Status.remark("scanning " + nameOf(Index) + " again: " + Tried->Remark);
        Unrouted.push_back({Index, /*WillRecur=*/true});
      } else {
        // An edit may rely on a route only if a parse has borne it out.
        if (IsScanned)
          Cache.saveRoute(Names[Index], *Way);
        keep(Index, std::move(*Tried), Way->Base->Probes, "on " + Base,
             Outcome);
      }
    });
  }

  void parseAlone(size_t Index, const std::string &How) {
    const auto Run = [=, this] { return Parser.alone(Units[Index]); };
    add(Index, /*HasPreamble=*/false, Run,
        [=, this](const JobOutcome &Outcome) {
          if (std::optional<Attempt> Tried = Outcome.answer<Attempt>()) {
            auto Library = Cache.share(Tried->Library.Bytes);
            keep(Index, std::move(*Tried), std::move(Library), How, Outcome);
          } else {
            fail(Index, Outcome.Kind == JobOutcome::TimedOut
                            ? overdue()
                            : crashed(Outcome.Text));
          }
        });
  }

  void keep(size_t Index, Attempt Tried,
            std::shared_ptr<const SharedProbes> Library, StringRef How,
            const JobOutcome &Outcome) {
    Extraction Result = {std::move(Tried.Facts),
                         {std::move(Tried.Own), std::move(Library)}};
    Cache.saveFacts(Names[Index], Units[Index], Result);
    finish(Index, std::move(Result),
           formatv("parsed {0} {1}{2} ({3:F1} s)", nameOf(Index), How,
                   Tried.Remark, Outcome.Elapsed.count()));
  }

  facts::Failure overdue() const {
    return {
        formatv("Clang did not finish it in {0} s", Options.Timeout.count()),
        "",
        "allow more time with --file-timeout SECONDS, or exclude the file "
        "in the settings"};
  }

  static facts::Failure crashed(StringRef Cause) {
    return {formatv("Clang crashed on it ({0})", Cause), "",
            "if memory ran out, lower -j; else exclude the file in the "
            "settings, and please report the crash"};
  }

  /// Such a failure may not recur, so it is never cached.
  void fail(size_t Index, facts::Failure Reason) {
    facts::FileFacts Facts;
    Facts.Path = Units[Index].Path;
    Facts.Failed = std::move(Reason);
    finish(Index, {{encode(Prefixes, Facts)}, {}},
           "gave up on " + nameOf(Index));
  }

  void finish(size_t Index, Extraction Result, const std::string &Remark) {
    Results[Index] = std::move(Result);
    Status.remark(Remark);
    Status.finishFile();
  }

  std::string nameOf(size_t Index) const {
    return displayPath(Units[Index].Path);
  }

  ParsedProject decodeAll() {
    ParsedProject All;
    All.Absent = std::move(Absent);
    All.Facts.resize(Units.size());
    All.Digests.resize(Units.size());
    All.Bases.resize(Units.size());
    inParallel(Units.size(), Options.Jobs, Stack::Deep, [&](size_t Index) {
      Extraction Result = std::move(Results[Index]);
      ArchiveReader In(Result.Facts.Bytes, Prefixes);
      In(All.Facts[Index]);
      assert(!In.isDamaged() && "this build wrote it, with these anchors");
      All.Digests[Index] = digestOf(Result.Facts.Bytes);
      All.Bases[Index] = std::move(Result.Basis);
    });
    return All;
  }

  ArrayRef<Unit> Units;
  const ParseOptions &Options;
  PathPrefixMap Prefixes;
  CompilerFactory Compilers;
  ParseCache Cache;
  SourceParser Parser;
  Workers Pool;
  Progress Status;
  std::vector<Digest> Names;
  std::vector<Traveller> Unrouted;
  std::vector<Extraction> Results;
  std::vector<std::string> Absent;
};

} // namespace

Expected<ParsedProject> parseProject(const Project &Found,
                                     const ParseOptions &Options,
                                     Store &Entries) {
  return ProjectParser(Found, Options, Entries).run();
}

} // namespace samedev

#include "tool/parse/PreambleScheduler.h"
#include "tool/files/Paths.h"
#include "tool/text/Strings.h"
#include "llvm/Support/FormatVariadic.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace samedev {

namespace {

struct ScanAnswer {
  Blob FP;
  std::vector<FileDependency> Dependencies;
};
SAMEDEV_FIELDS(ScanAnswer, FP, Dependencies)

struct BuildAnswer {
  std::string Error;
  Blob Dependencies;
};
SAMEDEV_FIELDS(BuildAnswer, Error, Dependencies)

} // namespace

PreambleScheduler::PreambleScheduler(ArrayRef<Unit> Units,
                                     const CompilerFactory &Compilers,
                                     const PathPrefixMap &Prefixes,
                                     ParseCache &Cache, Workers &Pool,
                                     Progress &Status, unsigned Jobs,
                                     Callback OnAssigned)
    : Units(Units), Compilers(Compilers), Prefixes(Prefixes), Cache(Cache),
      Pool(Pool), Status(Status), Jobs(Jobs), OnAssigned(std::move(OnAssigned)),
      Scanner(Compilers, Headers), Footprints(Units.size()),
      Dependencies(Units.size()) {}

void PreambleScheduler::schedule(ArrayRef<PendingSource> Sources) {
  if (Sources.empty())
    return;
  BuiltSpecs = Cache.builtSpecs();
  const bool AreFew = Sources.size() < MinPreambleUsers;
  for (const PendingSource &Each : Sources) {
    const bool WillRecur = AreFew && Each.WillRecur && Cache.keepsPreambles();
    if (AreFew && !WillRecur && BuiltSpecs.empty())
      assign(Each.Unit, nullptr);
    else
      scan(Each.Unit, WillRecur);
  }
}

void PreambleScheduler::scan(size_t Index, bool WillRecur) {
  const auto Run = [=, this] {
    Compilers.disk().start(DependencyRecorder::Detail::Directives);
    std::string FP = Headers.pack(Scanner.scanSource(Units[Index]));
    return encode({},
                  ScanAnswer{{std::move(FP)}, Compilers.disk().dependencies()});
  };
  const auto Started = [=, this] {
    Status.begin("scanning " + displayPath(Units[Index].Path));
  };
  const auto Done = [=, this](const JobOutcome &Outcome) {
    std::optional<ScanAnswer> Answer = Outcome.answer<ScanAnswer>();
    std::optional<Footprint> FP =
        Answer ? Headers.adopt(Answer->FP.Bytes, Compilers.files(), Jobs)
               : std::nullopt;
    if (Answer && FP) {
      Footprints[Index] = std::move(*FP);
      Footprints[Index].WillRecur = WillRecur;
      Dependencies[Index] = std::move(Answer->Dependencies);
      ScannedUnits.push_back(Index);
    } else if (Outcome.Kind == JobOutcome::TimedOut) {
      OnAssigned(Index, std::nullopt);
    } else {
      assign(Index, nullptr);
    }
    if (--ScansLeft == 0)
      planAll();
  };
  ++ScansLeft;
  Pool.add({Priority, Run, Started, Done});
}

void PreambleScheduler::planAll() {
  std::set<size_t> Alone(ScannedUnits.begin(), ScannedUnits.end());
  for (const SourceGroup &Group : groupSources(Units, Footprints, BuiltSpecs)) {
    for (const size_t Member : Group.Members)
      Alone.erase(Member);
    plan(Group);
  }
  for (const size_t Index : Alone)
    assign(Index, nullptr);
}

void PreambleScheduler::plan(const SourceGroup &Group) {
  const auto Run = [=, this] {
    return encode({},
                  planPreambles(Group, Footprints,
                                [&](const CompileFlags &Flags, StringRef Text) {
                                  return Scanner.scanPreamble(Flags, Text);
                                }));
  };
  const auto Done = [this,
                     Alone = Group.Members](const JobOutcome &Outcome) mutable {
    for (const PreamblePlan &Plan :
         Outcome.answer<std::vector<PreamblePlan>>().value_or(
             std::vector<PreamblePlan>())) {
      erase_if(Alone,
               [&](size_t Index) { return binary_search(Plan.Users, Index); });
      if (const auto Kept = Cache.findPreamble(Plan.Spec))
        assign(Plan.Users, Kept);
      else
        build(Plan);
    }
    assign(Alone, nullptr);
  };
  Pool.add({Priority + 1, Run, [this] { Status.begin("planning preambles"); },
            Done});
}

void PreambleScheduler::build(const PreamblePlan &Plan) {
  // A file with no name is gone when the run is, however that ends.
  const int File = memfd_create("samedev-preamble", MFD_CLOEXEC);
  if (File < 0) {
    assign(Plan.Users, nullptr);
    return;
  }
  const std::string Users = counted(Plan.Users.size(), "file");
  const auto Run = [=, this] {
    Compilers.disk().start(DependencyRecorder::Detail::Everything);
    std::string Error = toString(precompile(Plan.Spec, Compilers, File));
    return encode(
        {}, BuildAnswer{std::move(Error),
                        {encode(Prefixes, Compilers.disk().dependencies())}});
  };
  const auto Started = [=, this] {
    Status.begin("precompiling the headers of " + Users);
  };
  const auto Done = [=, this](const JobOutcome &Outcome) {
    const std::optional<BuildAnswer> Answer = Outcome.answer<BuildAnswer>();
    auto Image = MemoryBuffer::getOpenFile(File, "preamble", /*FileSize=*/-1,
                                           /*RequiresNullTerminator=*/false);
    close(File);
    if (!Answer || !Answer->Error.empty() || !Image) {
      Status.remark(formatv("dropped a preamble for {0}: {1}", Users,
                            Answer ? Answer->Error : Outcome.Text));
      assign(Plan.Users, nullptr);
      return;
    }
    const auto Built = std::make_shared<Preamble>(
        Preamble{Plan.Spec,
                 Cache.share(Answer->Dependencies.Bytes),
                 {(*Image)->getBuffer(), std::move(*Image)}});
    Status.remark(formatv("built {0} for {1} ({2:F1} s)",
                          Status.labelPreamble(Built->Dependencies->Id), Users,
                          Outcome.Elapsed.count()));
    assign(Plan.Users, Built);
    // Its users need not wait for the disk.
    Pool.startJobs();
    Cache.savePreamble(*Built);
  };
  Pool.add({Priority, Run, Started, Done});
}

void PreambleScheduler::assign(ArrayRef<size_t> Users,
                               const std::shared_ptr<const Preamble> &Pch) {
  for (const size_t Index : Users)
    OnAssigned(Index,
               PreambleAssignment{Pch, std::move(Footprints[Index].Usage),
                                  std::move(Dependencies[Index])});
}

} // namespace samedev

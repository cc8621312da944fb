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
  Blob Print;
  std::vector<Probe> Probes;
};
SAMEDEV_FIELDS(ScanAnswer, Print, Probes)

struct BuildAnswer {
  std::string Error;
  Blob Probes;
};
SAMEDEV_FIELDS(BuildAnswer, Error, Probes)

} // namespace

Router::Router(ArrayRef<Unit> Units, const CompilerFactory &Compilers,
               const PathPrefixMap &Prefixes, ParseCache &Cache, Workers &Pool,
               Progress &Status, unsigned Jobs, Callback Routed)
    : Units(Units), Compilers(Compilers), Prefixes(Prefixes), Cache(Cache),
      Pool(Pool), Status(Status), Jobs(Jobs), Routed(std::move(Routed)),
      Scans(Compilers, Headers), Prints(Units.size()), Probes(Units.size()) {}

void Router::route(ArrayRef<Traveller> Sources) {
  if (Sources.empty())
    return;
  Known = Cache.knownRecipes();
  const bool AreFew = Sources.size() < MinPreambleUsers;
  for (const Traveller &Each : Sources) {
    const bool WillRecur = AreFew && Each.WillRecur && Cache.keepsPreambles();
    if (AreFew && !WillRecur && Known.empty())
      send(Each.Unit, nullptr);
    else
      scan(Each.Unit, WillRecur);
  }
}

void Router::scan(size_t Index, bool WillRecur) {
  const auto Run = [=, this] {
    Compilers.disk().start(Recorder::Detail::Directives);
    std::string Print = Headers.pack(Scans.scanSource(Units[Index]));
    return encode({},
                  ScanAnswer{{std::move(Print)}, Compilers.disk().probes()});
  };
  const auto Started = [=, this] {
    Status.begin("scanning " + displayPath(Units[Index].Path));
  };
  const auto Done = [=, this](const JobOutcome &Outcome) {
    std::optional<ScanAnswer> Answer = Outcome.answer<ScanAnswer>();
    std::optional<Footprint> Print =
        Answer ? Headers.adopt(Answer->Print.Bytes, Compilers.files(), Jobs)
               : std::nullopt;
    if (Answer && Print) {
      Prints[Index] = std::move(*Print);
      Prints[Index].WillRecur = WillRecur;
      Probes[Index] = std::move(Answer->Probes);
      Scanned.push_back(Index);
    } else if (Outcome.Kind == JobOutcome::TimedOut) {
      Routed(Index, std::nullopt);
    } else {
      send(Index, nullptr);
    }
    if (--ScansLeft == 0)
      planAll();
  };
  ++ScansLeft;
  Pool.add({Priority, Run, Started, Done});
}

void Router::planAll() {
  std::set<size_t> Alone(Scanned.begin(), Scanned.end());
  for (const Group &Alike : groupSources(Units, Prints, Known)) {
    for (const size_t Member : Alike.Members)
      Alone.erase(Member);
    plan(Alike);
  }
  for (const size_t Index : Alone)
    send(Index, nullptr);
}

void Router::plan(const Group &Alike) {
  const auto Run = [=, this] {
    return encode({},
                  planPreambles(Alike, Prints,
                                [&](const CompileFlags &Flags, StringRef Text) {
                                  return Scans.scanPreamble(Flags, Text);
                                }));
  };
  const auto Done = [this,
                     Alone = Alike.Members](const JobOutcome &Outcome) mutable {
    for (const PreamblePlan &Plan :
         Outcome.answer<std::vector<PreamblePlan>>().value_or(
             std::vector<PreamblePlan>())) {
      erase_if(Alone,
               [&](size_t Index) { return binary_search(Plan.Users, Index); });
      if (const auto Kept = Cache.findPreamble(Plan.Wanted))
        send(Plan.Users, Kept);
      else
        build(Plan);
    }
    send(Alone, nullptr);
  };
  Pool.add({Priority + 1, Run, [this] { Status.begin("planning preambles"); },
            Done});
}

void Router::build(const PreamblePlan &Plan) {
  // A file with no name is gone when the run is, however that ends.
  const int File = memfd_create("samedev-preamble", MFD_CLOEXEC);
  if (File < 0) {
    send(Plan.Users, nullptr);
    return;
  }
  const std::string Users = counted(Plan.Users.size(), "file");
  const auto Run = [=, this] {
    Compilers.disk().start(Recorder::Detail::Everything);
    std::string Error = toString(precompile(Plan.Wanted, Compilers, File));
    return encode({},
                  BuildAnswer{std::move(Error),
                              {encode(Prefixes, Compilers.disk().probes())}});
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
      send(Plan.Users, nullptr);
      return;
    }
    const auto Built = std::make_shared<Preamble>(
        Preamble{Plan.Wanted,
                 Cache.share(Answer->Probes.Bytes),
                 {(*Image)->getBuffer(), std::move(*Image)}});
    Cache.savePreamble(*Built);
    Status.remark(formatv("built {0} for {1} ({2:F1} s)",
                          Status.labelPreamble(Built->Probes->Id), Users,
                          Outcome.Elapsed.count()));
    send(Plan.Users, Built);
  };
  Pool.add({Priority, Run, Started, Done});
}

void Router::send(ArrayRef<size_t> Users,
                  const std::shared_ptr<const Preamble> &Base) {
  for (const size_t Index : Users)
    Routed(Index, Route{Base, std::move(Prints[Index].Seen),
                        std::move(Probes[Index])});
}

} // namespace samedev

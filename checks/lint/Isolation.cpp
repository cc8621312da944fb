#include "checks/lint/Isolation.h"
#include "checks/lint/Fields.h"
#include "checks/queries/Frames.h"
#include "checks/support/MemoryLimit.h"
#include "llvm/Support/FormatVariadic.h"
#include <sys/mman.h>

namespace samedev {

using namespace analysis;

/// A process takes longer to start than most ops take to judge, so it gets a
/// batch of them. Several batches for each job let the jobs end together.
static constexpr size_t MaxBatch = 256;
static constexpr size_t BatchesPerJob = 8;

namespace {

struct Answer {
  ModuleResult Outcome;
  Blob Bytes;
  CacheCounts Counts;
};
SAMEDEV_FIELDS(Answer, Outcome, Bytes, Counts)

} // namespace

static void crashIfAsked(const LinkedFunction *F, const LintOptions &Options) {
  if (F && !Options.CrashIn.empty() && (*F)->Name == Options.CrashIn)
    std::abort();
}

/// `Stage` is what died, such as "its analysis".
static Verdict verdictOnDeath(const EntryPoint &Op, llvm::StringRef Stage,
                              const JobOutcome &Death,
                              const LintOptions &Options) {
  Verdict V;
  V.Subject.Name = Op.Name;
  V.Subject.DispatchKey = Op.DispatchKey;
  V.Subject.Status = OpStatus::Unverified;
  V.Subject.IsPython = Op.isPython();
  V.Subject.Defined = V.Subject.Registered = positionOf(Op.At);
  if (Op.Function) {
    V.Subject.Function = (*Op.Function)->Name;
    if (Op.Function->site().isValid())
      V.Subject.Defined = positionOf(Op.Function->site());
  }

  const bool IsOverLimit = Death.Kind == JobOutcome::OverLimit;
  const std::string Why =
      IsOverLimit ? (Stage + " needs more memory than --op-memory allows").str()
                  : (Stage + " crashed (" + Death.Text + ")").str();
  if (llvm::is_contained(Options.Rules, &ruleOf(RuleId::UnverifiedOp))) {
    PendingFinding &D = V.Findings.emplace_back();
    V.Examples.emplace_back();
    D.Where = V.Subject.Registered;
    D.Function = V.Subject.Function;
    wordAsDoubt(D, Why);
  }
  // The limit is a budget like the others, but a crash is no verdict at all.
  if (!IsOverLimit && Op.At.File)
    V.Broken.push_back({Op.At.File->Path,
                        {llvm::formatv("op '{0}': {1}", Op.Name, Why)},
                        "if memory ran out, lower -j or raise 'ulimit -v'; "
                        "else please report the crash"});
  return V;
}

Loader::Loader(const LintOptions &Options) : Options(Options) {
  void *Page = mmap(nullptr, sizeof *Running, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot map a page");
  Running = new (Page) std::atomic<int64_t>(-1);
}

Loader::~Loader() { munmap(Running, sizeof *Running); }

ModuleResult
Loader::supervise(const LintOptions &Options, CachedVerdicts &Earlier,
                  llvm::function_ref<ModuleResult(const Loader &)> Lint) {
  Loader Modules(Options);
  const auto Run = [&] {
    const ModuleResult Outcome = Lint(Modules);
    return encode({}, Outcome,
                  Blob{Earlier.Counts.Judged == 0 ? "" : Earlier.Bytes},
                  Earlier.Counts);
  };
  while (true) {
    JobOutcome Outcome;
    Workers Pool(1, {});
    Pool.add({0, Run, {}, [&](JobOutcome End) { Outcome = std::move(End); }});
    Pool.run();
    if (std::optional<Answer> Got = Outcome.answer<Answer>()) {
      if (Got->Counts.Judged != 0)
        Earlier.Bytes = std::move(Got->Bytes.Bytes);
      Earlier.Counts = Got->Counts;
      return std::move(Got->Outcome);
    }
    const int64_t Culprit = Modules.Running->exchange(-1);
    if (Culprit < 0)
      llvm::reportFatalUsageError(llvm::Twine("the analysis crashed (") +
                                  Outcome.Text + ")");
    Modules.Deaths.emplace(Culprit, std::move(Outcome));
  }
}

std::unique_ptr<Extension> Loader::load(const Program &P,
                                        std::vector<Verdict> &All) const {
  const MemoryLimit Limit(Options.OpMebibytes);
  return std::make_unique<Extension>(
      P, [&](const LinkedFunction &F, llvm::function_ref<void()> Run) {
        if (auto Death = Deaths.find(F.Index); Death != Deaths.end()) {
          const LinkedFunction &Module = registrarOf(P, F);
          All.push_back(verdictOnDeath({Module->Name, "", Module.site()},
                                       "loading it", Death->second, Options));
          return false;
        }
        *Running = F.Index;
        if (!Options.CrashIn.empty())
          crashIfAsked(&registrarOf(P, F), Options);
        Run();
        MemoryLimit::exitIfExhausted();
        *Running = -1;
        return true;
      });
}

/// An op whose file did not compile has no proof to gain, and gets less.
static uint64_t mebibytesFor(const EntryPoint &Op, const LintOptions &Options) {
  return Op.At.File && Op.At.File->Failed ? (Options.OpMebibytes + 1) / 2
                                          : Options.OpMebibytes;
}

static std::string judgeBatch(const Extension &E,
                              llvm::ArrayRef<const ParsedFile *> Files,
                              llvm::ArrayRef<const EntryPoint *> Batch,
                              const LintOptions &Options,
                              const KnownAnswers &Known) {
  const MemoryLimit Limit(Options.OpMebibytes);
  std::vector<OpResult> Each;
  for (const EntryPoint *Op : Batch) {
    const MemoryLimit Own(mebibytesFor(*Op, Options));
    crashIfAsked(Op->Function, Options);
    Each.push_back(judge(E, Files, *Op, Options, Known));
    MemoryLimit::exitIfExhausted();
  }
  return encode({}, Each);
}

/// Adds the faults that an op which ran out of memory has before that point. A
/// smaller budget ends its analysis in time to report them.
static void addEarlyFaults(const Extension &E,
                           llvm::ArrayRef<const ParsedFile *> Files,
                           const EntryPoint &Op, const LintOptions &Options,
                           OpResult &Result) {
  std::optional<OpResult> Early;
  for (const unsigned Divisor : {4, 16, 256}) {
    const auto Run = [&] {
      const MemoryLimit Limit(mebibytesFor(Op, Options));
      const OpResult Part =
          judge(E, Files, Op, Options, KnownAnswers(), Divisor);
      MemoryLimit::exitIfExhausted();
      return encode({}, Part);
    };
    Workers Pool(1, {});
    Pool.add({0, Run, {}, [&](const JobOutcome &End) {
                Early = End.answer<OpResult>();
              }});
    Pool.run();
    if (Early)
      break;
  }
  if (!Early || Early->Verdicts.front().Subject.Status != OpStatus::Violated)
    return;
  Verdict &V = Result.Verdicts.front();
  Verdict &Part = Early->Verdicts.front();
  V.Subject = std::move(Part.Subject);
  for (auto [F, Call] : llvm::zip_equal(Part.Findings, Part.Examples))
    if (F.Rule != RuleId::UnverifiedOp) {
      V.Findings.push_back(std::move(F));
      V.Examples.push_back(std::move(Call));
    }
}

void judgeInWorkers(
    const Extension &E, llvm::ArrayRef<const ParsedFile *> Files,
    llvm::ArrayRef<const EntryPoint *> Ops, const LintOptions &Options,
    const KnownAnswers &Known,
    llvm::function_ref<void(const EntryPoint &, OpResult, bool)> Done) {
  using Batch = llvm::ArrayRef<const EntryPoint *>;
  Workers Pool(Options.Jobs, {});
  std::function<void(Batch)> Add;
  const auto Finish = [&](Batch Part, const JobOutcome &Outcome) {
    if (auto Each = Outcome.answer<std::vector<OpResult>>()) {
      for (auto [Op, Result] : llvm::zip_equal(Part, *Each))
        Done(*Op, std::move(Result), false);
    } else if (Part.size() > 1) {
      // Only an op that dies alone is blamed, so batches change no verdict.
      Add(Part.take_front(Part.size() / 2));
      Add(Part.drop_front(Part.size() / 2));
    } else {
      const EntryPoint &Op = *Part.front();
      OpResult Result = {{verdictOnDeath(Op, "its analysis", Outcome, Options)},
                         {}};
      if (Op.Function)
        for (const LinkedFunction *Body : E.P.definitions(*Op.Function))
          Result.Doubted.push_back(Body->Index);
      if (Outcome.Kind == JobOutcome::OverLimit)
        addEarlyFaults(E, Files, Op, Options, Result);
      Done(Op, std::move(Result), true);
    }
  };
  Add = [&](Batch Part) {
    Pool.add({0,
              [&, Part] { return judgeBatch(E, Files, Part, Options, Known); },
              {},
              [&, Part](const JobOutcome &Outcome) { Finish(Part, Outcome); }});
  };
  const size_t Size =
      std::min(Ops.size() / (Options.Jobs * BatchesPerJob) + 1, MaxBatch);
  for (; !Ops.empty(); Ops = Ops.drop_front(std::min(Size, Ops.size())))
    Add(Ops.take_front(Size));
  Pool.run();
}

} // namespace samedev

#include "tool/fix/Apply.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "tool/files/Unsaved.h"
#include "tool/fix/Formatting.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace samedev {

/// Each round fixes at least one finding, so only fixes that undo each other
/// could get this far.
static constexpr unsigned MaxRounds = 100;

void normaliseFixes(Report &Outcome) {
  for (Finding &Fault : Outcome.Findings) {
    if (!Fault.Fix)
      continue;
    std::vector<Edit> &Edits = Fault.Fix->Edits;
    std::multimap<std::pair<Position, Position>, Edit> Sorted;
    for (const Edit &Each : std::exchange(Edits, {}))
      Sorted.emplace(std::pair(Each.From, Each.To), Each);
    for (Edit &Next : make_second_range(Sorted)) {
      if (Edits.empty() || Edits.back().To != Next.From) {
        Edits.push_back(std::move(Next));
        continue;
      }
      Edits.back().To = Next.To;
      Edits.back().Text += Next.Text;
    }
  }
}

std::string ChangedFile::text() const {
  return cantFail(applyAllReplacements(Original.bytes(), Edits));
}

/// The same for a finding after its lines have moved.
static std::string identityOf(const Finding &Fault) {
  return join_items('\n', Fault.Rule, Fault.Where.Path, Fault.Function,
                    Fault.Message);
}

static StringMap<size_t> countFindings(const Report &Outcome) {
  StringMap<size_t> Counts;
  for (const Finding &Fault : Outcome.Findings)
    ++Counts[identityOf(Fault)];
  return Counts;
}

namespace {

/// What a fix adds to an op. Each may do the job of those before it.
enum class Addition : uint8_t { Nothing, Guard, Check, PackCheck };

} // namespace

static Addition addedBy(const Finding &Fault) {
  // The removal of a comment has no plan.
  if (!Fault.Plan)
    return Addition::Nothing;
  return std::visit(
      makeVisitor(
          [](const plan::AddCheck &Check) {
            return Check.MustBePack ? Addition::PackCheck : Addition::Check;
          },
          [](const plan::ExtendCheck &) { return Addition::Check; },
          [](const plan::RequireGpu &) { return Addition::Guard; },
          [](const plan::AddGuard &) { return Addition::Guard; },
          [](const plan::MoveGuard &) { return Addition::Guard; },
          [](const auto &) { return Addition::Nothing; }),
      Fault.Plan->Action);
}

static bool covers(Addition First, Addition Second) {
  return Second != Addition::Nothing && Second != Addition::PackCheck &&
         (First == Second || First == Addition::PackCheck);
}

/// Whether the later fix should wait for a round, so that nothing is written
/// twice.
static bool mayMend(const Finding &Earlier, const Finding &Later) {
  return covers(addedBy(Earlier), addedBy(Later)) &&
         any_of(Earlier.Ops, [&](const AffectedOp &Each) {
           return is_contained(
               map_range(Later.Ops, std::mem_fn(&AffectedOp::Op)), Each.Op);
         });
}

void hideNeedlessSuggestions(Report &Outcome) {
  DenseSet<size_t> Checked;
  for (const Finding &Fault : Outcome.Findings)
    if (Fault.Fix && addedBy(Fault) == Addition::PackCheck)
      for (const AffectedOp &Each : Fault.Ops)
        Checked.insert(Each.Op);
  for (Finding &Fault : Outcome.Findings)
    if (Fault.Fix && covers(Addition::PackCheck, addedBy(Fault)) &&
        all_of(Fault.Ops, [&](const AffectedOp &Each) {
          return Checked.contains(Each.Op);
        })) {
      Fault.Fix->Suggestions.clear();
      Fault.FixIt.reset();
    }
}

namespace {

/// Fixes that can be made together.
struct Round {
  /// Takes all of a fix or nothing. An edit that is there already, such as an
  /// include, is shared.
  void add(const Finding &Fault) {
    std::map<std::string, Replacements> Touched;
    for (const Edit &Each : Fault.Fix->Edits) {
      const std::string &Path = Each.From.Path;
      if (Texts.get(Path).bytes().empty())
        return;
      const auto Earlier = Edits.find(Path);
      Replacements &Set =
          Touched
              .try_emplace(Path, Earlier == Edits.end() ? Replacements()
                                                        : Earlier->second)
              .first->second;
      const size_t From = Texts.offsetOf(Each.From);
      const Replacement New(Path, From, Texts.offsetOf(Each.To) - From,
                            Each.Text);
      if (!is_contained(Set, New) && errorToBool(Set.add(New)))
        return;
    }
    for (auto &[Path, Set] : Touched)
      Edits[Path] = std::move(Set);
    Findings.push_back(&Fault);
  }

  SourceTextCache Texts;
  std::map<std::string, Replacements> Edits;
  std::vector<const Finding *> Findings;
};

class FixApplier {
public:
  FixApplier(Report First, bool TakesUnsafe) : TakesUnsafe(TakesUnsafe) {
    Result.Remaining = std::move(First);
  }

  Expected<AppliedFixes> run(function_ref<Expected<Report>()> Lint) {
    for (unsigned Count = 0; Count < MaxRounds; ++Count) {
      Round Next = choose();
      if (Next.Findings.empty())
        break;
      for (auto &[Path, Edits] : Next.Edits) {
        const SourceText &Before = Next.Texts.get(Path);
        if (Error Failure = applyProjectStyle(Path, Before.bytes(), Edits))
          if (const std::string Warning =
                  "new code is not formatted: " + toString(std::move(Failure));
              !is_contained(Result.Warnings, Warning))
            Result.Warnings.push_back(Warning);
        setUnsaved(Path, ChangedFile{Before, Edits}.text());
      }
      Expected<Report> After = Lint();
      if (!After)
        return After.takeError();
      if (rejectsAny(Next, *After)) {
        for (const std::string &Path : make_first_range(Next.Edits))
          setUnsaved(Path, Next.Texts.get(Path).bytes().str());
        continue;
      }
      keep(Next, *After);
      Result.Remaining = std::move(*After);
    }
    for (Finding &Fault : Result.Remaining.Findings)
      if (Rejected.contains(identityOf(Fault))) {
        Fault.Fix.reset();
        Fault.FixIt.reset();
      }
    return std::move(Result);
  }

private:
  Round choose() const {
    Round Next;
    auto Open = to_vector(make_pointer_range(
        make_filter_range(Result.Remaining.Findings, [&](const Finding &Fault) {
          return Fault.Fix && (Fault.Fix->IsSafe || TakesUnsafe) &&
                 !Rejected.contains(identityOf(Fault));
        })));
    sort(Open, [](const Finding *A, const Finding *B) {
      return std::pair(addedBy(*B), A) < std::pair(addedBy(*A), B);
    });
    for (const Finding &Fault : make_pointee_range(Open)) {
      if (any_of(Next.Findings,
                 [&](const Finding *Other) { return mayMend(*Other, Fault); }))
        continue;
      const bool IsSuspect = Suspects.contains(identityOf(Fault));
      const auto IsUnderTrial = [&](const Finding *Other) {
        return Suspects.contains(identityOf(*Other));
      };
      if (!IsSuspect || none_of(Next.Findings, IsUnderTrial))
        Next.add(Fault);
    }
    return Next;
  }

  void keep(Round &Done, const Report &After) {
    // One fix can mend other findings too.
    const size_t Before = Result.Remaining.Findings.size();
    Result.Fixed += std::max(Done.Findings.size(),
                             Before - std::min(Before, After.Findings.size()));
    for (const Finding *Fault : Done.Findings)
      if (!Fault->Fix->VendorsIn.empty())
        Result.VendorsIn.insert(Fault->Fix->VendorsIn);
    for (const auto &[Path, Edits] : Done.Edits) {
      ChangedFile &File =
          Result.Files.try_emplace(Path, ChangedFile{Done.Texts.get(Path), {}})
              .first->second;
      File.Edits = File.Edits.merge(Edits);
    }
  }

  void reject(const Finding &Fault, const Twine &Reason) {
    if (Rejected.insert(identityOf(Fault)).second)
      Result.Warnings.push_back(("did not fix " + Fault.Rule + " at " +
                                 fileAndLine(Fault.Where) + ": " + Reason)
                                    .str());
  }

  bool rejectsAny(const Round &Tried, const Report &After) {
    for (const FailedFile &File : After.Failed)
      if (none_of(Result.Remaining.Failed, [&](const FailedFile &Old) {
            return Old.Path == File.Path;
          })) {
        blame(Tried, File);
        return true;
      }
    const StringMap<size_t> Before = countFindings(Result.Remaining);
    const StringMap<size_t> Now = countFindings(After);
    bool IsAnyLeft = false;
    for (const Finding *Fault : Tried.Findings)
      if (const std::string Name = identityOf(*Fault);
          Now.lookup(Name) >= Before.lookup(Name)) {
        reject(*Fault, "the finding would remain");
        IsAnyLeft = true;
      }
    return IsAnyLeft;
  }

  /// If several fixes may have broken the file, they are tried one a round.
  void blame(const Round &Tried, const FailedFile &Broken) {
    std::vector<const Finding *> Near;
    copy_if(Tried.Findings, std::back_inserter(Near),
            [&](const Finding *Fault) {
              return any_of(Fault->Fix->Edits, [&](const Edit &Each) {
                return Each.From.Path == Broken.Path ||
                       StringRef(Broken.Reason.Error)
                           .starts_with(Each.From.Path + ":");
              });
            });
    if (Near.empty())
      Near = Tried.Findings;
    if (Near.size() == 1) {
      reject(*Near.front(),
             "the fix does not compile: " + firstError(Broken.Reason));
      return;
    }
    for (const Finding *Fault : Near)
      Suspects.insert(identityOf(*Fault));
  }

  bool TakesUnsafe;
  std::set<std::string> Suspects;
  std::set<std::string> Rejected;
  AppliedFixes Result;
};

} // namespace

Expected<AppliedFixes> applyFixes(Report First, bool TakesUnsafe,
                                  function_ref<Expected<Report>()> Lint) {
  return FixApplier(std::move(First), TakesUnsafe).run(Lint);
}

static Error requireUntouched(const std::string &Path, StringRef Original) {
  const auto Saved = MemoryBuffer::getFile(Path);
  if (!Saved || (*Saved)->getBuffer() != Original)
    return createStringError("it changed during the run");
  const auto Mode = sys::fs::getPermissions(Path);
  if (!sys::fs::can_write(Path) || (Mode && !(*Mode & sys::fs::all_write)))
    return createStringError("it is read-only");
  if (!sys::fs::can_write(sys::path::parent_path(Path)))
    return createStringError("its folder is read-only");
  return Error::success();
}

Error writeChanges(const AppliedFixes &Done) {
  const std::map<std::string, ChangedFile> &Files = Done.Files;
  const auto Refuse = [](StringRef Path, Error Cause, StringRef State) {
    return createStringError("cannot fix '" + displayPath(Path) +
                             "': " + toString(std::move(Cause)) + "\n" + State);
  };
  for (const auto &[Path, File] : Files)
    if (Error Failure =
            requireUntouched(canonicalPath(Path), File.Original.bytes()))
      return Refuse(Path, std::move(Failure), "no file was changed");
  for (const std::string &Folder : Done.VendorsIn)
    if (Error Failure = vendorHeader(Folder))
      return Failure;
  for (const auto &[Path, File] : Files)
    if (Error Failure = writeAtomically(canonicalPath(Path), {File.text()}))
      return Refuse(
          Path, std::move(Failure),
          "it is as it was; run the command again to make the remaining fixes");
  return Error::success();
}

} // namespace samedev

#include "checks/queries/Conflicts.h"
#include "checks/queries/OpQueries.h"
#include "checks/queries/Precedence.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace samedev {

using namespace analysis;

bool isCheck(const Event &E) {
  return E.Kind == EventKind::Comparison || E.Kind == EventKind::ListCheck ||
         E.Kind == EventKind::PackCheck;
}

static const Event *checkOfKind(OpQueries &C, const Event &Work,
                                const Arguments &Tensors, EventKind Kind) {
  for (const Event &E : C.before(Work))
    if (E.Kind == Kind &&
        llvm::any_of(
            Tensors,
            [&](const TensorArgument *A) { return C.involves(E, *A); }) &&
        C.mayPrecede(E, Work))
      return &E;
  return nullptr;
}

const Event *checkOf(OpQueries &C, const Event &Work,
                     const Arguments &Tensors) {
  // A check that takes a list is where one more tensor is most easily added.
  for (EventKind Kind :
       {EventKind::PackCheck, EventKind::ListCheck, EventKind::Comparison})
    if (const Event *Check = checkOfKind(C, Work, Tensors, Kind))
      return Check;
  return nullptr;
}

namespace {

class WorkAnalysis {
public:
  WorkAnalysis(OpQueries &C, const Event &Work)
      : C(C), T(C.T), Work(Work), Buffers(callersBuffers(Work)) {}

  std::optional<Conflict> run() {
    if (llvm::all_of(Buffers, [&](const Buffer &B) {
          return B.Device == Buffers.front().Device;
        }))
      return std::nullopt;
    Term Disagree = disagree();
    if (!isCertain(Disagree))
      return std::nullopt;
    size_t Count = Buffers.size();
    llvm::erase_if(Buffers, [&](const Buffer &B) {
      return yields(C, RuleId::MissingCheck, Subject::Buffer,
                    {Work, nullptr, &B});
    });
    if (Buffers.size() != Count)
      return run();

    // The other op's own finding names the culprits.
    if (Work.InnerOp) {
      llvm::SmallSetVector<const TensorArgument *, 8> All;
      for (const Buffer &B : Buffers)
        All.insert(&C.argumentOf(B));
      return Conflict{
          &Work, nullptr, {}, Arguments(All.getArrayRef()), Disagree};
    }

    // Each culprit in turn is the one on the first of the two devices.
    auto Blame = [&](Term IsOutside) {
      const auto IsFirst = useByArgument(One);
      Arguments Culprits;
      if (IsOutside == T.True && IsFirst.size() > 2 &&
          isCertain(T.mkAnd(Disagree, areAllUsed())))
        Culprits = llvm::to_vector(IsFirst.keys());
      else
        findCulprits(IsFirst.getArrayRef(), T.mkAnd(Disagree, IsOutside),
                     Culprits);
      llvm::sort(Culprits, [](auto *L, auto *R) {
        return std::tie(rootOf(L->Tensor)->Number, L->Name) <
               std::tie(rootOf(R->Tensor)->Number, R->Name);
      });
      return Culprits;
    };

    Conflict Result{&Work, nullptr, largestGroup(), {}};
    if (!Result.Group.empty()) {
      Result.Check = checkOf(C, Work, Result.Group);
      Term Differs = T.False;
      for (const TensorArgument *A : Result.Group)
        Differs = T.mkOr(Differs, differs(memberOf(*A), One));
      Result.Culprits = Blame(Differs);
    }
    if (!Result.Check || Result.Culprits.empty())
      Result = withoutGroup(Blame(T.True));
    Result.Disagree = Disagree;
    return Result;
  }

  /// The condition on which the buffers are on two devices, `One` and another.
  Term disagree() {
    Term Other = T.symbol(role::Pure, "another device");
    return T.mkAnd(T.mkAnd(isUsed(One), isUsed(Other)),
                   T.mkNot(T.equal(One, Other)));
  }

private:
  /// An argument as a member of a group.
  struct Member {
    Term IsPresent;
    Term Device;
  };

  Term isUsed(Term Device) {
    Term Any = T.False;
    for (const Buffer &B : Buffers)
      Any = T.mkOr(Any, T.mkAnd(C.isLive(B), T.equal(B.Device, Device)));
    return Any;
  }

  /// For each argument, when a buffer of it is used: on `Device`, if one is
  /// given.
  llvm::SmallMapVector<const TensorArgument *, Term, 8>
  useByArgument(Term Device = nullptr) {
    llvm::SmallMapVector<const TensorArgument *, Term, 8> IsUsed;
    for (const Buffer &B : Buffers) {
      Term &Any = IsUsed.try_emplace(&C.argumentOf(B), T.False).first->second;
      Any = T.mkOr(Any, Device ? T.mkAnd(C.isLive(B), T.equal(B.Device, Device))
                               : C.isLive(B));
    }
    return IsUsed;
  }

  /// Where two devices meet, each tensor that is used meets another device.
  Term areAllUsed() {
    Term All = T.True;
    for (auto [Argument, Each] : useByArgument())
      All = T.mkAnd(All, Each);
    return All;
  }

  bool isCertain(Term Fault) {
    return C.isCertain(Work, Fault, [&](llvm::ArrayRef<Buffer> Given) {
      Term Same = T.True;
      for (const Buffer &B : Given)
        Same = T.mkAnd(Same, T.equal(B.Device, Given.front().Device));
      return Same;
    });
  }

  /// A pack check of one element of a list makes no group, yet it is where
  /// the others belong.
  Conflict withoutGroup(const Arguments &Culprits) {
    Conflict Split{
        &Work, checkOfKind(C, Work, Culprits, EventKind::PackCheck), {}, {}};
    for (const TensorArgument *A : Culprits)
      (Split.Check && C.involves(*Split.Check, *A) ? Split.Group
                                                   : Split.Culprits)
          .push_back(A);
    return Split.Group.empty() || Split.Culprits.empty()
               ? Conflict{&Work, nullptr, {}, Culprits}
               : Split;
  }

  /// An argument, and the condition on which it is to blame.
  using Suspect = std::pair<const TensorArgument *, Term>;

  /// One question can clear many suspects, so a long list is halved.
  void findCulprits(llvm::ArrayRef<Suspect> Suspects, Term Fault,
                    Arguments &Culprits) {
    constexpr size_t MaxOneByOne = 8;
    if (Suspects.size() <= MaxOneByOne) {
      for (auto [A, IsToBlame] : Suspects)
        if (isCertain(T.mkAnd(Fault, IsToBlame)))
          Culprits.push_back(A);
      return;
    }
    size_t Middle = Suspects.size() / 2;
    for (auto Half :
         {Suspects.take_front(Middle), Suspects.drop_front(Middle)}) {
      Term Any = T.False;
      for (Term IsToBlame : llvm::make_second_range(Half))
        Any = T.mkOr(Any, IsToBlame);
      if (C.isPossible(Work, T.mkAnd(Fault, Any)))
        findCulprits(Half, Fault, Culprits);
    }
  }

  Member memberOf(const TensorArgument &A) {
    TensorParts Parts = partsOf(T, A.Tensor);
    return {T.mkAnd(A.IsPresent, hasData(T, Parts)), Parts.Index};
  }

  /// The same for another element of the list.
  Member anotherOf(const TensorArgument &A) {
    auto Rename = [&](Term Value) {
      return T.rewrite(Value, [&](Term Part) {
        return Part->is(role::Skolem) ? T.symbol(role::Skolem, "another", Part)
                                      : nullptr;
      });
    };
    Member M = memberOf(A);
    return {Rename(M.IsPresent), Rename(M.Device)};
  }

  Term differs(const Member &M, Term Device) {
    return T.mkAnd(M.IsPresent, T.mkNot(T.equal(M.Device, Device)));
  }

  /// Tensors that are only known to be on the host make no group.
  bool areTied(const Member &A, const Member &B) {
    return !C.isPossible(Work, T.mkAnd(A.IsPresent, differs(B, A.Device))) &&
           C.isPossible(Work, T.mkAnd(T.mkAnd(A.IsPresent, B.IsPresent),
                                      isGpu(T, A.Device)));
  }

  /// One question in place of one for each group.
  bool mayDifferFromAll(const Member &M, llvm::ArrayRef<Arguments> Groups) {
    Term All = T.True;
    for (const Arguments &Group : Groups) {
      Member First = memberOf(*Group.front());
      All = T.mkAnd(All, T.mkAnd(First.IsPresent, differs(M, First.Device)));
    }
    return C.isPossible(Work, All);
  }

  Arguments largestGroup() {
    std::vector<Arguments> Groups;
    for (const TensorArgument &A : C.Op.Arguments) {
      if (llvm::none_of(C.before(Work), [&](const Event &E) {
            return isCheck(E) && C.involves(E, A);
          }))
        continue;
      if (A.IsList && !areTied(memberOf(A), anotherOf(A)))
        continue;
      auto It = Groups.size() > 2 && mayDifferFromAll(memberOf(A), Groups)
                    ? Groups.end()
                    : llvm::find_if(Groups, [&](const Arguments &Group) {
                        return areTied(memberOf(*Group.front()), memberOf(A));
                      });
      (It == Groups.end() ? Groups.emplace_back() : *It).push_back(&A);
    }

    Arguments Best;
    std::pair<size_t, bool> BestRank;
    for (const Arguments &Group : Groups) {
      // A pack check shows the intent to cover all, even if it names one.
      if (Group.size() == 1 && !Group.front()->IsList &&
          (!checkOfKind(C, Work, Group, EventKind::PackCheck) ||
           !C.isPossible(Work, memberOf(*Group.front()).IsPresent)))
        continue;
      std::pair<size_t, bool> Rank = {
          std::max<size_t>(Group.size(), Group.front()->IsList ? 2 : 1),
          Groups.size() > 1 &&
              !C.isPossible(Work,
                            differs(memberOf(*Group.front()), Work.Current))};
      if (Rank > BestRank)
        std::tie(Best, BestRank) = std::tie(Group, Rank);
    }
    return Best;
  }

  OpQueries &C;
  Terms &T;
  const Event &Work;
  llvm::SmallVector<Buffer> Buffers;
  Term One = T.symbol(role::Pure, "one device");
};

} // namespace

static bool isSame(Site L, Site R) {
  return L.File == R.File && L.Loc.Path == R.Loc.Path &&
         L.Loc.Line == R.Loc.Line && L.Loc.Column == R.Loc.Column;
}

/// Whether two pieces of work are reached by the same calls.
static bool areCalledAlike(const Event &A, const Event &B) {
  const StackFrame *Left = A.Stack;
  const StackFrame *Right = B.Stack;
  while (Left && Right && isSame(Left->CalledAt, Right->CalledAt)) {
    Left = Left->Caller;
    Right = Right->Caller;
  }
  return Left == Right;
}

std::vector<Conflict> findConflicts(OpQueries &C) {
  std::vector<Conflict> Conflicts;
  // A Python op hands its tensors to many launches, and one check serves all.
  const bool IsPython = C.Op.Entry && C.Op.Entry->File->PythonModule;
  for (const Event &Work : C.events(EventKind::Work)) {
    auto Covers = [&](const Conflict &Each) {
      return (IsPython || isSame(Each.Work->At, Work.At)) &&
             llvm::all_of(callersBuffers(Work), [&](const Buffer &B) {
               return llvm::is_contained(Each.Culprits, &C.argumentOf(B)) ||
                      llvm::is_contained(Each.Group, &C.argumentOf(B));
             });
    };
    if (IsPython && llvm::any_of(Conflicts, [&](const Conflict &Each) {
          return Covers(Each) || (Work.InnerOp && Each.Work->InnerOp);
        }))
      continue;
    // Blaming is costly, and a dispatch macro repeats one launch many times.
    auto Twin = llvm::find_if(Conflicts, [&](const Conflict &Each) {
      return Covers(Each) && areCalledAlike(*Each.Work, Work);
    });
    auto Decisive = C.Decisive;
    std::optional<Conflict> Found =
        Twin == Conflicts.end() ? WorkAnalysis(C, Work).run() : *Twin;
    if (Twin != Conflicts.end())
      Found->Disagree = WorkAnalysis(C, Work).disagree();
    // Doubt adds nothing where these tensors are known to be at fault.
    if (llvm::any_of(Conflicts, Covers))
      C.Decisive = std::move(Decisive);
    if (Found)
      Conflicts.emplace_back(std::move(*Found)).Work = &Work;
  }
  return Conflicts;
}

} // namespace samedev

#include "checks/lint/Examples.h"
#include "checks/lint/CallTensors.h"
#include "checks/lint/ExampleWording.h"
#include "checks/lint/ScalarArguments.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

using namespace analysis;

static std::string gpuName(int64_t Index) {
  return "cuda:" + std::to_string(Index);
}

namespace {

/// The solver is told what an ordinary call looks like, in wishes, and grants
/// all that the fault allows.
class ExampleSearch {
public:
  ExampleSearch(RuleContext &C, const RuleFinding &F, Term Ambient)
      : C(C), F(F), At(*F.Cause.At), Ambient(Ambient) {
    // A function that the op returns is called later.
    for (Term Device : leaves(Current))
      if (Device->is(role::Ambient) && !C.Op.IsBackward)
        this->Ambient = Device;
  }

  std::optional<Example> run(Solver &Z) {
    // docs/internals/analysis.md states this limit.
    constexpr unsigned MaxRounds = 5;
    for (unsigned Round = 0; Round != MaxRounds; ++Round) {
      std::unique_ptr<Valuation> Values = guess(Z);
      if (!Values)
        Values = Z.solve(At.condition(), F.Cause.Condition, wishes());
      if (!Values)
        break;
      if (!Tensors.grow(*Values) && !findsTrustInCuda(*Values))
        return read(*Values);
    }
    return std::nullopt;
  }

private:
  /// Whether the work gets memory of another GPU, or else of the host.
  Term isMisplaced(bool OnGpu) {
    Term Any = T.False;
    for (const Buffer &B : At.Buffers)
      Any = T.mkOr(Any,
                   T.mkAnd(C.isLive(B),
                           OnGpu ? T.mkAnd(isGpu(T, B.Device),
                                           T.mkNot(T.equal(B.Device, Current)))
                                 : T.mkNot(isGpu(T, B.Device))));
    return Any;
  }

  bool needsEarlierCall() const {
    return F.Cause.Does == Harm::StaleState ||
           F.Cause.Does == Harm::SkippedSetup;
  }

  /// What the example's sentence takes for granted.
  Term isAsSaid() {
    if (needsEarlierCall() || TrustsCuda)
      return T.equal(Current, T.number(1));
    return F.Cause.Does == Harm::ForeignMemory
               ? T.mkOr(isMisplaced(true), isMisplaced(false))
               : T.True;
  }

  /// What holds of a tensor in any ordinary call, the most important first.
  std::array<Term, 3> isOrdinary(const CallTensor &Each) {
    return {T.implies(Each.IsExpected, Each.IsPassed),
            T.implies(Each.IsPassed, hasData(T, Each.Parts)),
            T.implies(Each.IsPassed, T.mkNot(Each.Parts.IsPinned))};
  }

  /// The most important first.
  llvm::SmallVector<Term> wishes() {
    llvm::SetVector<Term> All;
    const auto Below = [&](Term Value, int64_t Bound) {
      return T.less(Value, T.number(Bound));
    };
    const auto IsSmall = [&](Term Value) {
      return T.within(Value, T.number(2));
    };
    const auto Shorten = [&](llvm::ArrayRef<int64_t> Bounds) {
      for (const int64_t Bound : Bounds)
        for (Term Size : Tensors.sizes())
          All.insert(Below(Size, Bound + 1));
    };
    const auto ForEach = [&](auto Wish) {
      for (const CallTensor &Each : Tensors)
        All.insert(T.implies(Each.IsPassed, Wish(Each)));
    };

    All.insert(isAsSaid());
    All.insert(T.mkNot(isPutOff(T)));
    Shorten({CallTensors::MaxLength, 8, 4, 3, 2});
    for (const CallTensor &Each : Tensors)
      All.insert_range(isOrdinary(Each));
    // PyTorch puts off only a switch to a GPU that holds nothing.
    Term IsUnused = T.True;
    Term AreFew = Below(Ambient, 3);
    for (const CallTensor &Each : Tensors) {
      IsUnused = T.mkAnd(IsUnused, T.mkNot(T.equal(Each.Parts.Index, Ambient)));
      AreFew = T.mkAnd(AreFew, Below(Each.Parts.Index, 3));
    }
    All.insert(T.implies(isPutOff(T), IsUnused));
    All.insert(AreFew);

    ForEach([&](const CallTensor &Each) {
      return isBlamed(Each) ? T.True : T.equal(Each.Parts.Index, Home);
    });
    ForEach(
        [&](const CallTensor &Each) { return T.truth(!Each.Of->IsOptional); });
    ForEach([&](const CallTensor &Each) {
      return T.equal(Each.Parts.Index, Home);
    });
    All.insert(IsSmall(Home));
    ForEach([&](const CallTensor &Each) {
      return T.mkOr(T.equal(Each.Parts.Index, Home), IsSmall(Each.Parts.Index));
    });
    All.insert(IsSmall(Ambient));
    All.insert(T.equal(Ambient, Home));
    All.insert(T.equal(Ambient, T.number(0)));
    All.insert(T.equal(Home, T.number(0)));
    ForEach([&](const CallTensor &Each) {
      return Each.Index ? IsSmall(Each.Index) : T.True;
    });
    Shorten({1, 0});

    All.remove(T.True);
    All.remove(T.False);
    return llvm::to_vector(All);
  }

  /// The same wishes, for ordinary tensors on two GPUs.
  std::unique_ptr<Valuation> guessWith(Solver &Z, bool IsHomeOne) {
    Term Condition = T.mkAnd(T.mkNot(isPutOff(T)), isAsSaid());
    llvm::SmallVector<std::pair<Term, bool>> Preferences = {
        {Ambient, needsEarlierCall()}, {Home, IsHomeOne}};
    for (const CallTensor &Each : Tensors) {
      for (Term Fact : isOrdinary(Each))
        Condition = T.mkAnd(Condition, Fact);
      if (!isBlamed(Each))
        Preferences.emplace_back(Each.Parts.Index, IsHomeOne);
    }
    for (const CallTensor &Each : Tensors)
      if (Each.Of->IsOptional && !Each.Of->IsList)
        walk(Each.IsPassed, [&](Term A) {
          if (A->is(TermKind::Symbol))
            Preferences.emplace_back(A, false);
          return !A->is(TermKind::Symbol);
        });
    for (const CallTensor &Each : Tensors)
      if (isBlamed(Each))
        Preferences.emplace_back(Each.Parts.Index, IsHomeOne);
    return Z.guess(At.condition(), T.mkAnd(Condition, F.Cause.Condition),
                   Preferences);
  }

  /// Most faults show in a call that takes no Z3 to find.
  std::unique_ptr<Valuation> guess(Solver &Z) {
    std::unique_ptr<Valuation> Values = guessWith(Z, needsEarlierCall());
    // If a tensor must leave the current device, all had best go with it.
    if (Values && countStrays(*Values) != 0)
      if (auto Other = guessWith(Z, !needsEarlierCall());
          Other && countStrays(*Other) < countStrays(*Values))
        return Other;
    return Values;
  }

  /// How many of the tensors that are passed are not on the device of most.
  size_t countStrays(Valuation &Values) const {
    return llvm::count_if(Tensors, [&](const CallTensor &Each) {
      return Values.holds(Each.IsPassed) &&
             Values.valueOf(Each.Parts.Index) != Values.valueOf(Home);
    });
  }

  bool isBlamed(const CallTensor &Each) const {
    return llvm::is_contained(F.Text.Tensors, Each.Of->Parameter);
  }

  /// Whether these values are the first to show it.
  bool findsTrustInCuda(Valuation &Values) {
    return F.Cause.Does == Harm::ForeignMemory && !Values.holds(isAsSaid()) &&
           !std::exchange(TrustsCuda, true);
  }

  static std::string deviceOf(Valuation &Values, const TensorParts &Parts) {
    if (const int64_t Index = Values.valueOf(Parts.Index); Index >= 0)
      return gpuName(Index);
    return Values.valueOf(Parts.Type) == MetaType ? "meta" : "cpu";
  }

  Example read(Valuation &Values) {
    Example Call;
    Call.Current = gpuName(TrustsCuda ? Values.valueOf(Ambient) == 0
                                      : Values.valueOf(Ambient));
    Call.IsPutOff = TrustsCuda || Values.holds(isPutOff(T));
    Call.IsOnSideStream = F.Cause.Does == Harm::SideStreamRace;
    if (needsEarlierCall())
      Call.Earlier = gpuName(Values.valueOf(Current) == 0);

    ExampleHarm What = {F.Cause.Does, At.What};
    What.IsHostMemory = !TrustsCuda && !Values.holds(isMisplaced(true));
    llvm::DenseSet<Term> Slots;
    llvm::StringSet<> Names;
    for (const CallTensor &Each : Tensors) {
      Slots.insert(slotOf(T, Each.Path));
      const auto IsUsed = [&](const Buffer &B) {
        return B.Device == Each.Parts.Index && Values.holds(C.isLive(B));
      };
      if (!Values.holds(Each.IsPassed) && llvm::none_of(At.Buffers, IsUsed))
        continue;
      // A boxed kernel's argument has a name of its own.
      const std::string Name = nameOf(Each.Path) == Each.Of->Name
                                   ? indexedNameOf(Values, Each.Path)
                                   : Each.Of->Name;
      if (!Names.insert(Name).second)
        continue;
      Call.Tensors.push_back({Name, deviceOf(Values, Each.Parts)});
      if (What.Main.empty() && C.involves(At, *Each.Of) &&
          Values.holds(T.equal(Each.Parts.Index, Home)))
        What.Main = Name;
      if (Call.Tensors.back().Device != "meta" &&
          !Values.holds(numel(T, Each.Parts.Identity)))
        Call.Scalars.push_back({Name + ".numel()", int64_t{0}});
      if (Values.holds(Each.Parts.IsPinned))
        Call.Scalars.push_back({Name + ".is_pinned()", true});
      if (F.Cause.Does == Harm::WrongElements &&
          llvm::is_contained(F.Text.Tensors, Each.Of->Parameter))
        Call.Scalars.push_back({Name + ".is_contiguous()", false});
    }
    // The solver knows a floating-point number only by its order.
    llvm::SmallVector<llvm::StringRef> Floats;
    if (const LinkedFunction *Entry = C.Op.Entry)
      for (auto [Position, P] : llvm::enumerate((*Entry)->Parameters))
        if (!Entry->File->PythonModule &&
            Entry->parameterType(Position).anyPart([](const facts::Type &Part) {
              return Part.Kind == facts::TypeKind::Float;
            }))
          Floats.push_back(P.Name);
    for (Example::Scalar &Each : decisiveScalars(T, Values, Slots))
      if (!Each.Value || !llvm::is_contained(Floats, Each.Name))
        Call.Scalars.push_back(std::move(Each));
    Call.Outcome = describeExample(Call, What);
    Call.Where = At.At.isValid() && At.Kind != EventKind::Exit
                     ? positionOf(At.At)
                     : F.Text.Where;
    return Call;
  }

  RuleContext &C;
  Terms &T = C.T;
  const RuleFinding &F;
  const Event &At;
  Term Ambient;
  /// The device that is current at the event, if that matters there.
  Term Current = At.Current ? At.Current : Ambient;
  /// The device that most of the tensors are on.
  Term Home = T.symbol(role::Pure, "home");
  CallTensors Tensors{C, At};
  /// Whether all is in place on CUDA's current device, and the fault is that
  /// PyTorch's own may be another.
  bool TrustsCuda = false;
};

} // namespace

std::optional<Example> findExample(RuleContext &C, Solver &Z,
                                   const RuleFinding &F, Term Ambient) {
  if (F.Cause.Does == Harm::None)
    return std::nullopt;
  return ExampleSearch(C, F, Ambient).run(Z);
}

} // namespace samedev

#include "checks/lint/Wrappers.h"
#include "checks/analysis/ops/OpRun.h"
#include "checks/analysis/python/Effects.h"
#include "checks/lint/FaultConditions.h"
#include "checks/queries/DeviceKind.h"
#include "checks/queries/Frames.h"
#include "checks/queries/Wording.h"

namespace samedev {

using namespace analysis;

namespace {

/// One call of one op.
class CallJudge {
public:
  CallJudge(python::Context &C, const python::NativeCall &Call,
            const Op &Callee)
      : C(C), Call(Call), Callee(Callee) {}

  ReachOfFault judge(const NativeFault &Fault) {
    ReachOfFault Worst;
    for (const FaultCondition &Each : Fault.Conditions)
      Worst.unite(judge(Each));
    return Worst;
  }

private:
  Term argument(int64_t Position, Term Index) {
    const auto Known = static_cast<size_t>(Position) < Callee.Parameters.size();
    Term Value =
        Call.Given.get(Position, Known ? Callee.Parameters[Position].Name : "");
    if (!Value && Call.Given.Keywords.empty() && !Call.Given.Rest &&
        !Call.Given.MoreKeywords)
      return undefinedTensor(T);
    if (Value && Index)
      Value = python::elementAt(C, python::elementsOf(C, Value), Index);
    if (Value && Value->is(python::type::None))
      return undefinedTensor(T);
    Term Tensor = Value ? python::mergeTensors(C, Value) : nullptr;
    if (!Tensor && Value && Value->is(TermKind::Symbol))
      Tensor = python::asTensor(C, Value);
    if (!Tensor)
      Tensor = makeTensor(
          T, partsOf(T, T.symbol(role::Unknown, "argument", {}, Position)));
    Tensors.insert(Tensor);
    return Tensor;
  }

  /// That the devices which are not known are all that of a tensor which is.
  Term unknownsAreRight() {
    Term Right = Call.At.Current;
    llvm::SmallVector<Term> Unknown;
    for (Term Tensor : llvm::reverse(Tensors))
      for (Term Device : leaves(partsOf(T, Tensor).Index))
        if (kindOfDevice(Device) == DeviceKind::Tensor)
          Right = Device;
        else if (kindOfDevice(Device) == DeviceKind::Unknown)
          Unknown.push_back(Device);
    Term All = T.True;
    for (Term Device : Unknown)
      All = T.mkAnd(All, T.equal(Device, Right));
    return All;
  }

  const Origin *originOf(Term Marks) const {
    for (Term Mark : leaves(Marks))
      if (Mark->is(TermKind::Number) && Mark->Number >= 0 &&
          C.R.Origins.all()[Mark->Number].At.isValid())
        return &C.R.Origins.all()[Mark->Number];
    return nullptr;
  }

  std::vector<Note> notesIfReachable() {
    std::vector<Note> Notes =
        notesFor(Call.At, "a user can cause this through the call of '" +
                              Callee.Name + "' here");
    for (Note &Each : Notes)
      Each.Kind = Note::Wrapper;
    for (Term Tensor : Tensors) {
      const TensorParts Parts = partsOf(T, Tensor);
      for (Term Device : leaves(Parts.Index))
        if (const Origin *Placed = originOf(Parts.PlacedAt);
            Placed && Device->is(role::Ambient) && Tensors.size() > 1)
          Notes.push_back(
              {positionOf(Placed->At),
               "this puts one of its tensors on " + describeDevice(Device),
               {}});
    }
    return Notes;
  }

  std::vector<Note> notesIfRuledOut(bool NeedsOtherCurrent) {
    const std::string Start = "the package rules this out: ";
    const StackFrame *Root = Call.At.Stack;
    while (Root->Caller)
      Root = Root->Caller;
    if (const Origin *Guard = originOf(Call.At.SetBy);
        Guard && NeedsOtherCurrent)
      return {{positionOf(Guard->At), Start + "it sets the device here", {}}};
    return {{positionOf(Call.At.At),
             Start + ((*Root->Function)->Name.ends_with("backward")
                          ? "only a backward pass makes this call"
                          : "it places or checks the tensors of this call"),
             {}}};
  }

  ReachOfFault judge(const FaultCondition &Condition) {
    if (Condition.Parts.empty())
      return {Reach::Unknown};
    Tensors.clear();
    Term Fault = importCondition(C.M, Condition, Call.At.Current,
                                 [&](int64_t Position, Term Index) {
                                   return argument(Position, Index);
                                 });
    Solver &Z = C.R.Z;
    Term Path = Call.At.condition();
    if (!Z.isPossible(Path, Fault))
      return Condition.IsPartial
                 ? ReachOfFault{Reach::Unknown}
                 : ReachOfFault{Reach::RuledOut,
                                notesIfRuledOut(llvm::any_of(
                                    Condition.Parts, [](const auto &Part) {
                                      return Part.Kind ==
                                             FaultCondition::Current;
                                    }))};
    if (!Z.isPossible(Path, T.mkAnd(Fault, unknownsAreRight())) || Z.gaveUp())
      return {Reach::Unknown};
    return {Reach::Reachable, notesIfReachable()};
  }

  python::Context &C;
  Terms &T = C.T;
  const python::NativeCall &Call;
  const Op &Callee;
  llvm::SetVector<Term> Tensors;
};

} // namespace

ReachByFault judgeWrapper(const Extension &E, const EntryPoint &Entry,
                          const ReachQuery &Query, const NativeOps &Ops) {
  constexpr unsigned BudgetDivisor = 8;
  OpRun Run(E, Entry, BudgetDivisor, /*Answers=*/nullptr,
            [&](llvm::StringRef Name,
                llvm::StringRef Caller) -> std::optional<python::NativeOp> {
              const auto Found = Ops.find(Name, Caller);
              if (Found.empty())
                return std::nullopt;
              python::NativeOp Known = {llvm::all_of(Found, [&](size_t Op) {
                return Query.Ops[Op].KeepsDevices;
              })};
              for (const OpParameter &P : Query.Ops[Found.front()].Parameters)
                Known.Parameters.emplace_back(P.Name, P.IsTensor);
              return Known;
            });
  python::Context &C = Run.python();
  // Values are looked at once more, on no path in particular.
  C.M.Now.Reached = C.M.entryPath();
  ReachByFault Found;
  for (const python::NativeCall &Call : std::vector(C.NativeCalls)) {
    const auto Called = Ops.find(Call.Given.Name, Call.At.At.path());
    for (const NativeFault &Each : Query.Faults) {
      if (!llvm::is_contained(Called, Each.Op))
        continue;
      ReachOfFault &Worst = Found[&Each];
      if (Worst.Verdict != Reach::Reachable)
        Worst.unite(CallJudge(C, Call, Query.Ops[Each.Op]).judge(Each));
      if (C.R.Covered.IsCutShort)
        Worst.unite({Reach::Unknown});
    }
  }
  return Found;
}

} // namespace samedev

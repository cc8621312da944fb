// The fixes that add to an op's checks.

#include "checks/fixes/Plans.h"
#include "checks/queries/Guarding.h"
#include "checks/queries/NamedTensors.h"

namespace samedev::plan {

using namespace analysis;

/// Whether the op guards on each element of a list in turn, so that it expects
/// them on different devices.
static bool isSharded(OpQueries &C) {
  for (const Event &Work : C.events(EventKind::Work))
    for (Term Device : leaves(Work.Current))
      for (Term Part = callerTensorOf(Device); Part && Part != rootOf(Part);
           Part = Part->operand(0))
        if (Part->is(role::Element) && !Part->operand(1)->is(TermKind::Number))
          return true;
  return false;
}

static Term isOn(Terms &T, const TensorArgument &A, int64_t Type) {
  return T.mkAnd(A.IsPresent,
                 T.equal(partsOf(T, A.Tensor).Type, T.number(Type)));
}

/// Whether the op gets to its device work, or else to its end, with the tensor
/// on the CPU, but never with it on a GPU.
static bool isRequiredOnHost(OpQueries &C, const TensorArgument &A) {
  auto Goals = C.events(C.events(EventKind::Work).empty() ? EventKind::Exit
                                                          : EventKind::Work);
  const auto Admits = [&](int64_t Type) {
    return llvm::any_of(Goals, [&](const Event &Goal) {
      return C.isPossible(Goal, isOn(C.T, A, Type));
    });
  };
  return !Admits(CudaType) && Admits(CpuType);
}

static auto hostReadsOf(OpQueries &C, const TensorArgument &A) {
  return llvm::make_filter_range(
      C.events(EventKind::HostAccess),
      [&](const Event &Access) { return C.involves(Access, A); });
}

/// Whether host code reads the tensor in a call that also does device work.
static bool isReadBesideWork(OpQueries &C, const TensorArgument &A) {
  return llvm::any_of(hostReadsOf(C, A), [&](const Event &Access) {
    return llvm::any_of(C.events(EventKind::Work), [&](const Event &Work) {
      return C.mayPrecede(Access, Work);
    });
  });
}

static std::optional<std::vector<TensorName>>
namesToCheck(OpQueries &C, const StackFrame &Frame, const Arguments &Tensors) {
  std::vector<TensorName> Names;
  for (const TensorArgument *A : Tensors) {
    std::optional<TensorName> Name = nameIn(C, Frame, *A);
    if (!Name || isMarked(C, *A) ||
        (llvm::is_contained(Name->Layers, Layer::List) && isSharded(C)))
      return std::nullopt;
    Name->IsOnHost = isRequiredOnHost(C, *A);
    if (!Name->IsOnHost && isReadBesideWork(C, *A))
      return std::nullopt;
    // One list can hold several of the op's arguments.
    auto Same = llvm::find_if(
        Names, [&](const TensorName &Each) { return Each.Text == Name->Text; });
    if (Same == Names.end())
      Names.push_back(std::move(*Name));
    else if (Same->IsOnHost != Name->IsOnHost)
      return std::nullopt;
    else
      Same->MayBeUndefined |= Name->MayBeUndefined;
  }
  return Names;
}

static std::optional<FixPlan> newCheck(OpQueries &C, const StackFrame &Frame,
                                       const Arguments &Tensors,
                                       bool MustBePack) {
  std::optional<Body> In = bodyOf(C, Frame);
  auto Names = In ? namesToCheck(C, Frame, Tensors) : std::nullopt;
  if (!Names)
    return std::nullopt;
  return FixPlan{AddCheck{std::move(*In), std::move(*Names), MustBePack}};
}

std::optional<FixPlan> addCheck(OpQueries &C, const StackFrame &Frame,
                                const Arguments &Tensors) {
  // A function that is given some of a list's elements cannot check the list.
  const StackFrame *Outer = &Frame;
  auto LacksList = [&](const TensorArgument *A) {
    std::optional<LocalName> Name = localName(C.T, *Outer, *A);
    return A->IsList && Name && Name->IsPlain;
  };
  while (Outer->Caller && llvm::any_of(Tensors, LacksList))
    Outer = innermostWith(C.T, Outer->Caller, Tensors);
  return newCheck(C, *Outer, Tensors, /*MustBePack=*/false);
}

/// Whether the op lacks a guard or a test for the GPU, and has no path for the
/// CPU: with its tensors there, it raises or launches.
static bool needsGpuAndGuard(OpQueries &C) {
  Terms &T = C.T;
  Term AvoidsGpu = C.Op.AreAllOnHost;
  for (const Event &Work : C.events(EventKind::Work))
    AvoidsGpu = T.mkAnd(AvoidsGpu, T.mkNot(Work.BeforeLoops->All));
  // An empty tensor makes no path.
  for (const TensorArgument &A : C.Op.Arguments)
    AvoidsGpu = T.mkAnd(
        AvoidsGpu, T.implies(A.IsPresent, hasData(T, partsOf(T, A.Tensor))));
  return llvm::any_of(C.events(EventKind::Work),
                      [&](const Event &Work) {
                        return C.isPossible(Work, T.mkOr(isUnguarded(C, Work),
                                                         isOnCpu(C, Work)));
                      }) &&
         llvm::none_of(C.events(EventKind::Exit), [&](const Event &Exit) {
           return C.isPossible(Exit, AvoidsGpu);
         });
}

/// Whether the op brings the tensor's data over from wherever it is, as `to`,
/// `item` and `cudaMemcpy` do. A check would reject calls that it is made for.
static bool isFetched(OpQueries &C, const TensorArgument &A,
                      const Arguments &Tensors) {
  Terms &T = C.T;
  const auto Reaches = [&](const TensorArgument &Given, EventKind Kind) {
    return llvm::any_of(C.events(Kind),
                        [&](const Event &E) { return C.involves(E, Given); });
  };
  if (Reaches(A, EventKind::Work) || isRequiredOnHost(C, A) ||
      !(Reaches(A, EventKind::Use) || Reaches(A, EventKind::ScalarUse)))
    return false;
  Term IsApart = T.False;
  for (const TensorArgument *Other : Tensors)
    if (Other != &A && (Reaches(*Other, EventKind::Work) ||
                        Reaches(*Other, EventKind::Transfer)))
      IsApart = T.mkOr(
          IsApart, T.mkAnd(isOn(T, *Other, CudaType),
                           T.mkNot(T.equal(partsOf(T, A.Tensor).Index,
                                           partsOf(T, Other->Tensor).Index))));
  IsApart = T.mkAnd(IsApart, isOn(T, A, CudaType));
  return llvm::any_of(C.events(EventKind::Exit), [&](const Event &Exit) {
    return C.isPossible(Exit, IsApart);
  });
}

std::optional<FixPlan> addPackCheck(OpQueries &C, const StackFrame *Stack,
                                    const Arguments &Tensors) {
  // A tensor that is declared to live anywhere must stay out of the check.
  Arguments Undeclared = Tensors;
  llvm::erase_if(Undeclared, [&](const TensorArgument *A) {
    return llvm::any_of(C.events(EventKind::Declaration),
                        [&](const Event &E) { return C.involves(E, *A); });
  });
  const StackFrame *Frame = nullptr;
  for (; Stack; Stack = Stack->Caller)
    if (Stack->Function == C.Op.Entry)
      Frame = Stack;
  if (!Frame || Undeclared.empty() ||
      llvm::any_of(Undeclared, [&](const TensorArgument *A) {
        return isFetched(C, *A, Undeclared);
      }))
    return std::nullopt;
  std::optional<FixPlan> Plan =
      newCheck(C, *Frame, Undeclared, /*MustBePack=*/true);
  if (AddCheck *Check = Plan ? std::get_if<AddCheck>(&Plan->Action) : nullptr)
    Check->Guards = llvm::any_of(Check->Tensors,
                                 [](const TensorName &Name) {
                                   return Name.isPlain() && !Name.IsOnHost;
                                 }) &&
                    needsGpuAndGuard(C);
  return Plan;
}

/// Whether an addition beside the check would run, once, before every use.
static bool isOnTheWay(OpQueries &C, const StackFrame &Frame,
                       const Event &Check, const Event *Use) {
  const StackFrame *Helper = calleeOf(&Frame, Check.Stack);
  if (Helper && (*Helper->Function)->IsLambda)
    return false;
  // Of what a helper does inside, only the call is extended.
  if (!Helper && Check.Reached != Check.BeforeLoops)
    return false;
  return !Use || Use < &Check ||
         !C.isPossible(*Use, C.T.mkNot(Check.BeforeLoops->All));
}

/// Whether the helper's pack has an argument of each new one's kind already.
static bool acceptsMore(const StackFrame &Helper, const StackFrame &Frame,
                        llvm::ArrayRef<TensorName> Names) {
  const LinkedFunction &F = *Helper.Function;
  const LinkedFunction &Caller = *Frame.Function;
  llvm::SmallVector<TypeRef> Pack;
  for (auto [Index, Parameter] : llvm::enumerate(F->Parameters))
    if (Parameter.Name == F->Parameters.back().Name)
      Pack.push_back(F.parameterType(Index));
  if (!llvm::all_of(Pack, [](TypeRef Type) { return Type.holdsTensors(); }))
    return false;
  return llvm::all_of(Names, [&](const TensorName &Name) {
    TypeRef Type =
        Caller.parameterType(Name.Parameter - (Caller->HasObject ? 0 : 1));
    return !Name.MayBeUndefined && llvm::is_contained(Pack, Type);
  });
}

static ExtendCheck::TakesType whatItTakes(const StackFrame &Frame,
                                          const Event &Check,
                                          llvm::ArrayRef<TensorName> Names) {
  const StackFrame *Helper = calleeOf(&Frame, Check.Stack);
  if (llvm::any_of(Names, [](auto &Name) { return Name.MayBePlaceholder; }))
    return ExtendCheck::Nothing;
  if (Helper)
    return Check.Kind == EventKind::PackCheck ||
                   acceptsMore(*Helper, Frame, Names)
               ? ExtendCheck::Names
               : ExtendCheck::Nothing;
  if (Check.Kind == EventKind::PackCheck)
    return ExtendCheck::Names;
  // ATen's check passes over undefined tensors.
  bool AreBare =
      llvm::all_of(Names, [](auto &Name) { return Name.Layers.empty(); });
  if (Check.Kind == EventKind::ListCheck)
    return AreBare ? ExtendCheck::TensorArgs : ExtendCheck::Nothing;
  return llvm::all_of(Names, [](auto &Name) { return Name.isPlain(); })
             ? ExtendCheck::Names
             : ExtendCheck::Nothing;
}

std::optional<FixPlan> extendCheck(OpQueries &C, const StackFrame &Frame,
                                   const Event &Check, Site End,
                                   const Event *Use, const Arguments &Tensors) {
  std::optional<Body> In = bodyOf(C, Frame);
  auto Names = In ? namesToCheck(C, Frame, Tensors) : std::nullopt;
  if (!Names)
    return std::nullopt;
  ExtendCheck Result;
  Result.In = std::move(*In);
  Result.Tensors = std::move(*Names);
  auto Conflict = llvm::find_if(C.conflicts(), [&](const auto &Each) {
    return Each.Check == &Check && Each.Work == Use;
  });
  if (Conflict != C.conflicts().end())
    for (const TensorArgument *A : Conflict->Group)
      if (std::optional<TensorName> Name = nameIn(C, Frame, *A))
        Result.Group.push_back(std::move(*Name));

  bool IsHidden = llvm::any_of(Result.Tensors, [&](const TensorName &Name) {
    return llvm::is_contained(Result.In.Locals,
                              llvm::StringRef(Name.Text).split('.').first);
  });
  if (IsHidden || !isOnTheWay(C, Frame, Check, Use))
    return FixPlan{std::move(Result)};
  if (End.isValid()) {
    Result.Takes = whatItTakes(Frame, Check, Result.Tensors);
    Result.End = positionOf(End);
  }
  Result.Comparison = positionOf(siteIn(&Frame, Check.Stack, Check.At));
  for (facts::Location Start : C.syntaxOf(*Frame.Function).DeviceChecks)
    if (Position Where = positionOf({Frame.Function->File, Start});
        Where.Path == Result.Comparison.Path && Where <= Result.Comparison)
      Result.Statement = std::max(Result.Statement, Where);
  return FixPlan{std::move(Result)};
}

std::optional<FixPlan> requireGpu(OpQueries &C, const StackFrame &Frame,
                                  const TensorArgument &A) {
  std::optional<Body> In = bodyOf(C, Frame);
  std::optional<TensorName> Name = nameIn(C, Frame, A);
  // An op that reads the tensor on the host has a path for the CPU.
  if (!In || !Name || !Name->CanWalk || !hostReadsOf(C, A).empty())
    return std::nullopt;
  return FixPlan{RequireGpu{std::move(*In), std::move(*Name)}};
}

} // namespace samedev::plan

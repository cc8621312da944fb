// `autograd::Function`. Its backward pass is run right after its forward pass,
// so what that proved holds of the saved tensors, but into a trace of its own.
//
// PyTorch's engine (torch/csrc/autograd/engine.cpp) guarantees two things:
// `validate_outputs` rejects a gradient that is not on its output's device, and
// `evaluate_function` guards with the stream of the first output on a GPU.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

static constexpr llvm::StringLiteral SavedField = "(saved tensors)";

static void enterEngine(Interpreter &I, Term Outputs) {
  constexpr int64_t MaxOutputs = 16;
  Terms &T = I.T;
  Term Device = T.symbol(Role::Ambient, "backward");
  for (int64_t N = MaxOutputs; N-- != 0;) {
    Term Exists = T.less(T.number(N), T.sizeOf(Outputs));
    if (Exists == T.False)
      continue;
    Term Index =
        partOf(T, T.element(Outputs, T.number(N)), &TensorParts::Index);
    Device = T.ite(T.mkAnd(Exists, isGpu(T, Index)), Index, Device);
  }
  I.resetDevice(Device);
  I.write(I.flag(AnyPackCheckFlag), T.False);
}

void runBackward(Interpreter &I, const LinkedFunction &Declared, Term Context,
                 const Operand &Result) {
  llvm::SmallVector<const LinkedFunction *, 1> Bodies =
      I.P.definitions(Declared);
  const LinkedFunction &Backward =
      Bodies.size() == 1 ? *Bodies.front() : Declared;
  if (!I.isLive() || I.Own.IsBackward || Backward->Parameters.size() < 2)
    return;
  ++I.Unrepeatable;
  Terms &T = I.T;
  Term Outputs =
      Result.Type.is(TypeKind::List) ? Result.Value : T.list(Result.Value);

  Trace Pass = I.Own;
  Pass.Entry = &Backward;
  Pass.IsBackward = true;
  Pass.RegisteredAt = I.Here;
  for (TensorArgument &A : Pass.Arguments)
    A.IsInherited = true;
  llvm::SaveAndRestore Forked(I.Now);
  llvm::SaveAndRestore OwnTrace(I.Own, Pass);
  llvm::SaveAndRestore OwnEvents(I.Events, {});
  llvm::SaveAndRestore OwnStack(I.Stack,
                                static_cast<const StackFrame *>(nullptr));
  llvm::SaveAndRestore NoHandler(I.Handlers, 0U);
  enterEngine(I, Outputs);
  I.Own.FirstDevice = I.currentDevice();

  const std::string &Name = Backward->Parameters[1].Name;
  Term Symbol = T.symbol(Role::Argument, Name, {}, -1);
  addArguments(I, {Symbol, Backward.parameterType(1)}, Name);
  Term Gradients = T.generate(T.sizeOf(Outputs), [&](Term Index) {
    Term Output = T.element(Outputs, Index);
    Term Own = T.element(Symbol, Index);
    TensorParts Parts = partsOf(T, Own);
    Parts.Type = partOf(T, Output, &TensorParts::Type);
    Parts.Index = partOf(T, Output, &TensorParts::Index);
    Parts.IsPinned = T.False;
    return makeTensor(T, Parts);
  });
  I.callEntry(Backward, {{Context, Backward.parameterType(0)},
                         {Gradients, Backward.parameterType(1)}});
  I.Own.Events = std::move(I.Events);
  I.BackwardPasses.push_back(std::move(I.Own));
}

static Term apply(LibraryCall &C) {
  Interpreter &I = C.I;
  Term Forward = C.Arguments.drop_back().back().Value;
  Term Backward = C.Arguments.back().Value;
  if (!Forward->is(TermKind::Function))
    return I.callOpaque(C.Arguments, C.Result,
                        "its 'forward' could not be found");

  const LinkedFunction &F = I.P.function(Forward->Number);
  Term Context = I.allocate(I.fresh());
  llvm::SmallVector<Operand> Arguments = {{Context, F.parameterType(0)}};
  llvm::append_range(Arguments, C.Arguments.drop_back(2));
  Term Outputs = I.call(F, Arguments, C.Result);
  if (Backward->is(TermKind::Function))
    runBackward(I, I.P.function(Backward->Number), Context,
                {Outputs, C.Result.Type});
  return Outputs;
}

Term autogradEffect(LibraryCall &C) {
  switch (C.F.Effect) {
  case Effect::AutogradApply:
    return apply(C);
  case Effect::SaveTensors:
    C.I.write(C.I.field(C.place(0), SavedField), C.value(1));
    return C.T.Absent;
  case Effect::SavedTensors:
    return C.yield(C.I.read(C.I.field(C.place(0), SavedField)));
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis

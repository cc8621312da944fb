#include "checks/analysis/ops/Ops.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/ops/Exports.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "checks/link/References.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::TypeKind;

static void findReferences(const Program &P, const LinkedFunction &F,
                           llvm::DenseSet<const LinkedFunction *> &Found) {
  for (const Reference &Each : referencesOf(P, F))
    if (Found.insert(Each.Target).second)
      findReferences(P, *Each.Target, Found);
}

const LinkedFunction &moduleOf(const Program &P, const LinkedFunction &F) {
  llvm::DenseSet<const LinkedFunction *> Reached;
  findReferences(P, F, Reached);
  if (!F.takesRegistrar())
    for (const LinkedFunction &Each : P.functions())
      if (Reached.contains(&Each) && Each.takesRegistrar())
        return Each;
  return F;
}

/// Whether the code itself registers a function.
static bool registers(const Program &P, const LinkedFunction &F,
                      const facts::Node &N) {
  auto IsFunction = [&](const facts::Node &Argument) {
    return Argument.Kind == facts::NodeKind::Function ||
           TypeRef(*F.File, Argument.Type).is(TypeKind::Callable);
  };
  return (N.Kind == facts::NodeKind::Call &&
          P.function(*F.File, N.Value).Effect == model::Effect::Register &&
          llvm::any_of(N.Operands, IsFunction)) ||
         llvm::any_of(N.Operands, [&](const facts::Node &Each) {
           return registers(P, F, Each);
         });
}

/// The functions that lead to registrations which loading has not come to.
static llvm::DenseSet<const LinkedFunction *>
findLateRegistrars(const Program &P,
                   const llvm::DenseSet<const LinkedFunction *> &Loaded) {
  llvm::DenseSet<const LinkedFunction *> Found;
  for (const LinkedFunction &F : P.functions())
    if (F.hasBody() && !Loaded.contains(&F) && registers(P, F, F->Body))
      Found.insert(&F);
  for (size_t Known = 0; std::exchange(Known, Found.size()) != Found.size();)
    for (const LinkedFunction &F : P.functions())
      if (F.hasBody() &&
          llvm::any_of(referencesOf(P, F), [&](const Reference &R) {
            return R.IsCall && Found.contains(R.Target);
          }))
        Found.insert(&F);
  return Found;
}

Extension::Extension(const Program &P, Runner TryRun) : P(P) {
  Solver Z(T);
  ProgramReader Reader(P);
  Interpreter I(Reader, T, Z, nullptr);
  const Path *Start = I.Now.Reached;
  auto Call = [&](const LinkedFunction &F) {
    llvm::SmallVector<Operand> Arguments;
    for (size_t N = 0; N != F->Parameters.size(); ++N)
      Arguments.push_back({I.fresh(), F.parameterType(N)});
    State Before = I.Now;
    I.renewBudget();
    I.call(F, Arguments, {T.Absent, {*F.File, F->Result}});
    if (!I.isLive())
      I.Now = std::move(Before);
    I.Now.Reached = Start;
  };
  auto Run = [&](const LinkedFunction &F) {
    if (!TryRun(F, [&] { Call(F); }))
      I.Visited.insert(&moduleOf(P, F));
  };

  for (const GlobalVariable &G : P.globals())
    if (G.Facts->RunsAtLoad && G.Facts->Initializer &&
        &P.global(*G.File, G.Facts - G.File->Globals.data()) == &G)
      Run(P.function(*G.File, *G.Facts->Initializer));

  for (const LinkedFunction &F : P.functions())
    if (F->RunsAtLoad && F.hasBody())
      Run(F);

  // Python calls a module's function, which takes the module. Those that it
  // hands the module on to are run from there, with their real arguments.
  llvm::DenseSet<const LinkedFunction *> Referenced;
  for (const LinkedFunction &F : P.functions())
    if (F.takesRegistrar() && !F->IsLambda)
      findReferences(P, F, Referenced);
  for (const LinkedFunction &F : P.functions()) {
    if (!F.takesRegistrar() || F->IsLambda)
      continue;
    const size_t First = I.Registrations.size();
    if (!Referenced.contains(&F) && !I.Visited.contains(&F))
      Run(F);
    if (!F->LinkName.empty())
      llvm::append_range(Orphans, llvm::seq(First, I.Registrations.size()));
  }
  for (const LinkedFunction &F : P.functions())
    if (F.is(FunctionKind::Broken) &&
        ((F.takesRegistrar() && !F->IsLambda) || I.Visited.contains(&F)))
      Broken.push_back(&F);

  // An op may register others when it is called.
  llvm::DenseSet<const LinkedFunction *> Late =
      findLateRegistrars(P, I.Visited);
  for (size_t Next = 0; Next != I.Registrations.size() && !Late.empty(); ++Next)
    if (const LinkedFunction *Op = I.Registrations[Next].Function)
      for (const LinkedFunction *Body : P.definitions(*Op))
        if (Late.erase(Body)) {
          llvm::SaveAndRestore Untouched(I.Now);
          Run(*Body);
        }

  Ops = std::move(I.Registrations);
  for (CellId Id = -1; Id >= -static_cast<CellId>(I.heapSize()); --Id)
    if (Term Key = I.keyOf(Id);
        Key->is(Role::Global) || I.Allocated.contains(I.heap(Key)))
      Loaded[{Key->Name.str(), Key->Number}] = I.valueIn(I.Now.Cells, Id);
  findAutogradFunctions();
  llvm::append_range(Ops, findExports(P));
}

bool isAutogradMethod(const LinkedFunction &F) {
  return F.hasBody() && !F->HasObject && !F->Parameters.empty() &&
         model::hasTrait(F.parameterType(0).part()->Name,
                         model::Trait::AutogradContext);
}

void Extension::findAutogradFunctions() {
  llvm::StringMap<Registration> Classes;
  for (const LinkedFunction &F : P.functions()) {
    if (!isAutogradMethod(F))
      continue;
    auto [Class, Method] = llvm::StringRef(F->Name).rsplit("::");
    Registration &R = Classes[(F.site().path() + ":" + Class).str()];
    if (Method == "forward")
      R = {F->Name, "", F.site(), &F, nullptr, R.Backward};
    else if (Method == "backward")
      R.Backward = &F;
  }
  for (const auto &Entry : Classes)
    if (Entry.second.Function)
      AutogradFunctions.push_back(Entry.second);
  llvm::sort(AutogradFunctions, [](const auto &A, const auto &B) {
    return A.Function->Index < B.Function->Index;
  });
}

/// The dispatcher picks a kernel by the type of its tensors' devices, and never
/// looks at an index.
static Term dispatchedBy(Interpreter &I, llvm::ArrayRef<Operand> Arguments,
                         llvm::StringRef Key) {
  Terms &T = I.T;
  if (Key.ends_with("CPU") || Key.ends_with("Meta"))
    return allTensors(I, Arguments, [&](const TensorParts &P) {
      return T.mkNot(isGpu(T, P.Index));
    });
  if (!Key.ends_with("CUDA") || I.Own.Arguments.empty())
    return T.True;
  Term Any = T.False;
  for (const Buffer &B : tensorsIn(I, Arguments))
    Any = T.mkOr(Any, T.mkAnd(B.When, isGpu(T, B.Device)));
  return Any;
}

void OpRun::run(const Registration &Op, const LinkedFunction &F) {
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Parameter] : llvm::enumerate(F->Parameters)) {
    TypeRef Type = F.parameterType(Position);
    std::string Name = Parameter.Name.empty()
                           ? "argument " + std::to_string(Position + 1)
                           : Parameter.Name;
    Term Value =
        T.symbol(Role::Argument, Name, {}, static_cast<int64_t>(Position));
    if (Position == 0 && Op.Object)
      Value = T.rewrite(Op.Object, [](Term) { return nullptr; });
    else if (Position == 0 && F->IsConstructor)
      Value = I.emptyValue(Type);
    else if (Position == 0 && Op.Backward)
      Value = I.allocate(I.fresh());
    else if (Type.isArithmetic())
      Value = I.load(I.box(Value), Type);
    else
      addArguments(I, {Value, Type}, Name);
    Arguments.push_back({Parameter.IsReference ? I.allocate(Value) : Value,
                         Type, Parameter.IsReference});
  }
  I.assume(dispatchedBy(I, Arguments, Op.DispatchKey));
  I.Own.IsForGpu = Op.DispatchKey.ends_with("CUDA");
  I.Own.AreAllOnHost = dispatchedBy(I, Arguments, "CPU");

  if (F->HasObject && !F->IsLambda && !F->IsConstructor)
    if (llvm::SmallVector<Buffer> Fields = tensorsIn(I, Arguments.front());
        Fields.size() > 1)
      I.record(
          EventKind::Approximation, Fields,
          "it is not known whether the object keeps its tensors on one device");

  Term Result = I.callEntry(*Op.Function, Arguments);
  if (Op.Backward)
    runBackward(I, *Op.Backward, Arguments.front().Value,
                {Result, {*F.File, F->Result}});
}

OpRun::OpRun(const Extension &E, const Registration &Op)
    : P(E.P), I(P, T, Z, &E.Loaded) {
  if (Op.At.File)
    P.note(*Op.At.File);
  for (const LinkedFunction *Start : {Op.Function, Op.Backward})
    if (Start)
      P.note(*Start->File);
  I.Here = I.Own.RegisteredAt = Op.At;
  I.Own.FirstDevice = I.currentDevice();
  I.Own.AreAllOnHost = T.True;
  if (!Op.Function) {
    I.doubt("it is not known which function is registered");
  } else {
    I.IsForCpu = llvm::StringRef(Op.DispatchKey).ends_with("CPU");
    llvm::SmallVector<const LinkedFunction *, 1> Bodies =
        I.bodiesOf(*Op.Function);
    I.Own.Entry = Bodies.empty() ? Op.Function : Bodies.front();
    llvm::append_range(Bodies, P.overriders(*Op.Function));
    I.IsHostOnly = llvm::none_of(
        Bodies, [](const LinkedFunction *Body) { return Body->MayLaunch; });
    if (Op.At.File->Failed) {
      // One finding, at the top of the file, serves all its ops.
      llvm::SaveAndRestore Top(I.Here,
                               Site{Op.At.File, {Op.At.Loc.Path, 1, 1}});
      I.doubt("the file that registers it did not compile");
    }
    if (!Op.At.File->Failed || I.Own.Entry->is(FunctionKind::Defined))
      run(Op, *I.Own.Entry);
  }
  I.Own.Events = std::move(I.Events);
  Traces.push_back(std::move(I.Own));
  llvm::move(I.BackwardPasses, std::back_inserter(Traces));
}

} // namespace samedev::analysis

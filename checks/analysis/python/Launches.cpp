// Kernels and their launches. Unless it goes through TVM FFI, a kernel runs on
// the current device, and nothing compares the devices of its arguments.

#include "checks/analysis/pointers/Uses.h"
#include "checks/analysis/python/Effects.h"
#include "checks/analysis/values/TensorWalk.h"
#include "llvm/ADT/ScopeExit.h"

namespace samedev::analysis::python {

static Term kernel(Context &C, Launcher With, StringRef Name, Term Function,
                   ArrayRef<Term> MadeFrom = {}) {
  llvm::SmallVector<Term> Operands = {Function, C.T.Absent};
  for (Term Each : MadeFrom)
    llvm::append_range(Operands, sourcesOf(Each));
  return named(C.T, type::Kernel, Name, Operands, static_cast<int64_t>(With));
}

/// As a decorator, with arguments of its own or without.
static Term defineKernel(Context &C, const Arguments &A, Launcher With) {
  Term Given = A.get(0);
  if (!Given || !isDefinition(Given))
    return library(C.T, A.Name);
  return forEachCase(C, Given, [&](Term Leaf) {
    if (!Leaf->is(type::Closure))
      return Leaf->is(type::Kernel) ? Leaf : kernel(C, With, "", C.T.Absent);
    Term Function = Leaf->operand(0);
    return kernel(C, With, C.R.P.function(Function->Number)->Name, Function);
  });
}

Term evalTritonKernel(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::Triton);
}

Term evalCuteFunction(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::Cute);
}

Term evalTileLangFactory(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::TileLangFactory);
}

Term evalNumbaKernel(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::Numba);
}

Term evalCupyFunction(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::Cupy);
}

Term evalTileKernel(Context &C, const Arguments &A) {
  return defineKernel(C, A, Launcher::Tile);
}

Term evalCuteCurrentStream(Context &C, const Arguments &A) {
  Term IsCurrent = A.keyword("use_tvm_ffi_env_stream");
  return IsCurrent && truth(C, IsCurrent) != C.T.False
             ? named(C.T, type::Handle, "<current stream>")
             : unknown(C);
}

Term evalCuteCompile(Context &C, const Arguments &A) {
  const auto Gets = [&](StringRef Word) {
    return llvm::any_of(A.all(), [&](Term Each) {
      return leaves(Each).front()->Name.contains(Word);
    });
  };
  Term Given = first(C, A);
  return kernel(C,
                Gets("<current stream>")   ? Launcher::CuteFfiOnCurrentStream
                : Gets("--enable-tvm-ffi") ? Launcher::CuteFfi
                                           : Launcher::Cute,
                Given->is(type::Instance) ? Given->operand(1)->Name
                : Given->is(type::Kernel) ? Given->Name
                                          : "",
                C.T.Absent);
}

Term evalTileLangKernel(Context &C, const Arguments & /*A*/) {
  return kernel(C, Launcher::TileLang, "", C.T.Absent);
}

Term evalCupyKernel(Context &C, const Arguments &A) {
  Term Name = A.Name.ends_with("Kernel") ? A.get(1, "name") : nullptr;
  return kernel(C, Launcher::Cupy,
                Name && Name->is(TermKind::Text) ? Name->Name : "", C.T.Absent);
}

Term evalConfigure(Context &C, const Arguments &A) {
  return item(C, A.get(0), tuple(C.T, {}));
}

Term evalUnknownLaunch(Context &C, const Arguments &A) {
  C.R.Log.doubt(A.Name.empty()
                    ? "it is not known which kernel is launched"
                    : ("launches by '" + A.Name + "' are not modelled").str());
  return unknown(C);
}

Term evalLoadLibrary(Context &C, const Arguments & /*A*/) {
  return kernel(C, Launcher::CLibrary, "", C.T.Absent);
}

Term cFunction(Context &C, StringRef Name) {
  return kernel(C, Launcher::CFunction, Name, C.T.Absent);
}

namespace {

/// Sorts what a launch is given.
struct LaunchArguments {
  Context &C;
  Terms &T = C.T;
  llvm::SmallVector<Buffer> Buffers = {};
  /// Addresses, and the properties of devices that numbers were computed from.
  llvm::SmallVector<Term> Others = {};
  /// The last stream, or null.
  Term Stream = nullptr;

  void addTensor(Term When, Term Tensor) {
    When = T.mkAnd(When, partsOf(T, Tensor).IsDefined);
    addBuffers(T, When, Tensor, Buffers);
    if (C.M.hasWeakTargets())
      Others.push_back(C.M.weakContents(Tensor));
  }

  void addElements(Term When, Term Container, bool IsPointer) {
    Term Elements = elementsOf(C, Container);
    llvm::SmallVector<Case> Any;
    // Two elements, since they must agree with each other too.
    for (int Twice = 0; Twice != 2; ++Twice) {
      Term Index = C.M.fresh(role::Skolem);
      Any.push_back(
          {T.within(Index, T.sizeOf(Elements)), T.element(Elements, Index)});
    }
    for (auto [IsThere, Each] : spellOut(C, Elements).value_or(Any))
      add(T.mkAnd(When, IsThere), Each, IsPointer);
  }

  void add(Term Outer, Term Value, bool IsPointer) {
    if (Term Tensor = mergeTensors(C, Value)) {
      addTensor(Outer, Tensor);
      return;
    }
    if (Value->IsScalar)
      llvm::append_range(Others, sourcesOf(Value));
    if (Value->isCondition())
      return;
    for (auto [Chosen, Leaf] : T.cases(narrow(C, Value))) {
      Term When = T.mkAnd(Outer, Chosen);
      const bool IsUnknown =
          Leaf->is(TermKind::Symbol) && !Leaf->is(role::Size);
      if (Leaf->is(TermKind::Data) || Leaf->is(role::Tensor))
        addTensor(When, Leaf->is(role::Tensor) ? Leaf : Leaf->operand(0));
      else if (Leaf->is(type::Stream) || Leaf->is(role::Stream))
        Stream = Value;
      else if (Leaf->is(type::Tuple) || Leaf->is(type::List) ||
               Leaf->is(type::Sequence))
        addElements(When, Leaf, IsPointer);
      else if (Term Tensor =
                   IsPointer && (IsUnknown || Leaf->is(TermKind::Sum) ||
                                 Leaf->is(type::Library))
                       ? asTensor(C, Leaf)
                       : nullptr)
        addTensor(When, Tensor);
      else
        takeForPlain(C, Leaf);
    }
  }
};

} // namespace

static bool usesFfi(Launcher With) {
  return With == Launcher::CuteFfi || With == Launcher::CuteFfiOnCurrentStream;
}

static std::string describe(Term Kernel) {
  return Kernel->Name.empty() ? "a kernel"
                              : ("kernel '" + Kernel->Name + "'").str();
}

/// Without the one for what a closure captures. Empty if they are not known.
static ArrayRef<facts::Parameter> parametersOf(Context &C, Term Kernel) {
  if (!Kernel->operand(0)->is(TermKind::Function))
    return {};
  return ArrayRef(C.R.P.function(Kernel->operand(0)->Number)->Parameters)
      .drop_front();
}

static Term streamOfLaunch(Context &C, Term Kernel, const Arguments &A,
                           Term Given) {
  Terms &T = C.T;
  if (Term Named = A.keyword("stream"))
    return streamOf(C, Named);
  switch (Launcher(Kernel->Number)) {
  case Launcher::Cute:
  case Launcher::CuteFfi:
    // The stream may be the caller's, of which no more is known than its name.
    for (Term Each : A.Positional)
      if (!Given && isCallers(Each) && Each->Name.contains("stream"))
        Given = Each;
    return Given ? streamOf(C, Given) : T.number(0);
  case Launcher::Cupy:
    return T.toNumber(C.M.read(C.M.flag(CupyStreamFlag)));
  case Launcher::Numba: {
    Term Configuration = Kernel->operand(1);
    return Configuration->is(type::Tuple) && Configuration->Operands.size() > 2
               ? streamOf(C, Configuration->operand(2))
               : T.number(0);
  }
  default:
    return currentStream(C, C.R.Devices.current(), -1);
  }
}

/// Triton loads what it has compiled into the current device's context.
static Term compiledForCurrentDevice(Context &C, Term Kernel) {
  Term Device = evalQueryDevice(C, {.Name = "triton.compile"});
  return kernel(C, Launcher::Triton, Kernel->Name, Kernel->operand(0), Device);
}

static Term launch(Context &C, Term Kernel, const Arguments &A) {
  Terms &T = C.T;
  const auto With = Launcher(Kernel->Number);
  const bool TakesOnlyTensors = With == Launcher::TileLang;
  LaunchArguments Given{C};
  const ArrayRef<facts::Parameter> Parameters = parametersOf(C, Kernel);
  llvm::SmallPtrSet<Term, 8> Pointers;
  for (auto [Position, P] : llvm::enumerate(Parameters)) {
    Term Value = A.get(Position, P.Name);
    if (P.Annotated == Annotation::Tensor && Value)
      Pointers.insert(Value);
    else if (P.Annotated == Annotation::Tensor && A.MoreKeywords)
      Given.add(T.True, T.member(A.MoreKeywords, P.Name), /*IsPointer=*/true);
    else if (P.Annotated == Annotation::TensorOrNumber && Value &&
             isCallers(Value) && typed(C, Value) == Value)
      C.R.Log.doubt("it is not known whether '" + nameOf(Value) +
                    "' is a tensor, which an annotation would say");
  }
  for (Term Value : A.all())
    Given.add(T.True, Value,
              Pointers.contains(Value) ||
                  (TakesOnlyTensors && isCallers(Value)));
  if (A.Rest)
    Given.addElements(T.True, T.object(type::Sequence, A.Rest),
                      A.Positional.size() < Parameters.size() &&
                          Parameters[A.Positional.size()].Annotated ==
                              Annotation::Tensor);
  for (Term Part : Kernel->Operands.drop_front())
    Given.add(T.True, Part, /*IsPointer=*/false);

  // CuTe's functions also call each other on the device.
  if (With == Launcher::Cute && !Parameters.empty() && Given.Buffers.empty() &&
      !Given.Stream)
    return unknown(C);

  // These raise for memory that no GPU can reach. Only this launch is told.
  const Path *Before = C.M.Now.Reached;
  const bool RejectsHost =
      With == Launcher::Triton || With == Launcher::TileLang ||
      With == Launcher::Tile || With == Launcher::Numba || usesFfi(With);
  if (RejectsHost)
    for (const Buffer &B : Given.Buffers)
      if (callerTensorOf(B.Device))
        C.M.assume(T.implies(B.When, isGpu(T, B.Device)));
  if (!C.M.isLive())
    return T.Absent;
  llvm::SmallVector<Operand> Others;
  for (Term Each : Given.Others)
    Others.push_back({Each, {*C.R.At.Here.File, 0}});
  recordWork(C.R, Others, T.cases(streamOfLaunch(C, Kernel, A, Given.Stream)),
             describe(Kernel), Given.Buffers);
  C.R.Log.trace().Events.back().RejectsHost = RejectsHost;
  C.M.Now.Reached = Before;
  C.M.mayThrow();
  // TileLang allocates the outputs that it is not given.
  if (With == Launcher::TileLang && !Given.Buffers.empty())
    return tensorLike(C, Given.Buffers.front().Tensor);
  return With == Launcher::Triton ? compiledForCurrentDevice(C, Kernel)
                                  : none(T);
}

/// The addresses that it is given as numbers are not compared.
static Term launchThroughFfi(Context &C, Term Kernel, const Arguments &A) {
  const llvm::SmallVector<Term> Tensors = tensorsAmong(C, A.all());
  if (Tensors.empty())
    return launch(C, Kernel, A);
  Term Entered = enter(C, evalGuardOf(C, {{combine(C, Tensors)}}));
  Term Result = launch(C, Kernel, A);
  leave(C, Entered);
  return Result;
}

Term evalWarmUp(Context &C, const Arguments &A) {
  return compiledForCurrentDevice(C, A.get(0));
}

Term evalLaunch(Context &C, const Arguments &A) {
  return launch(C, A.get(0), A.withoutFirst());
}

Term evalTileLaunch(Context &C, const Arguments &A) {
  Term Given = A.get(3, "kernel_args");
  if (!Given || !A.get(2, "kernel"))
    return evalUnknownLaunch(C, A);
  Arguments Own = readArguments(C, C.T.object(type::Spread, Given));
  Own.Keywords.emplace_back("stream", first(C, A, "stream"));
  return forEachCase(C, A.get(2, "kernel"), [&](Term Leaf) {
    return callKernel(C,
                      Leaf->is(type::Kernel)
                          ? Leaf
                          : kernel(C, Launcher::Tile, "", C.T.Absent),
                      Own);
  });
}

static Term toC(Context &C, Term Value) {
  Terms &T = C.T;
  return T.map(T.toNumber(narrow(C, Value)), [&](Term Leaf) {
    if (Leaf->is(type::None) || Leaf->is(type::Stream))
      return streamOf(C, Leaf);
    if (Leaf->is(role::Tensor))
      return pointerInto(T, partsOf(T, Leaf));
    return Leaf->is(TermKind::Object) && !Leaf->is(role::Stream) ? unknown(C)
                                                                 : Leaf;
  });
}

static Term callC(Context &C, StringRef Name, const Arguments &A) {
  Terms &T = C.T;
  const LinkedFunction *F = C.Loaded.Symbols.lookup(Name);
  if (!F) {
    LaunchArguments Given{C};
    for (Term Each : A.Positional)
      Given.add(T.True, Each, /*IsPointer=*/false);
    if (!Given.Buffers.empty())
      C.R.Log.record(EventKind::Doubt, Given.Buffers,
                     Name.empty()
                         ? "it is not known which C function is called"
                         : ("'" + Name + "' has no body in the sources").str());
    return unknown(C);
  }
  llvm::SmallVector<Operand> Operands;
  for (auto [Position, Value] : llvm::enumerate(
           ArrayRef(A.Positional).take_front((*F)->Parameters.size())))
    Operands.push_back({toC(C, Value), F->parameterType(Position)});
  Term Result = C.R.Exec.call(C.R.P.function(F->Index), Operands,
                              {T.Absent, {*F->File, (*F)->Result}});
  return Result == T.Absent || Result->is(TermClass::Aggregate) ? unknown(C)
                                                                : Result;
}

const LinkedFunction *innerOp(Context &C) {
  for (const StackFrame *Each = C.R.At.Stack; Each; Each = Each->Caller)
    if (Each->Function != C.R.Log.trace().Entry &&
        C.Loaded.Offered.contains(Each->Function->Index))
      return Each->Function;
  return nullptr;
}

Term callKernel(Context &C, Term Kernel, const Arguments &A) {
  const llvm::scope_exit Mark([&C, First = C.R.Log.size()] {
    for (Event &E : llvm::drop_begin(C.R.Log.trace().Events, First)) {
      E.InnerOp = innerOp(C);
      E.RejectsHost |= C.IsDispatched;
    }
  });
  switch (Launcher(Kernel->Number)) {
  case Launcher::CLibrary:
    return unknown(C);
  case Launcher::CFunction:
    return callC(C, Kernel->Name, A);
  case Launcher::CuteFfi:
  case Launcher::CuteFfiOnCurrentStream:
    return launchThroughFfi(C, Kernel, A);
  case Launcher::TileLangFactory: {
    // In its newer style, the function takes the tensors themselves.
    Term Made =
        kernel(C, Launcher::TileLang, Kernel->Name, C.T.Absent, A.all());
    return tensorsAmong(C, A.all()).empty() ? Made : launch(C, Made, A);
  }
  case Launcher::Triton:
  case Launcher::Numba:
    // Without a grid, it is a helper that only other kernels can call.
    if (Kernel->operand(1) == C.T.Absent)
      return unknown(C);
    [[fallthrough]];
  default:
    return launch(C, Kernel, A);
  }
}

} // namespace samedev::analysis::python

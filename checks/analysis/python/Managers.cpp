// Context managers and generators.
//
// A run cannot be resumed. So a generator that manages a context is run up to
// its `yield` as the context is entered. As it is left, the device is put back,
// and the generator is run again from its start to its end.

#include "checks/analysis/python/Effects.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis::python {

/// What leaving takes: the state to restore, and a function to call then.
static constexpr Role Undo{"undo"};

static constexpr llvm::StringLiteral Flags[] = {DefaultDeviceFlag,
                                                CupyStreamFlag};

static Term saveState(Context &C) {
  Term Saved =
      C.T.withMember(C.R.Devices.save(), "stream", C.R.Devices.chosenStream());
  for (const StringRef Flag : Flags)
    Saved = C.T.withMember(Saved, Flag, C.M.read(C.M.flag(Flag)));
  return Saved;
}

static void restoreState(Context &C, Term Saved) {
  C.R.Devices.restore(Saved);
  for (const StringRef Flag : Flags)
    C.M.write(C.M.flag(Flag), C.T.member(Saved, Flag));
}

Term yield(Context &C, Term Value) {
  Generator *G = C.Yields;
  if (G && G->Mode == Generator::Collect) {
    add(C, G->Value, Value);
  } else if (G && G->Mode == Generator::Suspend) {
    Term IsThis = C.M.join(std::move(G->Suspended));
    G->Value = C.T.ite(IsThis, Value, G->Value);
    G->Suspended = std::exchange(C.M.Now, {});
  }
  return none(C.T);
}

void endGenerator(Context &C, size_t FirstEvent) {
  if (C.R.Log.hasSince(FirstEvent, EventKind::Work) &&
      C.R.Devices.current() != C.R.Log.trace().FirstDevice)
    C.R.Log.doubt(
        "a generator launches, and may run after its guard has ended");
}

static Term runGenerator(Context &C, Term Call, Generator::ModeType Mode) {
  Generator G = {Mode};
  const llvm::SaveAndRestore Running(C.Yields, &G);
  call(C, Call, {});
  if (Mode == Generator::Suspend && G.Suspended.Reached) {
    C.M.Now = std::move(G.Suspended);
    C.M.Now.Cells.popStack(C.M.top());
  }
  return G.Value ? G.Value : C.T.Absent;
}

/// A caller's stream may be on any device, which PyTorch makes current.
static void enterStream(Context &C, Term Stream) {
  Terms &T = C.T;
  forEachCase(C, Stream, [&](Term Leaf) {
    if (Leaf->is(role::Stream))
      C.R.Devices.set(Leaf->operand(0));
    else if (!Leaf->is(type::None))
      C.R.Log.record(EventKind::Approximation, {},
                     "it is not known which device a stream is on");
    if (!Leaf->is(type::None))
      C.R.Devices.chooseStream(Leaf);
    return T.Absent;
  });
}

static Term enterOne(Context &C, Term Manager) {
  Terms &T = C.T;
  Term Saved = saveState(C);
  const auto Entered = [&](Term Value, Term State, Term Then) {
    return tuple(T, {Value, T.object(Undo, {State, Then})});
  };
  if (Manager->is(type::Managing))
    return Entered(runGenerator(C, Manager->operand(0), Generator::Suspend),
                   Saved, Manager);
  if (Manager->is(type::Instance) &&
      findMember(C, Manager->operand(1), "__enter__") != T.Absent)
    return Entered(callMethod(C, Manager, "__enter__", {}), T.Absent, Manager);
  if (Manager->is(type::Handle) && Manager->Name == "<ExitStack>")
    return Entered(Manager, T.Absent, Manager);

  if (Manager->is(type::Guard) && Manager->operand(1) != T.Absent)
    enterStream(C, Manager->operand(1));
  else if (Manager->is(type::Guard))
    C.R.Devices.set(Manager->operand(0));
  else if (Manager->is(role::Stream))
    enterStream(C, Manager);
  else if (Manager->is(type::Stream))
    C.M.write(C.M.flag(CupyStreamFlag), Manager->operand(0));
  else if (Manager->is(type::Device))
    C.M.write(C.M.flag(DefaultDeviceFlag), Manager);
  else
    Saved = T.Absent;
  // What an unknown library makes of a device may be a guard.
  if (Manager->is(role::Pure) && Manager->Name == "given a device")
    C.R.Log.record(EventKind::Approximation, {},
                   "it is not known whether this context manager is a guard");
  const bool HoldsValue =
      Manager->is(type::Handle) && Manager->Name == "<nullcontext>";
  return Entered(HoldsValue ? Manager->operand(0) : Manager, Saved, T.Absent);
}

Term enter(Context &C, Term Manager) {
  return forEachCase(C, Manager, [&](Term Leaf) { return enterOne(C, Leaf); });
}

void leave(Context &C, Term Entered) {
  Terms &T = C.T;
  forEachCase(C, Entered, [&](Term Leaf) {
    if (!Leaf->is(type::Tuple))
      return T.Absent;
    Term Saved = Leaf->operand(1)->operand(0);
    Term Manager = Leaf->operand(1)->operand(1);
    if (Saved != T.Absent)
      restoreState(C, Saved);
    if (Manager->is(type::Managing))
      runGenerator(C, Manager->operand(0), Generator::Continue);
    else if (Manager->is(type::Instance))
      callMethod(C, Manager, "__exit__", {{none(T), none(T), none(T)}});
    else if (const auto Stacked =
                 Manager->is(type::Handle)
                     ? spellOut(C, elementsOf(C, Manager->operand(0)))
                     : std::nullopt)
      for (auto [IsThere, Each] : llvm::reverse(*Stacked))
        leave(C, T.ite(IsThere, Each, none(T)));
    return T.Absent;
  });
}

Term evalContextManager(Context &C, const Arguments &A) {
  return C.T.object(type::Managing, first(C, A));
}

Term evalNullContext(Context &C, const Arguments &A) {
  return named(C.T, type::Handle, "<nullcontext>",
               A.get(0) ? A.get(0) : none(C.T));
}

Term evalExitStack(Context &C, const Arguments & /*A*/) {
  return named(C.T, type::Handle, "<ExitStack>", collect(C, type::List, {}));
}

Term evalEnterContext(Context &C, const Arguments &A) {
  Term Entered = enter(C, first(C, A.withoutFirst()));
  add(C, A.get(0)->operand(0), Entered);
  return item(C, Entered, C.T.number(0));
}

} // namespace samedev::analysis::python

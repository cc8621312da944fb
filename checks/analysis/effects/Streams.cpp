// Effects that yield streams and handles, and which of them a call uses.

#include "checks/analysis/domain/Streams.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

/// Holds a handle's stream in a box, so that a null stream is not taken for
/// none at all.
static Term streamPlace(Interpreter &I, Term Handle) {
  return I.flag("stream of", Handle);
}

/// The stream that a value is, or that it has as a field. Null if neither.
static Term streamIn(Interpreter &I, const Operand &A) {
  if (A.Type.isStream())
    return I.T.toNumber(I.get(A));
  bool IsPointer = A.Type.is(TypeKind::Pointer);
  TypeRef Record = IsPointer ? A.Type.part() : A.Type;
  for (size_t N = 0; Record.is(TypeKind::Record) && N != Record->Parts.size();
       ++N)
    if (Record.part(N).isStream())
      return I.T.toNumber(I.T.member(IsPointer ? I.read(I.get(A)) : I.get(A),
                                     Record.partName(N)));
  return nullptr;
}

Term streamArgument(LibraryCall &C) {
  for (const Operand &A : C.Arguments)
    if (Term Stream = streamIn(C.I, A))
      return Stream;
  // PyTorch's C shim passes a stream as `void*`.
  const Operand *Untyped = C.named("stream");
  return Untyped && Untyped->Type.part().is(TypeKind::Void) &&
                 Untyped->Type.is(TypeKind::Pointer)
             ? C.T.toNumber(C.I.get(*Untyped))
             : nullptr;
}

static Term streamOfHandle(Interpreter &I, Term Handle) {
  Terms &T = I.T;
  return T.map(Handle, [&](Term Leaf) {
    Term Unset = Leaf->Name == OwnHandle
                     ? T.make(TermKind::Stream, Leaf->Operands, Leaf->Number,
                              UnsetStream)
                     : T.Absent;
    return T.map(T.toNumber(I.read(streamPlace(I, Leaf))), [&](Term Set) {
      return Set->is(TermKind::Box) ? Set->operand(0) : Unset;
    });
  });
}

/// Some libraries' handles are integers.
static bool isHandle(Interpreter &I, const Operand &A) {
  return A.Type.isHandle() || (A.Type.is(TypeKind::Integer) &&
                               llvm::any_of(leaves(I.get(A)), [](Term Leaf) {
                                 return Leaf->Name == OwnHandle;
                               }));
}

static Term newStream(LibraryCall &C, llvm::StringRef Name) {
  auto [Device, Mark] = deviceApplied(C);
  return C.T.make(TermKind::Stream, Device, Mark, Name);
}

/// The caller's current stream, unless the op has replaced it by a side stream
/// or the default one.
static Term currentStream(LibraryCall &C) {
  Terms &T = C.T;
  Term Callers = newStream(C, {});
  return T.map(C.I.chosenStream(), [&](Term Chosen) {
    if (!Chosen->is(TermKind::Stream) || Chosen->Name.empty())
      return Callers;
    return T.ite(T.equal(Chosen->operand(0), Callers->operand(0)), Chosen,
                 Callers);
  });
}

llvm::SmallVector<Case> streamsOf(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  Term Stream = nullptr;
  if (C.F.Effect == Effect::WorkUnlessHost) {
    // Of a project's own policy nothing is known.
    if (C.type(0).has(model::Trait::StreamPolicy))
      Stream = T.toNumber(I.peek(C.Arguments.front()));
    else if (llvm::StringRef(C.type(0)->Name).starts_with("thrust::"))
      Stream = T.number(0);
    return Stream ? T.cases(Stream) : llvm::SmallVector<Case>();
  }

  Stream = streamArgument(C);
  // ATen's own launchers ask for the current stream.
  if (!Stream && C.has(model::Trait::FollowsTorch))
    return T.cases(currentStream(C));
  llvm::SmallVector<Case> Used;
  for (const Operand &A : C.Arguments)
    if (isHandle(I, A)) {
      Term Handle = T.toNumber(I.get(A));
      llvm::copy_if(T.cases(Handle), std::back_inserter(Used),
                    [](const Case &Each) { return !Each.Value->IsEnumerated; });
      Stream = Stream ? Stream : streamOfHandle(I, Handle);
    }
  if (Stream)
    llvm::append_range(Used, T.cases(Stream));
  return Used;
}

static Term obtain(LibraryCall &C, Term Stream) {
  // The runtime's output comes first, and that of PyTorch's C shim last.
  size_t Output = C.isWritable(0) ? 0 : C.Arguments.size() - 1;
  if (C.Result.Type.is(TypeKind::Stream))
    Output = C.Arguments.size();
  return C.produce(Output, Stream);
}

Term streamEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::GetStream:
    return obtain(C, currentStream(C));
  case Effect::GetSideStream:
    return obtain(C, newStream(C, SideStream));
  case Effect::WrapStream: {
    // A stream stays on its device, whichever the wrapper is told.
    Term Foreign = newStream(C, {});
    return C.yield(T.map(T.toNumber(C.value(0)), [&](Term Leaf) {
      return Leaf->is(TermKind::Stream) ? Leaf : Foreign;
    }));
  }
  case Effect::SetCurrentStream:
    I.chooseStream(C.value(0));
    return C.Result.Type.is(TypeKind::Void) ? T.Absent : T.number(0);
  case Effect::GetDefaultStream:
    return obtain(C, newStream(C, DefaultStream));
  case Effect::CreateHandle:
    return obtain(C, newStream(C, OwnHandle));
  case Effect::StreamNumber:
    return T.map(C.value(0), [&](Term Leaf) {
      return Leaf->is(TermKind::Stream)
                 ? T.make(TermKind::Stream, Leaf->Operands,
                          I.addOrigin(C.F->Name), StreamNumber)
                 : I.fresh();
    });
  case Effect::SetStream:
    I.write(T.map(T.toNumber(C.value(0)),
                  [&](Term Handle) { return streamPlace(I, Handle); }),
            I.box(C.value(1)));
    return I.fresh();
  case Effect::StreamOfHandle: {
    // PyTorch's handles stand for the stream that they carry.
    Term Handle = T.toNumber(C.value(0));
    return C.produce(1, T.map(Handle, [&](Term Leaf) {
      return T.map(streamOfHandle(I, Leaf),
                   [&](Term Set) { return Set == T.Absent ? Leaf : Set; });
    }));
  }
  case Effect::OnStream:
    return C.yield(C.type(1).isStream() ? C.value(1) : T.number(0));
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis

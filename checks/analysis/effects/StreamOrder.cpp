// Effects that order streams against each other and the host, and copies, which
// wait in a stream without being device work.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

void synchronize(Interpreter &I, llvm::ArrayRef<Case> Streams) {
  if (Event *E = I.record(EventKind::Synchronize))
    E->Streams.assign(Streams);
}

static llvm::SmallVector<Case> casesOf(Terms &T, Term Stream) {
  return Stream ? T.cases(Stream) : llvm::SmallVector<Case>();
}

static void recordOrder(Interpreter &I, EventKind Kind, Term Stream,
                        Term CudaEvent) {
  if (Event *E = I.record(Kind)) {
    E->Streams.assign(casesOf(I.T, Stream));
    E->Global = CudaEvent;
  }
}

static Term eventArgument(LibraryCall &C) {
  return C.T.toNumber(C.value(C.type(0).isStream() ? 1 : 0));
}

static Term status(LibraryCall &C) {
  return C.Result.Type.is(TypeKind::Void) ? C.T.Absent : C.I.fresh();
}

/// The target comes first. A fill has no source.
static Term transfer(LibraryCall &C) {
  Interpreter &I = C.I;
  llvm::SmallVector<Operand, 2> Ends = {C.Arguments.front()};
  for (auto [Parameter, A] : llvm::zip(C.F->Parameters, C.Arguments))
    if (llvm::StringRef(Parameter.Name).starts_with("src") && Ends.size() == 1)
      Ends.push_back(A);

  Term Stream = streamArgument(C);
  llvm::SmallVector<Case> Streams = C.T.cases(Stream ? Stream : C.T.number(0));
  llvm::SmallVector<Buffer> Buffers;
  for (const Operand &End : Ends)
    for (auto [Outer, Leaf] : C.T.cases(I.get(End)))
      if (Leaf->is(TermKind::Data))
        for (auto [When, Device] :
             C.T.cases(partsOf(C.T, Leaf->operand(0)).Index))
          Buffers.push_back({C.T.mkAnd(Outer, When), Leaf->operand(0), Device});
  llvm::StringRef Name = model::withoutStreamSuffix(C.F->Name);
  Name.consume_back("_v2");
  if (Event *E = I.record(EventKind::Transfer, Buffers, "'" + Name.str() + "'"))
    E->Streams.assign(Streams);
  if (C.has(model::Trait::Synchronizes))
    synchronize(I, Streams);

  if (Ends.size() == 2) {
    LibraryCall Copy{I, C.T, C.F, Ends, C.Result};
    copyMemory(Copy);
  }
  return status(C);
}

Term orderEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  switch (C.F.Effect) {
  case Effect::Transfer:
    return transfer(C);
  case Effect::CreateEvent:
    return C.yield(I.fresh());
  case Effect::RecordEvent: {
    Term Stream = streamArgument(C);
    recordOrder(I, EventKind::Record, Stream ? Stream : I.chosenStream(),
                eventArgument(C));
    return status(C);
  }
  case Effect::WaitForEvent:
    recordOrder(I, EventKind::Wait, streamArgument(C), eventArgument(C));
    return status(C);
  case Effect::WaitForStream: {
    Term CudaEvent = I.fresh();
    recordOrder(I, EventKind::Record, C.T.toNumber(C.value(1)), CudaEvent);
    recordOrder(I, EventKind::Wait, C.T.toNumber(C.value(0)), CudaEvent);
    return status(C);
  }
  case Effect::Synchronize:
    synchronize(I, casesOf(C.T, streamArgument(C)));
    return status(C);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis

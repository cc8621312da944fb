#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

/// The cell, heap cell or box that a pointer leads into.
static Term objectAt(RunContext &R, Term Pointer) {
  Term Whole = wholeOf(Pointer);
  return Whole->is(Symbol) ? R.M.heap(Whole) : Whole;
}

/// Any other global may be `__managed__`, which leaves no trace in the facts.
static bool isHostGlobal(RunContext &R, Term Whole) {
  if (!Whole->is(Heap) || !Whole->operand(0)->is(role::Global))
    return false;
  const GlobalVariable &G = R.P.global(Whole->operand(0)->Number);
  TypeRef Type(*G.File, G.Facts->Type);
  return !G.Facts->IsOnDevice && Type.is(facts::TypeKind::List) &&
         (G.IsConstant || !Type->Length);
}

bool isOnHost(RunContext &R, Term Pointer) {
  Term Whole = objectAt(R, Pointer);
  if (!Whole->is(Cell) && !Whole->is(Box) && !R.Heap.isAllocated(Whole) &&
      !isHostGlobal(R, Whole))
    return false;
  // The elements of a view lie wherever it points.
  return !Pointer->is(Element) ||
         llvm::none_of(
             leaves(R.T.contentsOf(R.M.read(Pointer->operand(0)))),
             [](Term Leaf) { return Leaf->is(Data) || Leaf->is(Opaque); });
}

static void findHostMemory(RunContext &R, Term Outer, Term Value, bool IsField,
                           llvm::SmallVector<Buffer> &Found) {
  Terms &T = R.T;
  if (Value->isCondition() || (Value->IsPointerFree && IsField &&
                               !Value->is(Symbol) && !Value->is(Record)))
    return;
  for (auto [Chosen, Leaf] : T.cases(Value)) {
    Term When = T.mkAnd(Outer, Chosen);
    if (Leaf->is(Record))
      for (Term Part : Leaf->Operands.drop_front())
        findHostMemory(R, When, Part->operand(0), /*IsField=*/true, Found);
    // A struct may point back to host objects that no kernel reads. An array
    // of the host's is there to be read.
    if ((IsField && !Leaf->is(Element) && !Leaf->is(Symbol)) ||
        !isOnHost(R, Leaf))
      continue;
    TensorParts Parts =
        hostTensor(T, T.symbol(role::Pure, "host memory", objectAt(R, Leaf)));
    Found.push_back({When, makeTensor(T, Parts), Parts.Index});
  }
}

void findHostMemory(RunContext &R, Term Argument,
                    llvm::SmallVector<Buffer> &Found) {
  findHostMemory(R, R.T.True, Argument, /*IsField=*/false, Found);
}

/// The path without its last steps that say nothing of devices.
static const Path *lastAboutDevices(const Path *Reached) {
  while (Reached->Before && !Reached->Last->IsRelevant)
    Reached = Reached->Before;
  return Reached;
}

static constexpr llvm::StringLiteral ManagedFlag = "managed";

void noteManaged(RunContext &R, Term Storage, Term IsManaged) {

  R.M.write(R.M.flag(ManagedFlag, Storage), IsManaged);
}

void recordHostAccess(RunContext &R, Term Pointer) {
  Terms &T = R.T;
  if (Pointer->IsPointerFree || !R.M.isLive() ||
      (!Pointer->is(Data) && !Pointer->is(Ite)))
    return;
  llvm::SmallVector<Buffer> Buffers;
  for (auto [Outer, Leaf] : T.cases(Pointer)) {
    if (!Leaf->is(Data))
      continue;
    TensorParts Parts = partsOf(T, Leaf->operand(0));
    if (Term Managed = R.M.flag(ManagedFlag, Parts.Storage);
        R.M.isUsed(Managed))
      Outer = T.mkAnd(Outer, T.mkNot(T.toCondition(R.M.read(Managed))));
    for (auto [When, Device] : T.cases(Parts.Index))
      if (Device != T.number(-1) && Outer != T.False)
        Buffers.push_back({T.mkAnd(Outer, When), Leaf->operand(0), Device});
  }
  if (Buffers.empty())
    return;

  // A CPU kernel reads one tensor over and over, and the first read decides.
  constexpr size_t MaxLookBack = 16;
  for (const Event &E : R.Log.events().take_back(MaxLookBack))
    if (E.Kind == EventKind::HostAccess && E.Stack == R.At.Stack &&
        llvm::equal(E.Buffers, Buffers) &&
        lastAboutDevices(E.Reached) == lastAboutDevices(R.M.Now.Reached))
      return;
  R.Log.record(EventKind::HostAccess, Buffers);
}

} // namespace samedev::analysis

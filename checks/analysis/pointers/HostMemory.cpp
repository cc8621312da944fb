#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

/// The cell, heap cell or box that a pointer leads into.
static Term wholeOf(Interpreter &I, Term Pointer) {
  while (Pointer->is(Field) || Pointer->is(Element))
    Pointer = Pointer->operand(0);
  return Pointer->is(Symbol) ? I.heap(Pointer) : Pointer;
}

/// Any other global may be `__managed__`, which leaves no trace in the facts.
static bool isHostGlobal(Interpreter &I, Term Whole) {
  if (!Whole->is(Heap) || !Whole->operand(0)->is(Role::Global))
    return false;
  const GlobalVariable &G = I.P.global(Whole->operand(0)->Number);
  TypeRef Type(*G.File, G.Facts->Type);
  return !G.Facts->IsOnDevice && Type.is(facts::TypeKind::List) &&
         (G.IsConstant || !Type->Length);
}

bool isOnHost(Interpreter &I, Term Pointer) {
  Term Whole = wholeOf(I, Pointer);
  if (!Whole->is(Cell) && !Whole->is(Box) && !I.Allocated.contains(Whole) &&
      !isHostGlobal(I, Whole))
    return false;
  // The elements of a view lie wherever it points.
  return !Pointer->is(Element) ||
         llvm::none_of(
             leaves(I.T.contentsOf(I.read(Pointer->operand(0)))),
             [](Term Leaf) { return Leaf->is(Data) || Leaf->is(Opaque); });
}

static void findHostMemory(Interpreter &I, Term Outer, Term Value, bool IsField,
                           llvm::SmallVector<Buffer> &Found) {
  Terms &T = I.T;
  if (Value->isCondition() || (Value->IsPointerFree && IsField &&
                               !Value->is(Symbol) && !Value->is(Record)))
    return;
  for (auto [Chosen, Leaf] : T.cases(Value)) {
    Term When = T.mkAnd(Outer, Chosen);
    if (Leaf->is(Record))
      for (Term Part : Leaf->Operands.drop_front())
        findHostMemory(I, When, Part->operand(0), /*IsField=*/true, Found);
    // A struct may point back to host objects that no kernel reads. An array
    // of the host's is there to be read.
    if ((IsField && !Leaf->is(Element) && !Leaf->is(Symbol)) ||
        !isOnHost(I, Leaf))
      continue;
    TensorParts Parts =
        hostTensor(T, T.symbol(Role::Pure, "host memory", wholeOf(I, Leaf)));
    Found.push_back({When, makeTensor(T, Parts), Parts.Index});
  }
}

void findHostMemory(Interpreter &I, Term Argument,
                    llvm::SmallVector<Buffer> &Found) {
  findHostMemory(I, I.T.True, Argument, /*IsField=*/false, Found);
}

/// The path without its last steps that say nothing of devices.
static const Path *lastAboutDevices(const Path *Reached) {
  while (Reached->Before && !Reached->Last->IsAboutDevices)
    Reached = Reached->Before;
  return Reached;
}

static constexpr llvm::StringLiteral ManagedFlag = "managed";

void noteManaged(Interpreter &I, Term Storage, Term IsManaged) {
  I.MayBeManaged.insert(Storage);
  I.write(I.flag(ManagedFlag, Storage), IsManaged);
}

void recordHostAccess(Interpreter &I, Term Pointer) {
  Terms &T = I.T;
  if (Pointer->IsPointerFree || !I.isLive() ||
      (!Pointer->is(Data) && !Pointer->is(Ite)))
    return;
  llvm::SmallVector<Buffer> Buffers;
  for (auto [Outer, Leaf] : T.cases(Pointer)) {
    if (!Leaf->is(Data))
      continue;
    TensorParts Parts = partsOf(T, Leaf->operand(0));
    if (I.MayBeManaged.contains(Parts.Storage))
      Outer = T.mkAnd(Outer, T.mkNot(T.toCondition(
                                 I.read(I.flag(ManagedFlag, Parts.Storage)))));
    for (auto [When, Device] : T.cases(Parts.Index))
      if (Device != T.number(-1) && Outer != T.False)
        Buffers.push_back({T.mkAnd(Outer, When), Leaf->operand(0), Device});
  }
  if (Buffers.empty())
    return;

  // A CPU kernel reads one tensor over and over, and the first read decides.
  constexpr size_t MaxLookBack = 16;
  for (const Event &E : llvm::ArrayRef(I.Events).take_back(MaxLookBack))
    if (E.Kind == EventKind::HostAccess && E.Stack == I.Stack &&
        llvm::equal(E.Buffers, Buffers) &&
        lastAboutDevices(E.Reached) == lastAboutDevices(I.Now.Reached))
      return;
  I.record(EventKind::HostAccess, Buffers);
}

} // namespace samedev::analysis

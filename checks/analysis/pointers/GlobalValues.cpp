#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

Term globalIn(Term Value) {
  Term Root = rootOf(Value);
  if (Root->is(role::CallResult))
    return globalIn(Root->operand(0));
  return Root->is(role::Global) ? Root : nullptr;
}

Term globalOfDevice(Term Device) {
  return Device->is(role::Device) || (Device->is(role::StreamDevice))
             ? globalIn(Device->operand(0))
             : nullptr;
}

/// The type of a part of a global, or the blank type if it is not known.
static TypeRef typeOf(const GlobalVariable &G, Term Part) {
  TypeRef Blank(*G.File, 0);
  if (!Part->is(role::Member) && !Part->is(role::Element))
    return Blank;
  if (Part->operand(0)->is(role::Global))
    return {*G.File, G.Facts->Type};
  TypeRef Whole = typeOf(G, Part->operand(0));
  if (Part->is(role::Element) || Part->Name == ValueField)
    return Whole.part();
  for (size_t N = 0; N != Whole->Parts.size(); ++N)
    if (Whole.partName(N) == Part->Name)
      return Whole.part(N);
  return Blank;
}

/// What this call has put in the global shows what an earlier one did.
static llvm::SmallVector<Buffer> memoryKept(RunContext &R, Term Global) {
  return memoryIn(R, Operand{R.M.read(R.M.heap(Global)),
                             {*R.P.global(Global->Number).File, 0}});
}

bool mayPointToGpu(RunContext &R, Term Value) {
  Term Global = globalIn(Value);
  const GlobalVariable &G = R.P.global(Global->Number);
  TypeRef Type = typeOf(G, Value);
  if (G.Facts->IsOnDevice || Type.isPlain() || Type.isStream() ||
      Type.isHandle() || Type.is(TypeKind::Callable))
    return false;

  llvm::SmallVector<Buffer> Kept = memoryKept(R, Global);
  if (!Kept.empty())
    return llvm::any_of(
        Kept, [&](const Buffer &B) { return B.Device != R.T.number(-1); });
  // Text, and a pointer to an opaque type such as a descriptor, are the host's.
  return Type.is(TypeKind::Pointer) && Type.part().isPlain() &&
         !Type.part().isCharacter() && !G.IsConstant;
}

bool isKnownMemory(RunContext &R, Term Pointer) {
  return mayPointToGpu(R, Pointer) || !memoryKept(R, globalIn(Pointer)).empty();
}

} // namespace samedev::analysis

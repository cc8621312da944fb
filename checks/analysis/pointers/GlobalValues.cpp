#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

Term globalIn(Term Value) {
  Term Root = rootOf(Value);
  if (Root->is(Role::Pure) && Root->Name.contains("::") &&
      !Root->Operands.empty())
    return globalIn(Root->operand(0));
  return Root->is(Role::Global) ? Root : nullptr;
}

Term globalOfDevice(Term Device) {
  return Device->is(Role::Device) ||
                 (Device->is(Role::Size) && Device->Name == "device")
             ? globalIn(Device->operand(0))
             : nullptr;
}

/// The type of a part of a global, or the blank type if it is not known.
static TypeRef typeOf(const GlobalVariable &G, Term Part) {
  TypeRef Blank(*G.File, 0);
  if (!Part->is(Role::Member) && !Part->is(Role::Element))
    return Blank;
  if (Part->operand(0)->is(Role::Global))
    return {*G.File, G.Facts->Type};
  TypeRef Whole = typeOf(G, Part->operand(0));
  if (Part->is(Role::Element) || Part->Name == ValueField)
    return Whole.part();
  for (size_t N = 0; N != Whole->Parts.size(); ++N)
    if (Whole.partName(N) == Part->Name)
      return Whole.part(N);
  return Blank;
}

/// What this call has put in the global shows what an earlier one did.
static llvm::SmallVector<Buffer> memoryKept(Interpreter &I, Term Global) {
  return memoryIn(I, Operand{I.read(I.heap(Global)),
                             {*I.P.global(Global->Number).File, 0}});
}

bool mayPointToGpu(Interpreter &I, Term Value) {
  Term Global = globalIn(Value);
  const GlobalVariable &G = I.P.global(Global->Number);
  TypeRef Type = typeOf(G, Value);
  if (G.Facts->IsOnDevice || Type.isPlain() || Type.isStream() ||
      Type.isHandle() || Type.is(TypeKind::Callable))
    return false;

  llvm::SmallVector<Buffer> Kept = memoryKept(I, Global);
  if (!Kept.empty())
    return llvm::any_of(
        Kept, [&](const Buffer &B) { return B.Device != I.T.number(-1); });
  // Text, and a pointer to an opaque type such as a descriptor, are the host's.
  return Type.is(TypeKind::Pointer) && Type.part().isPlain() &&
         Type.part()->Name != "char" && !G.IsConstant;
}

bool isKnownMemory(Interpreter &I, Term Pointer) {
  return mayPointToGpu(I, Pointer) || !memoryKept(I, globalIn(Pointer)).empty();
}

} // namespace samedev::analysis

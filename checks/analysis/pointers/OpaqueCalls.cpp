#include "checks/analysis/pointers/OpaqueCalls.h"
#include "checks/analysis/pointers/Escapes.h"
#include "checks/analysis/pointers/PointsTo.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::TypeKind;
using llvm::ArrayRef;

Term callOpaque(RunContext &R, ArrayRef<Operand> Arguments,
                const Operand &Result, const std::string &Why,
                const LinkedFunction *F) {
  Terms &T = R.T;
  R.M.mayThrow();
  llvm::SmallVector<Operand> Typed(Arguments);
  if (F && (*F)->HasObject && !Typed.empty())
    Typed.front().Type = F->parameterType(0);

  if (R.IsLoading) {
    // Whatever it registers goes unseen, so it stands in for those ops.
    std::string Name = F ? (*F)->Name : "(unknown)";
    if (!F && Typed.size() > 1 && Typed[1].Value->is(TermKind::Text))
      Name = Typed[1].Value->Name.split('(').first;
    if (llvm::any_of(Typed, [](const Operand &A) {
          return A.Type.is(TypeKind::Registrar);
        }))
      R.Ops.add({Name, "", R.At.Here,
                 F && !F->is(FunctionKind::Library) ? F : nullptr});
    registerHandedOn(R, Typed);
  }

  bool MayUseDevice = !F || !(*F)->KeepsDevice;
  llvm::SmallVector<Buffer> Buffers = exposedBy(R, Typed);
  bool MayLaunch =
      MayUseDevice &&
      (hasUnknownMemory(R, Typed) || llvm::any_of(Typed, [](const Operand &A) {
         return A.Type.isStream() || A.Type.isHandle();
       }));
  if (MayLaunch || !Buffers.empty())
    if (Event *E = R.Log.record(EventKind::Doubt, Buffers, Why)) {
      E->Unseen = F;
      E->IsUnconditional = MayLaunch && Buffers.empty();
    }
  // Code of the project's may do anything, even if it is given nothing.
  if (Event *E = MayUseDevice ? R.Log.record(EventKind::UnknownDevice, {}, Why)
                              : nullptr) {
    E->Unseen = F;
    E->IsUnconditional = !F || !F->is(FunctionKind::Library);
  }
  // `evalConservatively` does the rest for a library.
  if (F && F->is(FunctionKind::Library))
    return T.Absent;
  if (!R.IsLoading)
    runHandedOn(R, Typed, Thread::Unknown,
                F ? "'" + (*F)->Name + "'" : "an indirect call");

  for (auto [Position, A] : llvm::enumerate(Typed)) {
    if (!F || Position >= (*F)->Parameters.size() ||
        !(*F)->Parameters[Position].IsWritable)
      continue;
    // Tensors stay as they are: to be given one is a doubt already.
    if (R.M.read(A.Value)->IsPointerFree && !A.Type.holdsTensors())
      R.M.write(A.Value, unknownValue(R, A.Type));
  }
  Term Value = unknownValue(R, Result.Type);
  return Result.IsPlace ? R.M.box(Value) : Value;
}

} // namespace samedev::analysis

#include "checks/queries/Frames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace samedev {

using namespace analysis;

Position positionOf(Site Where) {
  return {Where.path().str(), Where.Loc.Line, Where.Loc.Column};
}

Site startOf(const StackFrame &Frame) {
  return {Frame.Function->File, Frame.Function->Facts->BodyLoc};
}

const StackFrame *namedFrame(const StackFrame *Stack) {
  while (Stack && Stack->Caller && Stack->Function->Facts->IsLambda)
    Stack = Stack->Caller;
  return Stack;
}

const StackFrame *commonFrame(const StackFrame *A, const StackFrame *B) {
  llvm::SmallPtrSet<const StackFrame *, 16> Outer;
  for (; A; A = A->Caller)
    Outer.insert(A);
  while (B && B->Caller && !Outer.contains(B))
    B = B->Caller;
  return B;
}

const StackFrame *calleeOf(const StackFrame *Frame, const StackFrame *Stack) {
  while (Stack && Stack->Caller != Frame)
    Stack = Stack->Caller;
  return Stack;
}

Site writtenAt(const Event &E) {
  return E.InMacro.isValid() ? E.InMacro : E.At;
}

Site siteIn(const StackFrame *Frame, const StackFrame *Stack, Site At) {
  // A lambda's body is written inside the function that defines it.
  Site Where = At;
  for (const StackFrame *A = Stack; A && A != Frame; A = A->Caller)
    if (!A->Function->Facts->IsLambda)
      Where = A->CalledAt;
  return Where;
}

} // namespace samedev

#include "checks/lint/CallTensors.h"

namespace samedev {

using namespace analysis;

/// The outermost element on the path whose index is no number, or null.
static Term firstArbitraryElement(Term Path) {
  Term Found = nullptr;
  for (; Path != rootOf(Path); Path = Path->operand(0))
    if (Path->is(role::Element) && !Path->operand(1)->is(TermKind::Number))
      Found = Path;
  return Found;
}

void CallTensors::add(const TensorArgument &A, Term Path, Term IsPresent) {
  Terms &T = C.T;
  if (Term Element = firstArbitraryElement(Path)) {
    Term Size = T.sizeOf(Element->operand(0));
    const int64_t Length = Lengths.try_emplace(Size, 1).first->second;
    for (int64_t N = 0; N != Length; ++N) {
      const auto Fix = [&](Term Part) {
        return Part == Element->operand(1) ? T.number(N) : nullptr;
      };
      add(A, T.rewrite(Path, Fix),
          T.mkAnd(T.less(T.number(N), Size), T.rewrite(IsPresent, Fix)));
    }
    return;
  }
  const TensorParts Parts = partsOf(T, Path);
  const bool IsPython = C.Op.Entry->File->PythonModule.has_value();
  // In C++, an optional's value may be undefined. In Python, that is `None`.
  Term IsExpected =
      IsPython ? T.truth(!A.IsOptional) : T.rewrite(IsPresent, [&](Term Part) {
        return Part->is(role::Defined) ? T.number(1) : nullptr;
      });
  for (const Buffer &B : At.Buffers)
    if (B.Device == Parts.Index)
      IsExpected = T.mkOr(IsExpected, C.isLive(B));
  All.push_back(
      {&A, Path, Parts, T.mkAnd(IsPresent, Parts.IsDefined), IsExpected});
}

void CallTensors::list() {
  llvm::SmallSetVector<const TensorArgument *, 16> Arguments(
      llvm::from_range, llvm::make_pointer_range(C.Op.Arguments));
  for (const Buffer &B : callersBuffers(At))
    Arguments.insert(&C.argumentOf(B));
  // Python may index a list whose size it never asks for, so only the elements
  // that the event has are known.
  const bool IsPython = C.Op.Entry->File->PythonModule.has_value();
  All.clear();
  for (const TensorArgument *A : Arguments) {
    // A gradient has no position, and as a rule no device of its own.
    const bool IsGradient = rootOf(A->Tensor)->Number < 0;
    if ((!IsGradient || C.involves(At, *A)) &&
        (!IsPython || !firstArbitraryElement(A->Tensor)))
      add(*A, A->Tensor, A->IsPresent);
  }
  for (const Buffer &B : callersBuffers(At)) {
    Term Path = callerTensorOf(B.Device);
    if (Term Element = IsPython ? firstArbitraryElement(Path) : nullptr)
      All.push_back({&C.argumentOf(B), Path, partsOf(C.T, Path), B.When, B.When,
                     Element->operand(1)});
  }
}

bool CallTensors::grow(Valuation &Values) {
  bool Grows = false;
  for (auto &[Size, Length] : Lengths)
    if (const int64_t Found = Values.valueOf(Size); Found > Length) {
      Length = std::min(Found, MaxLength);
      Grows = true;
    }
  if (Grows)
    list();
  return Grows;
}

} // namespace samedev

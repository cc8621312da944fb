#include "checks/analysis/values/Operators.h"
#include "checks/analysis/values/TensorWalk.h"
#include "checks/analysis/values/Values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace samedev::analysis {

using enum TermKind;
using facts::Operator;

static std::optional<int64_t> fold(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operator::Multiply:
    return llvm::checkedMul(A, B);
  case Operator::Divide:
    return B > 0 ? std::optional(A / B) : std::nullopt;
  case Operator::Remainder:
    return B > 0 ? std::optional(A % B) : std::nullopt;
  case Operator::BitAnd:
    return A & B;
  case Operator::BitOr:
    return A | B;
  case Operator::BitXor:
    return A ^ B;
  default:
    return std::nullopt;
  }
}

/// Whether it points into memory at an offset that is not followed.
static bool isUntracked(Term A) {
  return !A->IsScalar && llvm::any_of(leaves(A), [](Term Leaf) {
    return Leaf->is(Data) || Leaf->is(Opaque) || Leaf->is(Text);
  });
}

/// The condition, if the number is one converted to 0 or 1.
static Term asCondition(Terms &T, Term A) {
  if (A->isCondition())
    return A;
  bool IsBit = A->IsEnumerated && llvm::all_of(leaves(A), [](Term Leaf) {
                 return Leaf->Number == 0 || Leaf->Number == 1;
               });
  return IsBit ? T.toCondition(A) : nullptr;
}

static Term testEqual(RunContext &R, Term A, Term B) {
  Terms &T = R.T;
  if (!A->IsEnumerated && !B->IsEnumerated) {
    llvm::SmallVector<Buffer> Compared;
    addDevices(T, A, Compared);
    addDevices(T, B, Compared);
    if (!Compared.empty())
      R.Log.record(EventKind::Comparison, Compared);
  }
  Term Zero = T.number(0);
  return (!isUntracked(A) && !isUntracked(B)) || A == Zero || B == Zero
             ? T.equal(A, B)
             : R.M.freshCondition();
}

static Term testLess(RunContext &R, Term A, Term B, bool IsUnsigned) {
  Terms &T = R.T;
  if (isUntracked(A) || isUntracked(B))
    return R.M.freshCondition();
  if (!IsUnsigned || !A->IsScalar || !B->IsScalar)
    return T.less(A, B);
  // An unsigned number that has gone below zero is above all that have not.
  Term Zero = T.number(0);
  return T.ite(T.less(A, Zero), T.mkAnd(T.less(B, Zero), T.less(A, B)),
               T.mkOr(T.less(B, Zero), T.less(A, B)));
}

/// Arithmetic in which at least one operand is an address.
static Term onAddresses(RunContext &R, std::optional<Operator> Op, Term A,
                        Term B) {
  Terms &T = R.T;
  if (A->is(Element) && B->is(Element) && A->operand(0) == B->operand(0))
    return T.sum(A->operand(1), B->operand(1), -1);
  // An address that is kept as an integer is still one after it is moved or
  // aligned.
  bool TakesLowBits =
      Op == Operator::Remainder || (Op == Operator::BitAnd && B->is(Number) &&
                                    B->Number >= 0 && B->Number <= UINT16_MAX);
  if (!TakesLowBits && A->IsScalar != B->IsScalar)
    return A->IsScalar ? B : A;
  // Two addresses may make a third. Their difference is a plain number, unless
  // it leads from one tensor to another.
  bool IsDistance =
      (Op == Operator::Subtract || Op == Operator::Compare) &&
      (!A->is(Data) || !B->is(Data) ||
       partsOf(T, A->operand(0)).Storage == partsOf(T, B->operand(0)).Storage);
  return TakesLowBits || IsDistance || (A->IsPointerFree && B->IsPointerFree)
             ? R.M.fresh()
             : R.M.offset(R.M.fresh(), T.number(0));
}

static Term arithmetic(RunContext &R, Operator Op, Term A, Term B) {
  Terms &T = R.T;
  if (!A->IsScalar || !B->IsScalar)
    return onAddresses(R, Op, A, B);
  if (Op == Operator::Add || Op == Operator::Subtract ||
      Op == Operator::Compare)
    return T.sum(A, B, Op == Operator::Add ? 1 : -1);
  if (A->is(Number) && B->is(Number))
    if (std::optional<int64_t> Folded = fold(Op, A->Number, B->Number))
      return T.number(*Folded);
  if (Op == Operator::Multiply && (A->is(Number) || B->is(Number)))
    return A->is(Number) ? T.sum(T.number(0), B, A->Number)
                         : T.sum(T.number(0), A, B->Number);
  if (Op == Operator::BitAnd || Op == Operator::BitOr)
    if (Term Left = asCondition(T, A), Right = asCondition(T, B); Left && Right)
      return T.toNumber(Op == Operator::BitAnd ? T.mkAnd(Left, Right)
                                               : T.mkOr(Left, Right));
  return R.M.havocIfLarge(
      T.symbol(Op == Operator::Remainder ? role::Remainder : role::Pure,
               spellingOf(Op), {A, B}),
      MaxNumberWeight);
}

Term applyOperator(RunContext &R, Operator Op, llvm::ArrayRef<Term> Operands) {
  Terms &T = R.T;
  Term A = Operands.front();
  Term B = Operands.back();
  switch (Op) {
  case Operator::ToBool:
    return T.toCondition(A);
  case Operator::ToNumber:
    return T.toNumber(A);
  case Operator::Not:
    return T.mkNot(T.toCondition(A));
  case Operator::Offset:
    // An offset that is made of addresses leads wherever they do.
    return B->isPlace() ? B : R.M.offset(A, B);
  case Operator::Equal:
    return testEqual(R, A, B);
  case Operator::NotEqual:
    return T.mkNot(testEqual(R, A, B));
  case Operator::Less:
  case Operator::UnsignedLess:
    return testLess(R, A, B, Op == Operator::UnsignedLess);
  case Operator::Greater:
  case Operator::UnsignedGreater:
    return testLess(R, B, A, Op == Operator::UnsignedGreater);
  case Operator::LessOrEqual:
  case Operator::UnsignedLessOrEqual:
    return T.mkNot(testLess(R, B, A, Op == Operator::UnsignedLessOrEqual));
  case Operator::GreaterOrEqual:
  case Operator::UnsignedGreaterOrEqual:
    return T.mkNot(testLess(R, A, B, Op == Operator::UnsignedGreaterOrEqual));
  case Operator::Compare:
  case Operator::Add:
  case Operator::Subtract:
  case Operator::Multiply:
  case Operator::Divide:
  case Operator::Remainder:
  case Operator::BitAnd:
  case Operator::BitOr:
  case Operator::BitXor:
    A = T.toNumber(A);
    return arithmetic(R, Op, A, T.toNumber(B));
  }
  llvm_unreachable("unknown operator");
}

Term applyUninterpreted(RunContext &R, llvm::StringRef Name,
                        llvm::ArrayRef<Term> Operands) {
  Terms &T = R.T;
  if (Operands.size() != 2)
    return T.symbol(role::Pure, Name, Operands);
  Term A = T.toNumber(Operands[0]);
  Term B = T.toNumber(Operands[1]);
  if (!A->IsScalar || !B->IsScalar)
    return onAddresses(R, std::nullopt, A, B);
  return R.M.havocIfLarge(T.symbol(role::Pure, Name, {A, B}), MaxNumberWeight);
}

} // namespace samedev::analysis

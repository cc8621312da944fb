// C++'s built-in operators. Sums and comparisons are exact; the rest are folded
// on numbers, and otherwise only known to be functions of their operands.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace samedev::analysis {

using enum TermKind;

static std::optional<int64_t> fold(llvm::StringRef Operator, int64_t A,
                                   int64_t B) {
  if (Operator == "*")
    return llvm::checkedMul(A, B);
  if ((Operator == "/" || Operator == "%") && B > 0)
    return Operator == "/" ? A / B : A % B;
  return llvm::StringSwitch<std::optional<int64_t>>(Operator)
      .Case("&", A & B)
      .Case("|", A | B)
      .Case("^", A ^ B)
      .Default(std::nullopt);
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

Term Interpreter::apply(llvm::StringRef Operator,
                        llvm::ArrayRef<Term> Operands) {
  if (Operator == "bool")
    return T.toCondition(Operands[0]);
  if (Operator == "!")
    return T.mkNot(T.toCondition(Operands[0]));
  if (Operator == "int")
    return T.toNumber(Operands[0]);
  if (Operands.size() != 2)
    return T.symbol(Role::Pure, Operator, Operands);
  // An offset that is made of addresses leads wherever they do.
  if (Operator == "offset")
    return Operands[1]->Kind >= Cell ? Operands[1]
                                     : offset(Operands[0], Operands[1]);

  Term A = Operands[0];
  Term B = Operands[1];
  Term Zero = T.number(0);
  bool IsKnown = !isUntracked(A) && !isUntracked(B);
  if (Operator == "==" || Operator == "!=") {
    recordComparison(*this, A, B);
    Term Same =
        IsKnown || A == Zero || B == Zero ? T.equal(A, B) : freshCondition();
    return Operator == "==" ? Same : T.mkNot(Same);
  }
  // An unsigned number that has gone below zero is above all that have not.
  bool IsUnsigned =
      Operator.consume_front("unsigned") && A->IsScalar && B->IsScalar;
  auto Less = [&] {
    if (!IsKnown)
      return freshCondition();
    if (!IsUnsigned)
      return T.less(A, B);
    return T.ite(T.less(A, Zero), T.mkAnd(T.less(B, Zero), T.less(A, B)),
                 T.mkOr(T.less(B, Zero), T.less(A, B)));
  };
  if (Operator == ">" || Operator == "<=")
    std::swap(A, B);
  if (Operator == "<" || Operator == ">")
    return Less();
  if (Operator == "<=" || Operator == ">=")
    return T.mkNot(Less());

  A = T.toNumber(A);
  B = T.toNumber(B);
  bool IsDifference = Operator == "-" || Operator == "<=>";
  if (!A->IsScalar || !B->IsScalar) {
    if (A->is(Element) && B->is(Element) && A->operand(0) == B->operand(0))
      return T.sum(A->operand(1), B->operand(1), -1);
    // An address that is kept as an integer is still one after it is moved or
    // aligned.
    bool TakesLowBits =
        Operator == "%" || (Operator == "&" && B->is(Number) &&
                            B->Number >= 0 && B->Number <= UINT16_MAX);
    if (!TakesLowBits && A->IsScalar != B->IsScalar)
      return A->IsScalar ? B : A;
    // Two addresses may make a third. Their difference is a plain number,
    // unless
    // it leads from one tensor to another.
    IsDifference &=
        !A->is(Data) || !B->is(Data) ||
        partsOf(T, A->operand(0)).Storage == partsOf(T, B->operand(0)).Storage;
    return TakesLowBits || IsDifference ||
                   (A->IsPointerFree && B->IsPointerFree)
               ? fresh()
               : offset(fresh(), Zero);
  }
  if (Operator == "+" || IsDifference)
    return T.sum(A, B, IsDifference ? -1 : 1);
  if (A->is(Number) && B->is(Number))
    if (std::optional<int64_t> Folded = fold(Operator, A->Number, B->Number))
      return T.number(*Folded);
  if (Operator == "*" && (A->is(Number) || B->is(Number)))
    return A->is(Number) ? T.sum(Zero, B, A->Number)
                         : T.sum(Zero, A, B->Number);
  if (Operator == "&" || Operator == "|")
    if (Term Left = asCondition(T, A), Right = asCondition(T, B); Left && Right)
      return T.toNumber(Operator == "&" ? T.mkAnd(Left, Right)
                                        : T.mkOr(Left, Right));
  return havocIfLarge(T.symbol(Role::Pure, Operator, {A, B}), MaxNumberWeight);
}

} // namespace samedev::analysis

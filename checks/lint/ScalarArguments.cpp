#include "checks/lint/ScalarArguments.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace samedev {

using namespace analysis;

std::string indexedNameOf(Valuation &Values, Term Path) {
  if (Path == rootOf(Path))
    return Path->Name.str();
  std::string Whole = indexedNameOf(Values, Path->operand(0));
  if (Path->is(role::Element))
    return Whole + "[" + std::to_string(Values.valueOf(Path->operand(1))) + "]";
  if (Path->Name == ValueField)
    return Whole;
  return Whole == "this" ? Path->Name.str() : Whole + "." + Path->Name.str();
}

/// The part of an argument that the value is, if a caller could name it.
static Term argumentIn(Term Value) {
  Term Path = Value->is(role::AsNumber) ? Value->operand(0) : Value;
  for (Term Part = Path; Part != rootOf(Part); Part = Part->operand(0))
    if (Part->is(role::Element)
            ? !Part->operand(1)->is(TermKind::Number)
            : Part->Name != ValueField && Part->Name.contains('('))
      return nullptr;
  return rootOf(Path)->is(role::Argument) ? Path : nullptr;
}

/// Adds the caller's numbers in a sum. It fails if the sum has anything else
/// that an example does not give, such as a shape.
static bool addNumbers(Valuation &Values, Term Value,
                       llvm::SmallVectorImpl<Term> &Found) {
  Value = Values.leafOf(Value);
  if (Value->is(TermKind::Sum) || Value->is(TermKind::Scaled))
    return llvm::all_of(Value->Operands, [&](Term Part) {
      return addNumbers(Values, Part, Found);
    });
  if (argumentIn(Value)) {
    Found.push_back(Value);
    return true;
  }
  return Value->is(TermKind::Number) || Value->From->has(Role::IsRelevant) ||
         Value->From->has(Role::IsIndex) ||
         (Value->is(role::Size) && Value->Name == "size");
}

/// By each of the caller's numbers that matters, the comparisons and the
/// indices that make it so.
static llvm::MapVector<Term, llvm::SmallVector<Term>>
decisiveNumbers(Valuation &Values) {
  llvm::MapVector<Term, llvm::SmallVector<Term>> All;
  for (Term Reason : Values.reasons()) {
    llvm::ArrayRef<Term> Compared;
    if (Reason->is(TermKind::Equal) || Reason->is(TermKind::Less))
      Compared = Reason->Operands;
    else if (Reason->is(role::Element))
      Compared = Reason->Operands.drop_front();
    llvm::SmallVector<Term> Found;
    if (llvm::all_of(Compared, [&](Term Side) {
          return addNumbers(Values, Side, Found);
        }))
      for (Term Number : Found)
        All[Number].push_back(Reason->isCondition() ? Reason
                                                    : Compared.front());
  }
  return All;
}

/// Gives each number the plainest value that changes none of its reasons.
static llvm::MapVector<Term, int64_t> plainNumbers(Valuation &Values) {
  constexpr int64_t Plain[] = {0, 1, 2, 3, 4, 8, 16, 32, 64, -1};
  llvm::MapVector<Term, int64_t> Chosen;
  for (const auto &[Number, Reasons] : decisiveNumbers(Values)) {
    const int64_t *Found = llvm::find_if(Plain, [&](int64_t Value) {
      Chosen[Number] = Value;
      Valuation Trial([&](Term A) {
        return Chosen.contains(A) ? Chosen[A] : Values.valueOf(A);
      });
      return llvm::all_of(Reasons, [&](Term Reason) {
        return Trial.valueOf(Reason) == Values.valueOf(Reason);
      });
    });
    if (Found == std::end(Plain))
      Chosen[Number] = Values.valueOf(Number);
  }
  return Chosen;
}

std::vector<Example::Scalar>
decisiveScalars(Terms &T, Valuation &Values,
                const llvm::DenseSet<Term> &Tensors) {
  // In the order of the parameters. The last word on an argument stands.
  std::map<std::pair<int64_t, std::string>, decltype(Example::Scalar::Value)>
      Found;
  const auto Set = [&](Term Value, decltype(Example::Scalar::Value) To) {
    if (Term Path = argumentIn(Value);
        Path && !Tensors.contains(slotOf(T, Path)) &&
        !Tensors.contains(slotOf(T, valueOf(T, Path))))
      Found[{rootOf(Path)->Number, indexedNameOf(Values, Path)}] =
          std::move(To);
  };
  for (auto [Number, Value] : plainNumbers(Values))
    Set(Number, Value);
  for (Term Reason : Values.reasons())
    if (Reason->is(TermKind::Equal) && Values.holds(Reason))
      for (const size_t Side : {0, 1})
        if (Term Text = Values.leafOf(Reason->operand(Side));
            Text->is(TermKind::Text))
          Set(Values.leafOf(Reason->operand(1 - Side)), Text->Name.str());
  for (Term Reason : Values.reasons())
    if ((Reason->is(role::Defined) ||
         (Reason->is(role::Member) &&
          hasValue(T, Reason->operand(0)) == T.toCondition(Reason))) &&
        !Values.holds(Reason))
      Set(Reason->operand(0), std::nullopt);

  std::vector<Example::Scalar> All;
  All.reserve(Found.size());
  for (auto &[Key, Value] : Found)
    All.push_back({Key.second, std::move(Value)});
  return All;
}

} // namespace samedev

// What holds of every term. A build with assertions checks each as it is made.

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

static bool hasRightArity(const TermNode &Node) {
  constexpr size_t Any = SIZE_MAX;
  constexpr std::pair<size_t, size_t> Arities[] = {
#define TERM(Name, Spelling, Class, Fewest, Most) {Fewest, Most},
#include "checks/symbolic/TermKinds.def"
  };
  auto [Fewest, Most] = Arities[static_cast<size_t>(Node.Kind)];
  return Node.Operands.size() >= Fewest && Node.Operands.size() <= Most;
}

llvm::StringRef findDefect(const TermNode &Node) {
  using enum TermKind;
  llvm::ArrayRef<Term> Operands = Node.Operands;
  if (!hasRightArity(Node))
    return "it has too few operands, or too many";
  if ((Node.is(Symbol) || Node.is(Object)) == Node.is(role::None))
    return "symbols and objects have a role, and no other term has";

  auto Unless = [](bool Holds, llvm::StringRef Defect) {
    return Holds ? "" : Defect;
  };
  auto AreAll = [](llvm::ArrayRef<Term> Some, auto What) {
    return llvm::all_of(Some, [&](Term Each) { return Each->is(What); });
  };
  auto IsNotBefore = [](Term A, Term B) { return A->Name >= B->Name; };
  switch (Node.Kind) {
  case Not:
  case And:
  case Or:
    return Unless(AreAll(Operands, TermClass::Condition),
                  "an operand is no condition");
  case Equal:
  case Less:
    return Unless(!Operands[0]->isCondition() && !Operands[1]->isCondition(),
                  "it compares a condition");
  case Ite:
    return Unless(Operands[0]->isCondition() && !Operands[1]->isCondition() &&
                      !Operands[2]->isCondition(),
                  "it takes a condition, and two values that are none");
  case ForAll:
    return Unless(Operands[0]->is(Variable) && Operands[1]->isCondition(),
                  "it takes a variable and a condition");
  case Lambda:
    return Unless(Operands[0]->is(Variable), "it binds no variable");
  case Sum:
    return Unless(AreAll(Operands, Scaled), "a summand is not scaled");
  case Record:
    Operands.consume_front();
    return Unless(AreAll(Operands, Member) &&
                      std::ranges::adjacent_find(Operands, IsNotBefore) ==
                          Operands.end(),
                  "its members are not sorted by name, each once");
  default:
    return "";
  }
}

} // namespace samedev::analysis

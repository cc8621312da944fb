// The built-in operators that have a meaning in the facts.

#ifndef SAMEDEV_CHECKS_FACTS_OPERATORS_H
#define SAMEDEV_CHECKS_FACTS_OPERATORS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include <optional>

namespace samedev::facts {

enum class Operator : uint8_t {
#define OPERATOR(Name, Spelling) Name,
#include "checks/facts/Operators.def"
};

constexpr llvm::StringRef spellingOf(Operator Op) {
  constexpr llvm::StringRef Spellings[] = {
#define OPERATOR(Name, Spelling) Spelling,
#include "checks/facts/Operators.def"
  };
  return Spellings[static_cast<size_t>(Op)];
}

inline std::optional<Operator> operatorSpelled(llvm::StringRef Text) {
  return llvm::StringSwitch<std::optional<Operator>>(Text)
#define OPERATOR(Name, Spelling) .Case(Spelling, Operator::Name)
#include "checks/facts/Operators.def"
      .Default(std::nullopt);
}

} // namespace samedev::facts

#endif // SAMEDEV_CHECKS_FACTS_OPERATORS_H

#include "tool/settings/RuleSelection.h"
#include "tool/text/Spelling.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

static StringRef withoutPrefix(StringRef Name) {
  Name.consume_front("samedev-");
  return Name;
}

Expected<const Rule *> lookUpRule(ArrayRef<Rule> Table, StringRef Name) {
  std::vector<StringRef> Known;
  for (const Rule &Row : Table) {
    if (Row.Name == withoutPrefix(Name))
      return &Row;
    Known.push_back(Row.Name);
  }
  if (const StringRef Nearest = findNearestName(Known, withoutPrefix(Name));
      !Nearest.empty())
    return createStringError("unknown rule '" + Name + "'; did you mean '" +
                             Nearest + "'?");
  return createStringError("unknown rule '" + Name +
                           "'; 'samedev explain' lists the rules");
}

static bool names(ArrayRef<std::string> Names, const Rule &Row) {
  return any_of(Names, [&](StringRef Name) {
    return withoutPrefix(Name.trim()) == Row.Name;
  });
}

/// Whether the rule is on after the choice.
static bool applyChoice(const RuleChoice &Choice, const Rule &Row, bool WasOn) {
  if (names(Choice.Ignore, Row))
    return false;
  return names(Choice.ExtendSelect, Row) ||
         (Choice.Strict == true && Row.Default == Rule::Strict) ||
         (Choice.Select.empty() ? WasOn : names(Choice.Select, Row));
}

bool isStrict(const RuleChoice &FromFlags, const RuleChoice &FromSettings) {
  return FromFlags.Strict.value_or(FromSettings.Strict.value_or(false));
}

Expected<std::vector<const Rule *>>
selectRules(ArrayRef<Rule> Table, const RuleChoice &FromFlags,
            const RuleChoice &FromSettings) {
  for (const RuleChoice *Choice : {&FromFlags, &FromSettings})
    for (const StringRef Name : concat<const std::string>(
             Choice->Select, Choice->ExtendSelect, Choice->Ignore))
      if (Error Failure = lookUpRule(Table, Name.trim()).takeError())
        return Failure;

  RuleChoice Base = FromSettings;
  Base.Strict = isStrict(FromFlags, FromSettings);
  std::vector<const Rule *> Rules;
  for (const Rule &Row : Table)
    if (applyChoice(FromFlags, Row,
                    applyChoice(Base, Row, Row.Default == Rule::On)))
      Rules.push_back(&Row);
  if (Rules.empty())
    return createStringError(
        "no rule is selected, so nothing would be checked\n"
        "see 'select' and 'ignore', on the command line and in the settings");
  return Rules;
}

} // namespace samedev

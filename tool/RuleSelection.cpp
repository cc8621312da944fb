#include "tool/RuleSelection.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

static Expected<std::vector<const Rule *>>
lookUpRules(ArrayRef<Rule> Table, ArrayRef<std::string> Names) {
  std::vector<const Rule *> Rules;
  for (const StringRef Name : Names)
    if (Error Failure =
            lookUpRule(Table, Name.trim()).moveInto(Rules.emplace_back()))
      return Failure;
  return Rules;
}

Expected<const Rule *> lookUpRule(ArrayRef<Rule> Table, StringRef Name) {
  StringRef Bare = Name;
  Bare.consume_front("samedev-");
  const Rule *Nearest = nullptr;
  size_t Limit = (Bare.size() / 3) + 2;
  for (const Rule &Row : Table) {
    if (Row.Name == Bare)
      return &Row;
    const size_t Distance = Bare.size() > 3 && Row.Name.contains(Bare)
                                ? 1
                                : Row.Name.edit_distance_insensitive(Bare);
    if (Distance < Limit) {
      Nearest = &Row;
      Limit = Distance;
    }
  }
  if (Nearest)
    return createStringError("unknown rule '" + Name + "'; did you mean '" +
                             Nearest->Name + "'?");
  return createStringError("unknown rule '" + Name +
                           "'; 'samedev explain' lists the rules");
}

Expected<std::vector<const Rule *>> selectRules(ArrayRef<Rule> Table,
                                                const RuleChoice &Choice) {
  auto Selected = lookUpRules(Table, Choice.Select);
  if (!Selected)
    return Selected.takeError();
  auto Ignored = lookUpRules(Table, Choice.Ignore);
  if (!Ignored)
    return Ignored.takeError();

  std::vector<const Rule *> Rules;
  for (const Rule &Row : Table) {
    const bool IsWanted = Selected->empty() ? Row.Default == Rule::On
                                            : is_contained(*Selected, &Row);
    if ((IsWanted || (Choice.Strict && Row.Default == Rule::Strict)) &&
        !is_contained(*Ignored, &Row))
      Rules.push_back(&Row);
  }
  return Rules;
}

} // namespace samedev

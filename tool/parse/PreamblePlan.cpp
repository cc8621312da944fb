#include "tool/parse/PreamblePlan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>
#include <map>

using namespace llvm;

namespace samedev {

/// Writing a preamble takes about one and a half plain parses, and the other
/// jobs may have to wait for it.
static constexpr double BuildCost = 2.2;
/// What any preamble costs, in identifiers parsed.
static constexpr double FixedCost = 10'000;

namespace {

/// Takes from flags what no library header of the run can notice. A source's
/// other macros are defined after its preamble.
class FlagFilter {
public:
  explicit FlagFilter(ArrayRef<Footprint> Prints) {
    for (const Footprint &Print : Prints)
      Headers.insert_range(Print.Headers);
  }

  CompileFlags apply(CompileFlags Flags) {
    Flags.QuoteFolders.clear();
    Flags.Folders.clear();
    Flags.ForcedIncludes.clear();
    erase_if(Flags.Macros,
             [&](StringRef Flag) { return !isMentioned(macroName(Flag)); });
    return Flags;
  }

private:
  bool isMentioned(StringRef Macro) {
    const auto [Entry, IsNew] = Mentioned.try_emplace(Macro);
    if (IsNew)
      Entry->second =
          any_of(Headers, [Name = hashName(Macro)](const Header *H) {
            return H->mentions(Name);
          });
    return Entry->second;
  }

  HeaderSet Headers;
  StringMap<bool> Mentioned;
};

} // namespace

/// The steps up to the last change of a macro.
static ArrayRef<Step> prologue(const Footprint &Print) {
  ArrayRef<Step> Steps = Print.Steps;
  while (!Steps.empty() && Steps.back().Included)
    Steps = Steps.drop_back();
  return Steps;
}

static std::string spell(ArrayRef<Step> Steps) {
  std::string Text;
  for (const Step &Each : Steps)
    Text += Each.Directive + "\n";
  return Text;
}

namespace {

/// Sources whose flags differ in no way that their library headers can notice.
struct Group {
  CompileFlags Flags;
  std::vector<size_t> Members;
};

class Planner {
public:
  Planner(ArrayRef<Unit> Units, ArrayRef<Footprint> Prints, PreambleScan Scan)
      : Units(Units), Prints(Prints), Scan(Scan) {}

  std::vector<PreamblePlan> run() {
    for (Group &Alike : makeGroups()) {
      cover(Alike.Flags, {}, Alike.Members);
      std::map<std::string, std::vector<size_t>> ByPrologue;
      for (const size_t Index : Alike.Members)
        if (!prologue(Prints[Index]).empty())
          ByPrologue[spell(prologue(Prints[Index]))].push_back(Index);
      for (auto &[Text, Members] : ByPrologue)
        cover(Alike.Flags, prologue(Prints[Members.front()]), Members);
    }
    return std::move(Plans);
  }

private:
  struct Candidate {
    PreamblePlan Plan;
    double Gain = 0;
  };

  std::vector<Group> makeGroups() const {
    FlagFilter Filter(Prints);
    std::vector<Group> Groups;
    for (const auto &[Index, Print] : enumerate(Prints)) {
      if (Print.Shadows || Print.Headers.empty())
        continue;
      const CompileFlags Own = Filter.apply(Units[Index].Flags);
      auto Home = find_if(
          Groups, [&](const Group &Other) { return Other.Flags == Own; });
      if (Home == Groups.end())
        Home = Groups.insert(Home, {Own, {}});
      Home->Members.push_back(Index);
    }
    return Groups;
  }

  /// Adds plans while they pay, and takes their users out of `Members`.
  void cover(const CompileFlags &Flags, ArrayRef<Step> Prologue,
             std::vector<size_t> &Members) {
    while (Members.size() >= MinPreambleUsers) {
      // From wide to narrow: a wider one saves more, but fewer may admit it.
      Candidate Best;
      std::string Previous;
      for (const size_t Quorum : {size_t{2}, (Members.size() + 3) / 4,
                                  (Members.size() + 1) / 2, Members.size()}) {
        std::string Text =
            compose(Prologue, Members, std::max<size_t>(Quorum, 2));
        if (Text.empty() || Text == std::exchange(Previous, Text))
          continue;
        Candidate Next =
            weigh({Flags, std::move(Text), {}}, !Prologue.empty(), Members);
        if (Next.Gain > Best.Gain)
          Best = std::move(Next);
        if (Best.Plan.Users.size() == Members.size())
          break;
      }
      if (Best.Plan.Users.empty())
        return;
      erase_if(Members, [&](size_t Index) {
        return is_contained(Best.Plan.Users, Index);
      });
      Plans.push_back(std::move(Best.Plan));
    }
  }

  /// The prologue, then each header that at least `Quorum` members reach. The
  /// prologue's macros are put back at the end, since each source repeats it.
  std::string compose(ArrayRef<Step> Prologue, ArrayRef<size_t> Members,
                      size_t Quorum) const {
    std::string Text = spell(Prologue);
    HeaderSet Seen;
    for (const size_t Index : Members)
      for (const Step &Each :
           ArrayRef(Prints[Index].Steps).drop_front(Prologue.size())) {
        if (!Each.Included || !Seen.insert(Each.Included).second)
          continue;
        const size_t Votes = count_if(Members, [&](size_t Voter) {
          return Prints[Voter].Headers.contains(Each.Included);
        });
        if (Votes >= Quorum)
          Text += Each.Directive + "\n";
      }

    SmallSetVector<StringRef, 4> Changed;
    for (const Step &Each : Prologue)
      if (!Each.Included)
        Changed.insert(Each.Macro);
    for (const StringRef Macro : Changed)
      Text = ("#pragma push_macro(\"" + Macro + "\")\n" + Text +
              "#pragma pop_macro(\"" + Macro + "\")\n")
                 .str();
    return Text;
  }

  Candidate weigh(PreamblePlan Plan, bool HasTheirPrologue,
                  ArrayRef<size_t> Members) const {
    const Footprint Preamble = Scan(Plan.Flags, Plan.Text);
    if (Preamble.HasErrors)
      return {};
    const auto InPreamble = [&](const Header *H) {
      return Preamble.Headers.contains(H);
    };
    double Gain = -FixedCost;
    for (const Header *H : Preamble.Headers)
      Gain -= BuildCost * static_cast<double>(H->Weight);

    for (const size_t Index : Members) {
      const Footprint &Print = Prints[Index];
      if ((!HasTheirPrologue && any_of(Print.Altered, InPreamble)) ||
          any_of(Print.FreeNames.keys(), [&](StringRef Name) {
            return Preamble.Macros.contains(Name);
          }))
        continue;
      size_t Saved = 0;
      for (const Header *H : make_filter_range(Print.Headers, InPreamble))
        Saved += H->Weight;
      Gain += static_cast<double>(Saved);
      if (Saved > 0)
        Plan.Users.push_back(Index);
    }
    return {std::move(Plan), Gain};
  }

  ArrayRef<Unit> Units;
  ArrayRef<Footprint> Prints;
  PreambleScan Scan;
  std::vector<PreamblePlan> Plans;
};

} // namespace

std::vector<PreamblePlan> planPreambles(ArrayRef<Unit> Units,
                                        ArrayRef<Footprint> Prints,
                                        PreambleScan Scan) {
  return Planner(Units, Prints, Scan).run();
}

} // namespace samedev

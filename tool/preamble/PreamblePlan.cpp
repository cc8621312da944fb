#include "tool/preamble/PreamblePlan.h"
#include "tool/toolchain/Libraries.h"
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
/// How many parses a source that will recur stands for.
static constexpr size_t RecurringParses = 10;

namespace {

/// Takes from flags what no library header of the run can notice. A source's
/// other macros are defined after its preamble.
class FlagFilter {
public:
  explicit FlagFilter(ArrayRef<Footprint> Footprints) {
    for (const Footprint &FP : Footprints)
      Headers.insert_range(FP.Headers);
  }

  CompileFlags apply(CompileFlags Flags) {
    Flags.QuoteFolders.clear();
    Flags.Folders.clear();
    Flags.ForcedIncludes.clear();
    // Of the flags for one macro, the last counts.
    std::map<std::string, std::string> Noticed;
    for (const std::string &Flag : Flags.Macros)
      if (isMentioned(macroName(Flag)))
        Noticed[macroName(Flag).str()] = Flag;
    Flags.Macros.clear();
    append_range(Flags.Macros, make_second_range(Noticed));
    return Flags;
  }

private:
  bool isMentioned(StringRef Macro) {
    if (onlySilencesLibrary(Macro))
      return false;
    const auto [Entry, IsNew] = Mentioned.try_emplace(Macro);
    if (IsNew)
      Entry->second =
          any_of(Headers, [Name = hashName(Macro)](const LibraryHeader *H) {
            return H->mentions(Name);
          });
    return Entry->second;
  }

  HeaderSet Headers;
  StringMap<bool> Mentioned;
};

} // namespace

/// The steps up to the last change of a macro.
static ArrayRef<Step> prologue(const Footprint &FP) {
  ArrayRef<Step> Steps = FP.Steps;
  while (!Steps.empty() && Steps.back().Included)
    Steps = Steps.drop_back();
  return Steps;
}

template <typename Range> static double weightOf(const Range &Headers) {
  size_t Total = 0;
  for (const LibraryHeader *H : Headers)
    Total += H->Weight;
  return static_cast<double>(Total);
}

static std::string spell(ArrayRef<Step> Steps) {
  std::string Text;
  for (const Step &Each : Steps)
    Text += Each.Directive + "\n";
  return Text;
}

namespace {

class Planner {
public:
  Planner(const SourceGroup &Group, ArrayRef<Footprint> Footprints,
          PreambleScan Scan)
      : Group(Group), Footprints(Footprints), Scan(Scan) {}

  std::vector<PreamblePlan> run() {
    std::vector<size_t> Parses;
    for (const size_t Index : Group.Members)
      Parses.insert(Parses.end(),
                    Footprints[Index].WillRecur ? RecurringParses : 1, Index);
    cover({}, Parses);
    std::map<std::string, std::vector<size_t>> ByPrologue;
    for (const size_t Index : Parses)
      if (!prologue(Footprints[Index]).empty())
        ByPrologue[spell(prologue(Footprints[Index]))].push_back(Index);
    for (auto &[Text, Members] : ByPrologue)
      cover(prologue(Footprints[Members.front()]), Members);
    return std::move(Plans);
  }

private:
  struct Candidate {
    PreamblePlan Plan;
    double Gain = 0;
  };

  /// Adds plans while they pay, and takes their users out of `Members`.
  void cover(ArrayRef<Step> Prologue, std::vector<size_t> &Members) {
    while (!Members.empty()) {
      PreamblePlan Best = choose(Prologue, Members);
      if (Best.Users.empty())
        return;
      erase_if(Members,
               [&](size_t Index) { return binary_search(Best.Users, Index); });
      Best.Users.erase(unique(Best.Users), Best.Users.end());
      Plans.push_back(std::move(Best));
    }
  }

  PreamblePlan choose(ArrayRef<Step> Prologue, ArrayRef<size_t> Members) {
    const std::string Opening = spell(Prologue);
    Candidate Best;
    // Says whether all members admit it.
    const auto Consider = [&](const PreambleSpec &Spec, bool IsBuilt) {
      Candidate Next = weigh(Spec, IsBuilt, Members);
      const bool ServesAll =
          Next.Gain > 0 && Next.Plan.Users.size() == Members.size();
      if (Next.Gain > Best.Gain)
        Best = std::move(Next);
      return ServesAll;
    };
    for (const PreambleSpec &Built : Group.BuiltSpecs)
      if (Built.Prologue == Opening)
        Consider(Built, /*IsBuilt=*/true);
    if (Members.size() < MinPreambleUsers)
      return std::move(Best.Plan);

    // From wide to narrow: a wider one saves more, but fewer may admit it.
    std::string Previous;
    for (const size_t Quorum : {size_t{2}, (Members.size() + 3) / 4,
                                (Members.size() + 1) / 2, Members.size()}) {
      std::string Text =
          compose(Prologue, Members, std::max<size_t>(Quorum, 2));
      if (!Text.empty() && Text != std::exchange(Previous, Text) &&
          Consider({Group.Flags, Opening, std::move(Text)}, /*IsBuilt=*/false))
        break;
    }
    return std::move(Best.Plan);
  }

  /// The prologue, then each header that at least `Quorum` members reach. The
  /// prologue's macros are put back at the end, since each source repeats it.
  std::string compose(ArrayRef<Step> Prologue, ArrayRef<size_t> Members,
                      size_t Quorum) const {
    std::string Text = spell(Prologue);
    HeaderSet Visited;
    for (const size_t Index : Members)
      for (const Step &Each :
           ArrayRef(Footprints[Index].Steps).drop_front(Prologue.size())) {
        if (!Each.Included || !Visited.insert(Each.Included).second)
          continue;
        const size_t Votes = count_if(Members, [&](size_t Voter) {
          return Footprints[Voter].Headers.contains(Each.Included);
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

  const Footprint &footprintOf(const PreambleSpec &Spec) {
    const auto [Entry, IsNew] = Scanned.try_emplace(digestOfAll({}, Spec));
    if (IsNew)
      Entry->second = Scan(Spec.Flags, Spec.Text);
    return Entry->second;
  }

  Candidate weigh(const PreambleSpec &Spec, bool IsBuilt,
                  ArrayRef<size_t> Members) {
    const Footprint &Preamble = footprintOf(Spec);
    if (Preamble.HasErrors)
      return {};
    const auto InPreamble = [&](const LibraryHeader *H) {
      return Preamble.Headers.contains(H);
    };
    PreamblePlan Plan = {Spec, {}};
    double Gain =
        IsBuilt ? 0 : -FixedCost - (BuildCost * weightOf(Preamble.Headers));

    for (const size_t Index : Members) {
      const Footprint &FP = Footprints[Index];
      if ((Spec.Prologue.empty() && any_of(FP.Altered, InPreamble)) ||
          any_of(FP.FreeNames.keys(), [&](StringRef Name) {
            return Preamble.Macros.contains(Name);
          }))
        continue;
      const double Saved = weightOf(make_filter_range(FP.Headers, InPreamble));
      Gain += Saved;
      if (Saved > 0)
        Plan.Users.push_back(Index);
    }
    return {std::move(Plan), Gain};
  }

  const SourceGroup &Group;
  ArrayRef<Footprint> Footprints;
  PreambleScan Scan;
  std::map<Digest, Footprint> Scanned;
  std::vector<PreamblePlan> Plans;
};

} // namespace

std::vector<SourceGroup> groupSources(ArrayRef<Unit> Units,
                                      ArrayRef<Footprint> Footprints,
                                      ArrayRef<PreambleSpec> BuiltSpecs) {
  FlagFilter Filter(Footprints);
  std::vector<SourceGroup> Groups;
  for (const auto &[Index, FP] : enumerate(Footprints)) {
    if (FP.Shadows || FP.Headers.empty())
      continue;
    const CompileFlags Flags = Filter.apply(Units[Index].Flags);
    auto Home = find_if(
        Groups, [&](const SourceGroup &Other) { return Other.Flags == Flags; });
    if (Home == Groups.end())
      Home = Groups.insert(Home, {Flags, {}, {}});
    Home->Members.push_back(Index);
  }
  for (SourceGroup &Group : Groups)
    for (const PreambleSpec &Built : BuiltSpecs)
      if (Filter.apply(Built.Flags) == Group.Flags)
        Group.BuiltSpecs.push_back(Built);
  return Groups;
}

std::vector<PreamblePlan> planPreambles(const SourceGroup &Group,
                                        ArrayRef<Footprint> Footprints,
                                        PreambleScan Scan) {
  return Planner(Group, Footprints, Scan).run();
}

} // namespace samedev

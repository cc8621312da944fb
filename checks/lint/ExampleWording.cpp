#include "checks/lint/ExampleWording.h"
#include "checks/queries/Wording.h"

namespace samedev {

static std::string consequenceOf(const Example &Call, const ExampleHarm &What) {
  switch (What.Does) {
  case Harm::None:
    break;
  case Harm::ForeignMemory:
    return What.Work + (What.IsHostMemory ? " reads host memory"
                                          : " reads another GPU's memory");
  case Harm::ForeignStream:
    return What.Work + " gets another GPU's stream or handle";
  case Harm::ForeignProperty:
    return What.Work + " goes by the properties of another GPU";
  case Harm::MissingSetup:
    return What.Work + " runs on a GPU that was not set up";
  case Harm::StaleState:
    return What.Work + " gets what was kept for " + Call.Earlier;
  case Harm::SkippedSetup:
    return "'" + What.Work + "' is skipped for this GPU";
  case Harm::HostAccess:
    return "host code reads a GPU's memory, and crashes";
  case Harm::Race:
    return "the op's own stream races with the caller's work";
  case Harm::SideStreamRace:
    return "the default stream races with the caller's work";
  case Harm::ChangedDevice:
    return "the caller goes on with another device current";
  case Harm::WrongElements:
    return What.Work + " reads the wrong elements";
  }
  llvm_unreachable("an example does harm");
}

/// Names the tensors that stand out, beside one that does not.
static void describeTensors(const Example &Call, llvm::StringRef Main,
                            std::vector<std::string> &Parts) {
  constexpr size_t MaxNamed = 3;
  if (Call.Tensors.empty())
    return;
  const auto It = std::ranges::find(Call.Tensors, Main, &Example::Tensor::Name);
  const Example::Tensor &Usual =
      It == Call.Tensors.end() ? Call.Tensors.front() : *It;
  const auto Describe = [](const Example::Tensor &Each) {
    return "'" + Each.Name + "' on " + Each.Device;
  };
  std::vector<std::string> Unusual;
  for (const Example::Tensor &Each : Call.Tensors)
    if (Each.Device != Usual.Device && Unusual.size() != MaxNamed)
      Unusual.push_back(Describe(Each));
  const bool IsCurrent = Usual.Device == Call.Current;
  if (!Unusual.empty() || !IsCurrent || !Call.Earlier.empty() ||
      (!Call.IsOnSideStream && Call.Scalars.empty()))
    Parts.push_back(Unusual.empty() && Call.Tensors.size() > 1
                        ? "the tensors on " + Usual.Device
                        : Describe(Usual));
  llvm::append_range(Parts, Unusual);
  if (!IsCurrent && Usual.Device.starts_with("cuda") && !Call.IsPutOff)
    Parts.push_back(Call.Current + " current");
}

std::string describeExample(const Example &Call, const ExampleHarm &What) {
  constexpr size_t MaxScalars = 2;
  std::vector<std::string> Parts;
  describeTensors(Call, What.Main, Parts);
  if (Call.IsPutOff)
    Parts.push_back(Call.Current + " current but not yet used");
  else if (Call.Tensors.empty() && !Call.IsOnSideStream)
    Parts.push_back(Call.Current + " current");
  if (Call.IsOnSideStream)
    Parts.emplace_back("a side stream current");
  if (Call.Scalars.size() > MaxScalars)
    Parts.emplace_back("suitable other arguments");
  else
    for (const Example::Scalar &Each : Call.Scalars)
      Parts.push_back(Each.Name + "=" + spellValue(Each));
  if (!Call.Earlier.empty())
    Parts.push_back("an earlier call on " + Call.Earlier);
  return "with " + proseList(Parts) + ", " + consequenceOf(Call, What);
}

} // namespace samedev

#include "checks/queries/DeviceKind.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/pointers/GlobalValues.h"

namespace samedev {

using namespace analysis;

/// The value that an index was read from, or parsed from.
static Term sourceOf(Term Index) {
  bool IsRead = Index->is(Role::Pure) &&
                (Index->Name == AsNumber || Index->Name == "index");
  return rootOf(IsRead ? Index->operand(0) : Index);
}

DeviceKind kindOfDevice(Term Index) {
  if (Index->is(TermKind::Number))
    return Index->Number < 0 ? DeviceKind::Host : DeviceKind::Named;
  if (Index->is(Role::Ambient))
    return DeviceKind::Ambient;
  if (callerTensorOf(Index))
    return DeviceKind::Tensor;
  if (globalOfDevice(Index))
    return DeviceKind::Static;
  if (Index->is(Role::Size) && Index->Name == "device" &&
      sourceOf(Index->operand(0))->is(Role::Argument))
    return DeviceKind::Stream;
  Term Source = sourceOf(Index);
  return Source->is(Role::Argument) && Source->Name != "this"
             ? DeviceKind::Named
             : DeviceKind::Unknown;
}

std::string describeDevice(Term Index) {
  if (Index->is(Role::Ambient))
    return "whichever GPU is current";
  if (Index->is(TermKind::Number))
    return "GPU " + std::to_string(Index->Number);
  return "the GPU that '" + sourceOf(Index)->Name.str() + "' names";
}

} // namespace samedev

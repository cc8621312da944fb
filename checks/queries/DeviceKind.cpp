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

DeviceOrigin originOf(Term Index) {
  if (Index->is(TermKind::Number))
    return Index->Number < 0 ? DeviceOrigin::Host : DeviceOrigin::Named;
  if (Index->is(Role::Ambient))
    return DeviceOrigin::Ambient;
  if (callerTensorOf(Index))
    return DeviceOrigin::Tensor;
  if (globalOfDevice(Index))
    return DeviceOrigin::Static;
  if (Index->is(Role::Size) && Index->Name == "device" &&
      sourceOf(Index->operand(0))->is(Role::Argument))
    return DeviceOrigin::Stream;
  Term Source = sourceOf(Index);
  return Source->is(Role::Argument) && Source->Name != "this"
             ? DeviceOrigin::Named
             : DeviceOrigin::Unknown;
}

std::string describeDevice(Term Index) {
  if (Index->is(Role::Ambient))
    return "whichever GPU is current";
  if (Index->is(TermKind::Number))
    return "GPU " + std::to_string(Index->Number);
  return "the GPU that '" + sourceOf(Index)->Name.str() + "' names";
}

} // namespace samedev

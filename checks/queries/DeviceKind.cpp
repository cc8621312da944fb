#include "checks/queries/DeviceKind.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/pointers/GlobalValues.h"

namespace samedev {

using namespace analysis;

/// The value that an index was read from, or parsed from.
static Term sourceOf(Term Index) {
  bool IsRead = Index->is(role::AsNumber) || Index->is(role::ParsedIndex);
  return rootOf(IsRead ? Index->operand(0) : Index);
}

DeviceKind kindOfDevice(Term Index) {
  if (Index->is(TermKind::Number))
    return Index->Number < 0 ? DeviceKind::Host : DeviceKind::Named;
  if (Index->is(role::Ambient))
    return DeviceKind::Ambient;
  if (callerTensorOf(Index))
    return DeviceKind::Tensor;
  if (globalOfDevice(Index))
    return DeviceKind::Static;
  if (Index->is(role::StreamDevice) &&
      sourceOf(Index->operand(0))->is(role::Argument))
    return DeviceKind::Stream;
  Term Source = sourceOf(Index);
  return Source->is(role::Argument) && !Source->is(role::This)
             ? DeviceKind::Named
             : DeviceKind::Unknown;
}

std::string describeDevice(Term Index) {
  if (Index->is(role::Ambient))
    return "whichever GPU is current";
  if (Index->is(TermKind::Number))
    return "GPU " + std::to_string(Index->Number);
  return "the GPU that '" + sourceOf(Index)->Name.str() + "' names";
}

} // namespace samedev

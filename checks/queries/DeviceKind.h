// Tells from a device's index how the op came by it.

#ifndef SAMEDEV_CHECKS_QUERIES_DEVICEKIND_H
#define SAMEDEV_CHECKS_QUERIES_DEVICEKIND_H

#include "checks/symbolic/Terms.h"
#include <string>

namespace samedev {

enum class DeviceKind : uint8_t {
  Host,
  Ambient, ///< It was current as the op started.
  Tensor,  ///< A caller's tensor is on it.
  Named,   ///< It is a constant, or an argument names it.
  Stream,  ///< A stream that the caller passes is on it.
  Static,  ///< A tensor or a stream that a static keeps is on it.
  Unknown, ///< Such as one that an object keeps.
};

/// The index is no choice.
DeviceKind kindOfDevice(analysis::Term Index);

/// Words for an ambient or a named device.
std::string describeDevice(analysis::Term Index);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_DEVICEKIND_H

// The way from a user's call to the place where a finding's fault happens.

#ifndef SAMEDEV_TOOL_REPORT_CALLPATH_H
#define SAMEDEV_TOOL_REPORT_CALLPATH_H

#include "checks/report/Report.h"

namespace samedev {

/// In order: the calls in Python, the op's registration, the calls that it
/// makes, and the device work. The finding itself is among them, as a remark.
std::vector<Note> callPath(const Report &Outcome, const Finding &Fault);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_CALLPATH_H

// Finds the ops that nothing registers as the extension is loaded: those that a
// framework looks up by symbol or hands out later, and those that the settings
// name.

#ifndef SAMEDEV_CHECKS_ANALYSIS_OPS_EXPORTS_H
#define SAMEDEV_CHECKS_ANALYSIS_OPS_EXPORTS_H

#include "checks/analysis/domain/EntryPoint.h"

namespace samedev::analysis {

std::vector<EntryPoint> findExports(const Program &P);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_OPS_EXPORTS_H

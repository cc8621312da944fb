// `samedev init`: writes what a project needs to fail on new findings alone.

#ifndef SAMEDEV_TOOL_CLI_INIT_H
#define SAMEDEV_TOOL_CLI_INIT_H

#include "tool/driver/Run.h"

namespace samedev {

/// Works in the working folder, on the sources that have been parsed. It
/// changes no file that exists, and says what that file lacks. If a source
/// cannot be analysed, it writes nothing.
llvm::Error initProject(Run &Work);

} // namespace samedev

#endif // SAMEDEV_TOOL_CLI_INIT_H

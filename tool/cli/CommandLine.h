// The commands and flags of the `samedev` program.

#ifndef SAMEDEV_TOOL_CLI_COMMANDLINE_H
#define SAMEDEV_TOOL_CLI_COMMANDLINE_H

#include "tool/driver/Request.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace samedev {

/// Yields nothing after it has reported wrong usage. It ends the program for
/// `--help` and `--version`.
std::optional<Request> parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace samedev

#endif // SAMEDEV_TOOL_CLI_COMMANDLINE_H

// The commands that analyse. `check` and `ops` discover, parse, lint and
// report; `extract` and `link` are the two halves of that.

#ifndef SAMEDEV_TOOL_CLI_COMMANDS_H
#define SAMEDEV_TOOL_CLI_COMMANDS_H

#include "tool/driver/Request.h"
#include "llvm/Support/Error.h"

namespace samedev {

enum class ExitStatus : uint8_t { Clean = 0, Findings = 1, Error = 2 };

llvm::Expected<ExitStatus> analyse(const Request &Args);

} // namespace samedev

#endif // SAMEDEV_TOOL_CLI_COMMANDS_H

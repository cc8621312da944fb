// Lets archives hold parsed files.

#ifndef SAMEDEV_CHECKS_PARSED_FIELDS_H
#define SAMEDEV_CHECKS_PARSED_FIELDS_H

#include "checks/facts/Fields.h"
#include "checks/parsed/ParsedFile.h"

namespace samedev {

SAMEDEV_FIELDS(BodySyntax, Brace, Starts, DeviceChecks, Locals, Opaque)
SAMEDEV_FIELDS(CallSyntax, Reported, Form, Token, Written, Stream)
SAMEDEV_FIELDS(GuardSyntax, First, Last, Passes)
SAMEDEV_FIELDS(FileSyntax, Bodies, Calls, Guards)

template <typename Archive, typename Self>
  requires std::same_as<std::remove_const_t<Self>, ParsedFile>
void fields(Archive &TheArchive, Self &File) {
  using Facts = std::conditional_t<std::is_const_v<Self>,
                                   const facts::FileFacts, facts::FileFacts>;
  TheArchive(static_cast<Facts &>(File), File.Syntax, File.Hint,
             File.HasGuessedFlags, File.HasErrors, File.SkippedBranches,
             File.IsContext);
}

} // namespace samedev

#endif // SAMEDEV_CHECKS_PARSED_FIELDS_H

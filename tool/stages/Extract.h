// Makes the output of the first stage.

#ifndef SAMEDEV_TOOL_STAGES_EXTRACT_H
#define SAMEDEV_TOOL_STAGES_EXTRACT_H

#include "tool/parse/Parse.h"
#include "tool/settings/Settings.h"
#include "tool/stages/Bundle.h"

namespace samedev {

/// The files beside the sources that bear on how they are parsed. Some may not
/// exist.
std::vector<std::string> buildFilesOf(const Project &Proj,
                                      const Settings &Config);

/// `Parses` is of one `Part` of the units of `Proj`.
Bundle makeBundle(const ParsedProject &Parses, const Project &Proj, Shard Part,
                  const Settings &Config);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_EXTRACT_H

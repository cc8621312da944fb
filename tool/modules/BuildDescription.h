// What a project's build files say: its modules, and how each of their sources
// is compiled.

#ifndef SAMEDEV_TOOL_MODULES_BUILDDESCRIPTION_H
#define SAMEDEV_TOOL_MODULES_BUILDDESCRIPTION_H

#include "tool/compilation/Flags.h"
#include "tool/modules/SourceMap.h"
#include "tool/sources/SourceSearch.h"

namespace samedev {

enum class FlagOrigin : uint8_t {
  Guess,   ///< No build file names the source.
  Partial, ///< One does, but guesses must complete its flags.
  Build,   ///< One gives them all.
  Listed,  ///< The user's compilation database does, and nothing is added.
};

struct BuildCommand {
  std::string Path;
  CompileFlags Flags = {};
  FlagOrigin Origin = FlagOrigin::Guess;
  /// `-D` flags that the build may or may not pass.
  std::vector<std::string> SpareMacros = {};
  facts::Membership Module = {};
  /// The build file that gives the command.
  std::string Script = {};
  /// For a source that a script composes, and that is on no disk.
  std::shared_ptr<const SourceMap> Composed = {};

  bool isGuessed() const {
    return Origin == FlagOrigin::Guess || Origin == FlagOrigin::Partial;
  }
};

struct BuildWarning {
  /// The build file.
  std::string Path;
  std::string Text;

  bool operator==(const BuildWarning &) const = default;
};

struct BuildDescription {
  /// A source may have several.
  std::vector<BuildCommand> Commands;
  /// Sources that are built for other back ends alone, and code in scripts that
  /// cannot be worked out.
  std::vector<Omission> Omissions;
  /// Folders in which nothing is built but what the commands name.
  std::vector<std::string> ClosedFolders;
  std::vector<BuildWarning> Warnings;
  /// The files that were read.
  std::vector<std::string> Inputs;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_BUILDDESCRIPTION_H

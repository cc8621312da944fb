// A question that a parse asked of the file system, with the answer. While all
// its probes get the same answers, a parse would give the same facts. No probe
// asks for a time.

#ifndef SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H
#define SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H

#include "checks/support/Archive.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>
#include <string>
#include <vector>

namespace samedev {

enum class Question : uint8_t {
  Kind,       ///< Is it a file, a folder, or absent?
  Contents,   ///< What are its bytes?
  Directives, ///< What are its preprocessor directives?
  Listing,    ///< Which names does the folder hold?
  Target,     ///< Where does the path lead, from the nearest prefix?
  Place,      ///< What is the path, with no prefix taken out?
};

struct Probe {
  std::string Path;
  Question Asked = Question::Kind;
  Digest Answer;

  auto operator<=>(const Probe &) const = default;
};
SAMEDEV_FIELDS(Probe, Path, Asked, Answer)

/// Thousands of probes of library headers, which many parses have in common.
struct SharedProbes {
  Digest Id;
  /// Sorted.
  std::vector<Probe> Probes;
};

/// All that a file's facts depend on, besides its flags and the tool.
struct Evidence {
  std::vector<Probe> Own;
  /// Null if the parse did not end, so that nothing is known.
  std::shared_ptr<const SharedProbes> Shared;
};

Digest kindAnswer(const llvm::ErrorOr<llvm::vfs::Status> &Found);
Digest absentAnswer();
Digest directivesAnswer(llvm::StringRef Text);

/// Asks the real file system. It never waits on a pipe or reads a device.
Digest ask(Question Asked, llvm::StringRef Path,
           const PathPrefixMap &Prefixes = {});

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H

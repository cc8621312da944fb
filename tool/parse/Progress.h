// Tells on standard error how the parse is going: one line that is redrawn, on
// a terminal only, and the remarks of `--verbose`.

#ifndef SAMEDEV_TOOL_PARSE_PROGRESS_H
#define SAMEDEV_TOOL_PARSE_PROGRESS_H

#include "checks/support/Digest.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <cstddef>
#include <map>
#include <string>

namespace samedev {

class Progress {
public:
  Progress(size_t Files, bool Verbose);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  /// Wipes the line.
  ~Progress();

  void begin(const llvm::Twine &Work);
  void finishFile();
  void remark(const llvm::Twine &Text);
  /// Such as `preamble 2`, numbered as they come up.
  std::string labelPreamble(Digest Id);

private:
  void draw() const;
  void wipe() const;

  std::map<Digest, size_t> Preambles;
  size_t Files;
  size_t Finished = 0;
  std::string Activity;
  bool Verbose;
  bool OnTerminal;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PROGRESS_H

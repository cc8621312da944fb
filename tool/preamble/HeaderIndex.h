// The library headers that scans have reached, each digested once. A scan runs
// in a process of its own, so what it learnt is handed back, and later scans
// start from there.

#ifndef SAMEDEV_TOOL_PREAMBLE_HEADERINDEX_H
#define SAMEDEV_TOOL_PREAMBLE_HEADERINDEX_H

#include "tool/preamble/Footprint.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace samedev {

class HeaderIndex {
public:
  struct Entry : LibraryHeader {
    llvm::SmallVector<clang::dependency_directives_scan::Token, 0> Tokens;
    /// Empty if the header is beyond Clang's scanner.
    llvm::SmallVector<clang::dependency_directives_scan::Directive, 0>
        Directives;
  };

  const Entry &get(llvm::StringRef Path, llvm::StringRef Text);

  /// Bytes from which `adopt` makes the footprint of a source again.
  std::string pack(const Footprint &FP) const;
  /// Fails if a header has changed since it was scanned.
  std::optional<Footprint> adopt(llvm::StringRef Packed,
                                 llvm::vfs::FileSystem &Files, unsigned Jobs);

  struct NewHeader {
    uint64_t Id = 0;
    std::string Path;
  };

private:
  bool readAll(llvm::ArrayRef<NewHeader> Headers, llvm::vfs::FileSystem &Files,
               unsigned Jobs);

  std::map<uint64_t, Entry> Entries;
  /// Those that `get` has added.
  std::vector<NewHeader> NewHeaders;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_HEADERINDEX_H

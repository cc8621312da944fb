// What a source takes from library headers, and where it could notice them: all
// that is needed to tell whether a shared preamble would change its meaning.

#ifndef SAMEDEV_TOOL_PREAMBLE_FOOTPRINT_H
#define SAMEDEV_TOOL_PREAMBLE_FOOTPRINT_H

#include "checks/support/Archive.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace samedev {

inline uint64_t hashName(llvm::StringRef Name) {
  return llvm::xxh3_64bits(Name);
}

/// There is one of these for each library header in a run.
struct LibraryHeader {
  /// The number of identifiers in it, which stands for the time to parse it.
  size_t Weight = 0;
  /// Their hashes, sorted.
  std::vector<uint64_t> Names;
  uint64_t Id = 0;

  bool mentions(uint64_t Name) const {
    return llvm::binary_search(Names, Name);
  }
};

using HeaderSet = llvm::DenseSet<const LibraryHeader *>;

/// A directive of the project's that bears on library headers.
struct Step {
  /// An `#include`, `#define` or `#undef` line.
  std::string Directive;
  /// Null unless it is an `#include`.
  const LibraryHeader *Included = nullptr;
  /// Empty for an `#include`.
  std::string Macro;
};

/// What a source on its own sees of its libraries. On a preamble it must see
/// the same. Both lists are sorted.
struct LibraryUsage {
  /// The `Id`s of the headers that it reaches.
  std::vector<uint64_t> Headers;
  /// The keys of its `MacroUses`.
  std::vector<uint64_t> Macros;
};
SAMEDEV_FIELDS(LibraryUsage, Headers, Macros)

struct Footprint {
  /// The includes of guarded library headers, and the changes to macros that a
  /// later library header mentions.
  std::vector<Step> Steps;
  /// Every library header that is reached.
  HeaderSet Headers;
  LibraryUsage Usage;
  /// Those that mention a macro which the project had changed by then.
  HeaderSet Altered;
  /// The names that the project's code uses or tests while they are no macros.
  /// One that a function-like macro would capture is also here with a `(`.
  llvm::StringSet<> FreeNames;
  /// For a preamble, the macros it defines; function-like ones end in `(`.
  llvm::StringSet<> Macros;
  /// Whether a library header includes a file from the project's folders.
  bool Shadows = false;
  bool HasErrors = false;
  /// Whether later runs are likely to parse the source again, or its like.
  bool WillRecur = false;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_FOOTPRINT_H

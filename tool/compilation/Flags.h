// The compiler flags that bear on what a source means, read from the command
// lines of nvcc, GCC or Clang.

#ifndef SAMEDEV_TOOL_COMPILATION_FLAGS_H
#define SAMEDEV_TOOL_COMPILATION_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace samedev {

struct CompileFlags {
  /// Set if the language is given, and not left to the file's extension.
  std::optional<bool> IsCuda;
  /// Only if `IsCuda` is set, and false.
  bool IsHip = false;
  /// Such as `c++20`.
  std::string Standard;
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteFolders;
  std::vector<std::string> Folders;
  std::vector<std::string> SystemFolders;
  std::vector<std::string> ForcedIncludes;
  /// Passed to Clang as they are.
  std::vector<std::string> Others;
  /// What the user should hear was not passed on.
  std::vector<std::string> Refused;

  /// Adds flags that come later on the command line.
  void append(const CompileFlags &Later);

  bool operator==(const CompileFlags &) const = default;
};

/// Of two macros the later one wins, but of two include folders the earlier.
CompileFlags overrideFlags(CompileFlags Base, const CompileFlags &Winner);

/// The name in a `-D` or `-U` flag.
llvm::StringRef macroName(llvm::StringRef Flag);

/// Whether the word after this option is its value.
bool takesValue(llvm::StringRef Option);

/// Splits a command into words, at spaces outside quotes.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// From the least trust to the most.
enum class UnknownFlags : uint8_t {
  Drop, ///< A build's flags may load plugins, or be unknown to Clang.
  Vet,  ///< Settings are meant for Clang, but come with the project.
  Keep, ///< What the user typed is trusted, but for its response files.
};

/// Reads the arguments that follow the compiler's name, along with the response
/// files they name. Paths are taken from `Folder`, and made absolute;
/// their symbolic links stay.
llvm::Expected<CompileFlags> readFlags(llvm::ArrayRef<std::string> Arguments,
                                       llvm::StringRef Folder,
                                       UnknownFlags Unknown);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_FLAGS_H

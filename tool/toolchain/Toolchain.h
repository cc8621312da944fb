// Finds the headers that every extension is built against: those of PyTorch,
// CUDA, Python and pybind11, and those of other libraries that are installed.

#ifndef SAMEDEV_TOOL_TOOLCHAIN_TOOLCHAIN_H
#define SAMEDEV_TOOL_TOOLCHAIN_TOOLCHAIN_H

#include "checks/model/Framework.h"
#include "tool/toolchain/PythonEnvironment.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <utility>
#include <vector>

namespace samedev {

struct ToolchainOptions {
  /// What the user asked for. It is an error if these hold no headers.
  std::string TorchRoot;
  std::string CudaRoot;
  /// What the build uses, which comes before what the environment offers.
  std::vector<std::string> BuildFolders;
  std::vector<std::string> BuildCudaRoots;
};

/// Each include folder is empty if its library was not found.
struct Toolchain {
  std::string Torch;
  std::string Cuda;
  std::string Python;
  /// Not among `Folders`, since only HIP sources may see it.
  std::string Hip;
  /// The name and the include folder of each other library that is installed.
  std::vector<std::pair<std::string, std::string>> Libraries;
  /// All of their include folders, in search order.
  std::vector<std::string> Folders;
  /// The oldest standard that this PyTorch compiles with.
  std::string Standard = "c++20";
  /// As in `CUDA_VERSION`: 12040 for 12.4.
  unsigned CudaVersion = 0;
};

/// Of the other libraries, it finds those that take no time to find.
llvm::Expected<Toolchain> findToolchain(const ToolchainOptions &Options,
                                        PythonEnvironment &Python);

/// Clang's own headers, as a self-contained installation carries them. Empty
/// for any other.
std::string findBundledClangHeaders();

/// Adds the installed libraries that neither `Tools` nor the build has. Only
/// one that `IsNeeded` is worth asking the interpreter for.
void addLibraries(Toolchain &Tools, const ToolchainOptions &Options,
                  PythonEnvironment &Python,
                  llvm::function_ref<bool(const model::Framework &)> IsNeeded);

/// Whether an include folder is one of some PyTorch, CUDA or Python.
bool isToolchainFolder(llvm::StringRef Folder);

/// Whether an include folder is one of a library that extensions build on.
bool isLibraryFolder(llvm::StringRef Folder);

} // namespace samedev

#endif // SAMEDEV_TOOL_TOOLCHAIN_TOOLCHAIN_H

// Finds the libraries that only some extensions build on.

#ifndef SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H
#define SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H

#include "checks/model/Framework.h"
#include "tool/toolchain/PythonEnvironment.h"
#include <string>
#include <vector>

namespace samedev {

/// Null if the header is none of these libraries'.
const model::Framework *findLibraryOf(llvm::StringRef Header);

/// Whether the macro only turns off an error or a warning of a library's
/// headers, such as that about a version.
bool onlySilencesLibrary(llvm::StringRef Macro);

/// The include folders of the copy that the environment offers; none if there
/// is no such copy. `MayAsk` is that of `PythonEnvironment::findPackage`.
std::vector<std::string> findInstalled(const model::Installation &Wanted,
                                       PythonEnvironment &Python, bool MayAsk);

} // namespace samedev

#endif // SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H

// Finds the packages and headers of the active Python environment, and of the
// one that pip put samedev in, without importing any package.

#ifndef SAMEDEV_TOOL_TOOLCHAIN_PYTHONENVIRONMENT_H
#define SAMEDEV_TOOL_TOOLCHAIN_PYTHONENVIRONMENT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace samedev {

class PythonEnvironment {
public:
  /// No program that lies in one of `Projects` is run.
  explicit PythonEnvironment(llvm::ArrayRef<std::string> Projects = {});

  /// The folder of the first package `Name` that holds the file `Marker`; empty
  /// if there is none. Asking the interpreter takes longer than all the rest of
  /// discovery, so without `MayAsk` only an answer that is at hand is used.
  std::string findPackage(llvm::StringRef Name, llvm::StringRef Marker,
                          bool MayAsk = true);

  /// The folder of Python.h; empty if there is none.
  std::string findHeaders();

private:
  struct InstallPaths {
    std::string Headers;
    /// The folders of packages, in search order.
    std::vector<std::string> Sites;
  };

  /// One environment. Any part may be unknown, and is then empty.
  struct Installation {
    std::string Prefix;
    std::string Interpreter;
    /// The text of pyvenv.cfg, for a virtual environment.
    std::string VenvSettings;
    /// Set when they are first needed.
    std::optional<InstallPaths> Paths;
  };

  void addInstallation(llvm::StringRef Prefix, llvm::StringRef Interpreter);
  /// Returns its prefix; empty if samedev is not in an environment.
  std::string addOwnInstallation();

  /// Asks its interpreter, once.
  const InstallPaths &pathsOf(Installation &Python) const;

  bool isInProject(llvm::StringRef Path) const;
  /// The variables for the interpreter, with no folder of a project on `PATH`.
  std::vector<std::string> childEnvironment() const;

  std::vector<std::string> Projects;
  /// In search order.
  std::vector<Installation> Installations;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_TOOLCHAIN_PYTHONENVIRONMENT_H

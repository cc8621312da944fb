// Finds the packages and headers of the active Python environment, without
// importing any package.

#ifndef SAMEDEV_TOOL_PROJECT_PYTHONENVIRONMENT_H
#define SAMEDEV_TOOL_PROJECT_PYTHONENVIRONMENT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace samedev {

class PythonEnvironment {
public:
  PythonEnvironment();

  /// The folder of the first package `Name` that holds the file `Marker`; empty
  /// if there is none.
  std::string findPackage(llvm::StringRef Name, llvm::StringRef Marker);

  /// The folder of Python.h; empty if there is none.
  std::string findHeaders();

private:
  /// The folder of its headers, followed by the folders of its packages.
  const std::vector<std::string> &askInterpreter();

  std::string Interpreter;
  std::string Prefix;
  /// The text of pyvenv.cfg, for a virtual environment.
  std::string VenvSettings;
  std::optional<std::vector<std::string>> Answer;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_PYTHONENVIRONMENT_H

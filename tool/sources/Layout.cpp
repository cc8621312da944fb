#include "tool/sources/Layout.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral VendorFolders[] = {
    "3rd_party",   "3rdparty",   "_deps",     "dependencies", "deps",
    "extern",      "external",   "externals", "submodules",   "third-party",
    "third_party", "thirdparty", "vendor",    "vendored"};

/// Projects also name folders of their own after these, so a copy of the
/// library is known by its licence.
static constexpr StringLiteral CopiedLibraries[] = {
    "cccl",       "cub",      "cutlass",  "dlpack", "eigen",   "fmt",    "glm",
    "googletest", "nanobind", "pybind11", "thrust", "tvm-ffi", "tvm_ffi"};

/// Tools keep copies of sources in these.
static constexpr StringLiteral ToolFolders[] = {".cache",
                                                ".ccls-cache",
                                                ".eggs",
                                                ".git",
                                                ".hg",
                                                ".history",
                                                ".ipynb_checkpoints",
                                                ".nox",
                                                ".pixi",
                                                ".samedev",
                                                ".svn",
                                                ".tox",
                                                ".worktrees"};

/// How Bazel, CMake, scikit-build and setuptools name their folders.
static constexpr StringLiteral OutputPrefixes[] = {
    "_skbuild", "bazel-", "bdist.", "cmakefiles", "lib.linux-", "temp.linux-"};

static bool exists(StringRef Folder, StringRef Name) {
  return sys::fs::exists(joinPath(Folder, Name));
}

static bool hasLicence(StringRef Folder) {
  return any_of(listFolder(Folder), [](StringRef Entry) {
    const StringRef Name = sys::path::filename(Entry);
    return Name.starts_with_insensitive("licen") ||
           Name.starts_with_insensitive("copying");
  });
}

/// A submodule has a `.git` file, where a checkout has a folder.
static bool isSubmodule(StringRef Folder) {
  return hasFile(Folder, ".git") &&
         StringRef(readOrEmpty(joinPath(Folder, ".git"))).contains("/modules/");
}

static std::optional<FolderKind> classifyForCertain(StringRef Folder,
                                                    StringRef Name) {
  if (Name == "site-packages" || Name == "dist-packages" ||
      Name == "node_modules" || exists(Folder, "pyvenv.cfg") ||
      exists(Folder, "conda-meta"))
    return FolderKind::Environment;
  if (is_contained(ToolFolders, Name))
    return FolderKind::Hidden;
  if ((is_contained(CopiedLibraries, Name) && hasLicence(Folder)) ||
      hasFile(Folder, "include/ATen/ATen.h"))
    return FolderKind::Vendored;
  if (any_of(OutputPrefixes,
             [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
      Name.ends_with(".egg-info") || exists(Folder, "CMakeCache.txt"))
    return FolderKind::Build;
  return std::nullopt;
}

bool holdsNoOwnOps(StringRef Folder) {
  return classifyForCertain(Folder, sys::path::filename(Folder).lower())
      .has_value();
}

FolderKind classifyFolder(StringRef Folder) {
  const std::string Lower = sys::path::filename(Folder).lower();
  const StringRef Name = Lower;
  if (const std::optional<FolderKind> Kind = classifyForCertain(Folder, Name))
    return *Kind;
  if (Name.starts_with("."))
    return FolderKind::Hidden;
  if (is_contained(VendorFolders, Name) || isSubmodule(Folder))
    return FolderKind::Vendored;
  if (Name == "build" || Name == "_build" || Name == "dist")
    return FolderKind::Build;
  return FolderKind::Own;
}

static bool hasPythonBuild(StringRef Folder) {
  return exists(Folder, "setup.py") || exists(Folder, "pyproject.toml");
}

bool isProjectRoot(StringRef Folder) {
  return exists(Folder, ".git") || hasPythonBuild(Folder);
}

std::string findRoot(StringRef Folder, StringRef Fallback) {
  StringRef Python;
  StringRef CMake;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    if (exists(Folder, ".git"))
      return Folder.str();
    if (Python.empty() && hasPythonBuild(Folder))
      Python = Folder;
    if (exists(Folder, "CMakeLists.txt"))
      CMake = Folder;
    // What lies in a build or vendored folder is not the outer project's.
    if (classifyFolder(Folder) != FolderKind::Own) {
      if (!Fallback.empty() && !isWithin(Fallback, Folder))
        Fallback = Folder;
      break;
    }
  }
  if (!Python.empty())
    return Python.str();
  return (CMake.empty() ? Fallback : CMake).str();
}

std::string findCheckout(StringRef Folder) {
  for (StringRef Top = Folder; !Top.empty(); Top = sys::path::parent_path(Top))
    if (exists(Top, ".git"))
      return Top.str();
  return Folder.str();
}

std::vector<std::string> findEmptySubmodules(StringRef Root) {
  std::vector<std::string> Empty;
  const std::string Modules = readOrEmpty(joinPath(Root, ".gitmodules"));
  for (const StringRef Line : split(Modules, '\n')) {
    const auto [Key, Value] = Line.split('=');
    // Git quotes a value that has a `#` or `;` in it.
    const std::string Module = joinPath(Root, Value.trim().trim('"'));
    if (Key.trim() == "path" && listFolder(Module).empty())
      Empty.push_back(Module);
  }
  return Empty;
}

} // namespace samedev

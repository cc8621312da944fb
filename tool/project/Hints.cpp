#include "tool/project/Hints.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "tool/project/Packages.h"
#include "tool/project/RemovedFromCuda.h"
#include "tool/project/Submodules.h"
#include "tool/sources/Layout.h"
#include "tool/toolchain/Libraries.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static SmallVector<StringRef, 0> includeFoldersOf(const Project &Proj) {
  SetVector<StringRef> Folders;
  for (const Unit &Source : Proj.Units) {
    Folders.insert_range(Source.Flags.Folders);
    Folders.insert_range(Source.Flags.SystemFolders);
  }
  Folders.insert_range(Proj.Tools.Folders);
  Folders.insert_range(Proj.CompilerFolders);
  return Folders.takeVector();
}

static std::vector<std::string> emptySubmodulesOf(const Project &Proj) {
  // A vendored library has submodules of its own.
  SetVector<StringRef> Checkouts(from_range, Proj.Roots);
  for (const StringRef Folder : includeFoldersOf(Proj))
    Checkouts.insert(sys::path::parent_path(Folder));
  std::vector<std::string> Empty;
  for (const StringRef Checkout : Checkouts)
    append_range(Empty, findEmptySubmodules(Checkout));
  return Empty;
}

static std::string submoduleHint(StringRef Module) {
  return "the submodule '" + displayPath(Module) +
         "' is empty; run 'git submodule update --init --recursive'";
}

static std::string libraryHint(const model::Framework &Needed, StringRef Header,
                               const Project &Proj) {
  if (const std::string Module =
          submoduleNamed(emptySubmodulesOf(Proj), Needed.Install->Submodule);
      !Module.empty())
    return submoduleHint(Module);
  for (const StringRef Folder : includeFoldersOf(Proj))
    if (hasFile(Folder, Needed.Install->Marker))
      return formatv("the {0} in '{1}' has no '{2}'; pass the folders of the "
                     "version that the project is built with (-- -I FOLDER)",
                     Needed.Name, displayPath(Folder), Header);
  return formatv("install {0} ({1}), or pass its include folder (-- -I FOLDER)",
                 Needed.Name, Needed.Install->HowTo);
}

static std::string packageHint(const HeaderPackage &Needed,
                               const Project &Proj) {
  if (const std::string Module =
          submoduleNamed(emptySubmodulesOf(Proj), Needed.Submodule);
      !Module.empty())
    return submoduleHint(Module);
  std::vector<std::string> Ways;
  if (!Needed.Pip.empty())
    Ways.push_back(("pip install " + Needed.Pip).str());
  if (!Needed.Debian.empty())
    Ways.push_back((Needed.Debian + " on Debian and Ubuntu").str());
  return formatv(
      "install {0} ({1}), {2} pass its include folder (-- -isystem {3})",
      Needed.Library, join(Ways, ", or "), Needed.Folder.empty() ? "or" : "and",
      Needed.Folder.empty() ? "FOLDER" : Needed.Folder);
}

static std::string unknownHeaderHint(StringRef Header, const Project &Proj) {
  const std::vector<std::string> Empty = emptySubmodulesOf(Proj);
  if (const std::string Module =
          submoduleFor(Empty, Header, includeFoldersOf(Proj));
      !Module.empty())
    return submoduleHint(Module);
  return "pass the folder that holds the missing header (-- -I FOLDER); a "
         "generated one needs a build first";
}

static std::string removalHint(const Removal &Gone) {
  return formatv("'{0}' is removed in CUDA {1} and later; {2}name the older "
                 "CUDA that the project is built with by --cuda-root",
                 Gone.Name, Gone.Since,
                 Gone.Instead.empty() ? ""
                                      : "use " + Gone.Instead.str() + ", or ");
}

static constexpr StringLiteral ForErrors =
    "if the file compiles in your build, pass the macros it needs (-- "
    "-DNAME), or the build's compile_commands.json (-p FOLDER)";

std::string hintFor(const FailedFile &File) {
  return File.Hint.empty() ? ForErrors.str() : File.Hint;
}

std::string chooseHint(const facts::Failure &Reason, const Project &Proj) {
  // Bundles do not say which CUDA they were parsed with.
  const unsigned Major = Proj.Tools.CudaVersion / 1000;
  if (const std::optional<Removal> Gone = findRemoval(Reason);
      Gone && (Major == 0 || Major >= Gone->Since))
    return removalHint(*Gone);

  const std::string &Header = Reason.MissingHeader;
  if (Header.empty())
    return ForErrors.str();
  if (isHipHeader(Header) && model::torchFramework().hasHeader(Header))
    return "name a ROCm build of PyTorch with --torch-root";
  if (model::torchFramework().hasHeader(Header))
    return "the PyTorch in '" + displayPath(Proj.Tools.Torch) + "' has no '" +
           Header +
           "'; name the version that the project is built with by --torch-root";
  if (const HeaderPackage *Needed = findPackageOf(Header))
    return packageHint(*Needed, Proj);
  if (model::cudaFramework().hasHeader(Header))
    return "the CUDA in '" + displayPath(Proj.Tools.Cuda) + "' has no '" +
           Header +
           "'; install that library's headers, or pass their folder (-- "
           "-isystem FOLDER)";
  if (const model::Framework *Needed = findLibraryOf(Header))
    return libraryHint(*Needed, Header, Proj);
  return unknownHeaderHint(Header, Proj);
}

} // namespace samedev

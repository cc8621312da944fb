#include "tool/project/Hints.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "tool/sources/Layout.h"
#include "tool/toolchain/Libraries.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static std::string libraryHint(const model::Framework &Needed, StringRef Header,
                               const Project &Proj) {
  SetVector<StringRef> Folders;
  for (const Unit &Source : Proj.Units)
    Folders.insert_range(Source.Flags.SystemFolders);
  Folders.insert_range(Proj.Tools.Folders);
  Folders.insert_range(Proj.CompilerFolders);

  // A vendored library has submodules of its own.
  std::vector<StringRef> Checkouts(Proj.Roots.begin(), Proj.Roots.end());
  append_range(Checkouts, map_range(Folders, [](StringRef Folder) {
                 return sys::path::parent_path(Folder);
               }));
  for (const StringRef Checkout : Checkouts)
    for (const StringRef Module : findEmptySubmodules(Checkout))
      if (sys::path::filename(Module).contains_insensitive(
              Needed.Install->Submodule))
        return "the submodule '" + displayPath(Module) +
               "' is empty; run 'git submodule update --init --recursive'";

  for (const StringRef Folder : Folders)
    if (hasFile(Folder, Needed.Install->Marker))
      return formatv("the {0} in '{1}' has no '{2}'; pass the folders of the "
                     "version that the project is built with (-- -I FOLDER)",
                     Needed.Name, displayPath(Folder), Header);
  return formatv("install {0} ({1}), or pass its include folder (-- -I FOLDER)",
                 Needed.Name, Needed.Install->HowTo);
}

static constexpr StringLiteral ForErrors =
    "if the file compiles in your build, pass the macros it needs (-- "
    "-DNAME), or the build's compile_commands.json (-p FOLDER)";

std::string hintFor(const FailedFile &File) {
  return File.Hint.empty() ? ForErrors.str() : File.Hint;
}

std::string chooseHint(const facts::Failure &Reason, const Project &Proj) {
  const std::string &Header = Reason.MissingHeader;
  if (Header.empty())
    return ForErrors.str();
  if (isHipHeader(Header) && model::torchFramework().hasHeader(Header))
    return "name a ROCm build of PyTorch with --torch-root";
  if (model::torchFramework().hasHeader(Header))
    return "the PyTorch in '" + displayPath(Proj.Tools.Torch) + "' has no '" +
           Header +
           "'; name the version that the project is built with by --torch-root";
  if (model::cudaFramework().hasHeader(Header))
    return "the CUDA in '" + displayPath(Proj.Tools.Cuda) + "' has no '" +
           Header +
           "'; install that library's headers, or pass their folder (-- "
           "-isystem FOLDER)";
  if (const model::Framework *Needed = findLibraryOf(Header))
    return libraryHint(*Needed, Header, Proj);

  std::string Hint = "pass the folder that holds the missing header (-- -I "
                     "FOLDER); a generated one needs a build first";
  std::vector<std::string> Empty;
  for (const std::string &Root : Proj.Roots)
    for (const std::string &Module : findEmptySubmodules(Root))
      Empty.push_back(displayPath(Module));
  if (!Empty.empty())
    Hint = "run 'git submodule update --init' to fill " + join(Empty, ", ") +
           "; or " + Hint;
  return Hint;
}

} // namespace samedev

#include "tool/script/ProjectFiles.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev::script {

static constexpr uint64_t MaxScriptMebibytes = 4;

bool ProjectFiles::holds(StringRef Path) const { return isWithin(Path, Root); }

const std::pair<const std::string, std::string> *
ProjectFiles::read(StringRef Path) {
  if (!holds(Path))
    return nullptr;
  const std::string Real = canonicalPath(Path);
  if (!Texts.contains(Real)) {
    auto Text = expectedToOptional(readText(Real, MaxScriptMebibytes));
    if (!Text)
      return nullptr;
    Texts[Real] = std::move(*Text);
  }
  return &*Texts.find(Real);
}

const python::SyntaxTree *ProjectFiles::parse(StringRef Path) {
  const auto *File = read(Path);
  if (!File)
    return nullptr;
  std::unique_ptr<python::SyntaxTree> &Tree = Trees[File->first];
  if (!Tree)
    Tree = std::make_unique<python::SyntaxTree>(File->first, File->second);
  return Tree.get();
}

std::string ProjectFiles::resolve(StringRef Path, StringRef Script) const {
  const StringRef Own = sys::path::parent_path(Script);
  // A pattern exists if its folder does.
  StringRef Fixed = Path;
  while (Fixed.find_first_of("*?[") != StringRef::npos)
    Fixed = sys::path::parent_path(Fixed);
  if (sys::path::filename(Script) != "setup.py")
    for (StringRef Folder = Own; !Folder.empty() && holds(Folder);
         Folder = sys::path::parent_path(Folder))
      if (sys::fs::exists(joinPath(Folder, Fixed)))
        return joinPath(Folder, Path);
  return joinPath(Own, Path);
}

std::vector<std::string> ProjectFiles::inputs() const {
  const auto Paths = make_first_range(Texts);
  return {Paths.begin(), Paths.end()};
}

} // namespace samedev::script

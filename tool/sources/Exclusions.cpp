#include "tool/sources/Exclusions.h"
#include "checks/model/Declarations.h"
#include "tool/files/Paths.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

Error validateGlob(StringRef Glob) {
  return GlobPattern::create(Glob, model::MaxGlobAlternatives).takeError();
}

/// LLVM reads `**/` as one or more folders, where users expect none to do.
static bool matches(StringRef Glob, StringRef Path, size_t From = 0) {
  const size_t At = Glob.find("**/", From);
  if (At != StringRef::npos)
    return matches(Glob, Path, At + 3) ||
           matches((Glob.take_front(At) + Glob.drop_front(At + 3)).str(), Path,
                   At);
  const std::optional<GlobPattern> Compiled =
      expectedToOptional(GlobPattern::create(Glob, model::MaxGlobAlternatives));
  return Compiled && Compiled->match(Path);
}

Error Exclusions::add(StringRef Glob, StringRef Folder) {
  if (Error Failure = validateGlob(Glob))
    return Failure;
  StringRef Rest = Glob.rtrim('/');
  std::string Base = Rest.contains('/') ? Folder.str() : "";
  // The folder is kept apart, since its name may hold a glob's characters.
  while (Rest.starts_with("./") || Rest.starts_with("../")) {
    const auto [Step, After] = Rest.split('/');
    Base = joinPath(Base, Step);
    Rest = After;
  }
  if (Rest.consume_front("/"))
    Base = "/";
  Patterns.push_back({Glob.str(), std::move(Base), Rest.str()});
  return Error::success();
}

StringRef Exclusions::findMatch(StringRef Source, StringRef Searched) const {
  for (const Pattern &Each : Patterns)
    for (StringRef Path = Source; Path != Searched && isWithin(Path, Searched);
         Path = sys::path::parent_path(Path)) {
      if (!Each.Folder.empty() && !isWithin(Path, Each.Folder))
        break;
      if (matches(Each.Glob,
                  Each.Folder.empty()
                      ? sys::path::filename(Path)
                      : Path.drop_front(Each.Folder.size()).ltrim('/')))
        return Each.Written;
    }
  return "";
}

} // namespace samedev

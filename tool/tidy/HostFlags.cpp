#include "tool/tidy/HostFlags.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace llvm;

namespace samedev::tidy {

static StringRef flagFor(frontend::IncludeDirGroup Group) {
  if (Group == frontend::Quoted)
    return "-iquote";
  return Group == frontend::Angled ? "-I" : "-isystem";
}

std::vector<std::string> hostFlags(const Preprocessor &PP, bool WithLanguage) {
  FileManager &Files = PP.getFileManager();
  const auto Absolute = [&](StringRef Path) {
    SmallString<256> Result(Path);
    Files.makeAbsolutePath(Result);
    return std::string(Result);
  };

  std::vector<std::string> Flags;
  if (WithLanguage && PP.getLangOpts().CUDA)
    append_values(Flags, "-x", PP.getLangOpts().HIP ? "hip" : "cuda");
  // An older standard may be a mere default, too old for PyTorch.
  if (PP.getLangOpts().CPlusPlus23)
    Flags.emplace_back("-std=c++23");
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros)
    Flags.push_back((IsUndefined ? "-U" : "-D") + Macro);
  const HeaderSearchOptions &Search =
      PP.getHeaderSearchInfo().getHeaderSearchOpts();
  for (const HeaderSearchOptions::Entry &Folder : Search.UserEntries)
    if (!StringRef(Folder.Path).starts_with(Search.ResourceDir + "/"))
      append_values(Flags, flagFor(Folder.Group).str(), Absolute(Folder.Path));
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    append_values(Flags, "-include",
                  Files.getOptionalFileRef(Header) ? Absolute(Header) : Header);
  return Flags;
}

} // namespace samedev::tidy

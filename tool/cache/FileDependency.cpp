#include "tool/cache/FileDependency.h"
#include "tool/files/Paths.h"
#include "tool/files/Unsaved.h"
#include "tool/text/Dialect.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

Digest absentAnswer() { return {}; }

Digest kindAnswer(const ErrorOr<vfs::Status> &Found) {
  if (Found)
    return {static_cast<uint64_t>(Found->getType()), 1};
  const std::error_code Failure = Found.getError();
  if (Failure == std::errc::no_such_file_or_directory ||
      Failure == std::errc::not_a_directory)
    return absentAnswer();
  return {static_cast<uint64_t>(Failure.value()), 2};
}

Digest directivesAnswer(StringRef Text) {
  namespace directives = clang::dependency_directives_scan;
  const std::string Respelt = respellForClang(Text);
  SmallVector<directives::Token> Tokens;
  SmallVector<directives::Directive> Lines;
  if (clang::scanSourceForDependencyDirectives(Respelt, Tokens, Lines))
    return digestOf(Text);
  erase_if(Lines, [](const directives::Directive &Line) {
    return Line.Kind == directives::tokens_present_before_eof;
  });
  std::string Kept;
  raw_string_ostream OS(Kept);
  clang::printDependencyDirectivesAsSource(Respelt, Lines, OS);
  return digestOf(Kept);
}

static Digest queryText(StringRef Path, Digest (*Answer)(StringRef)) {
  if (const auto Found = currentFiles()->status(Path);
      !Found || !Found->isRegularFile())
    return absentAnswer();
  const auto File = readCurrent(Path);
  return File ? Answer((*File)->getBuffer()) : absentAnswer();
}

Digest queryFile(FileQuery Query, StringRef Path,
                 const PathPrefixMap &Prefixes) {
  switch (Query) {
  case FileQuery::Kind:
    return kindAnswer(currentFiles()->status(Path));
  case FileQuery::Contents:
    return queryText(Path, digestOf);
  case FileQuery::Directives:
    return queryText(Path, directivesAnswer);
  case FileQuery::Listing: {
    std::vector<std::string> Names;
    for (const std::string &Entry : listFolder(Path))
      Names.push_back(sys::path::filename(Entry).str());
    return digestOfAll({}, Names);
  }
  case FileQuery::Target:
    return digestOfAll(Prefixes, canonicalPath(Path));
  case FileQuery::Spelling:
    return digestOf(Path);
  }
  llvm_unreachable("every query is answered");
}

} // namespace samedev

#include "tool/cache/CachedLint.h"
#include "tool/cache/Key.h"

namespace samedev {

Report lintWithCache(llvm::ArrayRef<facts::FileFacts> Files,
                     const LintOptions &Options, History &Earlier,
                     Store &Entries) {
  std::vector<std::string> Subject;
  Subject.reserve(Options.Rules.size() + Files.size());
  for (const Rule *Each : Options.Rules)
    Subject.push_back(Each->Name.str());
  for (const facts::FileFacts &File : Files)
    Subject.push_back(File.Path);
  const facts::Digest Key =
      keyOf(Earlier.Places, "verdicts", Subject, Options.Strict,
            Options.ExplainTensors, Options.OpMebibytes);
  if (const std::optional<Stored> Book = Entries.get(Key))
    Earlier.Book = Book->Bytes;
  Report Outcome = lint(Files, Options, Earlier);
  if (Earlier.Judged != 0)
    Entries.put(Key, Earlier.Book);
  return Outcome;
}

} // namespace samedev

#include "tool/cache/CachedLint.h"
#include "tool/cache/Key.h"

namespace samedev {

Report lintWithCache(llvm::ArrayRef<ParsedFile> Files,
                     const LintOptions &Options, CachedVerdicts &Earlier,
                     CacheStore &Store) {
  std::vector<std::string> Subject;
  Subject.reserve(Options.Rules.size() + Files.size());
  for (const Rule *Each : Options.Rules)
    Subject.push_back(Each->Name.str());
  for (const ParsedFile &File : Files)
    Subject.push_back(File.Path);
  const Digest Key =
      keyOf(Earlier.Prefixes, "verdicts", Subject, Options.Strict,
            Options.ExplainTensors, Options.OpMebibytes);
  if (const std::optional<CacheEntry> Bytes = Store.get(Key))
    Earlier.Bytes = Bytes->Bytes;
  Report Outcome = lint(Files, Options, Earlier);
  if (Earlier.Counts.Judged != 0)
    Store.put(Key, Earlier.Bytes);
  return Outcome;
}

} // namespace samedev

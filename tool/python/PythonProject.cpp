#include "tool/python/PythonProject.h"
#include "checks/model/Python.h"
#include "checks/support/Allocator.h"
#include "checks/support/Parallel.h"
#include "tool/cache/Key.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

/// docs/python.md states this limit.
static constexpr uint64_t MaxPythonMebibytes = 4;

PythonProject::PythonProject(const PythonSources &Sources,
                             const PathPrefixMap &Prefixes, unsigned Jobs,
                             CacheStore &Store)
    : Prefixes(Prefixes), Jobs(Jobs), Store(Store) {
  for (const auto &[Path, Source] : Sources) {
    Modules.add(Path, Files.size());
    Files.push_back({Path, Source});
  }
}

static uint32_t hashOfWord(StringRef Word) {
  return static_cast<uint32_t>(xxh3_64bits(Word)) >> 1;
}

static void keepEachOnce(std::vector<uint32_t> &Words) {
  sort(Words);
  Words.erase(llvm::unique(Words), Words.end());
  Words.shrink_to_fit();
}

void PythonProject::indexWords() {
  if (std::exchange(IsIndexed, true))
    return;
  inParallel(Files.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
    File &Own = Files[Index];
    const std::string Text = readOrEmpty(Own.Path);
    const auto IsInWord = [](char C) {
      return isAlnum(C) || C == '_' || !isASCII(C);
    };
    StringRef Previous;
    DenseSet<uint32_t> Seen;
    for (StringRef Rest = Text; !(Rest = Rest.drop_until(IsInWord)).empty();) {
      const StringRef Word = Rest.take_while(IsInWord);
      const uint32_t Hash = hashOfWord(Word);
      if (Seen.insert(Hash).second)
        Own.Words.push_back(Hash);
      const char Before = Word.data() == Text.data() ? ' ' : Word.data()[-1];
      if (Before == '.' ? Previous != "self" && Previous != "super"
                        : Previous != "def")
        Own.ForeignWords.push_back(Hash);
      Previous = Word;
      Rest = Rest.drop_front(Word.size());
    }
    keepEachOnce(Own.Words);
    keepEachOnce(Own.ForeignWords);
  });
}

bool PythonProject::mentions(StringRef Name) {
  indexWords();
  return any_of(Files, [Hash = hashOfWord(Name)](const File &Each) {
    return binary_search(Each.ForeignWords, Hash);
  });
}

std::optional<Digest> PythonProject::digest() const {
  if (HasChanged)
    return std::nullopt;
  // An import may name any folder above a file, so paths count in full.
  const PathPrefixMap None;
  ArchiveWriter Out(None);
  for (const File &Each : Files)
    Out(Each.Path.str(), Each.Source.IsSelected, Each.Source.Scan.Text);
  return digestOf(Out.Bytes);
}

void PythonProject::lower(ArrayRef<size_t> Wanted) {
  struct Job {
    File &Own;
    std::string Text;
    Digest Key;
    std::string Bytes = {};
  };
  std::vector<Job> Open;
  for (const size_t Index : Wanted) {
    File &Own = Files[Index];
    if (Own.Lowered)
      continue;
    Own.Lowered = std::make_unique<python::LoweredFile>();
    std::string Text;
    if (Error Failure = readText(Own.Path, MaxPythonMebibytes).moveInto(Text))
      Own.ReadError = StringRef(toString(std::move(Failure))).split('\n').first;
    const Digest Hash = digestOf(Text);
    HasChanged |= std::exchange(Own.Source.Scan.Text, Hash) != Hash;
    const Digest Key = keyOf(Prefixes, "python", Own.Path.str(), Hash);
    const std::optional<CacheEntry> Entry = Store.get(Key);
    if (auto Known = Entry ? decode<python::LoweredFile>(Prefixes, Entry->Bytes)
                           : std::nullopt)
      *Own.Lowered = std::move(*Known);
    else
      Open.push_back({Own, std::move(Text), Key});
  }
  inParallel(Open.size(), Jobs, Stack::Deep, [&](size_t Index) {
    Job &Next = Open[Index];
    const python::SyntaxTree Tree(Next.Own.Path.str(), std::move(Next.Text));
    *Next.Own.Lowered = python::lower(Tree);
    if (Store.isEnabled())
      Next.Bytes = encode(Prefixes, *Next.Own.Lowered);
  });
  for (const Job &Done : Open)
    if (Store.isEnabled())
      Store.put(Done.Key, Done.Bytes);
}

std::vector<size_t> PythonProject::importsOf(size_t Importer) const {
  std::vector<size_t> Found;
  for (const std::string &Name : Files[Importer].Lowered->Imports)
    if (const auto Number =
            Modules.fileOf(Modules.resolve(Files[Importer].Path, Name)))
      Found.push_back(*Number);
  return Found;
}

std::set<size_t> PythonProject::leadingTo(std::vector<size_t> Seeds,
                                          ArrayRef<StringRef> Names) {
  indexWords();
  std::set<size_t> Leading;
  const StringSet<> Targets(from_range, Names);
  StringSet<> Known;
  // The folders and the files through which a leading file can be imported.
  StringSet<> Ways;
  std::set<size_t> Candidates;
  for (std::vector<size_t> New = std::move(Seeds), All = New; !All.empty();) {
    lower(New);
    for (const size_t Index : New) {
      Leading.insert(Index);
      for (StringRef Stem = analysis::stemOf(Files[Index].Path);
           Stem.size() > 1 && Ways.insert(Stem).second;)
        Stem = sys::path::parent_path(Stem);
    }
    DenseSet<uint32_t> Fresh;
    for (size_t Before = SIZE_MAX;
         std::exchange(Before, Known.size()) != Known.size();)
      for (const size_t Index : Leading)
        for (const python::Binding &Each : Files[Index].Lowered->Bindings)
          if (any_of(Each.Bound,
                     [&](auto &Name) { return !Known.contains(Name); }) &&
              any_of(Each.Mentioned, [&](const std::string &Name) {
                return Known.contains(Name) || Targets.contains(Name);
              }))
            for (const std::string &Name : Each.Bound)
              if (Known.insert(Name).second)
                Fresh.insert(hashOfWord(Name));

    std::vector<size_t> Mentioning;
    for (auto [Index, Each] : enumerate(Files))
      // A package may pass on all that its modules have.
      if (!Leading.contains(Index) && !Candidates.contains(Index) &&
          ((analysis::isPackageFile(Each.Path) &&
            Ways.contains(analysis::stemOf(Each.Path))) ||
           any_of(Each.Words,
                  [&](uint32_t Word) { return Fresh.contains(Word); })))
        Mentioning.push_back(Index);
    lower(Mentioning);
    Candidates.insert(Mentioning.begin(), Mentioning.end());
    New.clear();
    for (const size_t Index : Candidates)
      if (!Leading.contains(Index) &&
          (Ways.contains(analysis::stemOf(Files[Index].Path)) ||
           any_of(importsOf(Index), [&](size_t Imported) {
             return Ways.contains(analysis::stemOf(Files[Imported].Path));
           })))
        New.push_back(Index);
    All = New;
  }
  return Leading;
}

PythonProject::Selection
PythonProject::withImports(const std::set<size_t> &Leading) {
  std::set<size_t> Needed = Leading;
  std::set<size_t> Followed;
  // A package that only passes names on needs no more of them than these.
  std::vector<size_t> Pending;
  copy_if(Leading, std::back_inserter(Pending), [&](size_t Index) {
    return !analysis::isPackageFile(Files[Index].Path) ||
           Files[Index].Lowered->Facts.Functions.size() > 1;
  });
  while (!Pending.empty()) {
    lower(Pending);
    for (const size_t Index : std::exchange(Pending, {}))
      if (Followed.insert(Index).second) {
        Needed.insert(Index);
        append_range(Pending, importsOf(Index));
      }
  }

  // The copies of the facts take much fresh memory.
  preferHugePages();
  Selection Result;
  for (const size_t Index : Needed) {
    const File &Own = Files[Index];
    const python::LoweredFile &Lowered = *Own.Lowered;
    ParsedFile &Added = Result.Files.emplace_back();
    static_cast<facts::FileFacts &>(Added) = Lowered.Facts;
    Added.PythonModule = Modules.dottedName(Own.Path);
    Added.IsContext = !Own.Source.IsSelected || !Leading.contains(Index);
    Result.Digests.push_back(
        digestOfAll(Prefixes, Own.Path.str(), Own.Source.Scan.Text,
                    Added.PythonModule, Added.IsContext, importsOf(Index)));
    const std::string Problem =
        !Own.ReadError.empty() ? "cannot be read: " + Own.ReadError
        : Lowered.Error.Line != 0
            ? formatv("has a syntax error in line {0}", Lowered.Error.Line)
                  .str()
            : "";
    if (!Problem.empty())
      Result.Warnings.push_back("'" + displayPath(Own.Path) + "' " + Problem +
                                "\nwhat depends on it is not verified");
    if (!Added.IsContext &&
        (!Own.ReadError.empty() || Lowered.LostCode.Line != 0))
      Added.Omissions.push_back(
          {Own.ReadError.empty() ? Lowered.LostCode
                                 : Lowered.Facts.Functions.front().Loc,
           "launches may go unjudged: this file " + Problem});
  }
  return Result;
}

PythonProject::Selection PythonProject::launching() {
  std::vector<size_t> Seeds;
  for (auto [Index, Each] : enumerate(Files))
    if (Each.Source.Scan.MayDefineKernels)
      Seeds.push_back(Index);
  if (Seeds.empty() ||
      none_of(Files, [](const File &Each) { return Each.Source.IsSelected; }))
    return {};
  std::set<size_t> Leading =
      leadingTo(std::move(Seeds), namesWith(model::python::Trait::Marker));
  // A script beside the packages that are linted is one of their users.
  const auto IsScript = [&](size_t Index) {
    return !analysis::isPackageFile(Files[Index].Path) &&
           !StringRef(Modules.dottedName(Files[Index].Path)).contains('.');
  };
  if (none_of(Leading, [&](size_t Index) {
        return Files[Index].Source.IsSelected && IsScript(Index);
      }))
    std::erase_if(Leading, IsScript);
  return any_of(Leading,
                [&](size_t Index) { return Files[Index].Source.IsSelected; })
             ? withImports(Leading)
             : Selection();
}

PythonProject::Selection PythonProject::calling(ArrayRef<StringRef> Names) {
  indexWords();
  const auto Hashes = map_to_vector(Names, hashOfWord);
  std::vector<size_t> Seeds;
  for (auto [Index, Each] : enumerate(Files))
    if (analysis::isPackageFile(Each.Path) ||
        any_of(Hashes, [&](uint32_t Hash) {
          return binary_search(Each.ForeignWords, Hash);
        }))
      Seeds.push_back(Index);
  return withImports(leadingTo(std::move(Seeds), Names));
}

} // namespace samedev

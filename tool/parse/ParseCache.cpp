#include "tool/parse/ParseCache.h"
#include "tool/cache/Key.h"

using namespace llvm;

namespace samedev::model {
SAMEDEV_FIELDS(TensorDeclaration, Name, Data, Device)
SAMEDEV_FIELDS(Declarations, TensorTypes, EntryPoints, Checks, GpuChecks,
               Guards, PackMacros)
} // namespace samedev::model

namespace samedev {

/// Each may cost a run that plans one more scan.
static constexpr size_t MaxRecentPreambles = 16;

SAMEDEV_FIELDS(ParseCache::PreambleName, Spec, Dependencies)

namespace {

struct FactsEntry {
  std::vector<FileDependency> OwnFiles;
  Digest LibraryFiles;
  Blob Facts;
};
SAMEDEV_FIELDS(FactsEntry, OwnFiles, LibraryFiles, Facts)

struct AssignmentEntry {
  std::optional<ParseCache::PreambleName> Pch;
  LibraryUsage Usage;
  std::vector<FileDependency> Dependencies;
};
SAMEDEV_FIELDS(AssignmentEntry, Pch, Usage, Dependencies)

} // namespace

ParseCache::ParseCache(CacheStore &Store, const PathPrefixMap &Prefixes,
                       const CompilerFactory &Compilers,
                       const model::Declarations &Decls, bool FullParse,
                       unsigned Jobs)
    : Store(Store), Prefixes(Prefixes), Compilers(Compilers),
      Settings(digestOfAll(Prefixes, Decls, FullParse)), Disk(Prefixes, Jobs) {}

template <typename T> std::optional<T> ParseCache::load(Digest Key) const {
  const std::optional<CacheEntry> Found = Store.get(Key);
  return Found ? decode<T>(Prefixes, Found->Bytes) : std::nullopt;
}

bool ParseCache::keepsPreambles() const {
  constexpr uint64_t LargePreambleBytes = 128U << 20U;
  return Store.hasRoomFor(LargePreambleBytes);
}

Digest ParseCache::identify(const Unit &Source) const {
  return keyOf(Prefixes, "source", Settings, Compilers.describe(Source),
               Source.HasKnownFlags, Source.SpareMacros);
}

std::shared_ptr<const SharedDependencies> ParseCache::findShared(Digest Id) {
  const auto [Entry, IsNew] = Shared.try_emplace(Id);
  if (IsNew)
    if (auto Dependencies =
            load<std::vector<FileDependency>>(keyOf({}, "probes", Id));
        Dependencies && Disk.holds(*Dependencies))
      Entry->second = std::make_shared<SharedDependencies>(
          SharedDependencies{Id, std::move(*Dependencies)});
  return Entry->second;
}

std::shared_ptr<const SharedDependencies>
ParseCache::share(StringRef Dependencies) {
  const Digest Id = digestOf(Dependencies);
  std::shared_ptr<const SharedDependencies> &Entry = Shared[Id];
  if (Entry)
    return Entry;
  if (auto List = decode<std::vector<FileDependency>>(Prefixes, Dependencies)) {
    Store.put(keyOf({}, "probes", Id), Dependencies);
    Entry = std::make_shared<SharedDependencies>(
        SharedDependencies{Id, std::move(*List)});
  }
  return Entry;
}

/// With the source's bytes in the key, its facts on several branches coexist.
Digest ParseCache::factsKey(Digest Name, const Unit &Source) {
  return keyOf({}, "facts", Name,
               Disk.answer(FileQuery::Contents, Source.Path));
}

std::optional<Extraction> ParseCache::findFacts(Digest Name,
                                                const Unit &Source) {
  std::optional<FactsEntry> Found = load<FactsEntry>(factsKey(Name, Source));
  if (!Found || !Disk.holds(Found->OwnFiles) ||
      !findShared(Found->LibraryFiles))
    return std::nullopt;
  return Extraction{
      std::move(Found->Facts),
      {std::move(Found->OwnFiles), findShared(Found->LibraryFiles)}};
}

void ParseCache::saveFacts(Digest Name, const Unit &Source,
                           const Extraction &Result) {
  if (const ParseDependencies &Inputs = Result.Inputs; Inputs.LibraryFiles)
    Store.put(
        factsKey(Name, Source),
        encode(Prefixes, FactsEntry{Inputs.OwnFiles, Inputs.LibraryFiles->Id,
                                    Result.Facts}));
}

std::optional<PreambleAssignment> ParseCache::findAssignment(Digest Name) {
  std::optional<AssignmentEntry> Found =
      load<AssignmentEntry>(keyOf({}, "route", Name));
  if (!Found)
    return std::nullopt;
  if (!Found->Pch || !Disk.holds(Found->Dependencies))
    return PreambleAssignment();
  return PreambleAssignment{findPreamble(*Found->Pch), std::move(Found->Usage),
                            std::move(Found->Dependencies)};
}

void ParseCache::saveAssignment(Digest Name,
                                const PreambleAssignment &Assignment) {
  AssignmentEntry Entry;
  if (Assignment.Pch)
    Entry = {
        PreambleName{Assignment.Pch->Spec, Assignment.Pch->Dependencies->Id},
        Assignment.Usage, Assignment.Dependencies};
  Store.put(keyOf({}, "route", Name), encode(Prefixes, Entry));
}

/// A precompiled header names its files in full, so it moves with no prefix.
Digest ParseCache::preambleKey(const PreambleName &Name) const {
  return keyOf({}, "preamble", Compilers.describe({"", Name.Spec.Flags}),
               Name.Spec.Text, Name.Dependencies);
}

Digest ParseCache::recentKey() const {
  return keyOf({}, "recent preambles", Compilers.describe({}));
}

std::vector<ParseCache::PreambleName> ParseCache::recentPreambles() const {
  return load<std::vector<PreambleName>>(recentKey())
      .value_or(std::vector<PreambleName>());
}

std::vector<PreambleSpec> ParseCache::builtSpecs() {
  std::vector<PreambleSpec> BuiltSpecs;
  for (PreambleName &Name : recentPreambles())
    if (Store.has(preambleKey(Name)) && findShared(Name.Dependencies))
      BuiltSpecs.push_back(std::move(Name.Spec));
  return BuiltSpecs;
}

std::shared_ptr<const Preamble>
ParseCache::findPreamble(const PreambleName &Name) {
  const auto [Entry, IsNew] = Preambles.try_emplace(preambleKey(Name));
  if (IsNew && findShared(Name.Dependencies))
    if (std::optional<CacheEntry> Image = Store.get(Entry->first))
      Entry->second = std::make_shared<Preamble>(Preamble{
          Name.Spec, findShared(Name.Dependencies), std::move(*Image)});
  return Entry->second;
}

std::shared_ptr<const Preamble>
ParseCache::findPreamble(const PreambleSpec &Spec) {
  for (const PreambleName &Name : recentPreambles())
    if (Name.Spec == Spec)
      if (std::shared_ptr<const Preamble> Found = findPreamble(Name))
        return Found;
  return nullptr;
}

void ParseCache::savePreamble(const Preamble &Built) {
  const PreambleName Name = {Built.Spec, Built.Dependencies->Id};
  Store.put(preambleKey(Name), Built.Image.Bytes);
  std::vector<PreambleName> Recent = {Name};
  for (PreambleName &Older : recentPreambles())
    if (Recent.size() < MaxRecentPreambles &&
        preambleKey(Older) != preambleKey(Name))
      Recent.push_back(std::move(Older));
  Store.put(recentKey(), encode(Prefixes, Recent));
}

} // namespace samedev

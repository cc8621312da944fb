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

SAMEDEV_FIELDS(ParseCache::PreambleName, Made, Probes)

namespace {

struct FactsEntry {
  std::vector<Probe> Own;
  Digest Shared;
  Blob Facts;
};
SAMEDEV_FIELDS(FactsEntry, Own, Shared, Facts)

struct RouteEntry {
  std::optional<ParseCache::PreambleName> Base;
  Sight Seen;
  std::vector<Probe> Probes;
};
SAMEDEV_FIELDS(RouteEntry, Base, Seen, Probes)

} // namespace

ParseCache::ParseCache(Store &Entries, const PathPrefixMap &Prefixes,
                       const CompilerFactory &Compilers,
                       const model::Declarations &Declared, bool FullParse,
                       unsigned Jobs)
    : Entries(Entries), Prefixes(Prefixes), Compilers(Compilers),
      Settings(digestOfAll(Prefixes, Declared, FullParse)),
      Disk(Prefixes, Jobs) {}

template <typename T> std::optional<T> ParseCache::load(Digest Key) const {
  const std::optional<Stored> Found = Entries.get(Key);
  return Found ? decode<T>(Prefixes, Found->Bytes) : std::nullopt;
}

bool ParseCache::keepsPreambles() const {
  constexpr uint64_t LargePreambleBytes = 128U << 20U;
  return Entries.hasRoomFor(LargePreambleBytes);
}

Digest ParseCache::identify(const Unit &Source) const {
  return keyOf(Prefixes, "source", Settings, Compilers.describe(Source),
               Source.IsListed, Source.SpareMacros);
}

std::shared_ptr<const SharedProbes> ParseCache::findShared(Digest Id) {
  const auto [Entry, IsNew] = Shared.try_emplace(Id);
  if (IsNew)
    if (auto Probes = load<std::vector<Probe>>(keyOf({}, "probes", Id));
        Probes && Disk.holds(*Probes))
      Entry->second =
          std::make_shared<SharedProbes>(SharedProbes{Id, std::move(*Probes)});
  return Entry->second;
}

std::shared_ptr<const SharedProbes> ParseCache::share(StringRef Probes) {
  const Digest Id = digestOf(Probes);
  std::shared_ptr<const SharedProbes> &Entry = Shared[Id];
  if (Entry)
    return Entry;
  if (auto List = decode<std::vector<Probe>>(Prefixes, Probes)) {
    Entries.put(keyOf({}, "probes", Id), Probes);
    Entry = std::make_shared<SharedProbes>(SharedProbes{Id, std::move(*List)});
  }
  return Entry;
}

/// With the source's bytes in the key, its facts on several branches coexist.
Digest ParseCache::factsKey(Digest Name, const Unit &Source) {
  return keyOf({}, "facts", Name, Disk.answer(Question::Contents, Source.Path));
}

std::optional<Extraction> ParseCache::findFacts(Digest Name,
                                                const Unit &Source) {
  std::optional<FactsEntry> Found = load<FactsEntry>(factsKey(Name, Source));
  if (!Found || !Disk.holds(Found->Own) || !findShared(Found->Shared))
    return std::nullopt;
  return Extraction{std::move(Found->Facts),
                    {std::move(Found->Own), findShared(Found->Shared)}};
}

void ParseCache::saveFacts(Digest Name, const Unit &Source,
                           const Extraction &Result) {
  if (const Evidence &Basis = Result.Basis; Basis.Shared)
    Entries.put(factsKey(Name, Source),
                encode(Prefixes,
                       FactsEntry{Basis.Own, Basis.Shared->Id, Result.Facts}));
}

std::optional<Route> ParseCache::findRoute(Digest Name) {
  std::optional<RouteEntry> Found = load<RouteEntry>(keyOf({}, "route", Name));
  if (!Found)
    return std::nullopt;
  if (!Found->Base || !Disk.holds(Found->Probes))
    return Route();
  return Route{findPreamble(*Found->Base), std::move(Found->Seen),
               std::move(Found->Probes)};
}

void ParseCache::saveRoute(Digest Name, const Route &Way) {
  RouteEntry Entry;
  if (Way.Base)
    Entry = {PreambleName{Way.Base->Made, Way.Base->Probes->Id}, Way.Seen,
             Way.Probes};
  Entries.put(keyOf({}, "route", Name), encode(Prefixes, Entry));
}

/// A precompiled header names its files in full, so it moves with no prefix.
Digest ParseCache::preambleKey(const PreambleName &Name) const {
  return keyOf({}, "preamble", Compilers.describe({"", Name.Made.Flags}),
               Name.Made.Text, Name.Probes);
}

Digest ParseCache::recentKey() const {
  return keyOf({}, "recent preambles", Compilers.describe({}));
}

std::vector<ParseCache::PreambleName> ParseCache::recentPreambles() const {
  return load<std::vector<PreambleName>>(recentKey())
      .value_or(std::vector<PreambleName>());
}

std::vector<Recipe> ParseCache::knownRecipes() {
  std::vector<Recipe> Known;
  for (PreambleName &Name : recentPreambles())
    if (Entries.has(preambleKey(Name)) && findShared(Name.Probes))
      Known.push_back(std::move(Name.Made));
  return Known;
}

std::shared_ptr<const Preamble>
ParseCache::findPreamble(const PreambleName &Name) {
  const auto [Entry, IsNew] = Preambles.try_emplace(preambleKey(Name));
  if (IsNew && findShared(Name.Probes))
    if (std::optional<Stored> Image = Entries.get(Entry->first))
      Entry->second = std::make_shared<Preamble>(
          Preamble{Name.Made, findShared(Name.Probes), std::move(*Image)});
  return Entry->second;
}

std::shared_ptr<const Preamble> ParseCache::findPreamble(const Recipe &Wanted) {
  for (const PreambleName &Name : recentPreambles())
    if (Name.Made == Wanted)
      if (std::shared_ptr<const Preamble> Found = findPreamble(Name))
        return Found;
  return nullptr;
}

void ParseCache::savePreamble(const Preamble &Built) {
  const PreambleName Name = {Built.Made, Built.Probes->Id};
  Entries.put(preambleKey(Name), Built.Image.Bytes);
  std::vector<PreambleName> Recent = {Name};
  for (PreambleName &Older : recentPreambles())
    if (Recent.size() < MaxRecentPreambles &&
        preambleKey(Older) != preambleKey(Name))
      Recent.push_back(std::move(Older));
  Entries.put(recentKey(), encode(Prefixes, Recent));
}

} // namespace samedev

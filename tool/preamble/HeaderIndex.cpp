#include "tool/preamble/HeaderIndex.h"
#include "checks/support/Parallel.h"
#include "tool/text/Lexing.h"

using namespace llvm;

namespace samedev {

SAMEDEV_FIELDS(HeaderIndex::Newcomer, Id, Path)

namespace {

struct PackedStep {
  std::string Directive;
  std::optional<uint64_t> Included;
  std::string Macro;
};
SAMEDEV_FIELDS(PackedStep, Directive, Included, Macro)

struct PackedFootprint {
  std::vector<HeaderIndex::Newcomer> Newcomers;
  Sight Seen;
  bool Shadows = false;
  std::vector<PackedStep> Steps = {};
  std::vector<uint64_t> Altered = {};
  std::vector<std::string> FreeNames = {};
};
SAMEDEV_FIELDS(PackedFootprint, Newcomers, Seen, Shadows, Steps, Altered,
               FreeNames)

} // namespace

static void digest(StringRef Text, HeaderIndex::Entry &Result) {
  Result.Id = identifyHeader(Text);
  if (clang::scanSourceForDependencyDirectives(Text, Result.Tokens,
                                               Result.Directives))
    Result.Directives.clear();
  DenseSet<uint64_t> Names;
  forEachIdentifier(blankCommentsAndLiterals(Text), [&](StringRef Name) {
    ++Result.Weight;
    Names.insert(hashName(Name));
  });
  Result.Names.assign(Names.begin(), Names.end());
  sort(Result.Names);
}

const HeaderIndex::Entry &HeaderIndex::get(StringRef Path, StringRef Text) {
  const auto [Found, IsNew] = Entries.try_emplace(identifyHeader(Text));
  if (IsNew) {
    digest(Text, Found->second);
    Newcomers.push_back({Found->first, Path.str()});
  }
  return Found->second;
}

std::string HeaderIndex::pack(const Footprint &Print) const {
  PackedFootprint Packed = {Newcomers, Print.Seen, Print.Shadows};
  for (const Step &Each : Print.Steps)
    Packed.Steps.push_back(
        {Each.Directive,
         Each.Included ? std::optional(Each.Included->Id) : std::nullopt,
         Each.Macro});
  for (const Header *Each : Print.Altered)
    Packed.Altered.push_back(Each->Id);
  for (const StringRef Name : Print.FreeNames.keys())
    Packed.FreeNames.push_back(Name.str());
  return encode({}, Packed);
}

bool HeaderIndex::readAll(ArrayRef<Newcomer> Headers, vfs::FileSystem &Files,
                          unsigned Jobs) {
  std::vector<std::pair<const Newcomer *, Entry *>> Unread;
  for (const Newcomer &Each : Headers)
    if (const auto [Found, IsNew] = Entries.try_emplace(Each.Id); IsNew)
      Unread.emplace_back(&Each, &Found->second);
  inParallel(Unread.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
    const auto [Wanted, Result] = Unread[Index];
    if (const auto Text = Files.getBufferForFile(
            Wanted->Path, /*FileSize=*/-1, /*RequiresNullTerminator=*/true,
            /*IsVolatile=*/true))
      digest((*Text)->getBuffer(), *Result);
  });
  bool AreSame = true;
  for (const auto &[Wanted, Result] : Unread)
    if (Result->Id != Wanted->Id) {
      Entries.erase(Wanted->Id);
      AreSame = false;
    }
  return AreSame;
}

std::optional<Footprint>
HeaderIndex::adopt(StringRef Packed, vfs::FileSystem &Files, unsigned Jobs) {
  std::optional<PackedFootprint> Read = decode<PackedFootprint>({}, Packed);
  if (!Read || !readAll(Read->Newcomers, Files, Jobs))
    return std::nullopt;
  Footprint Print;
  for (const PackedStep &Each : Read->Steps)
    Print.Steps.push_back(
        {Each.Directive, Each.Included ? &Entries.at(*Each.Included) : nullptr,
         Each.Macro});
  for (const uint64_t Id : Read->Seen.Headers)
    Print.Headers.insert(&Entries.at(Id));
  for (const uint64_t Id : Read->Altered)
    Print.Altered.insert(&Entries.at(Id));
  Print.Seen = std::move(Read->Seen);
  Print.FreeNames.insert_range(Read->FreeNames);
  Print.Shadows = Read->Shadows;
  return Print;
}

} // namespace samedev

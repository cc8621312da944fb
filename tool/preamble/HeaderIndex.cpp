#include "tool/preamble/HeaderIndex.h"
#include "checks/support/Parallel.h"
#include "tool/compiler/Narrowing.h"
#include "tool/text/Lexing.h"

using namespace llvm;

namespace samedev {

SAMEDEV_FIELDS(HeaderIndex::NewHeader, Id, Path)

namespace {

struct PackedStep {
  std::string Directive;
  std::optional<uint64_t> Included;
  std::string Macro;
};
SAMEDEV_FIELDS(PackedStep, Directive, Included, Macro)

struct PackedFootprint {
  std::vector<HeaderIndex::NewHeader> NewHeaders;
  LibraryUsage Usage;
  bool Shadows = false;
  std::vector<PackedStep> Steps = {};
  std::vector<uint64_t> Altered = {};
  std::vector<std::string> FreeNames = {};
};
SAMEDEV_FIELDS(PackedFootprint, NewHeaders, Usage, Shadows, Steps, Altered,
               FreeNames)

} // namespace

static void digest(uint64_t Id, StringRef Text, HeaderIndex::Entry &Result) {
  Result.Id = Id;
  if (clang::scanSourceForDependencyDirectives(Text, Result.Tokens,
                                               Result.Directives))
    Result.Directives.clear();
  DenseSet<uint64_t> Names;
  forEachIdentifier(Text, [&](StringRef Name) {
    ++Result.Weight;
    Names.insert(hashName(Name));
  });
  Result.Names.assign(Names.begin(), Names.end());
  sort(Result.Names);
}

const HeaderIndex::Entry &HeaderIndex::get(StringRef Path, StringRef Text) {
  const auto [Found, IsNew] = Entries.try_emplace(identifyHeader(Path, Text));
  if (IsNew) {
    digest(Found->first, Text, Found->second);
    NewHeaders.push_back({Found->first, Path.str()});
  }
  return Found->second;
}

std::string HeaderIndex::pack(const Footprint &FP) const {
  PackedFootprint Packed = {NewHeaders, FP.Usage, FP.Shadows};
  for (const Step &Each : FP.Steps)
    Packed.Steps.push_back(
        {Each.Directive,
         Each.Included ? std::optional(Each.Included->Id) : std::nullopt,
         Each.Macro});
  for (const LibraryHeader *Each : FP.Altered)
    Packed.Altered.push_back(Each->Id);
  for (const StringRef Name : FP.FreeNames.keys())
    Packed.FreeNames.push_back(Name.str());
  return encode({}, Packed);
}

bool HeaderIndex::readAll(ArrayRef<NewHeader> Headers, vfs::FileSystem &Files,
                          unsigned Jobs) {
  std::vector<std::pair<const NewHeader *, Entry *>> Unread;
  for (const NewHeader &Each : Headers)
    if (const auto [Found, IsNew] = Entries.try_emplace(Each.Id); IsNew)
      Unread.emplace_back(&Each, &Found->second);
  inParallel(Unread.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
    const auto [Request, Result] = Unread[Index];
    if (const auto Text = Files.getBufferForFile(
            Request->Path, /*FileSize=*/-1, /*RequiresNullTerminator=*/true,
            /*IsVolatile=*/true))
      digest(identifyHeader(Request->Path, (*Text)->getBuffer()),
             (*Text)->getBuffer(), *Result);
  });
  bool AreSame = true;
  for (const auto &[Request, Result] : Unread)
    if (Result->Id != Request->Id) {
      Entries.erase(Request->Id);
      AreSame = false;
    }
  return AreSame;
}

std::optional<Footprint>
HeaderIndex::adopt(StringRef Packed, vfs::FileSystem &Files, unsigned Jobs) {
  std::optional<PackedFootprint> Read = decode<PackedFootprint>({}, Packed);
  if (!Read || !readAll(Read->NewHeaders, Files, Jobs))
    return std::nullopt;
  Footprint FP;
  for (const PackedStep &Each : Read->Steps)
    FP.Steps.push_back({Each.Directive,
                        Each.Included ? &Entries.at(*Each.Included) : nullptr,
                        Each.Macro});
  for (const uint64_t Id : Read->Usage.Headers)
    FP.Headers.insert(&Entries.at(Id));
  for (const uint64_t Id : Read->Altered)
    FP.Altered.insert(&Entries.at(Id));
  FP.Usage = std::move(Read->Usage);
  FP.FreeNames.insert_range(Read->FreeNames);
  FP.Shadows = Read->Shadows;
  return FP;
}

} // namespace samedev

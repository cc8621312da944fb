#include "tool/stages/Bundle.h"
#include "checks/facts/Fields.h"
#include "checks/rules/Parallel.h"
#include "tool/cache/AtomicFile.h"
#include "tool/cache/Prober.h"
#include "tool/cache/Stamp.h"
#include "tool/project/Paths.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace samedev {

static constexpr StringLiteral Magic = "samedev facts\n";

SAMEDEV_FIELDS(Shard, Number, Count)

namespace {

/// The strings in the blobs are anchored at `Folder`.
struct Bundle {
  std::string Folder;
  Shard Part;
  /// Of the paths of the sources in all shards.
  facts::Digest Whole;
  /// The probes of the contents of the project's files.
  facts::Blob Inputs;
  std::vector<facts::Blob> Files;
};
SAMEDEV_FIELDS(Bundle, Folder, Part, Whole, Inputs, Files)

struct Linked {
  facts::FileFacts Facts;
  facts::Digest Identity;
};

} // namespace

facts::Anchors bundleAnchors() { return facts::Anchors({canonicalPath(".")}); }

Error writeBundle(StringRef Path, const ParsedProject &Parsed,
                  ArrayRef<std::string> Roots, ArrayRef<Unit> All, Shard Part) {
  const facts::Anchors Places = bundleAnchors();
  facts::Writer Sources(Places);
  for (const Unit &Source : All)
    Sources(Source.Path);
  std::set<Probe> Inputs;
  for (const Evidence &Basis : Parsed.Bases)
    for (const Probe &Each : Basis.Own)
      if (Each.Asked == Question::Contents &&
          any_of(Roots,
                 [&](StringRef Root) { return isWithin(Each.Path, Root); }))
        Inputs.insert(Each);

  Bundle Result = {
      Places.folders().front(),
      Part,
      facts::digestOf(Sources.Bytes),
      {facts::encode(Places, std::vector(Inputs.begin(), Inputs.end()))},
      {}};
  for (const facts::FileFacts &File : Parsed.Facts)
    Result.Files.push_back({facts::encode(Places, File)});
  std::string Bytes = (Magic + sourceStamp()).str() + facts::encode({}, Result);
  Bytes += facts::checksumOf(Bytes);
  if (ask(Question::Contents, Path) == facts::digestOf(Bytes))
    return Error::success();
  if (Error Failure = writeAtomically(Path, {Bytes}))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

static Expected<Bundle> readBundle(StringRef Path) {
  const auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  if (!(*File)->getBuffer().starts_with(Magic))
    return createStringError("'" + Path +
                             "' is not a file that 'samedev extract' wrote");
  const auto Unusable = [&](StringRef Why) {
    return createStringError("'" + Path + "' " + Why + "\nextract it again");
  };
  std::optional<StringRef> Bytes = facts::withoutChecksum((*File)->getBuffer());
  if (!Bytes)
    return Unusable("is cut short or damaged");
  if (!Bytes->consume_front((Magic + sourceStamp()).str()))
    return Unusable("comes from another version of samedev");
  std::optional<Bundle> Result = facts::decode<Bundle>({}, *Bytes);
  if (!Result)
    return Unusable("is cut short or damaged");
  return std::move(*Result);
}

static std::vector<Probe> inputsOf(const Bundle &Read, StringRef Folder) {
  return facts::decode<std::vector<Probe>>(facts::Anchors({Folder.str()}),
                                           Read.Inputs.Bytes)
      .value_or(std::vector<Probe>());
}

/// The working folder, which may be another checkout or hold no sources at all,
/// unless the sources are only where they were.
static std::string folderFor(const Bundle &Read) {
  const auto HasSources = [&](StringRef Folder) {
    return any_of(inputsOf(Read, Folder), [&](const Probe &Input) {
      return isWithin(Input.Path, Folder) && sys::fs::exists(Input.Path);
    });
  };
  const std::string Working = canonicalPath(".");
  return !HasSources(Working) && HasSources(Read.Folder) ? Read.Folder
                                                         : Working;
}

static Error requireEveryShard(ArrayRef<Bundle> All) {
  std::map<std::pair<facts::Digest, unsigned>, std::set<unsigned>> Present;
  for (const Bundle &Read : All)
    Present[{Read.Whole, Read.Part.Count}].insert(Read.Part.Number);
  for (const auto &[Whole, Numbers] : Present)
    for (const unsigned Number : seq_inclusive(1U, Whole.second))
      if (!Numbers.contains(Number))
        return createStringError(formatv(
            "shard {0}/{1} is missing\nlink every shard, each extracted from "
            "the same sources",
            Number, Whole.second));
  return Error::success();
}

/// Adds the bundle's files to those of the others.
static Error addFiles(const Bundle &Read, StringRef Origin, Prober &Disk,
                      std::map<std::string, Linked> &Files) {
  const std::string Folder = folderFor(Read);
  for (const Probe &Input : inputsOf(Read, Folder))
    if (!is_contained({Input.Answer, absentAnswer()},
                      Disk.answer(Input.Asked, Input.Path)))
      return createStringError("'" + displayPath(Input.Path) +
                               "' has changed since '" + Origin +
                               "' was written\nextract it again");
  for (const facts::Blob &Encoded : Read.Files) {
    std::optional<facts::FileFacts> Facts;
    inParallel(1, 1, [&](size_t) {
      Facts = facts::decode<facts::FileFacts>(facts::Anchors({Folder}),
                                              Encoded.Bytes);
    });
    if (!Facts)
      return createStringError("'" + Origin + "' is damaged\nextract it again");
    const facts::Digest Identity = facts::digestOfAll(
        bundleAnchors(), Folder, facts::digestOf(Encoded.Bytes));
    // A source that is in two files counts once, as it does in a database.
    const std::string Path = Facts->Path;
    Files.try_emplace(Path, Linked{std::move(*Facts), Identity});
  }
  return Error::success();
}

Expected<ParsedProject> readBundles(ArrayRef<std::string> Paths) {
  std::vector<Bundle> All;
  for (const std::string &Path : Paths)
    if (Error Failure = readBundle(Path).moveInto(All.emplace_back()))
      return Failure;
  if (Error Failure = requireEveryShard(All))
    return Failure;

  const facts::Anchors None;
  Prober Disk(None, /*Jobs=*/1);
  std::map<std::string, Linked> Files;
  for (const auto &[Read, Path] : zip_equal(All, Paths))
    if (Error Failure = addFiles(Read, Path, Disk, Files))
      return Failure;
  ParsedProject Result;
  for (Linked &File : make_second_range(Files)) {
    Result.Facts.push_back(std::move(File.Facts));
    Result.Digests.push_back(File.Identity);
  }
  return Result;
}

} // namespace samedev

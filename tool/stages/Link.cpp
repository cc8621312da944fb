#include "tool/stages/Link.h"
#include "checks/parsed/Fields.h"
#include "checks/support/Parallel.h"
#include "tool/cache/DependencyChecker.h"
#include "tool/files/Paths.h"
#include "tool/stages/Bundle.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace samedev {

static std::vector<FileDependency> inputsOf(const Bundle &Read,
                                            StringRef Base) {
  return decode<std::vector<FileDependency>>(Read.prefixesAt(Base),
                                             Read.Inputs.Bytes)
      .value_or(std::vector<FileDependency>());
}

static Error requireEveryShard(ArrayRef<Bundle> All) {
  std::map<std::pair<Digest, unsigned>, std::set<unsigned>> Present;
  for (const Bundle &Read : All)
    Present[{Read.AllSources, Read.Part.Count}].insert(Read.Part.Number);
  for (const auto &[Whole, Numbers] : Present)
    for (const unsigned Number : seq_inclusive(1U, Whole.second))
      if (!Numbers.contains(Number))
        return createStringError(formatv(
            "shard {0}/{1} is missing\nlink every shard, each extracted from "
            "the same sources",
            Number, Whole.second));
  return Error::success();
}

namespace {

class BundleMerger {
public:
  Error add(const Bundle &Read, StringRef Origin) {
    const std::string Base = baseOf(Read);
    TriageInputs Triage =
        decode<TriageInputs>(Read.prefixesAt(Base), Read.Triage.Bytes)
            .value_or(TriageInputs());
    if (Error Failure =
            agree("the settings", digestOfAll({}, Read.Rules, Triage.Silencing),
                  Origin))
      return Failure;
    for (const std::string &Root : Read.Roots)
      Result.Roots.push_back(joinPath(Base, Root));
    Result.Rules = Read.Rules;
    Result.Silencing = std::move(Triage.Silencing);
    for (auto &[Path, Text] : Triage.CommentedFiles)
      Result.CommentedFiles.try_emplace(Path, std::move(Text.Bytes));

    const std::vector<FileDependency> Inputs = inputsOf(Read, Base);
    if (const FileDependency *Changed = findChanged(Inputs))
      return stale(Changed->Path, "has changed", Origin);
    for (const FileDependency &Input : Inputs)
      if (Input.Answer != absentAnswer())
        if (Error Failure = agree("'" + displayPath(Input.Path) + "'",
                                  Input.Answer, Origin))
          return Failure;
    HasCheckout |= isAtHand(Inputs);
    for (const Blob &Encoded : Read.Files)
      if (Error Failure = addFile(Encoded.Bytes, Read.prefixesAt(Base), Origin))
        return Failure;
    return Error::success();
  }

  Expected<LinkInputs> finish() {
    for (Linked &File : make_second_range(Files)) {
      const std::string &Path = File.Facts.Path;
      if (HasCheckout && !sys::fs::exists(Path))
        return stale(Path, "has been removed", File.Origin);
      Result.Parses.Facts.push_back(std::move(File.Facts));
      Result.Parses.Digests.push_back(File.Identity);
    }
    return std::move(Result);
  }

private:
  /// A file's configuration, unit and modules.
  using FileKey =
      std::tuple<std::string, std::string, std::vector<facts::Membership>>;

  struct Linked {
    ParsedFile Facts;
    Digest Identity;
    StringRef Origin;
  };

  static Error stale(StringRef Path, StringRef How, StringRef Origin) {
    return createStringError("'" + displayPath(Path) + "' " + How + " since '" +
                             Origin + "' was written\nextract it again");
  }

  /// A header that is absent may have been generated on another machine.
  const FileDependency *findChanged(ArrayRef<FileDependency> Inputs) {
    const FileDependency *Found =
        find_if(Inputs, [&](const FileDependency &Input) {
          return !is_contained({Input.Answer, absentAnswer()},
                               Disk.answer(Input.Query, Input.Path));
        });
    return Found == Inputs.end() ? nullptr : Found;
  }

  bool isAtHand(ArrayRef<FileDependency> Inputs) {
    return any_of(Inputs, [&](const FileDependency &Input) {
      return Input.Answer != absentAnswer() &&
             Disk.answer(Input.Query, Input.Path) != absentAnswer();
    });
  }

  /// The working folder, which may be another checkout or hold no sources at
  /// all, unless the sources are only where they were.
  std::string baseOf(const Bundle &Read) {
    const auto Fitness = [&](StringRef Base) {
      const std::vector<FileDependency> Inputs = inputsOf(Read, Base);
      const bool IsThere = isAtHand(Inputs);
      return std::tuple(IsThere, IsThere && !findChanged(Inputs),
                        count_if(Inputs, [&](const FileDependency &Input) {
                          return isAtHand(Input);
                        }));
    };
    return Read.Folder != Working && Fitness(Read.Folder) > Fitness(Working)
               ? Read.Folder
               : Working;
  }

  /// Fails if another file has said otherwise of the subject.
  Error agree(const std::string &Subject, Digest Value, StringRef Origin) {
    const auto &[Earlier, Source] =
        Claims.try_emplace(Subject, Value, Origin).first->second;
    if (Earlier == Value)
      return Error::success();
    return createStringError("'" + Source + "' and '" + Origin +
                             "' disagree on " + Subject +
                             "\nextract each source once, from one version of "
                             "the project, and in one working folder");
  }

  Error addFile(StringRef Encoded, const PathPrefixMap &Prefixes,
                StringRef Origin) {
    std::optional<ParsedFile> Facts;
    onDeepStack([&] { Facts = decode<ParsedFile>(Prefixes, Encoded); });
    if (!Facts)
      return createStringError("'" + Origin + "' is damaged\nextract it again");
    const Digest Identity = digestOfAll(
        Result.Prefixes, Prefixes.folders().vec(), digestOf(Encoded));
    const std::string Subject =
        "the facts of '" + displayPath(Facts->Unit) + "'";
    // Several shards may come upon one configuration.
    const FileKey Key = {Facts->Configuration, Facts->Unit, Facts->Modules};
    Files.try_emplace(Key, Linked{std::move(*Facts), Identity, Origin});
    return std::get<0>(Key).empty() ? agree(Subject, Identity, Origin)
                                    : Error::success();
  }

  const std::string Working = canonicalPath(".");
  LinkInputs Result = {{}, PathPrefixMap({Working}), {}};
  DependencyChecker Disk = DependencyChecker(Result.Prefixes, /*Jobs=*/1);
  std::map<std::string, std::pair<Digest, StringRef>> Claims;
  std::map<FileKey, Linked> Files;
  bool HasCheckout = false;
};

} // namespace

Expected<LinkInputs> readBundles(ArrayRef<std::string> Paths) {
  std::vector<Bundle> All;
  for (const std::string &Path : Paths)
    if (Error Failure = readBundle(Path).moveInto(All.emplace_back()))
      return Failure;
  if (Error Failure = requireEveryShard(All))
    return Failure;
  BundleMerger Inputs;
  for (const auto &[Read, Path] : zip_equal(All, Paths))
    if (Error Failure = Inputs.add(Read, Path))
      return Failure;
  return Inputs.finish();
}

} // namespace samedev

#include "tool/triage/Baseline.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/JsonFile.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <map>

using namespace llvm;

namespace samedev {

static constexpr StringLiteral Kind = "samedev-baseline";
static constexpr int64_t Version = 1;

std::string baselineName(const Op &Subject) {
  return validUtf8(Subject.DispatchKey.empty()
                       ? Subject.Name
                       : Subject.Name + "/" + Subject.DispatchKey);
}

static std::vector<BaselineEntry> entriesOf(const Finding &Fault,
                                            const Report &Outcome) {
  BaselineEntry Base = {validUtf8(Fault.Where.Path),
                        validUtf8(Fault.Function),
                        Fault.Rule,
                        "",
                        {},
                        ""};
  // Doubts may quote paths, which differ from one checkout to the next.
  if (!Fault.Detail.empty() && !StringRef(Fault.Detail).contains('/'))
    Base.Hint =
        utohexstr(xxh3_64bits(Fault.Detail) >> 32U, /*LowerCase=*/true, 8);
  // An op's parameter may be a struct, which can gain a tensor.
  for (const StringRef Name : Fault.Names)
    if (Name.contains('.') || Name.contains("->"))
      Base.Tensors.push_back(validUtf8(Name));
  if (Fault.Ops.empty())
    return {Base};
  std::vector<BaselineEntry> Entries;
  for (const AffectedOp &Each : Fault.Ops) {
    BaselineEntry &Entry = Entries.emplace_back(Base);
    Entry.Op = baselineName(Outcome.Ops[Each.Op]);
    // A doubt hides whatever is forgotten behind it.
    append_range(Entry.Tensors, map_range(Fault.Rule == "unverified-op"
                                              ? Outcome.Ops[Each.Op].Arguments
                                              : Each.Tensors,
                                          validUtf8));
    sort(Entry.Tensors);
  }
  return Entries;
}

// Argument-dependent lookup must find it beside the type.
static bool fromJSON(const json::Value &Value, BaselineEntry &Entry,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("rule", Entry.Rule) &&
         Fields.map("file", Entry.File) &&
         Fields.mapOptional("function", Entry.Function) &&
         Fields.mapOptional("op", Entry.Op) &&
         Fields.mapOptional("tensors", Entry.Tensors) &&
         Fields.mapOptional("hint", Entry.Hint);
}

static std::string folderOf(StringRef Path) {
  return sys::path::parent_path(resolveFolders(Path)).str();
}

static Error readEntries(const json::Value &Top,
                         std::vector<BaselineEntry> &Entries) {
  const json::Object *Fields = Top.getAsObject();
  if (!Fields || Fields->getString("format") != Kind ||
      !Fields->getInteger("version") || !Fields->get("findings"))
    return createStringError("it is not a file that --write-baseline wrote");
  if (Fields->getInteger("version") != Version)
    return createStringError(formatv("it has version {0}, and this samedev "
                                     "reads version {1}\nupgrade samedev",
                                     *Fields->getInteger("version"), Version));
  json::Path::Root Where("findings");
  return json::fromJSON(*Fields->get("findings"), Entries, Where)
             ? Error::success()
             : Where.getError();
}

static Expected<std::vector<BaselineEntry>> parseBaseline(StringRef Text) {
  if (const size_t Mark = Text.find("\n<<<<<<< "); Mark != StringRef::npos)
    return createStringError("it has a merge conflict in line " +
                             Twine(Text.take_front(Mark).count('\n') + 2));
  std::vector<BaselineEntry> Entries;
  if (Error Failure = readJson(Text, [&](const json::Value &Top) {
        return readEntries(Top, Entries);
      }))
    return Failure;
  return Entries;
}

Expected<std::vector<BaselineEntry>> readBaseline(StringRef Path) {
  const auto Refuse = [&](Error Cause) {
    return createStringError(
        "cannot read the baseline '" + displayPath(absolutePath(Path)) +
        "': " + toString(std::move(Cause)) +
        (sys::fs::exists(Path) ? ""
                               : "\n--write-baseline FILE makes one, and "
                                 "--no-baseline does without"));
  };
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Refuse(Text.takeError());
  Expected<std::vector<BaselineEntry>> Entries = parseBaseline(*Text);
  if (!Entries)
    return Refuse(Entries.takeError());
  const std::string Folder = validUtf8(folderOf(Path));
  for (BaselineEntry &Entry : *Entries)
    Entry.File = joinPath(Folder, Entry.File);
  return Entries;
}

/// One to a line, so that two branches' changes merge.
static std::string spell(const BaselineEntry &Entry,
                         const std::string &Folder) {
  std::string Line;
  raw_string_ostream OS(Line);
  json::OStream Out(OS);
  Out.object([&] {
    Out.attribute(
        "file",
        std::filesystem::path(Entry.File).lexically_relative(Folder).string());
    Out.attribute("function", Entry.Function);
    Out.attribute("rule", Entry.Rule);
    Out.attribute("op", Entry.Op);
    Out.attribute("tensors", Entry.Tensors);
    if (!Entry.Hint.empty())
      Out.attribute("hint", Entry.Hint);
  });
  return Line;
}

/// One with a merge conflict is best fixed by writing it again.
static Error requireReplaceable(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return Error::success();
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  const StringRef Held = *Text;
  if (Held.trim().empty() ||
      (Held.contains(Kind) && Held.contains("\n<<<<<<< ")))
    return Error::success();
  return parseBaseline(Held).takeError();
}

Error writeBaseline(StringRef Path, const Report &Outcome,
                    std::vector<BaselineEntry> Entries) {
  for (const Finding &Fault : Outcome.Findings)
    append_range(Entries, entriesOf(Fault, Outcome));
  sort(Entries);
  const std::string Folder = validUtf8(folderOf(Path));
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n  \"format\": \"" << Kind << "\",\n  \"version\": " << Version
     << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const BaselineEntry &Entry : Entries)
    OS << Comma << "\n    " << spell(Entry, Folder);
  OS << "\n  ]\n}\n";

  Error Failure = requireReplaceable(Path);
  if (!Failure)
    Failure = writeAtomically(canonicalPath(Path), {Text});
  if (Failure)
    return createStringError("cannot write the baseline '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

namespace {

/// What is listed once: a rule, in a function, for an op and one tensor.
struct Claim {
  const BaselineEntry *Entry;
  StringRef Tensor;
  bool IsMatched = false;

  /// A first check turns one of these rules into the other.
  auto key() const {
    const StringRef Rule = Entry->Rule == "missing-check"
                               ? "incomplete-check"
                               : StringRef(Entry->Rule);
    return std::tuple(Rule, StringRef(Entry->Function), StringRef(Entry->Op),
                      Tensor);
  }
};

} // namespace

static std::vector<Claim> claimsOf(ArrayRef<BaselineEntry> Entries) {
  std::vector<Claim> Claims;
  for (const BaselineEntry &Entry : Entries) {
    if (Entry.Tensors.empty())
      Claims.push_back({&Entry, ""});
    for (const StringRef Tensor : Entry.Tensors)
      Claims.push_back({&Entry, Tensor});
  }
  return Claims;
}

static void pairUp(std::vector<Claim> &Listed,
                   std::vector<std::vector<Claim>> &Found) {
  std::multimap<decltype(Listed.front().key()), Claim *> Open;
  for (Claim &Each : Listed)
    Open.emplace(Each.key(), &Each);
  using Test = bool (*)(const BaselineEntry &, const BaselineEntry &);
  // The last is for a file that has been renamed.
  const Test Passes[] = {
      [](const auto &Old, const auto &New) {
        return Old.File == New.File && Old.Hint == New.Hint;
      },
      [](const auto &Old, const auto &New) { return Old.File == New.File; },
      [](const auto &Old, const auto &) { return !sys::fs::exists(Old.File); }};
  for (const Test Fits : Passes)
    for (std::vector<Claim> &Claims : Found)
      for (Claim &New : Claims)
        for (auto [It, End] = Open.equal_range(New.key());
             It != End && !New.IsMatched; ++It)
          if (Claim &Old = *It->second;
              !Old.IsMatched && Fits(*Old.Entry, *New.Entry))
            Old.IsMatched = New.IsMatched = true;
}

std::vector<bool> matchBaseline(ArrayRef<BaselineEntry> Entries,
                                Report &Outcome,
                                std::vector<BaselineEntry> &Spare) {
  std::vector<std::vector<BaselineEntry>> Current;
  std::vector<std::vector<Claim>> Found;
  Current.reserve(Outcome.Findings.size());
  Found.reserve(Outcome.Findings.size());
  for (const Finding &Fault : Outcome.Findings)
    Found.push_back(claimsOf(Current.emplace_back(entriesOf(Fault, Outcome))));
  std::vector<Claim> Listed = claimsOf(Entries);
  pairUp(Listed, Found);

  std::vector<bool> IsListed;
  for (auto [Fault, Claims] : zip_equal(Outcome.Findings, Found)) {
    const auto New = find_if_not(Claims, std::mem_fn(&Claim::IsMatched));
    IsListed.push_back(New == Claims.end());
    if (New != Claims.end() && any_of(Claims, std::mem_fn(&Claim::IsMatched)))
      Fault.Notes.insert(
          Fault.Notes.begin(),
          {Fault.Where,
           "the baseline lists this finding, but not for " +
               (New->Tensor.empty() ? "" : "'" + New->Tensor.str() + "' in ") +
               "op '" + New->Entry->Op + "'",
           {}});
  }
  const BaselineEntry *Last = nullptr;
  for (const Claim &Each : Listed)
    if (!Each.IsMatched && std::exchange(Last, Each.Entry) != Each.Entry)
      Spare.push_back(*Each.Entry);
  return IsListed;
}

} // namespace samedev

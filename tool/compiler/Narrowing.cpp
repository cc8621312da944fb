#include "tool/compiler/Narrowing.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/sources/SourceScan.h"
#include "tool/text/Lexing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace samedev {

static constexpr StringRef UmbrellaNames[] = {
    "ATen/Functions.h", "ATen/MethodOperators.h", "ATen/NativeFunctions.h",
    "torch/csrc/api/include/torch/all.h",
    "torch/csrc/api/include/torch/python.h"};

/// By the end of a header's name, the words of which a source needs one to name
/// anything in it. Any other header in ATen/ops declares the op of its name.
static constexpr std::pair<StringRef, StringRef> Parts[] = {
    {"_native.h",
     "native meta TensorIterator TensorIteratorBase TensorIteratorConfig"},
    {"_ops.h", "_ops ATEN_FN ATEN_FN2"},
    {"torch/nn.h", "nn"},
    {"torch/nn/module.h", "nn"},
    {"torch/optim.h", "optim"},
    {"torch/autograd.h", "autograd"},
    {"torch/jit.h", "jit torch::class_ CustomClassHolder RegisterOperators"},
    {"torch/serialize.h",
     "serialize torch::save torch::load pickle_save pickle_load"},
    {"torch/data.h", "torch::data"},
};

/// What a function's name may add to that of its op, the last part first.
static constexpr StringRef Variants[] = {"_outf", "_out", "_symint", "_",
                                         "_functional"};

static constexpr StringRef Directive = "#include <";
static constexpr StringRef LeftOut = "//nclude <";

Narrowing::Narrowing(StringRef Torch) {
  for (const StringRef Name : UmbrellaNames)
    Umbrellas.push_back(joinPath(Torch, Name));
}

bool Narrowing::suits(StringRef Torch) {
  return !Torch.empty() && hasFile(Torch, "ATen/ops/add.h");
}

void Narrowing::addNames(StringRef Text) {
  StringRef Last;
  StringRef BeforeLast;
  forEachToken(Text, [&](const RawToken &Token) {
    if (Token.Kind == clang::tok::raw_identifier && Last != "." &&
        Last != "->") {
      StringRef Name = Token.Text;
      if (Last == "::" && BeforeLast == "torch")
        Names.insert(("torch::" + Name).str());
      Names.insert(Name);
      for (const StringRef Suffix : Variants)
        if (Name.consume_back(Suffix))
          Names.insert(Name);
    }
    BeforeLast = std::exchange(Last, Token.Text);
    return true;
  });
}

void Narrowing::keepFor(const Unit &Source) {
  const CompileFlags &Flags = Source.Flags;
  std::vector<std::string> Pending = {Source.Path};
  const auto Find = [&](StringRef Beside, StringRef Name) {
    const std::vector<std::string> Own = {Beside.str()};
    for (const std::string &Folder : concat<const std::string>(
             Own, Flags.QuoteFolders, Flags.Folders, Flags.SystemFolders))
      if (std::string Path = joinPath(Folder, Name);
          sys::fs::is_regular_file(Path)) {
        Pending.push_back(std::move(Path));
        return;
      }
  };
  for (const std::string &Flag : Flags.Macros)
    addNames(Flag);
  for (const std::string &Name : Flags.ForcedIncludes)
    Find(workingFolder(), Name);
  while (!Pending.empty()) {
    const std::string Path = std::move(Pending.back());
    Pending.pop_back();
    if (!Read.insert(Path).second)
      continue;
    const std::string Text = readOrEmpty(Path);
    addNames(Text);
    for (const IncludeLine &Each : scanText(Text).Includes)
      Find(sys::path::parent_path(Path), Each.Name);
  }
}

static StringRef headerIn(StringRef Line) {
  return Line.drop_front(Directive.size()).split('>').first;
}

Narrowing::Need Narrowing::needOf(StringRef Line) const {
  if (!Line.starts_with(Directive))
    return Need::Always;
  StringRef Header = headerIn(Line);
  const auto *Part = find_if(
      Parts, [&](const auto &Each) { return Header.ends_with(Each.first); });
  if (Part == std::end(Parts) && !Header.consume_front("ATen/ops/"))
    return Need::Always;
  const StringRef Words =
      Part == std::end(Parts) ? Header.drop_back(2) : Part->second;
  return any_of(split(Words, ' '),
                [&](StringRef Word) { return Names.contains(Word); })
             ? Need::Named
             : Need::Unnamed;
}

std::string Narrowing::narrow(StringRef Text) const {
  std::string Result = Text.str();
  for (const StringRef Line : split(Text, '\n'))
    if (needOf(Line) == Need::Unnamed)
      copy(LeftOut, Result.begin() + (Line.begin() - Text.begin()));
  return Result;
}

std::vector<std::string> Narrowing::keptIn(StringRef Text) const {
  std::vector<std::string> Kept;
  for (const StringRef Line : split(Text, '\n'))
    if (needOf(Line) == Need::Named)
      Kept.push_back(headerIn(Line).str());
  return Kept;
}

uint64_t identifyHeader(StringRef Path, StringRef Text) {
  if (none_of(UmbrellaNames,
              [Name = sys::path::filename(Path)](StringRef Each) {
                return sys::path::filename(Each) == Name;
              }))
    return xxh3_64bits(Text);
  std::string Restored = Text.str();
  for (size_t At = 0; (At = Text.find(LeftOut, At)) != StringRef::npos; ++At)
    copy(Directive, Restored.begin() + static_cast<ptrdiff_t>(At));
  return xxh3_64bits(Restored);
}

} // namespace samedev

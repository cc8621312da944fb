#include "tool/modules/SourceMap.h"
#include "checks/parsed/Fields.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace samedev {

namespace {

/// An archive that visits each location.
struct LocationVisitor {
  function_ref<void(facts::Location &)> Visit;

  template <typename... Ts> void operator()(Ts &...Values) {
    (visit(Values), ...);
  }

  void visit(facts::Location &Loc) { Visit(Loc); }
  template <typename T> void visit(std::vector<T> &List) {
    for (T &Each : List)
      visit(Each);
  }
  template <typename T> void visit(std::optional<T> &Maybe) {
    if (Maybe)
      visit(*Maybe);
  }
  template <typename T> void visit(T &Other) {
    if constexpr (!Scalar<T> && !std::same_as<T, std::string>)
      fields(*this, Other);
  }
};

} // namespace

SourceMap::SourceMap(const script::Text &Source, Position At)
    : Composed(Source.bytes().str()), Call(std::move(At)), Files{Call.Path} {
  std::map<StringRef, SourceText> Texts;
  for (const auto &[Start, File, Offset] : Source.pieces()) {
    Pieces.push_back({Start, {}});
    if (File.empty())
      continue;
    if (!Texts.contains(File))
      Texts.try_emplace(File, readOrEmpty(File));
    if (!is_contained(Files, File))
      Files.push_back(File.str());
    const auto [Line, Column] = Texts.at(File).lineAndColumn(Offset);
    Pieces.back().Written = {File.str(), Line, Column};
  }
}

Position SourceMap::find(uint32_t Line, uint32_t Column) const {
  const auto Next = std::ranges::upper_bound(
      Pieces, Composed.offsetOf(Line, Column), {}, &Piece::Start);
  if (Next == Pieces.begin() || Next[-1].Written.Line == 0)
    return Call;
  const auto &[Start, Written] = Next[-1];
  const auto [FirstLine, FirstColumn] = Composed.lineAndColumn(Start);
  return {Written.Path, Written.Line + (Line - FirstLine),
          Line == FirstLine ? Written.Column + (Column - FirstColumn) : Column};
}

void SourceMap::apply(ParsedFile &Facts) const {
  const std::string Name = std::exchange(Facts.Path, Call.Path);
  const size_t First = Facts.Strings.size();
  append_range(Facts.Strings, Files);
  const auto Move = [&](facts::Location &Loc) {
    if (Loc.Line == 0 || Facts.Strings[Loc.Path] != Name)
      return;
    const Position Where = find(Loc.Line, Loc.Column);
    Loc = {static_cast<facts::StringId>(
               First + (llvm::find(Files, Where.Path) - Files.begin())),
           Where.Line, Where.Column};
  };
  LocationVisitor{Move}(Facts);
  sort(Facts.Syntax.Calls);

  StringRef Error = Facts.Failed ? StringRef(Facts.Failed->Error) : "";
  if (uint32_t Line = 0, Column = 0;
      Facts.Failed && Error.consume_front(Name + ":") &&
      !Error.consumeInteger(10, Line) && Error.consume_front(":") &&
      !Error.consumeInteger(10, Column)) {
    const Position Where = find(Line, Column);
    Facts.Failed->Error =
        formatv("{0}:{1}:{2}{3}", Where.Path, Where.Line, Where.Column, Error);
  }
}

} // namespace samedev

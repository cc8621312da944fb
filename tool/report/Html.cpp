#include "tool/report/Html.h"
#include "checks/report/Rules.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/CallPath.h"
#include "tool/report/Ranking.h"
#include "tool/report/Wording.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Mustache.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace samedev {

/// The template leaves out the section of a null.
static json::Value optionalText(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : printable(Text);
}

static std::string placeText(const Position &Where) {
  return printable(Where.Line == 0 ? displayPath(Where.Path)
                                   : fileAndLine(Where));
}

/// Such as `x: cuda:1`.
static Array termsOf(const Example &Call) {
  Array Terms;
  const auto Add = [&](StringRef Name, StringRef Value, bool IsOdd) {
    Terms.push_back(Object{{"term", printable(Name)},
                           {"value", printable(Value)},
                           {"odd", IsOdd}});
  };
  Add("current device", Call.Current + (Call.IsPutOff ? ", not yet used" : ""),
      false);
  if (Call.IsOnSideStream)
    Add("current stream", "a side stream", true);
  if (!Call.Earlier.empty())
    Add("earlier call", Call.Earlier, true);
  for (const Example::Tensor &Each : Call.Tensors)
    Add(Each.Name, Each.Device, Each.Device != Call.Current);
  for (const Example::Scalar &Each : Call.Scalars)
    Add(Each.Name, spellValue(Each), false);
  return Terms;
}

namespace {

/// Gathers the data for the template, which escapes all of it.
class HtmlData {
public:
  HtmlData(const Report &Outcome, SourceTextCache &Texts)
      : Outcome(Outcome), Texts(Texts), Ranked(worstFirst(Outcome.Findings)) {}

  Object page(StringRef Totals) {
    Array Findings;
    std::vector<Array> Links(Outcome.Ops.size());
    for (auto [Index, Fault] : enumerate(Ranked)) {
      Findings.push_back(finding(*Fault, Index + 1));
      for (const AffectedOp &Each : Fault->Ops)
        Links[Each.Op].push_back(
            Object{{"number", Index + 1}, {"rule", Fault->Rule}});
    }
    Array Ops;
    for (auto [Index, Entry] : enumerate(Outcome.Ops))
      Ops.push_back(op(Entry, Index, std::move(Links[Index])));
    Array Failed;
    for (const FailedFile &File : Outcome.Failed)
      Failed.push_back(Object{{"file", printable(displayPath(File.Path))},
                              {"reason", printable(firstError(File.Reason))},
                              {"hint", printable(hintFor(File))}});
    return Object{{"project", printable(sys::path::filename(workingFolder()))},
                  {"totals", Totals},
                  {"warning",
                   optionalText(Outcome.Ops.empty() ? NoOpWarning.data() : "")},
                  {"failed", std::move(Failed)},
                  {"has_findings", !Ranked.empty()},
                  {"filters", filters()},
                  {"findings", std::move(Findings)},
                  {"has_ops", !Outcome.Ops.empty()},
                  {"ops", std::move(Ops)}};
  }

private:
  /// A choice for each value that some finding has.
  Object filter(StringRef Name,
                function_ref<StringRef(const Finding &)> ValueOf) {
    MapVector<StringRef, size_t> Counts;
    for (const Finding *Fault : Ranked)
      ++Counts[ValueOf(*Fault)];
    Array Choices;
    for (auto [Value, Count] : Counts)
      Choices.push_back(Object{{"choice", Value}, {"count", Count}});
    return Object{{"filter", Name}, {"choices", std::move(Choices)}};
  }

  Array filters() {
    return Array{
        filter("severity",
               [](const Finding &Fault) { return severityName(Fault.Level); }),
        filter("reach",
               [](const Finding &Fault) { return reachName(reachOf(Fault)); }),
        filter("rule",
               [](const Finding &Fault) -> StringRef { return Fault.Rule; })};
  }

  /// The line, between its neighbours.
  Array excerpt(const Position &Where) {
    constexpr size_t MaxBytes = 400;
    const SourceText &Text = Texts.get(Where.Path);
    Array Lines;
    if (Where.Line == 0 || Text.bytes().empty())
      return Lines;
    for (uint32_t N = std::max(Where.Line - 1, 1U);
         N <= std::min(Where.Line + 1, Text.lineCount()); ++N) {
      const StringRef Line = Text.line(N);
      const std::string Spaced =
          join(split(Line.take_front(MaxBytes), '\t'), "    ");
      Lines.push_back(Object{
          {"line", N},
          {"code", printable(Spaced) + (Line.size() > MaxBytes ? "..." : "")},
          {"marked", N == Where.Line}});
    }
    return Lines;
  }

  Object step(const Note &Each) {
    return Object{{"place", placeText(Each.Where)},
                  {"message", printable(Each.Message)},
                  {"is_fault", Each.Kind == Note::Remark},
                  {"insert", optionalText(Each.FixIt ? Each.FixIt->Text : "")},
                  {"lines", excerpt(Each.Where)}};
  }

  Object call(const AffectedOp &Each) {
    return Object{{"op", Each.Op},
                  {"name", printable(Outcome.Ops[Each.Op].Name)},
                  {"reach", reachName(Each.Reached)},
                  {"terms", Each.Call ? termsOf(*Each.Call) : Array()}};
  }

  Object finding(const Finding &Fault, size_t Number) {
    Array Path;
    for (const Note &Each : callPath(Outcome, Fault))
      Path.push_back(step(Each));
    Array Remarks;
    StringRef Consequence;
    for (const Note &Each : Fault.Notes)
      if (Each.Kind == Note::Outcome)
        Consequence = Each.Message;
      else if (Each.Kind == Note::Remark)
        Remarks.push_back(Object{{"place", placeText(Each.Where)},
                                 {"message", printable(Each.Message)}});
    Array Shown;
    Array Others;
    for (auto [Index, Each] : enumerate(Fault.Ops))
      (Index == Fault.Shown ? Shown : Others).push_back(call(Each));
    const Rule *Row = findRule(Fault.Rule);
    return Object{
        {"number", Number},
        {"is_first", Number == 1},
        {"rule", Fault.Rule},
        {"summary", Row ? Row->Summary : ""},
        {"severity", severityName(Fault.Level)},
        {"reach", reachName(reachOf(Fault))},
        {"place", placeText(Fault.Where)},
        {"message", printable(Fault.Message)},
        {"consequence", optionalText(Consequence)},
        {"fix", optionalText(Fault.Fix ? Fault.Fix->Title : "")},
        {"flag", Fault.Fix && Fault.Fix->IsSafe ? "--fix" : "--unsafe-fixes"},
        {"remarks", std::move(Remarks)},
        {"path", std::move(Path)},
        {"shown", std::move(Shown)},
        {"more",
         optionalText(Others.empty() ? "" : counted(Others.size(), "more op"))},
        {"others", std::move(Others)}};
  }

  static Object op(const Op &Entry, size_t Index, Array Links) {
    Array Tensors;
    for (const TensorProof &Each : Entry.Tensors)
      Tensors.push_back(Object{
          {"tensor", printable(Each.Name)},
          {"proof", describeProof(Each.Kind)},
          {"odd", Each.Kind == TensorProof::Unproven},
          {"at", optionalText(Each.Where ? placeText(*Each.Where) : "")}});
    return Object{{"op", Index},
                  {"name", printable(Entry.Name)},
                  {"key", optionalText(Entry.DispatchKey)},
                  {"status", statusName(Entry.Status)},
                  {"place", placeText(Entry.Defined)},
                  {"tensors", std::move(Tensors)},
                  {"links", std::move(Links)}};
  }

  const Report &Outcome;
  SourceTextCache &Texts;
  const std::vector<const Finding *> Ranked;
};

} // namespace

void printHtml(const Report &Outcome, StringRef Totals, SourceTextCache &Texts,
               raw_ostream &OS) {
  BumpPtrAllocator Arena;
  StringSaver Strings(Arena);
  mustache::MustacheContext Context(Arena, Strings);
  mustache::Template Page(embeddedFile("html/Report.mustache"), Context);
  Page.registerPartial("style", embeddedFile("html/Report.css").str());
  Page.registerPartial("call", embeddedFile("html/Call.mustache").str());
  Page.render(HtmlData(Outcome, Texts).page(Totals), OS);
}

} // namespace samedev

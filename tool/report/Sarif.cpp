#include "tool/report/Sarif.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/CallPath.h"
#include "tool/report/Explain.h"
#include "tool/report/Wording.h"
#include "tool/sources/Layout.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace samedev {

static constexpr StringLiteral Schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";
static constexpr StringLiteral RootName = "%SRCROOT%";

static std::string uriPath(StringRef Path) {
  std::string Result;
  for (const char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Result += C;
    else
      Result += "%" + toHex(StringRef(&C, 1));
  return Result;
}

/// A viewer takes braces for placeholders, and `[a](b)` for a link.
static Object message(const Twine &Plain) {
  const std::string Text = printable(Plain.str());
  const bool MayLink = StringRef(Text).contains("](");
  std::string Escaped;
  for (const char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (MayLink && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

static Object describe(const Rule &Row) {
  const std::string Page = validUtf8(rulePage(Row));
  return Object{
      {"id", ("samedev-" + Row.Name).str()},
      {"shortDescription", Object{{"text", Row.Summary}}},
      {"fullDescription", Object{{"text", Row.Summary}}},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration", Object{{"level", severityName(Row.Level)},
                                      {"enabled", Row.Default == Rule::On}}}};
}

namespace {

class SarifWriter {
public:
  SarifWriter(const Report &Outcome, ArrayRef<Rule> Table,
              SourceTextCache &Texts)
      : Outcome(Outcome), Table(Table), Texts(Texts) {}

  Object run() {
    Array Results;
    for (const Finding &Fault : Outcome.Findings)
      Results.push_back(result(Fault));
    Array Rules;
    for (const Rule &Row : Table)
      Rules.push_back(describe(Row));
    Object Driver{{"name", "samedev"},
                  {"semanticVersion", SAMEDEV_VERSION},
                  {"rules", std::move(Rules)}};
    const std::string Uri =
        "file://" + uriPath(StringRef(Root).rtrim('/')) + "/";
    return Object{
        {"tool", Object{{"driver", std::move(Driver)}}},
        {"originalUriBaseIds", Object{{RootName, Object{{"uri", Uri}}}}},
        {"columnKind", "utf16CodeUnits"},
        {"invocations", Array{invocation()}},
        {"results", std::move(Results)}};
  }

private:
  Object artifact(StringRef Path) const {
    if (!isWithin(Path, Root))
      return Object{{"uri", "file://" + uriPath(Path)}};
    return Object{{"uri", uriPath(Path.drop_front(Root.size()).ltrim('/'))},
                  {"uriBaseId", RootName}};
  }

  int64_t column(const Position &Where) {
    return utf16Column(Texts.get(Where.Path).line(Where.Line), Where.Column);
  }

  Object region(const Position &From) {
    return Object{{"startLine", std::max(From.Line, 1U)},
                  {"startColumn", column(From)}};
  }

  Object location(const Position &Where, const Twine &Remark = "") {
    Object Result;
    if (!Where.Path.empty())
      Result["physicalLocation"] =
          Object{{"artifactLocation", artifact(Where.Path)},
                 {"region", region(Where)}};
    if (!Remark.isTriviallyEmpty())
      Result["message"] = message(Remark);
    return Result;
  }

  Object codeFlow(const Finding &Fault) {
    Array Steps;
    for (const Note &Each : callPath(Outcome, Fault))
      Steps.push_back(Object{{"location", location(Each.Where, Each.Message)}});
    return Object{
        {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
  }

  Object fix(const Fix &Change) {
    std::map<StringRef, Array> ByFile;
    for (const Edit &Each : Change.Edits) {
      Object Deleted = region(Each.From);
      Deleted["endLine"] = Each.To.Line;
      Deleted["endColumn"] = column(Each.To);
      ByFile[Each.From.Path].push_back(
          Object{{"deletedRegion", std::move(Deleted)},
                 {"insertedContent", Object{{"text", validUtf8(Each.Text)}}}});
    }
    Array Changes;
    for (auto &[Path, Edits] : ByFile)
      Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                               {"replacements", std::move(Edits)}});
    return Object{{"description", message(Change.Title)},
                  {"artifactChanges", std::move(Changes)},
                  {"properties", Object{{"safe", Change.IsSafe}}}};
  }

  Object result(const Finding &Fault) {
    Object Place = location(Fault.Where);
    if (!Fault.Function.empty())
      Place["logicalLocations"] =
          Array{Object{{"kind", "function"},
                       {"fullyQualifiedName", validUtf8(Fault.Function)}}};
    Array Related;
    for (const auto &[Index, Remark] : enumerate(Fault.Notes)) {
      Object Each = location(Remark.Where, Remark.Message);
      Each["id"] = Index + 1;
      Related.push_back(std::move(Each));
    }
    const Rule *Row = find_if(
        Table, [&](const Rule &Each) { return Each.Name == Fault.Rule; });
    Object Result{
        {"ruleId", "samedev-" + Fault.Rule},
        {"ruleIndex", Row - Table.begin()},
        {"level", severityName(Fault.Level)},
        {"message", message(Fault.Message)},
        {"locations", Array{std::move(Place)}},
        {"relatedLocations", std::move(Related)},
        {"partialFingerprints", Object{{"samedev/v1", Fault.Fingerprint}}}};
    if (!Fault.Ops.empty())
      Result["codeFlows"] = Array{codeFlow(Fault)};
    if (Fault.Fix)
      Result["fixes"] = Array{fix(*Fault.Fix)};
    return Result;
  }

  Object invocation() {
    Array Notices;
    for (const FailedFile &File : Outcome.Failed)
      Notices.push_back(Object{
          {"level", "error"},
          {"message", message("cannot be analysed: " + firstError(File.Reason) +
                              "; " + hintFor(File))},
          {"locations", Array{location({File.Path, 1, 1})}}});
    if (Outcome.Ops.empty())
      Notices.push_back(
          Object{{"level", "warning"}, {"message", message(NoOpWarning)}});
    return Object{{"executionSuccessful", Outcome.Failed.empty()},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  const Report &Outcome;
  ArrayRef<Rule> Table;
  SourceTextCache &Texts;
  const std::string Root = findCheckout(workingFolder());
};

} // namespace

void printSarif(const Report &Outcome, ArrayRef<Rule> Table,
                SourceTextCache &Texts, raw_ostream &OS) {
  json::OStream(OS, /*IndentSize=*/2)
      .value(Object{{"$schema", Schema},
                    {"version", "2.1.0"},
                    {"runs", Array{SarifWriter(Outcome, Table, Texts).run()}}});
  OS << '\n';
}

} // namespace samedev

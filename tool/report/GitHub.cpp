#include "tool/report/GitHub.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/Ranking.h"
#include "tool/report/Wording.h"
#include "tool/sources/Layout.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace samedev {

/// Of each level, for each step.
static constexpr size_t MaxAnnotations = 10;

/// GitHub drops a summary of more than 1 MiB.
static constexpr size_t MaxRows = 200;
static constexpr size_t MaxCellBytes = 600;

/// GitHub takes paths from the top of the checkout, wherever a step runs.
static std::string repositoryPath(StringRef Path) {
  const std::string Root = findCheckout(workingFolder());
  return (isWithin(Path, Root) ? Path.drop_front(Root.size()).ltrim('/') : Path)
      .str();
}

static std::string placeOf(const Position &Where) {
  return formatv("{0}:{1}", repositoryPath(Where.Path), Where.Line);
}

static std::string encode(StringRef Text, StringRef Special) {
  std::string Result;
  for (const char C : Text)
    if (Special.contains(C))
      Result += "%" + toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

static std::string property(StringRef Text) {
  return encode(printable(Text), "%:,");
}

namespace {

struct Annotation {
  Position Where;
  std::string Title;
  /// The log shows these alone, so the first says where it is.
  std::vector<std::string> Lines;
};

} // namespace

/// The runner reads a line that begins with `::` as this one command.
static void annotate(StringRef Command, const Annotation &Each,
                     raw_ostream &OS) {
  OS << "::" << Command << ' ';
  if (!Each.Where.Path.empty())
    OS << "file=" << property(repositoryPath(Each.Where.Path)) << ',';
  if (Each.Where.Line != 0)
    OS << "line=" << Each.Where.Line << ",col=" << Each.Where.Column << ',';
  OS << "title=" << property(Each.Title) << "::";
  ListSeparator Break("%0A");
  for (const std::string &Line : Each.Lines)
    OS << Break << encode(printable(Line), "%");
  OS << '\n';
}

/// Those past GitHub's limit are counted, and get a plain line in the log.
static void annotateAll(Severity Level, MutableArrayRef<Annotation> All,
                        raw_ostream &OS) {
  const size_t Shown = std::min(All.size(), MaxAnnotations);
  const std::string Rest =
      counted(All.size() - Shown, ("more " + severityName(Level)).str());
  if (Shown != All.size())
    All[Shown - 1].Lines.push_back("The log has " + Rest + ".");
  for (const Annotation &Each : All.take_front(Shown))
    annotate(Level == Severity::Note ? "notice" : severityName(Level), Each,
             OS);
  if (Shown != All.size())
    OS << Rest << ", since GitHub shows only " << MaxAnnotations << ":\n";
  // The runner obeys `##[` anywhere in a line that is no other command.
  for (const Annotation &Each : All.drop_front(Shown))
    OS << "- " << join(split(printable(Each.Lines.front()), "##["), "## [")
       << " [" << Each.Title << "]\n";
}

void printAnnotations(const Report &Outcome, SourceTextCache &Texts,
                      raw_ostream &OS) {
  std::map<Severity, std::vector<Annotation>> ByLevel;
  for (const FailedFile &File : Outcome.Failed)
    ByLevel[Severity::Error].push_back(
        {{File.Path},
         "samedev",
         {repositoryPath(File.Path) +
              ": cannot be analysed: " + firstError(File.Reason),
          hintFor(File)}});
  if (Outcome.Ops.empty())
    ByLevel[Severity::Warning].push_back({{}, "samedev", {NoOpWarning.str()}});
  for (const Finding *Fault : worstFirst(Outcome.Findings)) {
    Annotation Each = {Fault->Where,
                       "samedev-" + Fault->Rule,
                       {placeOf(Fault->Where) + ": " + Fault->Message}};
    for (const Note &Remark : Fault->Notes)
      Each.Lines.push_back(placeOf(Remark.Where) + ": note: " + Remark.Message);
    Each.Where.Column = utf16Column(
        Texts.get(Each.Where.Path).line(Each.Where.Line), Each.Where.Column);
    ByLevel[Fault->Level].push_back(std::move(Each));
  }
  for (const Severity Level : AllSeverities)
    annotateAll(Level, ByLevel[Level], OS);
}

/// GitHub finds links, mentions and emoji even in escaped text, but not in
/// code.
static std::string cell(StringRef Text) {
  std::string Plain = printable(Text.take_front(MaxCellBytes));
  if (Text.size() > MaxCellBytes)
    Plain += "...";
  std::string Result = "<code>";
  for (const char C : Plain)
    if (isPunct(C) && !StringRef("'(),-/;").contains(C))
      Result += '\\' + std::string(1, C);
    else
      Result += C;
  return Result + "</code>";
}

void printJobSummary(const Report &Outcome, StringRef Totals, raw_ostream &OS) {
  OS << "\n### samedev\n\n" << Totals << '\n';
  std::vector<std::array<std::string, 4>> Rows;
  Rows.reserve(Outcome.Failed.size() + Outcome.Findings.size());
  for (const FailedFile &File : Outcome.Failed)
    Rows.push_back({repositoryPath(File.Path), "error", "cannot be analysed",
                    firstError(File.Reason)});
  for (const Finding *Fault : worstFirst(Outcome.Findings))
    Rows.push_back({placeOf(Fault->Where), severityName(Fault->Level).str(),
                    Fault->Rule, Fault->Message});
  if (Outcome.Ops.empty())
    OS << "\n**Warning:** " << NoOpWarning << ".\n";
  if (!Rows.empty())
    OS << "\n| place | severity | rule | finding |\n| --- | --- | --- | --- "
          "|\n";
  for (const auto &[Place, Level, Rule, Text] :
       ArrayRef(Rows).take_front(MaxRows))
    OS << "| " << cell(Place) << " | " << Level << " | " << Rule << " | "
       << cell(Text) << " |\n";
  if (Rows.size() > MaxRows)
    OS << "\nThe log has " << Rows.size() - MaxRows << " more.\n";
}

} // namespace samedev

#include "tool/report/GitHub.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/Wording.h"
#include "tool/sources/Layout.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace samedev {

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

/// The runner reads a line that begins with `::` as this one command.
static void annotate(const Position &Where, StringRef Title,
                     ArrayRef<std::string> Lines, raw_ostream &OS) {
  OS << "::error ";
  if (!Where.Path.empty())
    OS << "file=" << property(repositoryPath(Where.Path)) << ',';
  if (Where.Line != 0)
    OS << "line=" << Where.Line << ",col=" << Where.Column << ',';
  OS << "title=" << property(Title) << "::";
  ListSeparator Break("%0A");
  for (const std::string &Line : Lines)
    OS << Break << encode(printable(Line), "%");
  OS << '\n';
}

void printAnnotations(const Report &Outcome, SourceTextCache &Texts,
                      raw_ostream &OS) {
  for (const Finding &Fault : Outcome.Findings) {
    // The log shows the message alone.
    std::vector<std::string> Lines = {placeOf(Fault.Where) + ": " +
                                      Fault.Message};
    for (const Note &Remark : Fault.Notes)
      Lines.push_back(placeOf(Remark.Where) + ": note: " + Remark.Message);
    Position Where = Fault.Where;
    Where.Column =
        utf16Column(Texts.get(Where.Path).line(Where.Line), Where.Column);
    annotate(Where, "samedev-" + Fault.Rule, Lines, OS);
  }
  for (const FailedFile &File : Outcome.Failed)
    annotate({File.Path}, "samedev",
             {repositoryPath(File.Path) +
                  ": cannot be analysed: " + firstError(File.Reason),
              hintFor(File)},
             OS);
  if (Outcome.Ops.empty())
    OS << "::warning title=samedev::" << NoOpWarning << '\n';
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
  std::vector<std::array<std::string, 3>> Rows;
  Rows.reserve(Outcome.Failed.size() + Outcome.Findings.size());
  for (const FailedFile &File : Outcome.Failed)
    Rows.push_back({repositoryPath(File.Path), "cannot be analysed",
                    firstError(File.Reason)});
  for (const Finding &Fault : Outcome.Findings)
    Rows.push_back({placeOf(Fault.Where), Fault.Rule, Fault.Message});
  if (Outcome.Ops.empty())
    OS << "\n**Warning:** " << NoOpWarning << ".\n";
  if (!Rows.empty())
    OS << "\n| place | rule | finding |\n| --- | --- | --- |\n";
  for (const auto &[Place, Rule, Text] : ArrayRef(Rows).take_front(MaxRows))
    OS << "| " << cell(Place) << " | " << Rule << " | " << cell(Text) << " |\n";
  if (Rows.size() > MaxRows)
    OS << "\nThe log has " << Rows.size() - MaxRows << " more.\n";
}

} // namespace samedev

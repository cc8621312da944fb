#include "tool/report/Text.h"
#include "checks/report/Rules.h"
#include "tool/files/Paths.h"
#include "tool/project/Hints.h"
#include "tool/report/Snippet.h"
#include "tool/report/Wording.h"
#include "tool/text/Strings.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using clang::DiagnosticsEngine;
using clang::TextDiagnostic;

namespace samedev {

static constexpr StringLiteral Program = "samedev";

static void printLine(StringRef Origin, DiagnosticsEngine::Level Level,
                      const Twine &Message, raw_ostream &OS) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << printable(Origin) << ": ";
  OS.resetColor();
  TextDiagnostic::printDiagnosticLevel(OS, Level, OS.colors_enabled());
  TextDiagnostic::printDiagnosticMessage(OS, Level == DiagnosticsEngine::Note,
                                         printable(Message.str()),
                                         /*CurrentColumn=*/0,
                                         /*Columns=*/0, OS.colors_enabled());
}

static void printLines(DiagnosticsEngine::Level Level, StringRef Message,
                       raw_ostream &OS) {
  for (const StringRef Line : split(Message, '\n'))
    printLine(Program, std::exchange(Level, DiagnosticsEngine::Note), Line, OS);
}

static std::string origin(const Position &Where) {
  if (Where.Line == 0)
    return Where.Path.empty() ? Program.str() : displayPath(Where.Path);
  return formatv("{0}:{1}", fileAndLine(Where), Where.Column);
}

static void printCode(const Position &Where,
                      const std::optional<Insertion> &FixIt, raw_ostream &OS) {
  if (!FixIt || fitsOneSnippet(Where, FixIt->Where)) {
    printSnippet(Where, FixIt, OS);
    return;
  }
  printSnippet(Where, std::nullopt, OS);
  printLine(origin(FixIt->Where), DiagnosticsEngine::Note, "insert this", OS);
  printSnippet(FixIt->Where, FixIt, OS);
}

static void printHeading(const Finding &Fault, raw_ostream &OS) {
  constexpr DiagnosticsEngine::Level Levels[] = {DiagnosticsEngine::Note,
                                                 DiagnosticsEngine::Warning,
                                                 DiagnosticsEngine::Error};
  printLine(origin(Fault.Where), Levels[static_cast<size_t>(Fault.Level)],
            Fault.Message + " [samedev-" + Fault.Rule + "]", OS);
}

/// Each launch on the default stream is a finding, but a function's launches
/// move to the current stream together.
static bool areMendedTogether(const Finding &A, const Finding &B) {
  return A.Rule == ruleOf(RuleId::DefaultStream).Name && A.Rule == B.Rule &&
         A.Where.Path == B.Where.Path && A.Function == B.Function &&
         std::ranges::equal(A.Ops, B.Ops, {}, &AffectedOp::Op, &AffectedOp::Op);
}

void printFindings(const Report &Outcome, raw_ostream &OS) {
  std::vector<SmallVector<const Finding *, 1>> Groups;
  for (const Finding &Fault : Outcome.Findings) {
    const auto Known = find_if(Groups, [&](const auto &Group) {
      return areMendedTogether(Fault, *Group.front());
    });
    (Known == Groups.end() ? Groups.emplace_back() : *Known).push_back(&Fault);
  }
  for (const ArrayRef<const Finding *> Group : Groups) {
    const Finding &Fault = *Group.front();
    printHeading(Fault, OS);
    printCode(Fault.Where, Fault.FixIt, OS);
    if (Fault.Fix && Fault.FixIt)
      for (const Insertion &More : drop_begin(Fault.Fix->Suggestions))
        printLine(origin(More.Where), DiagnosticsEngine::Note,
                  "and insert: " + StringRef(More.Text).ltrim().str(), OS);
    if (Fault.Fix && !Fault.Fix->VendorsIn.empty())
      printLine(Program, DiagnosticsEngine::Note,
                "'samedev vendor " + displayPath(Fault.Fix->VendorsIn) +
                    "' writes that header",
                OS);
    for (const Note &Remark : Fault.Notes)
      printLine(origin(Remark.Where), DiagnosticsEngine::Note, Remark.Message,
                OS);
    for (const Finding *Other : Group.drop_front())
      printLine(origin(Other->Where), DiagnosticsEngine::Note,
                "likewise, " + Other->Message, OS);
    OS << '\n';
  }
}

void printConcise(const Report &Outcome, raw_ostream &OS) {
  for (const Finding &Fault : Outcome.Findings)
    printHeading(Fault, OS);
}

void printFailures(ArrayRef<FailedFile> Failed, raw_ostream &OS) {
  std::map<std::string, std::vector<const FailedFile *>> ByHint;
  for (const FailedFile &File : Failed)
    ByHint[hintFor(File)].push_back(&File);
  for (const auto &[Hint, Files] : ByHint) {
    for (const FailedFile *File : Files)
      printLine(displayPath(File->Path), DiagnosticsEngine::Error,
                "cannot be analysed: " + firstError(File->Reason), OS);
    printLine(Program, DiagnosticsEngine::Note, Hint, OS);
    OS << '\n';
  }
}

void printFixHint(const Report &Outcome, raw_ostream &OS) {
  size_t Safe = 0;
  size_t All = 0;
  for (const Finding &Fault : Outcome.Findings) {
    All += Fault.Fix ? 1 : 0;
    Safe += Fault.Fix && Fault.Fix->IsSafe ? 1 : 0;
  }
  if (Safe != 0)
    OS << "'samedev check --fix' mends " << counted(Safe, "finding")
       << (All == Safe
               ? "\n"
               : ", and --unsafe-fixes " + utostr(All - Safe) + " more\n");
  else if (All != 0)
    OS << "'samedev check --unsafe-fixes' mends " << counted(All, "finding")
       << "; add --diff to see how\n";
}

void printNoOpWarning(const Report &Outcome, raw_ostream &OS) {
  // A file that failed may be the one that registers them.
  if (!Outcome.Ops.empty() || Outcome.AbsentFiles != 0 ||
      !Outcome.Failed.empty())
    return;
  printLine(Program, DiagnosticsEngine::Warning, NoOpWarning, OS);
  printLine(Program, DiagnosticsEngine::Note,
            "the paths must include the file that registers the ops "
            "(PYBIND11_MODULE, NB_MODULE, TORCH_LIBRARY), or Python that "
            "launches a kernel; --verbose lists the files",
            OS);
}

void printWarning(StringRef Message, raw_ostream &OS) {
  printLines(DiagnosticsEngine::Warning, Message, OS);
}

void printFatalError(StringRef Message, raw_ostream &OS) {
  printLines(DiagnosticsEngine::Error, Message, OS);
}

} // namespace samedev

#include "tool/report/OpsTable.h"
#include "tool/report/Wording.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"
#include <algorithm>
#include <set>

using namespace llvm;

namespace samedev {

namespace {

struct Row {
  std::string Name;
  std::string Verdict;
  std::string Where;
  raw_ostream::Colors Color = raw_ostream::RESET;
};

} // namespace

static raw_ostream::Colors colorOf(OpStatus Status) {
  if (Status == OpStatus::Verified)
    return raw_ostream::GREEN;
  return Status == OpStatus::Violated ? raw_ostream::RED : raw_ostream::YELLOW;
}

static std::vector<Row> makeRows(const Report &Outcome) {
  std::vector<std::set<StringRef>> Rules(Outcome.Ops.size());
  for (const Finding &Fault : Outcome.Findings)
    for (const AffectedOp &Affected : Fault.Ops)
      Rules[Affected.Op].insert(Fault.Rule);

  std::vector<Row> Rows = {{"OP / TENSOR", "VERDICT", "WHERE"}};
  for (const auto &[Entry, Broken] : zip_equal(Outcome.Ops, Rules)) {
    std::string Name = Entry.Name;
    if (!Entry.DispatchKey.empty())
      Name += " [" + Entry.DispatchKey + "]";
    std::string Where = fileAndLine(Entry.Defined);
    if (!Entry.Modules.empty())
      Where += " in " + join(Entry.Modules, ", ");
    if (Entry.Status == OpStatus::Violated && !Broken.empty())
      Where += " (" + join(Broken, ", ") + ")";
    Rows.push_back({printable(Name), statusName(Entry.Status).str(),
                    printable(Where), colorOf(Entry.Status)});
    for (const TensorProof &Proof : Entry.Tensors)
      Rows.push_back(
          {"  " + printable(Proof.Name), describeProof(Proof.Kind).str(),
           Proof.Where ? printable(fileAndLine(*Proof.Where)) : "",
           Proof.Kind == TensorProof::Unproven ? raw_ostream::RED
                                               : raw_ostream::RESET});
  }
  return Rows;
}

static int widthOf(StringRef Text) {
  return sys::unicode::columnWidthUTF8(Text);
}

void printOpsTable(const Report &Outcome, raw_ostream &OS) {
  if (Outcome.Ops.empty())
    return;
  const std::vector<Row> Rows = makeRows(Outcome);
  int NameWidth = 0;
  int VerdictWidth = 0;
  for (const Row &Line : Rows) {
    NameWidth = std::max(NameWidth, widthOf(Line.Name));
    VerdictWidth = std::max(VerdictWidth, widthOf(Line.Verdict));
  }
  for (const Row &Line : Rows) {
    OS << Line.Name;
    OS.indent(NameWidth - widthOf(Line.Name) + 2);
    OS << Line.Color << Line.Verdict << raw_ostream::RESET;
    if (!Line.Where.empty())
      OS.indent(VerdictWidth - widthOf(Line.Verdict) + 2) << Line.Where;
    OS << '\n';
  }
  OS << '\n';
}

} // namespace samedev

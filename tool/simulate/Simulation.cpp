#include "tool/simulate/Simulation.h"
#include "tool/files/Paths.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace samedev {

Simulation readSimulation(StringRef Log) {
  Simulation Result;
  StringMap<size_t> Indices;
  for (const StringRef Line : split(Log, '\n')) {
    SmallVector<StringRef, 5> Fields;
    Line.split(Fields, '\t');
    if (Line.empty() || Fields[0] == "launch") {
      Result.Launches += Line.empty() ? 0 : 1;
      continue;
    }
    if (Fields.size() != 5)
      Fields = {"doubt", "the simulator's log is damaged", "", "", ""};
    std::vector<Incident> &List =
        Fields[0] == "fault" ? Result.Faults : Result.Doubts;
    const auto [Entry, IsNew] = Indices.try_emplace(
        join_items('\t', Fields[0], Fields[1], Fields[3]), List.size());
    // pytest adds the phase to the test's name.
    if (IsNew)
      List.push_back({Fields[1].str(), Fields[3].str(), Fields[2].str(),
                      Fields[4].rsplit(" (").first.str()});
    ++List[Entry->second].Count;
  }
  return Result;
}

static void printLine(StringRef Place, raw_ostream::Colors Color,
                      StringRef Level, const Twine &Message, raw_ostream &OS) {
  OS << (Place.empty() ? "samedev" : printable(displayPath(Place))) << ": ";
  OS.changeColor(Color, /*Bold=*/true) << Level << ": ";
  OS.resetColor() << printable(Message.str()) << '\n';
}

static void printIncident(const Incident &Each, raw_ostream::Colors Color,
                          StringRef Level, raw_ostream &OS) {
  const auto Note = [&](const Twine &Message) {
    printLine(Each.Place, raw_ostream::CYAN, "note", Message, OS);
  };
  const std::string Times =
      Each.Count > 1 ? " (" + counted(Each.Count, "time") + ")" : "";
  printLine(Each.Place, Color, Level, Each.Message + Times, OS);
  if (!Each.Detail.empty())
    Note(Each.Detail);
  if (!Each.Test.empty())
    Note("first in " + Each.Test);
}

void printSimulation(const Simulation &Outcome, raw_ostream &OS) {
  for (const Incident &Fault : Outcome.Faults)
    printIncident(Fault, raw_ostream::RED, "error", OS);
  for (const Incident &Doubt : Outcome.Doubts)
    printIncident(Doubt, raw_ostream::MAGENTA, "warning", OS);
  if (!Outcome.CommandFailure.empty())
    printLine("", raw_ostream::MAGENTA, "warning",
              "the command " + Outcome.CommandFailure, OS);
  if (Outcome.Launches == 0)
    printLine("", raw_ostream::MAGENTA, "warning",
              "saw no launch but PyTorch's own, so nothing was tested", OS);
  OS << Outcome.Launches << (Outcome.Launches == 1 ? " launch" : " launches")
     << " on " << counted(Outcome.Devices, "simulated GPU") << ": "
     << counted(Outcome.Faults.size(), "fault");
  if (!Outcome.Doubts.empty())
    OS << ", " << counted(Outcome.Doubts.size(), "call") << " not judged";
  OS << '\n';
}

} // namespace samedev

#include "checks/queries/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace samedev {

using namespace analysis;

std::vector<Note> notesFor(const Event &E, std::string Message) {
  // Of a long chain of calls, the two ends say enough.
  constexpr size_t MaxCalls = 8;
  std::vector<Note> Notes = {{positionOf(E.At), std::move(Message), {}}};
  for (const StackFrame *A = E.Stack; A && A->Caller; A = A->Caller)
    if (!A->Function->Facts->IsLambda && A->CalledAt.isValid())
      Notes.push_back({positionOf(A->CalledAt),
                       "'" + A->Function->Facts->Name + "' is called here",
                       {}});
  if (Notes.size() > MaxCalls + 1)
    Notes.erase(Notes.begin() + 1 + (MaxCalls / 2),
                Notes.end() - (MaxCalls / 2));
  for (Note &Each : Notes)
    Each.Kind = Note::Step;
  return Notes;
}

std::vector<Note> callsLeadingTo(const Event &E) {
  std::vector<Note> Notes = notesFor(E, "");
  Notes.erase(Notes.begin());
  return Notes;
}

std::string proseList(llvm::ArrayRef<std::string> Items) {
  std::string Text;
  for (auto [Index, Item] : llvm::enumerate(Items)) {
    if (Index != 0)
      Text += Index + 1 == Items.size() ? " and " : ", ";
    Text += Item;
  }
  return Text;
}

std::string quotedList(llvm::ArrayRef<std::string> Names) {
  return proseList(llvm::map_to_vector(
      Names, [](const std::string &Name) { return "'" + Name + "'"; }));
}

} // namespace samedev

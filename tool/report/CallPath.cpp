#include "tool/report/CallPath.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

/// The step that the finding comes before: the nearest one below it in its
/// file, which as a rule is in its function.
static auto stepAfter(std::vector<Note> &Path, const Finding &Fault) {
  auto Nearest = Path.end();
  for (auto It = Path.begin(); It != Path.end(); ++It)
    if (It->Kind == Note::Step && It->Where.Path == Fault.Where.Path &&
        It->Where >= Fault.Where &&
        (Nearest == Path.end() || It->Where < Nearest->Where))
      Nearest = It;
  return Nearest;
}

std::vector<Note> callPath(const Report &Outcome, const Finding &Fault) {
  std::vector<Note> Path;
  const auto Add = [&](Note::KindType Kind) {
    copy_if(reverse(Fault.Notes), std::back_inserter(Path),
            [&](const Note &Each) { return Each.Kind == Kind; });
  };
  Add(Note::Wrapper);
  if (!Fault.Ops.empty()) {
    const Op &Entry = Outcome.Ops[Fault.Ops[Fault.Shown].Op];
    Path.push_back({Entry.Registered,
                    "op '" + Entry.Name + "' is called",
                    {},
                    Note::Entry});
  }
  Add(Note::Step);
  const bool IsLast = any_of(Fault.Notes, [&](const Note &Each) {
    return Each.Kind == Note::Outcome && Each.Where == Fault.Where;
  });
  Path.insert(IsLast ? Path.end() : stepAfter(Path, Fault),
              {Fault.Where, Fault.Message, Fault.FixIt});
  return Path;
}

} // namespace samedev

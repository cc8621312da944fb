#include "checks/analysis/state/EventLog.h"

namespace samedev::analysis {

Event *EventLog::record(EventKind Kind, llvm::ArrayRef<Buffer> Buffers,
                        std::string What) {
  if (!M.isLive())
    return nullptr;
  Event E;
  E.Kind = Kind;
  E.Reached = M.Now.Reached;
  E.BeforeLoops = M.beforeLoops();
  E.Stack = At.Stack;
  E.At = At.Here;
  E.InMacro = At.InMacro;
  E.What = std::move(What);
  E.Buffers.assign(Buffers);
  if (Kind == EventKind::Work || Kind == EventKind::Setup ||
      Kind == EventKind::UnknownDevice || Kind == EventKind::Exit) {
    E.Current = Devices.current();
    E.SetBy = Devices.setBy();
  }
  return &Own.Events.emplace_back(std::move(E));
}

Event *EventLog::doubt(std::string Why, const LinkedFunction *Unseen) {
  Event *E = record(EventKind::Doubt, {}, std::move(Why));
  if (E) {
    E->Unseen = Unseen;
    E->IsUnconditional = true;
  }
  return E;
}

void EventLog::doubtWhere(Term When, std::string Why, bool IsAboutPointer) {
  if (When == M.T.False)
    return;
  if (Event *E = doubt(std::move(Why))) {
    E->Reached = E->BeforeLoops = M.extend(E->Reached, When);
    E->IsAboutPointer = IsAboutPointer;
  }
}

bool EventLog::hasSince(size_t Count, EventKind Kind) const {
  return llvm::any_of(events().drop_front(Count),
                      [&](const Event &E) { return E.Kind == Kind; });
}

void EventLog::recordBackwardPass(const LinkedFunction &Entry,
                                  llvm::function_ref<void()> Body) {
  Trace Pass = {&Entry,           /*IsBackward=*/true, nullptr, Own.Arguments,
                Own.AreAllOnHost, Own.Guarantee,       {},      At.Here};
  for (TensorArgument &A : Pass.Arguments)
    A.IsInherited = true;
  std::swap(Own, Pass);
  Body();
  std::swap(Own, Pass);
  BackwardPasses.push_back(std::move(Pass));
}

std::vector<Trace> EventLog::takeTraces() {
  BackwardPasses.insert(BackwardPasses.begin(), std::move(Own));
  return std::move(BackwardPasses);
}

void EventLog::rollBack(const Mark &To) {
  Own.Events.resize(To.Events);
  BackwardPasses.resize(To.BackwardPasses);
  while (LayoutsSeen.size() > To.LayoutsSeen)
    LayoutsSeen.pop_back();
}

} // namespace samedev::analysis

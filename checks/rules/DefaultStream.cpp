// default-stream: device work goes to the legacy default stream.

#include "checks/fixes/Plans.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// Null, `cudaStreamLegacy` and `cudaStreamPerThread` are all small numbers,
/// and none of them is PyTorch's current stream.
static bool isDefault(Term Stream) {
  return Stream->is(TermKind::Number) || Stream->is(role::DefaultStream) ||
         Stream->is(role::StreamNumber) || Stream->is(role::UnsetStream);
}

static bool isGiven(const StackFrame &Frame, Term Stream) {
  return llvm::any_of(llvm::enumerate(Frame.Arguments), [&](const auto &Each) {
    return Frame.Function->parameterType(Each.index()).isStream() &&
           llvm::is_contained(leaves(Each.value()), Stream);
  });
}

/// Where the stream is chosen: not in a function that is only handed it.
static Origin whereChosen(RuleContext &C, const Event &Work, Term Stream) {
  if (Stream->is(role::Stream) && C.originOf(Stream))
    return *C.originOf(Stream);
  Origin Chosen{Work.Stack, writtenAt(Work), {}};
  for (const StackFrame *A = Work.Stack; A && A->Caller; A = A->Caller) {
    if (isGiven(*A, Stream))
      Chosen = {A->Caller, A->CalledAt, (*A->Function)->Name};
    else if (!(*A->Function)->IsLambda)
      break;
  }
  return Chosen;
}

/// Whether the work only runs where a stream that the op obtained is null, so
/// that it loses nothing by leaving that stream out.
static bool isCurrentStreamNull(RuleContext &C, const Event &Work, Term When) {
  bool IsNull = false;
  walk(Work.condition(), [&](Term A) {
    if (A->is(role::Stream))
      IsNull |= !C.isPossible(Work, C.T.mkAnd(When, C.T.toCondition(A)));
    return !IsNull && A->IsRelevant && !A->is(role::Stream);
  });
  return IsNull;
}

void checkDefaultStream(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work))
    for (auto [When, Stream] : Work.Streams) {
      if (!isDefault(Stream))
        continue;
      Origin Chosen = whereChosen(C, Work, Stream);
      if (C.isReported(Chosen.At)) {
        C.noteUse(Work);
        continue;
      }
      if (!C.isPossible(Work, When) || isCurrentStreamNull(C, Work, When))
        continue;
      PendingFinding &D = C.report({&Work, When, Harm::SideStreamRace},
                                   Chosen.At, Chosen.Stack);
      C.noteUse(Work);
      std::string Call = "'" + Chosen.Call.str() + "'";
      if (Stream->is(role::StreamNumber))
        D.Before = "a stream's id, which is 0 for the default stream and "
                   "never a handle, is used as a stream in ";
      else if (Stream->is(role::UnsetStream))
        D.Before =
            "this handle is given no stream, so it uses the default one, in ";
      else if (Stream->is(role::DefaultStream))
        D.Before = "the default stream is used, not the current one, in ";
      else if (Chosen.Call.empty())
        D.Before = Work.What + " runs on the default stream in ";
      else
        D.Before = Call + " is given the default stream in ";
      if (D.Where != positionOf(Work.At))
        D.Notes = notesFor(Work, Work.What + " runs on it here");
      C.planFix([&C, At = Chosen.At] { return plan::passStream(C, At); });
    }
}

} // namespace samedev

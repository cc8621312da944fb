#include "checks/rules/RuleContext.h"
#include "checks/queries/Wording.h"

namespace samedev {

using namespace analysis;

PendingFinding &RuleContext::report(Fault Cause, Site Where,
                                    const StackFrame *Stack) {
  PendingFinding &D = Findings.emplace_back(PendingFinding(), Cause).Text;
  D.Rule = Running;
  if (Cause.At && Cause.Does == Harm::None)
    D.Level = Severity::Note;
  if (Cause.Does == Harm::SideStreamRace)
    D.Level = Severity::Warning;
  D.Where = positionOf(Where.isValid() ? Where : Op.RegisteredAt);
  const StackFrame *Enclosing = namedFrame(Stack);
  const LinkedFunction *F = Enclosing ? Enclosing->Function : Op.Entry;
  D.Function = F ? (*F)->Name : "";
  return D;
}

PendingFinding &RuleContext::doubt(Site Where, const StackFrame *Stack,
                                   llvm::StringRef Why) {
  PendingFinding &D = report({}, Where, Stack);
  wordAsDoubt(D, Why);
  return D;
}

void RuleContext::doubt(const Event &E, const std::string &Why) {
  if (llvm::none_of(Findings, [&](const RuleFinding &F) {
        return F.Text.After == ": " + Why;
      }))
    doubt(E.At, E.Stack, Why).Notes = callsLeadingTo(E);
}

bool RuleContext::isReported(Site Where) const {
  return Where.isValid() && llvm::any_of(Findings, [&](const RuleFinding &F) {
           return F.Text.Rule == Running &&
                  F.Text.Where.Line == Where.Loc.Line &&
                  F.Text.Where == positionOf(Where);
         });
}

void RuleContext::noteUse(const Event &E) {
  if (!E.InMacro.isValid())
    return;
  for (RuleFinding &F : Findings)
    if (F.Text.Rule == Running && F.Text.Where == positionOf(E.InMacro))
      F.Text.Uses.push_back(positionOf(E.At));
}

} // namespace samedev

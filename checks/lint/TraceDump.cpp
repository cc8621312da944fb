#include "checks/lint/TraceDump.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace samedev {

using namespace analysis;

static llvm::StringRef spellingOf(EventKind Kind) {
  switch (Kind) {
#define EVENT(Name, Spelling)                                                  \
  case EventKind::Name:                                                        \
    return Spelling;
#include "checks/analysis/domain/Events.def"
  }
  llvm_unreachable("unknown kind of event");
}

static std::string briefly(const Position &Where) {
  return llvm::formatv("{0}:{1}:{2}", llvm::sys::path::filename(Where.Path),
                       Where.Line, Where.Column);
}

std::string TraceDump::nameOf(const Event &E) const {
  return "event " + std::to_string(&E - Events.data() + 1);
}

void TraceDump::line(unsigned Indent, llvm::StringRef Label, Term Value) {
  OS.indent(Indent) << Label << ' ' << Printer.print(Value) << '\n';
  Printer.flushNames(OS, Indent + 2);
}

void TraceDump::write(const Event &E) {
  OS << "  " << nameOf(E) << ": " << spellingOf(E.Kind);
  if (E.At.isValid())
    OS << " at " << briefly(positionOf(E.At));
  OS << (E.What.empty() ? "" : ": ") << E.What << '\n';
  auto Conditional = [&](llvm::StringRef Label, Term Value, Term When) {
    line(4, Label, Value);
    if (!When->is(TermKind::Truth))
      line(6, "if", When);
  };
  line(4, "when", E.condition());
  for (const Buffer &B : E.Buffers)
    Conditional("buffer on", B.Device, B.When);
  for (auto [When, Value] : E.GlobalPointers)
    Conditional("kept pointer", Value, When);
  for (auto [When, Stream] : E.Streams)
    Conditional("stream", Stream, When);
  if (E.Global)
    line(4, "of", E.Global);
  if (E.Current)
    line(4, "current device", E.Current);
}

void TraceDump::startTrace(const EntryPoint &Op, RuleContext &C) {
  const Trace &Own = C.Op;
  Events = Own.Events;
  OS << (Own.IsBackward ? "backward pass of op '" : "op '") << Op.Name << '\'';
  if (!Op.DispatchKey.empty())
    OS << " for " << Op.DispatchKey;
  for (const std::string &Name : Op.Modules)
    OS << " in module '" << Name << '\'';
  if (Own.Entry)
    OS << ", function '" << (*Own.Entry)->Name << '\'';
  OS << '\n';
  if (!Op.Schema.empty())
    OS << "  schema " << Op.Schema << '\n';
  for (const TensorArgument &A : Own.Arguments)
    line(2, "tensor", A.Tensor);
  for (const Event &E : Events)
    write(E);

  C.Dump = &OS;
  Z.Observer = [this](Term Context, Term Condition, llvm::StringRef Answer) {
    line(4, "ask", Condition);
    // Several events may share it, and most questions are about work.
    const Event *At = Events.end();
    for (const Event &E : Events)
      if (E.condition() == Context &&
          (At == Events.end() ||
           (At->Kind != EventKind::Work && E.Kind == EventKind::Work)))
        At = &E;
    if (At == Events.end())
      line(6, "given", Context);
    else
      OS << "      given the condition of " << nameOf(*At) << '\n';
    OS << "      " << Answer << '\n';
  };
}

void TraceDump::startRule(RuleId Id) {
  OS << "  rule " << ruleOf(Id).Name << '\n';
}

void TraceDump::endTrace(RuleContext &C) {
  Z.Observer = nullptr;
  C.Dump = nullptr;
  for (const RuleFinding &F : C.Findings) {
    OS << "  finding " << ruleOf(F.Text.Rule).Name << " at "
       << briefly(F.Text.Where) << F.Text.After << '\n';
    if (F.Cause.At)
      line(4, "at " + nameOf(*F.Cause.At) + " if", F.Cause.Condition);
  }
}

} // namespace samedev

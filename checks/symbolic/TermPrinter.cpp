#include "checks/symbolic/TermPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace samedev::analysis {

using enum TermKind;

/// A heavier part gets a name.
static constexpr unsigned MaxInlineWeight = 40;

static llvm::StringRef spellingOf(TermKind Kind) {
  switch (Kind) {
#define TERM(Name, Spelling, Class, Fewest, Most)                              \
  case TermKind::Name:                                                         \
    return Spelling;
#include "checks/symbolic/TermKinds.def"
  }
  llvm_unreachable("unknown kind of term");
}

static bool isAssociative(TermKind Kind) { return Kind == And || Kind == Or; }

/// The symbol that the equation compares with zero, which C would not spell
/// out. Null for any other term, and where zero is a device like any other.
static Term testedBy(Term A) {
  for (size_t Side = 0; A->is(Equal) && Side != 2; ++Side)
    if (Term Zero = A->operand(Side), Other = A->operand(1 - Side);
        Zero->is(Number) && Zero->Number == 0 && Other->is(Symbol) &&
        !Other->From->has(Role::IsRelevant))
      return Other;
  return nullptr;
}

static bool isComparison(Term A) {
  Term Inner = A->is(Not) ? A->operand(0) : A;
  return Inner->is(Less) || (Inner->is(Equal) && !testedBy(Inner));
}

std::string TermPrinter::part(Term A) {
  if (A->Weight <= MaxInlineWeight)
    return print(A);
  if (!Names.contains(A)) {
    Definitions.push_back(print(A));
    Names[A] = Definitions.size();
  }
  return "$" + std::to_string(Names[A]);
}

/// With parentheses, unless it is plain how it binds.
std::string TermPrinter::operand(Term A, TermKind Within) {

  bool IsLoose = isAssociative(A->Kind) ? A->Kind != Within
                 : isComparison(A)      ? !isAssociative(Within)
                                        : A->is(Ite) || A->is(ForAll) ||
                                              (A->is(Sum) && Within == Scaled);
  std::string Text = part(A);
  return IsLoose && !Names.contains(A) ? "(" + Text + ")" : Text;
}

std::string TermPrinter::list(llvm::ArrayRef<Term> Terms) {
  llvm::SmallVector<std::string> Texts;
  for (Term Each : Terms)
    Texts.push_back(part(Each));
  return llvm::join(Texts, ", ");
}

size_t TermPrinter::numberOf(Term A) {
  return Numbers.try_emplace({A->From, A->Number, A->Name}, Numbers.size() + 1)
      .first->second;
}

std::string TermPrinter::symbol(Term A) {
  if (A->is(role::Argument) || A->is(role::Global))
    return A->Name.str();
  if (A->is(role::Member))
    return part(A->operand(0)) + "." + A->Name.str();
  if (A->is(role::Element)) {
    std::string Whole = part(A->operand(0));
    return Whole + "[" + part(A->operand(1)) + "]";
  }
  bool IsFunction = A->is(role::Pure) || A->is(role::Size);
  std::string Text =
      (IsFunction && !A->Name.empty() ? A->Name : A->From->Name).str();
  llvm::replace(Text, ' ', '_');
  if (A->Number != 0 || (!IsFunction && !A->Name.empty()))
    Text += "#" + std::to_string(numberOf(A));
  return A->Operands.empty() ? Text : Text + "(" + list(A->Operands) + ")";
}

std::string TermPrinter::sum(Term A) {
  std::string Text;
  for (Term Each : A->Operands)
    Text += (Text.empty() ? "" : " + ") + print(Each);
  return A->Number == 0 ? Text : Text + " + " + std::to_string(A->Number);
}

std::string TermPrinter::print(Term A) {
  // Names are numbered as they are met, so the order must be fixed.
  auto Infix = [&](Term Both, llvm::StringRef Operator) {
    const size_t First =
        Both->is(Equal) && Both->operand(0)->is(Number) ? 1 : 0;
    std::string Left = operand(Both->operand(First), Both->Kind);
    return Left + " " + Operator.str() + " " +
           operand(Both->operand(1 - First), Both->Kind);
  };
  switch (A->Kind) {
  case Truth:
    return A->Number != 0 ? "true" : "false";
  case Not:
    if (Term Tested = testedBy(A->operand(0)))
      return part(Tested);
    if (isComparison(A))
      return Infix(A->operand(0), A->operand(0)->is(Equal) ? "!=" : ">=");
    return "!" + operand(A->operand(0), Not);
  case And:
  case Or:
  case Equal:
  case Less:
    if (Term Tested = testedBy(A))
      return "!" + part(Tested);
    return Infix(A, spellingOf(A->Kind));
  case ForAll:
  case Lambda: {
    std::string Head = spellingOf(A->Kind).str() + " " + print(A->operand(0));
    return Head + ": " + part(A->operand(1));
  }
  case Number:
    return std::to_string(A->Number);
  case Sum:
    return sum(A);
  case Scaled:
    return (A->Number == 1 ? "" : std::to_string(A->Number) + " * ") +
           operand(A->operand(0), Scaled);
  case Symbol:
  case Object:
    return symbol(A);
  case Variable:
    return "i" + std::to_string(numberOf(A));
  case Ite: {
    std::string Test = operand(A->operand(0), And);
    std::string Then = operand(A->operand(1), Ite);
    return Test + " ? " + Then + " : " + part(A->operand(2));
  }
  case Absent:
    return "absent";
  case Text: {
    std::string Quoted;
    llvm::raw_string_ostream(Quoted).write_escaped(A->Name);
    return '"' + Quoted + '"';
  }
  case Record:
    return "{" +
           list(A->Operands.drop_front(A->operand(0)->is(Absent) ? 1 : 0)) +
           "}";
  case Member:
    return A->Name.str() + ": " + part(A->operand(0));
  case Literal:
    return "[" + list(A->Operands) + "]";
  case Cell:
  case Function:
    return llvm::formatv("{0}#{1}({2})", spellingOf(A->Kind), A->Number,
                         list(A->Operands));
  case Flag:
  case Field:
    return llvm::formatv("{0}<{1}>({2})", spellingOf(A->Kind), A->Name,
                         list(A->Operands));
  case List:
  case Update:
  case Opaque:
  case Data:
  case Heap:
  case Element:
  case Box:
    return spellingOf(A->Kind).str() + "(" + list(A->Operands) + ")";
  }
  llvm_unreachable("unknown kind of term");
}

void TermPrinter::flushNames(llvm::raw_ostream &OS, unsigned Indent) {
  for (; Flushed != Definitions.size(); ++Flushed)
    OS.indent(Indent) << '$' << Flushed + 1 << " = " << Definitions[Flushed]
                      << '\n';
}

LLVM_DUMP_METHOD void dump(Term A) {
  TermPrinter Printer;
  llvm::errs() << Printer.print(A) << '\n';
  Printer.flushNames(llvm::errs(), 2);
}

} // namespace samedev::analysis

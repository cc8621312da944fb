#include "tool/report/Explain.h"
#include "tool/files/Embedded.h"
#include "tool/report/Markdown.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include <algorithm>

using namespace llvm;

namespace samedev {

static StringRef describe(Rule::DefaultType Default) {
  switch (Default) {
  case Rule::On:
    return "on";
  case Rule::Strict:
    return "--strict";
  case Rule::OptIn:
    return "opt-in";
  }
  llvm_unreachable("unknown default");
}

void printRuleList(ArrayRef<Rule> Table, raw_ostream &OS) {
  size_t Width = 0;
  for (const Rule &Row : Table)
    Width = std::max(Width, Row.Name.size());
  for (const Rule &Row : Table)
    OS << left_justify(Row.Name, Width + 2)
       << left_justify(describe(Row.Default), 10)
       << left_justify(severityName(Row.Level), 9) << Row.Summary << '\n';
  OS << "\n'samedev explain RULE' prints a rule's page.\n";
}

StringRef rulePage(const Rule &Row) {
  return embeddedFile(("rules/" + Row.Name + ".md").str());
}

Error printRulePage(const Rule &Row, raw_ostream &OS) {
  if (rulePage(Row).empty())
    return createStringError("this samedev was built without docs/rules/" +
                             Row.Name + ".md");
  constexpr size_t Widest = 100;
  const size_t Columns = sys::Process::StandardOutColumns();
  printMarkdown(rulePage(Row), Columns == 0 ? 80 : std::min(Columns, Widest),
                OS);
  return Error::success();
}

} // namespace samedev

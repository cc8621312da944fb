#include "tool/report/Explain.h"
#include "tool/files/Embedded.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Format.h"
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
       << left_justify(describe(Row.Default), 10) << Row.Summary << '\n';
  OS << "\n'samedev explain RULE' prints a rule's page.\n";
}

StringRef rulePage(const Rule &Row) {
  const std::string Name = ("rules/" + Row.Name + ".md").str();
  for (const EmbeddedFile &File : embeddedFiles())
    if (File.Name == Name)
      return File.Contents;
  return "";
}

Error printRulePage(const Rule &Row, raw_ostream &OS) {
  if (rulePage(Row).empty())
    return createStringError("this samedev was built without docs/rules/" +
                             Row.Name + ".md");
  OS << rulePage(Row);
  return Error::success();
}

} // namespace samedev

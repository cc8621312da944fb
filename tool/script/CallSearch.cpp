#include "tool/script/CallSearch.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev::script {

using python::Node;

/// How many functions may lie between a user and the call.
static constexpr unsigned MaxWrappers = 4;
static constexpr unsigned MaxUncalledFunctions = 256;

static StringRef lastName(Node Named) {
  return (Named.is("attribute") ? Named["attribute"] : Named).text();
}

std::vector<Node> findCalls(const python::SyntaxTree &Script,
                            StringSet<> Names) {
  std::vector<Node> Calls;
  Script.root().walk([&](Node Each) {
    if (Each.is("aliased_import") && Names.contains(Each["name"].text())) {
      Names.insert(Each["alias"].text());
    } else if (Each.is("assignment")) {
      const Node Right = Each["right"];
      const bool IsPartial = lastName(Right["function"]) == "partial";
      if (Names.contains(
              lastName(IsPartial ? Right["arguments"].firstPart() : Right)))
        Names.insert(lastName(Each["left"]));
    } else if (Each.is("call") && Names.contains(lastName(Each["function"]))) {
      Calls.push_back(Each);
    }
  });
  return Calls;
}

/// The names that are given to calls, which may then call them with anything.
static StringSet<> findHandedOn(const python::SyntaxTree &Script) {
  StringSet<> Names;
  Script.root().walk([&](Node Each) {
    if (Each.is("call") && lastName(Each["function"]) != "partial")
      for (const Node Given : Each["arguments"].parts())
        if (const Node Named =
                Given.is("keyword_argument") ? Given["value"] : Given;
            Named.is("identifier"))
          Names.insert(Named.text());
  });
  return Names;
}

StringRef enclosingName(Node Inner) {
  bool IsInConstructor = false;
  for (Node Outer = Inner.parent(); Outer; Outer = Outer.parent()) {
    const StringRef Name = Outer["name"].text();
    if (Outer.is("function_definition") && Name == "__init__")
      IsInConstructor = true;
    else if (Outer.is("function_definition") ||
             (IsInConstructor && Outer.is("class_definition")))
      return Name;
  }
  return "";
}

void reachCalls(Evaluator &E, StringSet<> Names) {
  // Each level calls the functions that hold the one before.
  std::vector<std::vector<Node>> Levels;
  for (StringSet<> Seen = Names;
       !Names.empty() && Levels.size() <= MaxWrappers;) {
    Levels.push_back(findCalls(E.Script, std::exchange(Names, {})));
    for (const Node Call : Levels.back())
      if (const StringRef Name = enclosingName(Call);
          !Name.empty() && Seen.insert(Name).second)
        Names.insert(Name);
  }

  E.runScript();
  const StringSet<> HandedOn = findHandedOn(E.Script);
  DenseSet<const void *> Tried;
  for (const std::vector<Node> &Calls : reverse(Levels))
    // Running a function may define others.
    for (size_t Next = 0;
         Next != E.functions().size() && Tried.size() < MaxUncalledFunctions;
         ++Next) {
      const Value Function = E.functions()[Next];
      const Node Code = Function.Parts->Code;
      if ((!E.hasReached(Code) || HandedOn.contains(Code["name"].text())) &&
          any_of(Calls, [&](Node Call) { return Code.contains(Call); }) &&
          Tried.insert(Code.identity()).second)
        E.runFunction(Function);
    }
}

} // namespace samedev::script

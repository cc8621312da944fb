#include "tool/modules/ScriptFlags.h"
#include "checks/model/Backends.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

using script::Hole;
using script::Kind;
using script::Value;

static std::string fillHoles(StringRef Word) {
  return script::Text(Word)
      .replace(Hole, script::Text(StandInValue))
      .bytes()
      .str();
}

std::vector<Value> ScriptFlags::elements(const Value &List) const {
  return List.is(Kind::None) ? std::vector<Value>() : E.elements(List);
}

void ScriptFlags::addWords(ArrayRef<std::string> Known) {
  append_range(Words, Known);
}

/// A macro that may be absent is left out, since code that it brings in is
/// parsed again with it. The other way round, its `#else` would go unseen.
void ScriptFlags::addMacro(StringRef Flag, const Value &Item) {
  const auto [Name, Definition] = Flag.split('=');
  if (Name.contains(Hole)) {
    HasUnknowns = true;
    return;
  }
  std::string Filled = fillHoles(Flag);
  // Which string it is makes no difference to devices.
  if ((Definition.contains(Hole) || (Item.IsGuess && !Definition.empty())) &&
      !Definition.ltrim('\\').starts_with("\""))
    Filled += StandInMark;
  if (!Item.IsOptional && (!Item.IsGuess || !Definition.empty()))
    Words.push_back(std::move(Filled));
  else if (!isOtherBackendSwitch(macroName(Flag)))
    SpareMacros.push_back(std::move(Filled));
}

void ScriptFlags::add(StringRef Word, const Value &Item) {
  if (!Words.empty() && Words.back() == "-D") {
    Words.pop_back();
    addMacro(("-D" + Word).str(), Item);
  } else if (Word.starts_with("-D") && Word != "-D") {
    addMacro(Word, Item);
  } else if (Word.starts_with(Hole) &&
             (Words.empty() || !takesValue(Words.back()))) {
    HasUnknowns = true;
  } else if (Word.starts_with("-I") && Word != "-I" && !Word.contains(Hole)) {
    Words.push_back("-I" + E.resolve(Word.drop_front(2)));
  } else if (!Word.contains(Hole)) {
    Words.push_back(Word.str());
  } else if (!Words.empty() && takesValue(Words.back())) {
    Words.pop_back();
  }
}

void ScriptFlags::addFlags(const Value &List, bool ByShell) {
  for (const Value &Item : elements(List)) {
    const std::string Flag = Item.str().bytes().str();
    for (const std::string &Word :
         ByShell ? splitCommand(Flag) : std::vector{Flag})
      add(Word, Item);
  }
}

/// An unknown folder is no loss: it lies outside the project, or is found by
/// the headers that the sources name.
void ScriptFlags::addFolders(const Value &List) {
  for (const Value &Folder : elements(List))
    if (Folder.isWholeText())
      Words.push_back("-I" + E.resolve(Folder.bytes()));
}

void ScriptFlags::addDefinitions(const Value &List) {
  for (Value Pair : elements(List)) {
    const Value Name = getItem(Pair, Value::integer(0));
    const Value Definition = getItem(Pair, Value::integer(1));
    std::string Flag = ("-D" + Name.str().bytes()).str();
    if (!Definition.is(Kind::None) && Pair.is(Kind::List) &&
        Pair.Parts->Items.size() > 1)
      Flag += ("=" + Definition.str().bytes()).str();
    Pair.IsOptional |= Name.IsGuess;
    addMacro(Flag, Pair.guessed(Definition.IsGuess));
  }
}

void ScriptFlags::addUndefinitions(const Value &List) {
  for (const Value &Name : elements(List))
    if (Name.isWholeText() && !Name.IsOptional)
      Words.push_back(("-U" + Name.bytes()).str());
}

BuildCommand ScriptFlags::finish() const {
  std::vector<std::string> Command = {IsNvcc ? "nvcc" : "c++"};
  append_range(Command, Words);
  const std::optional<CompileFlags> Flags = expectedToOptional(
      readFlags(Command, E.resolve("."), UnknownFlags::Drop));
  const bool IsWhole = Flags && !HasUnknowns && SpareMacros.empty();
  return {"", Flags.value_or(CompileFlags()),
          IsWhole ? FlagOrigin::Build : FlagOrigin::Partial, SpareMacros};
}

} // namespace samedev

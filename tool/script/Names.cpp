// The evaluator's variables, attributes and imports.

#include "tool/files/Paths.h"
#include "tool/script/Evaluator.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace samedev::script {

/// Holds the prefixes of the libraries from which a module imports `*`.
static constexpr StringLiteral Wildcard = "*";

Evaluator::Evaluator(ProjectFiles &Files, const python::SyntaxTree &Script,
                     Library Client)
    : Files(Files), Script(Script), Client(std::move(Client)) {
  Process["os.environ"] = Objects.make(Kind::Dict);
  Process["sys.path"] = Objects.list();
  if (sys::path::filename(Script.Path) == "setup.py")
    Process["sys.argv"] =
        Objects.list({Value::text("setup.py"), Value::text("install")});
  for (const char *Name : {"CUDA_HOME", "CUDA_PATH"})
    setItem(Objects, Process["os.environ"], Value::text(Name), cudaHome());
}

void Evaluator::forgetEnvironment() {
  setItem(Objects, Process["os.environ"], {}, {});
  Process["sys.argv"] = {};
}

void Evaluator::runScript() {
  Current.Scope = runModule(Script, "__main__");
  runDeferred();
}

void Evaluator::runExpression(Node Expression) {
  Objects.renewBudget();
  evaluate(Expression);
  runDeferred();
}

/// Importing a package in full could take long, so it waits for a use.
Value Evaluator::force(const Value &Bound) {
  return Bound.is(Kind::Import)
             ? attribute(Value(Bound.Parts->Items.front()), Bound.bytes())
             : Bound;
}

Object *Evaluator::makeScope(Object *Outer) {
  Object *Scope = Objects.make(Kind::Dict).Parts;
  Scope->Outer = Outer;
  return Scope;
}

Value Evaluator::lookUp(StringRef Name) {
  const std::string Key = Name.str();
  const Object *Scope = Current.Scope;
  for (;; Scope = Scope->Outer) {
    if (const auto It = Scope->Fields.find(Key); It != Scope->Fields.end())
      return force(Value(It->second));
    if (!Scope->Outer)
      break;
  }
  const Value Library = Scope->Fields.lookup(Wildcard.str());
  return Library.is(Kind::External) && !isBuiltin(Name)
             ? attribute(Library, Name)
             : Value::text(Name, Kind::External);
}

void Evaluator::bind(StringRef Name, Value New) {
  Object *Scope = Current.Scope;
  if (is_contained(Current.Globals, Name))
    while (Scope->Outer && !Scope->Fields.contains(Name.str()))
      Scope = Scope->Outer;
  Objects.edit(Scope).Fields[Name.str()] = std::move(New);
}

void Evaluator::assign(Node Target, const Value &New) {
  if (Target.is("identifier")) {
    bind(Target.text(), New);
  } else if (Target.is("subscript")) {
    const Value Whole = evaluate(Target["value"]);
    setItem(Objects, Whole, evaluate(Target["subscript"]), New);
  } else if (Target.is("attribute")) {
    const Value Owner = evaluate(Target["object"]);
    if (Owner.is(Kind::Instance) || Owner.is(Kind::Class))
      Objects.edit(Owner.Parts).Fields[Target["attribute"].text().str()] = New;
  } else if (Depth < MaxDepth) {
    const SaveAndRestore Deeper(Depth, Depth + 1);
    const auto Parts = Target.parts();
    const bool Fits =
        New.isWholeList() && New.Parts->Items.size() == Parts.size();
    const std::vector<Value> Items =
        Fits ? New.Parts->Items : std::vector<Value>(Parts.size());
    for (const auto &[Part, Item] : zip_equal(Parts, Items))
      assign(Part, Part.is("list_splat_pattern") ? Value() : Item);
  }
}

Value Evaluator::attribute(const Value &Owner, StringRef Name) {
  if (Depth > MaxDepth)
    return {};
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Owner.is(Kind::External)) {
    const std::string Full = (Owner.bytes() + "." + Name).str();
    if (Process.contains(Full))
      return Process[Full];
    return constantNamed(Full).value_or(Value::text(Full, Kind::External));
  }
  if (Owner.is(Kind::Path))
    return pathAttribute(Objects, Owner, Name).guessed(Owner.IsGuess);
  if (Owner.is(Kind::Instance) || Owner.is(Kind::Class)) {
    const std::optional<Value> Member = findMember(Owner, Name);
    return Member ? bindMember(*Member, Owner) : Value();
  }
  if (!Owner.is(Kind::Module))
    return {};
  // A package may import its own submodule by this very name.
  const Value Inner = Value::text(joinPath(Owner.bytes(), Name), Kind::Module);
  const Object *Scope = scopeOf(Owner);
  if (Scope && Scope->Fields.contains(Name.str()))
    if (const Value Bound = Scope->Fields.lookup(Name.str());
        !Bound.is(Kind::Import) ||
        Bound.Parts->Items.front().bytes() != Owner.bytes())
      return force(Bound);
  return sys::fs::is_directory(Inner.bytes()) ||
                 sys::fs::exists(Inner.bytes() + ".py")
             ? Inner
             : Value();
}

Object *Evaluator::runModule(const python::SyntaxTree &Code, StringRef Name) {
  if (Object *Known = Modules.lookup(Code.Path))
    return Known;
  Object *Scope = Modules[Code.Path] = makeScope(nullptr);
  const SaveAndRestore Outer(Current, {Scope});
  const SaveAndRestore Unhandled(Handlers, 0U);
  bind("__name__", Value::text(Name));
  bind("__file__", Value::text(Code.Path));
  execute(Code.root());
  return Scope;
}

/// Null if the module has no code.
Object *Evaluator::scopeOf(const Value &Module) {
  for (const StringRef Suffix : {"/__init__.py", ".py"})
    if (const auto *Code = Files.parse((Module.bytes() + Suffix).str()))
      return runModule(*Code, sys::path::filename(Module.bytes()));
  return nullptr;
}

Value Evaluator::findModule(StringRef Name, StringRef Importer) {
  const StringRef Dotted = Name.ltrim('.');
  const std::string Below = join(split(Dotted, '.'), "/");
  if (Dotted != Name) {
    for (size_t Dots = Name.size() - Dotted.size(); Dots != 0; --Dots)
      Importer = sys::path::parent_path(Importer);
    return Value::text(joinPath(Importer, Below), Kind::Module);
  }
  std::vector<std::string> Folders;
  for (const Value &Added : Process["sys.path"].Parts->Items)
    if (Added.isWholeText())
      Folders.push_back(resolve(Added.bytes()));
  for (StringRef Folder = sys::path::parent_path(Importer);
       !Folder.empty() && Files.holds(Folder);
       Folder = sys::path::parent_path(Folder))
    append_values(Folders, Folder.str(), joinPath(Folder, "src"));
  // A folder of the project may have such a name, and not be on Python's path.
  if (!isKnownPackage(Name))
    for (const std::string &Folder : Folders)
      if (const std::string Path = joinPath(Folder, Below);
          Path + ".py" != Importer &&
          (sys::fs::is_directory(Path) || sys::fs::exists(Path + ".py")))
        return Value::text(Path, Kind::Module);
  return Value::text(Name, Kind::External);
}

void Evaluator::executeImport(Node Statement) {
  const StringRef Importer = Statement.tree().Path;
  const Node From = Statement["module_name"];
  const Value Home = From ? findModule(From.text(), Importer) : Value();
  for (const Node Each : Statement.parts("name")) {
    const Node Alias = Each["alias"];
    StringRef Name = (Alias ? Each["name"] : Each).text();
    if (!From && !Alias)
      Name = Name.split('.').first;
    Value Bound = From ? Objects.make(Kind::Import, {{Home}})
                       : findModule(Name, Importer);
    if (From)
      Bound.Chars = Value::text(Name).Chars;
    bind(Alias ? Alias.text() : Name, Bound);
  }
  if (!Statement.parts().back().is("wildcard_import"))
    return;
  if (Home.is(Kind::External) && Home.bytes().contains("cpp_extension"))
    bind(Wildcard, Home);
  if (const Object *Scope = Home.is(Kind::Module) ? scopeOf(Home) : nullptr)
    for (const auto &[Name, Held] : FieldMap(Scope->Fields))
      if (!StringRef(Name).starts_with("_"))
        bind(Name, Held);
}

} // namespace samedev::script

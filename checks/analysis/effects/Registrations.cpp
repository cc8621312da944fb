// Effects that register ops. They run as the extension is loaded, so a name or
// a module that is passed through helpers is followed like any other value.

#include "checks/analysis/effects/Effects.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::StringRef;

// A registrar, or a function on its way to one, is a record of these.
static constexpr llvm::StringLiteral PrefixField = "(prefix)";
static constexpr llvm::StringLiteral KeyField = "(dispatch key)";
static constexpr llvm::StringLiteral NameField = "(name)";
static constexpr llvm::StringLiteral KernelField = "(kernel)";
static constexpr llvm::StringLiteral SetterField = "(setter)";

static StringRef textOf(Terms &T, Term Record, StringRef Field) {
  Term Value = T.member(Record, Field);
  return Value->is(TermKind::Text) ? Value->Name : "";
}

static std::string qualify(StringRef Prefix, StringRef Name) {
  return Prefix.empty() || Name.contains("::") ? Name.str()
                                               : (Prefix + "::" + Name).str();
}

static Term text(Terms &T, StringRef Text) {
  return T.make(TermKind::Text, {}, 0, Text);
}

/// Sorts the arguments into one record by what each is. Of two texts, the first
/// is the name and the second a doc string; of two functions, the second is a
/// setter.
static Term gather(LibraryCall &C, llvm::ArrayRef<Operand> Arguments) {
  Terms &T = C.T;
  Term Result = T.Absent;
  auto Add = [&](StringRef Field, Term Value) {
    if (Field == KeyField || T.member(Result, Field) == T.Absent)
      Result = T.withMember(Result, Field, Value);
  };
  for (const Operand &A : Arguments) {
    Term Value = get(C.R, A);
    TypeRef Type = A.Type;
    if (Type.is(TypeKind::Optional)) {
      Value = valueOf(T, Value);
      Type = Type.part();
    }
    // A wrapper that no table knows still calls the function in it.
    if (Value->is(TermKind::Opaque))
      if (const Term *Held = llvm::find_if(
              Value->Operands,
              [](Term Each) { return Each->is(TermKind::Function); });
          Held != Value->Operands.end())
        Value = *Held;
    if (Value->is(TermKind::Record)) {
      for (Term Part : Value->Operands.drop_front())
        Add(Part->Name, Part->operand(0));
    } else if (Type.is(TypeKind::DeviceType)) {
      Add(KeyField, text(T, Value == T.number(CudaType)  ? "CUDA"
                            : Value == T.number(CpuType) ? "CPU"
                                                         : ""));
    } else if (Value->is(TermKind::Text)) {
      Add(model::hasTrait(Type->Name, Trait::DispatchKey) ? KeyField
                                                          : NameField,
          Value);
    } else if (Type.is(TypeKind::Callable) ||
               leaves(Value).front()->is(TermKind::Function)) {
      Add(T.member(Result, KernelField) == T.Absent ? KernelField : SetterField,
          Value);
    }
  }
  return Result;
}

static void registerKernel(LibraryCall &C, Term Parts, Term Kernel) {
  Terms &T = C.T;
  StringRef Text = textOf(T, Parts, NameField);
  StringRef Name = Text.split('(').first.trim();
  if (size_t Schema = Text.find('('); Schema != StringRef::npos)
    C.R.Ops.addSchema(qualify(textOf(T, Parts, PrefixField), Name),
                      Text.substr(Schema));
  for (Term Leaf : leaves(Kernel)) {
    // A schema alone, or a fallthrough, has no code.
    if (Leaf == T.Absent || Leaf->is(TermKind::Number))
      continue;
    EntryPoint Op{"", textOf(T, Parts, KeyField).str(), C.R.At.Here};
    if (Leaf->is(TermKind::Function)) {
      Op.Function = &C.R.P.function(Leaf->Number);
      Op.Object = Leaf->Operands.empty() ? nullptr : Leaf->operand(0);
    }
    StringRef Own = Name;
    // A text that follows a constructor is its doc string.
    if (C.has(Trait::TakesConstructor) && C.value(1) == Leaf)
      Own = "__init__";
    else if (Own.empty())
      Own =
          Op.Function ? model::unqualified((*Op.Function)->Name) : "(unknown)";
    Op.Name = qualify(textOf(T, Parts, PrefixField), Own);
    C.R.Ops.add(std::move(Op));
  }
  C.R.Summaries.noteSideEffect();
}

/// A getter and a setter. Those that have no name are for pickling.
static void registerPair(LibraryCall &C, Term Parts) {
  Terms &T = C.T;
  bool HasName = T.member(Parts, NameField) != T.Absent;
  for (auto [Field, Name] : {std::pair(KernelField, "__getstate__"),
                             std::pair(SetterField, "__setstate__")})
    registerKernel(
        C, HasName ? Parts : T.withMember(Parts, NameField, text(T, Name)),
        T.member(Parts, Field));
}

Term evalInitLibrary(LibraryCall &C) {
  Terms &T = C.T;
  Term Parts = gather(C, C.Arguments);
  Term Key = T.member(Parts, KeyField);
  // The stable ABI gives the key as a second text.
  if (const Operand *Named = C.argument(Trait::KeyParameter);
      Named && Key == T.Absent)
    Key = get(C.R, *Named);
  Term Library =
      T.record({{PrefixField, T.member(Parts, NameField)}, {KeyField, Key}});
  if (Term Body = T.member(Parts, KernelField); Body != T.Absent) {
    TypeRef Any(C.Result.Type.file(), 0);
    C.R.Exec.invoke(Body, Operand{Library, Any}, {T.Absent, Any});
  }
  return Library;
}

/// A registrar whose prefix is the first argument's, and then each text.
static Term nest(LibraryCall &C, size_t MaxTexts) {
  Terms &T = C.T;
  std::string Prefix = textOf(T, C.value(0), PrefixField).str();
  size_t Texts = 0;
  for (const Operand &A : C.Arguments.take_front(2))
    if (Term Value = get(C.R, A);
        Value->is(TermKind::Text) && Texts++ < MaxTexts)
      Prefix = qualify(Prefix, Value->Name);
  return C.yield(T.record({{PrefixField, text(T, Prefix)}}));
}

Term evalSubmodule(LibraryCall &C) { return nest(C, 1); }

Term evalDefineClass(LibraryCall &C) { return nest(C, 2); }

Term evalWithKernel(LibraryCall &C) { return C.yield(gather(C, C.Arguments)); }

Term evalExport(LibraryCall &C) {
  // The function is an op of its own: see Exports.h.
  return C.yield(C.M.fresh());
}

Term evalConstructor(LibraryCall &C) {
  return C.Arguments.empty() ? C.M.fresh() : C.value(0);
}

Term evalRegister(LibraryCall &C) {
  Terms &T = C.T;
  Term Parts = gather(C, C.Arguments);
  bool IsPair = C.F.Effect == Effect::RegisterProperty ||
                (T.member(Parts, NameField) == T.Absent &&
                 T.member(Parts, SetterField) != T.Absent);
  if (IsPair)
    registerPair(C, Parts);
  else
    registerKernel(C, Parts, T.member(Parts, KernelField));
  return C.F->HasObject ? C.yieldFirst() : T.number(0);
}

Term evalRegisterProperty(LibraryCall &C) { return evalRegister(C); }

} // namespace samedev::analysis

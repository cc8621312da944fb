// The effects on values of any type.

#include "checks/analysis/python/Effects.h"
#include "checks/analysis/values/TensorWalk.h"
#include "llvm/ADT/StringExtras.h"

namespace samedev::analysis::python {

Term first(Context &C, const Arguments &A, StringRef Keyword) {
  Term Value = A.get(0, Keyword);
  return Value ? Value : unknown(C);
}

static bool holdsDevice(Term Value) {
  return llvm::any_of(leaves(Value), [](Term Leaf) {
    return Leaf->is(type::Device) || Leaf->is(role::Device);
  });
}

bool isUnknownLibrary(StringRef Name) {
  const StringRef Top = Name.split('.').first;
  return model::python::effectOfCall(Name) == Effect::Unknown &&
         llvm::none_of(
             std::array{Trait::Installed, Trait::Launcher, Trait::KeepsDevice},
             [&](Trait Each) { return hasTrait(Top, Each); });
}

/// A library is taken to launch none of the project's kernels, and to leave the
/// current device alone. It may check the tensors that it is given.
Term evalUnknown(Context &C, const Arguments &A) {
  Terms &T = C.T;
  if (Term Result = callNative(C, A))
    return Result;
  const llvm::SmallVector<Term> Given = A.all();
  // What gets one definition and no more is taken for a decorator.
  if (A.Positional.size() == 1 && isDefinition(A.get(0)) &&
      (C.R.IsLoading || !mayLaunch(C, A.get(0))))
    return A.get(0);
  const std::string What =
      A.Name.empty() ? "unknown code" : ("'" + A.Name.ltrim('.') + "'").str();
  if (const Term *Launching =
          llvm::find_if(Given, [&](Term Each) { return mayLaunch(C, Each); });
      Launching != Given.end() && !C.isSettingUp()) {
    // With nothing to launch on, it can only keep the function or wrap it.
    if (llvm::none_of(Given, [&](Term Each) {
          // A closure or a partial may have brought the caller's tensors along.
          return isCallers(Each) || holdsDevices(C, Each) ||
                 Each->is(type::Partial) ||
                 (Each->is(type::Closure) &&
                  !Each->operand(1)->Operands.empty());
        }))
      return named(T, type::Wrapped, What, *Launching);
    C.R.Log.doubt("a function that launches is handed to " + What);
  }
  C.M.mayThrow();
  const llvm::SmallVector<Term> Tensors = tensorsAmong(C, Given);
  if (StringRef Last = A.Name.rsplit('.').second;
      Last.contains_insensitive("check") ||
      Last.contains_insensitive("assert") ||
      Last.contains_insensitive("device")) {
    llvm::SmallVector<Buffer> Buffers;
    for (Term Tensor : Tensors)
      addBuffers(T, T.True, Tensor, Buffers);
    for (Term Each : Given)
      if (Each->is(type::Device))
        addDevices(T, Each->operand(1), Buffers);
    if (!Buffers.empty())
      C.R.Log.record(EventKind::Approximation, Buffers,
                     "what " + What + " does is not known");
  }
  if (llvm::any_of(Given, holdsDevice))
    return T.symbol(role::Pure, "given a device", unknown(C));
  if (C.R.IsLoading && !A.Name.empty())
    return T.symbol(role::Pure, UnknownResult,
                    {library(T, A.Name), unknown(C, Given)});
  return Tensors.empty()
             ? unknown(C, Given)
             : T.symbol(role::Unknown, FromTensors, unknown(C, Given));
}

Term evalPlain(Context &C, const Arguments &A) {
  if (C.R.IsLoading && A.Positional.size() == 1 && isDefinition(A.get(0)) &&
      A.Name.starts_with("torch."))
    return A.get(0);
  return unknown(C, A.all());
}

Term evalPure(Context &C, const Arguments &A) {
  llvm::SmallVector<Term> Operands;
  for (Term Each : A.all())
    Operands.push_back(Each->is(role::Tensor) ? partsOf(C.T, Each).Identity
                                              : C.T.toNumber(Each));
  return C.T.symbol(role::Pure, A.Name, Operands);
}

Term evalSame(Context &C, const Arguments &A) { return first(C, A); }

Term evalLast(Context &C, const Arguments &A) {
  return A.Positional.empty() ? unknown(C) : A.Positional.back();
}

Term evalSecond(Context &C, const Arguments &A) {
  return first(C, A.withoutFirst());
}

Term evalEach(Context &C, const Arguments &A) {
  return A.Positional.size() == 1 ? A.get(0) : tuple(C.T, A.Positional);
}

Term evalReflect(Context &C, const Arguments & /*A*/) {
  return C.M.fresh(role::UnknownPointer);
}

Term evalNone(Context &C, const Arguments & /*A*/) { return none(C.T); }
Term evalTrue(Context &C, const Arguments & /*A*/) { return C.T.True; }
Term evalFalse(Context &C, const Arguments & /*A*/) { return C.T.False; }
Term evalCuda(Context &C, const Arguments & /*A*/) { return text(C.T, "cuda"); }

Term evalName(Context &C, const Arguments &A) {
  return library(C.T,
                 A.Name == "torch.get_device_module" ? "torch.cuda" : A.Name);
}

Term evalOtherBackend(Context &C, const Arguments & /*A*/) {
  C.M.raise();
  return C.T.Absent;
}

Term evalAssert(Context &C, const Arguments &A) {
  C.M.require(truth(C, first(C, A)));
  return none(C.T);
}

Term evalToBool(Context &C, const Arguments &A) {
  return A.get(0) ? truth(C, A.get(0)) : C.T.False;
}

/// An address or a stream stays what it is.
Term evalToNumber(Context &C, const Arguments &A) {
  Terms &T = C.T;
  return T.map(T.toNumber(A.get(0) ? A.get(0) : T.number(0)), [&](Term Leaf) {
    if (isCallers(Leaf))
      return T.symbol(role::AsNumber, "", Leaf);
    return Leaf->is(role::Tensor) || Leaf->is(TermKind::Text) ||
                   Leaf->is(type::Instance)
               ? unknown(C)
               : Leaf;
  });
}

Term evalToText(Context &C, const Arguments &A) {
  return format(C, first(C, A));
}

Term evalTextMethod(Context &C, const Arguments &A) {
  Terms &T = C.T;
  const StringRef Own = A.get(0)->Name;
  const StringRef Method = A.Name.rsplit('.').second;
  Term Given = A.get(1);
  if (Given && Given->is(TermKind::Text) && Method.ends_with("swith"))
    return T.truth(Method == "startswith" ? Own.starts_with(Given->Name)
                                          : Own.ends_with(Given->Name));
  if (!Given && (Method == "lower" || Method == "upper" || Method == "strip"))
    return text(T, Method == "strip"   ? Own.trim().str()
                   : Method == "lower" ? Own.lower()
                                       : Own.upper());
  if (Given && Method == "format" && Own.count("{}") == 1 &&
      Own.ends_with("{}"))
    return format(C, {text(T, Own.drop_back(2)), Given});
  return evalPure(C, A);
}

/// The name of the library's class that the value is known to be of.
static StringRef classNameOf(Term Leaf) {
  constexpr std::pair<const Role *, llvm::StringLiteral> Names[] = {
      {&role::Tensor, "torch.Tensor"},       {&type::Device, "torch.device"},
      {&type::List, "builtins.list"},        {&type::Set, "builtins.set"},
      {&type::Dict, "builtins.dict"},        {&type::Tuple, "builtins.tuple"},
      {&type::Sequence, "builtins.tuple"},   {&type::None, "types.NoneType"},
      {&type::Closure, "types.FunctionType"}};
  if (Leaf->is(TermKind::Text))
    return "builtins.str";
  for (auto [Type, Name] : Names)
    if (Leaf->is(*Type))
      return Name;
  return "";
}

static Term isInstanceOf(Context &C, Term Leaf, Term Class) {
  Terms &T = C.T;
  const StringRef Own = classNameOf(Leaf);
  const bool IsBuiltin = Class->Name.starts_with("builtins.");
  const bool IsNumeric = Class->Name == "builtins.int" ||
                         Class->Name == "builtins.float" ||
                         Class->Name == "builtins.bool";
  if (Leaf->is(type::Instance)) {
    if (llvm::is_contained(ancestorsOf(Leaf->operand(1)), Class))
      return T.True;
    if (Class->is(type::Class) || IsBuiltin ||
        !hasLibraryBase(Leaf->operand(1)))
      return T.False;
  } else if (!Own.empty()) {
    // A library's class may be a subclass of a tensor's, or an abstract one.
    const bool MayBeRelated =
        Class->is(type::Library) && !IsBuiltin &&
        (Leaf->is(role::Tensor) ? Class->Name.contains("Tensor") ||
                                      Class->Name.ends_with("Parameter")
                                : Class->Name.starts_with("collections.") ||
                                      Class->Name.starts_with("typing."));
    if (Own == Class->Name || !MayBeRelated)
      return T.truth(Own == Class->Name);
    if (!Leaf->is(role::Tensor))
      return T.truth(isMutable(Leaf) || Leaf->is(type::Tuple));
    Leaf = partsOf(T, Leaf).Storage;
  } else if (Leaf->IsEnumerated || Leaf->IsRelevant ||
             Leaf->is(role::AsNumber)) {
    if (!IsNumeric || Leaf->IsRelevant)
      return T.truth(IsNumeric && Class->Name == "builtins.int");
  }
  takeForPlain(C, Leaf);
  return T.toCondition(T.symbol(role::Pure, "is instance", {Leaf, Class}));
}

Term evalIsInstance(Context &C, const Arguments &A) {
  Terms &T = C.T;
  Term Value = T.toNumber(narrow(C, first(C, A)));
  Term Any = T.False;
  const auto Add = [&](auto &Self, Term When, Term Classes) -> void {
    for (auto [Chosen, Class] : T.cases(Classes)) {
      Term Here = T.mkAnd(When, Chosen);
      if (Class->is(type::Tuple) ||
          (Class->is(role::Pure) && Class->Name == "|"))
        for (Term Each : Class->Operands)
          Self(Self, Here, Each);
      else if (hasTrait(Class->Name, Trait::TensorClass))
        Any = T.mkOr(Any, T.mkAnd(Here, isTensor(C, Value)));
      else
        Any = T.mkOr(Any,
                     T.mkAnd(Here, T.toCondition(T.map(Value, [&](Term Leaf) {
                       return isInstanceOf(C, Leaf, Class);
                     }))));
    }
  };
  Add(Add, T.True, first(C, A.withoutFirst()));
  return Any;
}

Term evalIsTensor(Context &C, const Arguments &A) {
  return isTensor(C, first(C, A));
}

Term evalTypeOf(Context &C, const Arguments &A) {
  Terms &T = C.T;
  return T.map(T.toNumber(first(C, A)), [&](Term Leaf) {
    if (Leaf->is(type::Instance))
      return Leaf->operand(1);
    const StringRef Name = classNameOf(Leaf);
    return Name.empty() ? T.symbol(role::Pure, "type of", Leaf)
                        : library(T, Name);
  });
}

/// Runs `Each` on the texts that the second argument can be. Any other name may
/// be that of anything in the object.
static Term byName(Context &C, const Arguments &A,
                   llvm::function_ref<Term(StringRef)> Each) {
  Term Object = first(C, A);
  return forEachCase(C, first(C, A.withoutFirst()), [&](Term Name) {
    if (Name->is(TermKind::Text))
      return Each(Name->Name);
    if (Object->is(type::Kernel))
      return cFunction(C, "");
    const bool IsOwn = llvm::any_of(leaves(Object), [](Term Leaf) {
      return Leaf->is(type::Module) || Leaf->is(type::Instance) ||
             Leaf->is(type::Class);
    });
    return IsOwn ? C.M.fresh(role::UnknownPointer) : unknown(C);
  });
}

Term evalHasAttribute(Context &C, const Arguments &A) {
  return C.T.toCondition(byName(C, A, [&](StringRef Name) {
    Term Object = first(C, A);
    if (Object->is(type::Module))
      return C.T.truth(!moduleAttribute(C, Object, Name)->is(type::Library));
    return isPresent(C.T, findAttribute(C, Object, Name, /*IsProbe=*/true));
  }));
}

Term evalGetAttribute(Context &C, const Arguments &A) {
  return byName(C, A, [&](StringRef Name) {
    if (!A.get(2))
      return attribute(C, A.get(0), Name);
    return orElse(C, findAttribute(C, A.get(0), Name, /*IsProbe=*/true),
                  [&] { return A.get(2); });
  });
}

Term evalSetAttribute(Context &C, const Arguments &A) {
  if (A.get(2))
    byName(C, A, [&](StringRef Name) {
      setAttribute(C, A.get(0), Name, A.get(2));
      return C.T.Absent;
    });
  return none(C.T);
}

Term evalImportModule(Context &C, const Arguments &A) {
  return forEachCase(C, first(C, A, "name"), [&](Term Name) {
    return Name->is(TermKind::Text)
               ? importModule(C, *C.R.At.Here.File, Name->Name)
               : C.M.fresh(role::UnknownPointer);
  });
}

Term evalFindModule(Context &C, const Arguments &A) {
  const facts::FileFacts &From = *C.R.At.Here.File;
  Term Name = first(C, A);
  const bool IsOwn =
      Name->is(TermKind::Text) &&
      C.Loaded.fileOf(C.Loaded.Modules.resolve(From.Path, Name->Name));
  return IsOwn ? importModule(C, From, Name->Name) : unknown(C);
}

} // namespace samedev::analysis::python

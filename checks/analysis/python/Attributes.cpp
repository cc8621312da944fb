// Reads and writes attributes, and calls methods.

#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

using model::python::effectOfAttribute;
using model::python::effectOfCall;
using model::python::isListed;

/// How the tables spell the value's type. Empty if they have no rows for it.
static StringRef rowsFor(Term Leaf) {
  constexpr std::pair<const Role *, llvm::StringLiteral> Spellings[] = {
      {&role::Tensor, "<Tensor>"}, {&role::Stream, "<Stream>"},
      {&type::Stream, "<Stream>"}, {&type::Device, "<device>"},
      {&type::Guard, "<Guard>"},   {&type::Kernel, "<Kernel>"},
      {&type::List, "<list>"},     {&type::Set, "<set>"},
      {&type::Dict, "<dict>"},     {&type::Tuple, "<tuple>"},
      {&type::Sequence, "<tuple>"}};
  if (Leaf->is(TermKind::Text) || Leaf->is(type::Handle))
    return Leaf->is(type::Handle) ? Leaf->Name : "<str>";
  if (Leaf->is(type::Library) && Leaf->Name.starts_with("torch.ops."))
    return "<op>";
  for (auto [Type, Spelling] : Spellings)
    if (Leaf->is(*Type))
      return Spelling;
  return "";
}

static bool isCLibrary(Term Leaf) {
  return Leaf->is(type::Kernel) && Launcher(Leaf->Number) == Launcher::CLibrary;
}

static Term libraryMethod(Context &C, StringRef Rows, Term Object,
                          StringRef Name) {
  return partial(C, library(C.T, Rows + "." + Name), {{Object}});
}

/// Null if its attributes are not followed.
static Term placeOfFields(Context &C, Term Object) {
  if (Object->is(type::Instance) || Object->is(type::Class))
    return Object->operand(0);
  Term Closure = isDefinition(Object) ? innerClosure(C, Object) : nullptr;
  return Closure && Closure->Operands.size() == 4 ? Closure->operand(3)
                                                  : nullptr;
}

static Term readField(Context &C, Term Place, StringRef Name) {
  Terms &T = C.T;
  Term Value = T.member(C.M.read(Place), Name);
  const std::optional<Slot> Kept = slotIn(C, Place, Name);
  if (!Kept)
    return Value;
  // Since the object was made, a user may have set a switch in it, or another
  // method a field.
  const bool MayBeSet =
      Value->is(TermKind::Truth)
          ? !Name.starts_with("_") || C.Loaded.SetLater.contains(Name)
          : Value->is(type::None) && C.Loaded.SetLater.contains(Name);
  if (!MayBeSet || !C.Constructed.contains(Place) ||
      C.Found.Kept.contains(Kept->Name))
    return recall(C, *Kept, Value);
  Term Other = typed(C, T.member(selfSymbol(C), Name));
  return Value->isCondition() ? T.toCondition(Other)
                              : T.ite(isNone(C, Other), Value, Other);
}

/// What a class that is not the project's supplies.
static Term inheritedAttribute(Context &C, Term Object, StringRef Name,
                               bool IsProbe) {
  Terms &T = C.T;
  if (isListed(("<object>." + Name).str()))
    return libraryMethod(C, "<object>", Object, Name);
  if (!Object->is(type::Instance))
    return IsProbe ? T.Absent : unknown(C);
  Term Key = Object->operand(0)->operand(0);
  const bool IsCallers = C.Constructed.contains(Object->operand(0));
  if (IsCallers && hasTrait(Name, Trait::Weight))
    return moduleTensor(C, T.member(Key, Name),
                        T.toCondition(T.symbol(role::Pure, Name, Key)));
  Term Value = IsCallers ? typed(C, T.member(selfSymbol(C), Name))
                         : T.member(T.symbol(role::Unknown, "", Key), Name);
  if (!IsProbe)
    return Value;
  // Anyone may have given the caller's object one more attribute.
  return T.ite(T.mkAnd(T.truth(IsCallers),
                       T.toCondition(T.symbol(role::Pure, Name, Key))),
               Value, T.Absent);
}

/// `After` is the class that `super()` is called in.
static Term memberAttribute(Context &C, Term Object, StringRef Name,
                            StringRef After, bool IsProbe) {
  Terms &T = C.T;
  Term Class = Object->is(type::Instance) ? Object->operand(1) : Object;
  if (!Class->is(type::Class))
    return unknown(C);
  if (Name == "__class__" || Name == "__name__")
    return Name == "__class__" ? Class : text(T, Class->Name);
  Term Own = After.empty() ? readField(C, Object->operand(0), Name) : T.Absent;
  if (Object == Class && Own != T.Absent)
    return bindMember(C, Own, Object);
  return orElse(C, Own, [&] {
    if (Term Member = findMember(C, Class, Name, After); Member != T.Absent)
      return bindMember(C, Member, Object);
    if (Term Hook = findMember(C, Class, "__getattr__");
        Hook != T.Absent && Object != Class && After.empty() &&
        !Name.starts_with("__"))
      return call(C, Hook, {{Object, text(T, Name)}});
    if (!After.empty())
      return libraryMethod(C, "<object>", Object, Name);
    // Some paths have set it, and on the others this raises.
    if (Own != T.Absent && !IsProbe)
      return T.Absent;
    return hasLibraryBase(Class) || Name.starts_with("__") ||
                   (!IsProbe && C.Constructed.contains(Object->operand(0)))
               ? inheritedAttribute(C, Object, Name, IsProbe)
               : T.Absent;
  });
}

static Term libraryAttribute(Context &C, Term Object, StringRef Name,
                             bool IsProbe) {
  Terms &T = C.T;
  // Some libraries pass Triton on.
  const std::string Whole =
      Name == "triton" ? Name.str() : (Object->Name + "." + Name).str();
  if (const std::optional<Effect> Known = effectOfAttribute(Whole))
    return evaluate(C, *Known, {{Object}});
  if (isListed(("<op>." + Name).str()) && !rowsFor(Object).empty())
    return libraryMethod(C, "<op>", Object, Name);
  Term Value = library(T, Whole);
  if (!IsProbe || isListed(Whole) || isListed(Whole + ".device"))
    return Value;
  if (effectOfCall(Whole + ".") == Effect::OtherBackend)
    return T.Absent;
  return T.ite(T.toCondition(T.symbol(role::Pure, "exists", Value)), Value,
               T.Absent);
}

static Term symbolAttribute(Context &C, Term Symbol, StringRef Name,
                            bool IsProbe) {
  Terms &T = C.T;
  if (!Symbol->is(TermKind::Symbol))
    return Name == "value" ? Symbol : unknown(C, Symbol);
  const bool IsGiven = isCallers(Symbol);
  if (Name == "cuda_stream")
    return T.object(type::Stream, Symbol);
  if (IsGiven && (Name == "type" || Name == "index"))
    return attribute(C, toDevice(C, Symbol), Name);
  if (!IsProbe && !Symbol->HasSources &&
      effectOfAttribute(("<Tensor>." + Name).str())) {
    if (Symbol->Name == NoTensor && Name == "device")
      return unreachable(C);
    if (Term Tensor = asTensor(C, Symbol))
      return attribute(C, Tensor, Name);
  }
  takeForPlain(C, Symbol);
  Term Value = typed(C, T.member(Symbol, Name));
  Value = C.Entrusted.lookup_or(Value, Value);
  return IsProbe ? T.ite(T.toCondition(T.symbol(role::Pure, Name, Symbol)),
                         Value, T.Absent)
                 : Value;
}

static Term functionAttribute(Context &C, Term Function, StringRef Name) {
  if (Term Place = placeOfFields(C, Function))
    if (Term Value = readField(C, Place, Name); Value != C.T.Absent)
      return Value;
  if (Name == "setter" || Name == "deleter")
    return libraryMethod(C, "<object>", Function, "to");
  if (Term Closure = Name == "__name__" ? innerClosure(C, Function) : nullptr)
    return text(C.T, model::unqualified(
                         C.R.P.function(Closure->operand(0)->Number)->Name));
  return unknown(C);
}

static Term attributeOfOne(Context &C, Term Leaf, StringRef Name,
                           bool IsProbe) {
  Terms &T = C.T;
  if (Leaf->is(type::Instance) || Leaf->is(type::Class))
    return memberAttribute(C, Leaf, Name, "", IsProbe);
  if (Leaf->is(type::Super))
    return forEachCase(C, Leaf->operand(0), [&](Term Object) {
      return memberAttribute(C, Object, Name, Leaf->Name, IsProbe);
    });
  if (Leaf->is(type::Module))
    return moduleAttribute(C, Leaf, Name);
  if (Leaf->is(type::Library))
    return libraryAttribute(C, Leaf, Name, IsProbe);
  if (Leaf->is(type::None))
    return IsProbe ? T.Absent : unreachable(C);
  if (Leaf->IsScalar)
    return symbolAttribute(C, Leaf, Name, IsProbe);
  if (isCLibrary(Leaf))
    return cFunction(C, Name);

  const std::string Row = (rowsFor(Leaf) + "." + Name).str();
  if (const std::optional<Effect> Known = effectOfAttribute(Row))
    return evaluate(C, *Known, {.Positional = {Leaf}, .Name = Name});
  if (isListed(Row))
    return libraryMethod(C, rowsFor(Leaf), Leaf, Name);
  if (Leaf->is(type::Handle) && hasTrait(Name, Trait::Weight))
    return moduleTensor(C, T.symbol(role::Pure, Name, Leaf),
                        Name == "weight" ? T.True
                                         : T.toCondition(T.symbol(
                                               role::Pure, "has bias", Leaf)));
  if (Leaf->is(role::Tensor))
    // What seemed a tensor for its `shape` may be an object that holds some.
    return forEachCase(C, partsOf(T, Leaf).Storage, [&](Term Storage) {
      Term Symbol =
          Storage->is(role::Tensor) ? partsOf(T, Storage).Storage : Storage;
      Term Value = Symbol->Name == CallersResult
                       ? Leaf
                       : typed(C, T.member(Symbol, Name));
      return IsProbe ? T.ite(T.toCondition(T.symbol(role::Pure, Name, Symbol)),
                             Value, T.Absent)
                     : Value;
    });
  if (Leaf->is(TermKind::Data))
    return Leaf;
  return Name == "value" ? Leaf : functionAttribute(C, Leaf, Name);
}

/// `None` has no attributes, so a tensor that may be `None` is one tensor here.
static Term forEachObject(Context &C, Term Object,
                          llvm::function_ref<Term(Term)> Each) {
  Term Tensor = mergeTensors(C, Object);
  if (!Tensor)
    return forEachCase(C, Object, Each);
  C.M.assume(partsOf(C.T, Tensor).IsDefined);
  return C.M.isLive() ? Each(Tensor) : C.T.Absent;
}

Term findAttribute(Context &C, Term Object, StringRef Name, bool IsProbe) {
  const auto Find = [&](Term Leaf) {
    return attributeOfOne(C, Leaf, Name, IsProbe);
  };
  if (!IsProbe)
    return forEachObject(C, Object, Find);
  return C.M.branch(
      isNone(C, Object), [&] { return C.T.Absent; },
      [&] { return forEachCase(C, Object, Find); });
}

Term attribute(Context &C, Term Object, StringRef Name) {
  Term Value = findAttribute(C, Object, Name);
  if (Value == C.T.Absent)
    return unknown(C);
  return Value->isCondition() ? Value : C.T.toNumber(Value);
}

static bool isOfTensorClass(Term Object) {
  return Object->is(type::Instance) &&
         llvm::any_of(ancestorsOf(Object->operand(1)), [](Term Base) {
           return hasTrait(Base->Name, Trait::TensorBase);
         });
}

/// A tensor is a value here, so it cannot move to another device.
static void replaceData(Context &C, Term Object, Term Value) {
  Term Old = asTensor(C, Object);
  Term New = mergeTensors(C, Value);
  if (!New || partsOf(C.T, New).Index != partsOf(C.T, Old).Index)
    C.R.Log.doubt("a tensor's 'data' is replaced, which may move it");
}

void setAttribute(Context &C, Term Object, StringRef Name, Term Value) {
  Terms &T = C.T;
  forEachCase(C, Object, [&](Term Leaf) {
    if (Term Place = placeOfFields(C, Leaf)) {
      if (const std::optional<Slot> Kept = slotIn(C, Place, Name);
          Kept && (Name != "data" || !isOfTensorClass(Leaf)))
        keep(C, *Kept, Value);
      C.M.write(Place, T.withMember(C.M.read(Place), Name, Value));
    } else if (Leaf->is(type::Module)) {
      if (const facts::FileFacts *File = C.Loaded.fileOf(Leaf->Name))
        storeGlobal(C, *File, Name, Value);
    } else if (Name == "data" && (Leaf->is(role::Tensor) || isCallers(Leaf))) {
      replaceData(C, Leaf, Value);
    } else if (Leaf->is(TermKind::Symbol) && mayLaunch(C, Value)) {
      C.Entrusted[T.member(Leaf, Name)] = Value;
    }
    return T.Absent;
  });
}

/// A method that no row names may be a tensor's or not. What it yields is made
/// from the object, so that a use of that as a tensor tells.
static Term callOnSymbol(Context &C, Term Symbol, StringRef Name,
                         const Arguments &A) {
  Terms &T = C.T;
  if (isListed(("<Stream>." + Name).str()) && Name != "synchronize")
    return callLibrary(C, text(T, "<Stream>." + Name)->Name,
                       A.withFirst(Symbol));
  const bool IsTensors = isListed(("<Tensor>." + Name).str());
  const bool GetsDevice = llvm::any_of(A.all(), [](Term Each) {
    return Each->is(type::Device) || Each->is(role::Tensor);
  });
  if (IsTensors && !Symbol->HasSources &&
      (GetsDevice || !hasTrait(Name, Trait::NoTensorMember))) {
    if (Symbol->Name == NoTensor)
      return unreachable(C);
    if (Term Tensor = asTensor(C, Symbol))
      return callMethod(C, Tensor, Name, A);
  }
  takeForPlain(C, Symbol);
  if (Name == "get" && isCallers(Symbol) && A.get(0))
    return item(C, Symbol, A.get(0));
  if (isCallers(Symbol) && A.all().empty() &&
      (Name == "values" || Name == "copy"))
    return Symbol;
  Term Callee = T.member(Symbol, Name);
  Term Result = IsTensors ? unknown(C, Symbol)
                          : call(C, C.Entrusted.lookup_or(Callee, Callee), A);
  if (!IsTensors && (isCallers(Symbol) || !Result->is(TermKind::Symbol) ||
                     !tensorsAmong(C, A.all()).empty()))
    return Result;
  return T.symbol(role::Pure, "result of " + Name.str(), {Symbol, Result});
}

Term callMethod(Context &C, Term Object, StringRef Name, const Arguments &A) {
  return forEachObject(C, Object, [&](Term Leaf) {
    if (Leaf->IsScalar)
      return callOnSymbol(C, Leaf, Name, A);
    const StringRef Rows = rowsFor(Leaf);
    if (Rows.empty() || Leaf->is(type::Library) || isCLibrary(Leaf))
      return call(C, attribute(C, Leaf, Name), A);
    return callLibrary(C, text(C.T, Rows + "." + Name)->Name,
                       A.withFirst(Leaf));
  });
}

} // namespace samedev::analysis::python

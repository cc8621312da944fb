// Tuples, lists, sets and dicts.

#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

std::optional<llvm::SmallVector<Case>> spellOut(Context &C, Term Elements) {
  constexpr int64_t MaxElements = 1024;
  Terms &T = C.T;
  Term Size = narrow(C, T.sizeOf(Elements));
  if (!Size->IsEnumerated || T.less(T.number(MaxElements), Size) != T.False)
    return std::nullopt;
  llvm::SmallVector<Case> All;
  for (int64_t N = 0; T.less(T.number(N), Size) != T.False; ++N)
    All.push_back(
        {T.less(T.number(N), Size), elementAt(C, Elements, T.number(N))});
  return All;
}

Term elementAt(Context &C, Term Elements, Term Index) {
  Terms &T = C.T;
  Term Value = narrow(C, T.element(Elements, Index));
  if (Value->isCondition() || Value == T.Absent)
    return Value == T.Absent ? unknown(C) : Value;
  return T.map(T.toNumber(Value), [&](Term Leaf) {
    return Leaf->is(TermKind::Opaque) ? C.M.fresh(role::UnknownPointer)
                                      : typed(C, Leaf);
  });
}

Term fromElements(Context &C, const Role &Type, Term Elements) {
  Terms &T = C.T;
  if (&Type != &type::Tuple)
    return T.object(Type, allocate(C, Elements));
  const auto Known = spellOut(C, Elements);
  if (!Known || !narrow(C, T.sizeOf(Elements))->is(TermKind::Number))
    return T.object(type::Sequence, Elements);
  llvm::SmallVector<Term> Values;
  for (const Case &Each : *Known)
    Values.push_back(Each.Value);
  return tuple(T, Values);
}

static Term partOfPairs(Context &C, Term Pairs, size_t Which) {
  return C.T.map(Pairs, [&](Term Leaf) {
    return Leaf->is(type::Pair) ? Leaf->operand(Which) : Leaf;
  });
}

static Term appended(Terms &T, Term Elements, Term Value) {
  Term Size = T.sizeOf(Elements);
  return T.list(T.sum(Size, T.number(1)),
                T.contentsOf(T.withElement(Elements, Size, Value)));
}

static Term concatenate(Context &C, Term Front, Term Back) {
  Terms &T = C.T;
  Term Size = T.sizeOf(Front);
  if (Size == T.number(0))
    return Back;
  if (const auto Known = spellOut(C, Back)) {
    for (auto [IsThere, Value] : *Known)
      Front = T.ite(IsThere, appended(T, Front, Value), Front);
    return Front;
  }
  return T.generate(T.sum(Size, T.sizeOf(Back)), [&](Term Index) {
    return T.ite(T.less(Index, Size), T.element(Front, Index),
                 T.element(Back, T.sum(Index, Size, -1)));
  });
}

/// A dict's keys, without the one that stands for unknown keywords.
static Term keysOf(Context &C, Term Dict) {
  Terms &T = C.T;
  Term Pairs = C.M.read(Dict->operand(0));
  const auto Known = spellOut(C, Pairs);
  if (!Known)
    return T.generate(T.sizeOf(Pairs), [&](Term Index) {
      return partOfPairs(C, T.element(Pairs, Index), 0);
    });
  Term Keys = T.list({});
  for (auto [IsThere, Pair] : *Known)
    if (Term Key = partOfPairs(C, Pair, 0); Key != text(T, MoreKeywordsKey))
      Keys = T.ite(IsThere, appended(T, Keys, Key), Keys);
  return Keys;
}

static Term elementsOfInstance(Context &C, Term Instance) {
  Terms &T = C.T;
  if (findMember(C, Instance->operand(1), "__iter__") != T.Absent)
    return elementsOf(C, callMethod(C, Instance, "__iter__", {}));
  llvm::SmallVector<Term> Values;
  for (Term Field :
       findMember(C, Instance->operand(1), facts::FieldsMember)->Operands)
    Values.push_back(attribute(C, Instance, Field->Name));
  return Values.empty() ? elementsOf(C, unknown(C)) : T.list(Values);
}

/// The name of the slice of a symbol, which may be a list or a tensor. Its
/// operands are that symbol and the slice.
static constexpr llvm::StringLiteral SliceOfSymbol = "slice";

static bool isSliceOfSymbol(Term Value) {
  return Value->is(role::Pure) && Value->Name == SliceOfSymbol;
}

static Term sliceOf(Context &C, Term Elements, Term Slice);

Term elementsOf(Context &C, Term Iterable) {
  Terms &T = C.T;
  Term Elements = forEachCase(C, Iterable, [&](Term Leaf) {
    if (Leaf->is(type::Tuple))
      return T.list(Leaf->Operands);
    if (Leaf->is(type::Sequence))
      return Leaf->operand(0);
    if (isMutable(Leaf))
      return Leaf->is(type::Dict) ? keysOf(C, Leaf)
                                  : C.M.read(Leaf->operand(0));
    if (Leaf->is(type::None))
      return unreachable(C);
    if (Leaf->is(type::Instance))
      return elementsOfInstance(C, Leaf);
    if (Leaf->is(role::Tensor)) {
      Term Row = tensorLike(C, Leaf);
      return T.list(C.M.fresh(role::Size),
                    T.make(TermKind::Lambda, {T.variable(), Row}));
    }
    if (isSliceOfSymbol(Leaf))
      return sliceOf(C, elementsOf(C, Leaf->operand(0)), Leaf->operand(1));
    takeForPlain(C, Leaf);
    Term Symbol = Leaf->is(TermKind::Symbol) ? Leaf : unknown(C, Leaf);
    return T.list(T.sizeOf(Symbol), Symbol);
  });
  return Elements == T.Absent ? T.list({}) : Elements;
}

Term lookUp(Context &C, Term Dict, Term Key) {
  Terms &T = C.T;
  const auto Pairs = spellOut(C, C.M.read(Dict->operand(0)));
  if (!Pairs)
    return T.ite(C.M.freshCondition(),
                 partOfPairs(C,
                             elementAt(C, C.M.read(Dict->operand(0)),
                                       C.M.fresh(role::Skolem)),
                             1),
                 T.Absent);
  Term Found = T.Absent;
  for (auto [IsThere, Pair] : *Pairs) {
    Term Own = partOfPairs(C, Pair, 0);
    Term Value = partOfPairs(C, Pair, 1);
    // A stream that is kept under its own handle is that of any equal key.
    if (Key->is(role::Stream))
      Value = T.map(Value, [&](Term Leaf) {
        return Leaf->is(type::Stream) &&
                       llvm::is_contained(leaves(Own), Leaf->operand(0))
                   ? T.object(type::Stream, Key)
                   : Leaf;
      });
    if (Own != text(T, MoreKeywordsKey))
      // A truth value would lose the choice of whether it is there.
      Found =
          T.ite(T.mkAnd(IsThere, equal(C, Own, Key)), T.toNumber(Value), Found);
    else if (Found == T.Absent && Key->is(TermKind::Text))
      Found = T.ite(T.toCondition(T.symbol(role::Pure, Key->Name, Value)),
                    typed(C, T.member(Value, Key->Name)), T.Absent);
  }
  const std::optional<Slot> Kept = slotIn(C, Dict->operand(0));
  return Kept ? recall(C, *Kept, Found, Key) : Found;
}

static void storePair(Context &C, Term Dict, Term Key, Term Value) {
  Terms &T = C.T;
  Term Place = Dict->operand(0);
  if (const std::optional<Slot> Kept = slotIn(C, Place))
    keep(C, *Kept, Value, Key);
  Term Pairs = C.M.read(Place);
  // A key that may be an earlier one is added, and hides that one.
  if (const auto Known = spellOut(C, Pairs))
    for (auto [Index, Each] : llvm::enumerate(*Known))
      if (Each.When == T.True && partOfPairs(C, Each.Value, 0) == Key) {
        C.M.write(Place,
                  T.withElement(Pairs, T.number(static_cast<int64_t>(Index)),
                                pair(T, Key, Value)));
        return;
      }
  C.M.write(Place, appended(T, Pairs, pair(T, Key, Value)));
}

static void addPairs(Context &C, Term Dict, Term Source) {
  Terms &T = C.T;
  forEachCase(C, Source, [&](Term Leaf) {
    const auto Known =
        spellOut(C, Leaf->is(type::Dict) ? C.M.read(Leaf->operand(0))
                                         : elementsOf(C, Leaf));
    if (!Known)
      storePair(C, Dict, text(T, MoreKeywordsKey),
                Leaf->is(TermKind::Symbol) ? Leaf : unknown(C));
    for (auto [IsThere, Each] : Known.value_or(llvm::SmallVector<Case>()))
      C.M.branch(
          IsThere,
          [&] {
            const auto Part = [&](int64_t Which) {
              return Leaf->is(type::Dict) ? partOfPairs(C, Each, Which)
                                          : item(C, Each, T.number(Which));
            };
            storePair(C, Dict, Part(0), Part(1));
            return T.Absent;
          },
          [&] { return T.Absent; });
    return T.Absent;
  });
}

bool holdsDevices(Context &C, Term Value) {
  bool Found = false;
  llvm::DenseSet<Term> Seen;
  for (llvm::SmallVector<Term> Pending = {Value}; !Pending.empty() && !Found;)
    walk(Pending.pop_back_val(), [&](Term A) {
      Found |= A->IsRelevant || A->is(role::Tensor) || A->is(type::Device) ||
               A->is(role::Stream);
      if (A->is(TermKind::Heap) && Seen.insert(A).second)
        Pending.push_back(C.M.read(A));
      else if (A->is(type::Instance))
        Pending.push_back(A->operand(0));
      return !Found && !A->IsScalar && !A->is(type::Instance) &&
             !A->is(type::Class);
    });
  return Found;
}

bool matters(Context &C, Term Value) {
  bool HasClass = false;
  walk(Value, [&](Term A) {
    HasClass |= A->is(type::Class);
    return !HasClass && !A->IsScalar && !A->is(type::Instance);
  });
  return HasClass || holdsDevices(C, Value) || mayLaunch(C, Value);
}

/// Autotuners build long lists of settings, which only cost time. Returns
/// whether the list is one, and has been made unknown.
static bool forgetIfLong(Context &C, Term Place, Term Added) {
  constexpr int64_t MaxLength = 24;
  constexpr llvm::StringLiteral Name = "long list";
  Terms &T = C.T;
  const llvm::SmallVector<Term> Lists = leaves(C.M.read(Place));
  const bool IsLong = llvm::any_of(Lists, [&](Term List) {
    Term Size = T.sizeOf(List);
    return Size->IsEnumerated ? T.less(T.number(MaxLength), Size) != T.False
                              : llvm::any_of(leaves(Size), [&](Term Leaf) {
                                  return Leaf->Name == Name;
                                });
  });
  if (!IsLong || Added->is(TermKind::Text) || isCallers(Added) ||
      matters(C, tuple(T, {Added, C.M.read(Place)})))
    return false;
  C.M.write(Place, T.list(T.symbol(role::Size, Name, Place->operand(0)),
                          T.symbol(role::Pure, Name, Place->operand(0))));
  return true;
}

void add(Context &C, Term Container, Term Part) {
  Terms &T = C.T;
  if (!isMutable(Container) || !C.M.isLive())
    return;
  Term Place = Container->operand(0);
  if (Container->is(type::Dict)) {
    if (Part->is(type::Pair))
      storePair(C, Container, Part->operand(0), Part->operand(1));
    else if (!Part->Operands.empty())
      addPairs(C, Container, Part->operand(0));
    return;
  }
  // What a list or a set keeps for later calls is not followed. An element that
  // is then read from it is unknown.
  if (slotIn(C, Place) || forgetIfLong(C, Place, Part))
    return;
  if (!Part->is(type::Spread)) {
    Term IsKnown =
        Container->is(type::Set) ? contains(C, Container, Part) : T.False;
    Term Old = C.M.read(Place);
    C.M.write(Place, T.ite(IsKnown, Old, appended(T, Old, Part)));
    return;
  }
  Term More = elementsOf(C, Part->operand(0));
  const auto Known = spellOut(C, More);
  if (!Known || Container->is(type::List)) {
    C.M.write(Place, concatenate(C, C.M.read(Place), More));
    return;
  }
  for (auto [IsThere, Value] : *Known) {
    Term Old = C.M.read(Place);
    add(C, Container, Value);
    C.M.write(Place, T.ite(IsThere, C.M.read(Place), Old));
  }
}

Term collect(Context &C, const Role &Type, ArrayRef<Term> Parts) {
  Terms &T = C.T;
  const bool IsTuple = &Type == &type::Tuple;
  if (llvm::none_of(Parts,
                    [](Term Part) {
                      return Part->is(type::Spread) ||
                             Part->is(type::SpreadPairs);
                    }) &&
      &Type != &type::Set)
    return IsTuple ? tuple(T, Parts) : fromElements(C, Type, T.list(Parts));
  Term Result = fromElements(C, IsTuple ? type::List : Type, T.list({}));
  for (Term Part : Parts)
    add(C, Result, Part);
  Term Elements = C.M.read(Result->operand(0));
  return fromElements(C, Type, Elements);
}

Term contains(Context &C, Term Container, Term Value) {
  Terms &T = C.T;
  return T.toCondition(forEachCase(C, Container, [&](Term Leaf) {
    if (Leaf->is(type::Dict))
      return isPresent(T, lookUp(C, Leaf, Value));
    if (Leaf->is(TermKind::Text) && Value->is(TermKind::Text))
      return T.truth(Leaf->Name.contains(Value->Name));
    const auto Known = Leaf->is(type::Tuple) || isMutable(Leaf)
                           ? spellOut(C, elementsOf(C, Leaf))
                           : std::nullopt;
    if (!Known)
      return T.toCondition(
          T.symbol(role::Pure, "contains", {Leaf, T.toNumber(Value)}));
    Term Any = T.False;
    for (auto [IsThere, Each] : *Known)
      Any = T.mkOr(Any, T.mkAnd(IsThere, equal(C, Each, Value)));
    return Any;
  }));
}

static Term sliceOf(Context &C, Term Elements, Term Slice) {
  Terms &T = C.T;
  Term Size = narrow(C, T.sizeOf(Elements));
  const auto Bound = [&](size_t Which, Term Default) {
    Term Given = Slice->operand(Which);
    if (!Given->IsScalar)
      return Default;
    Given = T.toNumber(Given);
    return T.ite(T.less(Given, T.number(0)), T.sum(Size, Given),
                 Size->is(TermKind::Number)
                     ? T.ite(T.less(Size, Given), Size, Given)
                     : Given);
  };
  if (!Slice->operand(2)->is(type::None))
    return T.generate(C.M.fresh(role::Size), [&](Term Index) {
      return T.element(Elements, T.symbol(role::Pure, "stepped", Index));
    });
  Term Start = Bound(0, T.number(0));
  Term Length = T.sum(Bound(1, Size), Start, -1);
  return T.generate(
      Length->IsEnumerated
          ? T.ite(T.less(Length, T.number(0)), T.number(0), Length)
          : Length,
      [&](Term Index) { return T.element(Elements, T.sum(Start, Index)); });
}

static Term positionIn(Context &C, Term Elements, Term Key) {
  Terms &T = C.T;
  Key = T.toNumber(Key);
  if (!Key->IsScalar)
    return unknown(C);
  return Key->is(TermKind::Number) && Key->Number < 0
             ? T.sum(T.sizeOf(Elements), Key)
             : Key;
}

static Term itemOfDict(Context &C, Term Dict, Term Key) {
  Term Found = lookUp(C, Dict, Key);
  if (Dict->Operands.size() == 2)
    return orElse(C, Found, [&] {
      Term Value = call(C, Dict->operand(1), {});
      storePair(C, Dict, Key, Value);
      return Value;
    });
  // Another function may have filled it.
  if (Found == C.T.Absent && !C.M.hasHandler())
    return C.M.fresh(role::UnknownPointer);
  C.M.require(isPresent(C.T, Found));
  return C.T.toNumber(Found);
}

static Term itemOfSymbol(Context &C, Term Symbol, Term Key) {
  Terms &T = C.T;
  if (!Symbol->is(TermKind::Symbol))
    return unknown(C, Symbol);
  // Only an array takes several indices, or a tensor for one.
  if (isCallers(Symbol) &&
      (Key->is(role::Tensor) || Key->is(type::None) ||
       (Key->is(type::Tuple) &&
        !llvm::all_of(Key->Operands, std::mem_fn(&TermNode::IsScalar)))))
    return item(C, asTensor(C, Symbol), Key);
  takeForPlain(C, Symbol);
  if (Key->is(TermKind::Text))
    return typed(C, T.member(Symbol, Key->Name));
  if (Key->is(type::Slice))
    return T.symbol(role::Pure, SliceOfSymbol, {Symbol, Key});
  if (!Key->IsScalar)
    return named(T, type::Handle, "<subscripted>", Symbol);
  return typed(C, T.element(Symbol, Key));
}

Term item(Context &C, Term Object, Term Key) {
  Terms &T = C.T;
  if (Term Tensor = mergeTensors(C, Object))
    return evalView(C, {.Positional = {Tensor, Key}, .Name = "__getitem__"});
  return forEachCase(C, Object, [&](Term Leaf) {
    if (Term Stored = C.Entrusted.lookup(Leaf))
      return Stored;
    if (Leaf->is(type::Dict))
      return itemOfDict(C, Leaf, Key);
    if (Leaf->is(type::Kernel)) {
      if (Launcher(Leaf->Number) == Launcher::CLibrary)
        return evalGetAttribute(C, {{Leaf, Key}});
      llvm::SmallVector<Term> Operands(Leaf->Operands);
      Operands[1] = Key;
      return named(T, type::Kernel, Leaf->Name, Operands, Leaf->Number);
    }
    if (Leaf->is(type::Instance) &&
        findMember(C, Leaf->operand(1), "__getitem__") != T.Absent)
      return callMethod(C, Leaf, "__getitem__", {{Key}});
    if (Leaf->is(type::Library)) {
      const StringRef Name = text(T, Leaf->Name + ".__getitem__")->Name;
      if (model::python::isListed(Name) || Leaf->Name == "sys.modules")
        return callLibrary(C, Name, {{Key}});
      return Key->is(type::Closure) || Key->is(type::Tuple)
                 ? named(T, type::Handle, "<subscripted>", Leaf)
             : Leaf->Name.starts_with("cutlass.")
                 ? Leaf
                 : T.symbol(role::Pure, "item of", {Leaf, T.toNumber(Key)});
    }
    if (Leaf->is(role::Tensor))
      return item(C, Leaf, Key);
    if (Leaf->IsScalar && !(isSliceOfSymbol(Leaf) && Key->IsScalar))
      return itemOfSymbol(C, Leaf, Key);
    if (Leaf->is(type::Class) || Leaf->is(type::Closure))
      return Leaf;
    Term Elements = elementsOf(C, Leaf);
    if (Key->is(type::Slice))
      return fromElements(C, Leaf->is(type::List) ? type::List : type::Tuple,
                          sliceOf(C, Elements, Key));
    return elementAt(C, Elements, positionIn(C, Elements, Key));
  });
}

void setItem(Context &C, Term Object, Term Key, Term Value) {
  Terms &T = C.T;
  forEachCase(C, Object, [&](Term Leaf) {
    if (Leaf->is(type::Dict)) {
      storePair(C, Leaf, Key, Value);
    } else if (Leaf->is(type::List) && Key->IsScalar) {
      Term Elements = C.M.read(Leaf->operand(0));
      C.M.write(Leaf->operand(0),
                T.withElement(Elements, positionIn(C, Elements, Key), Value));
    } else if (Leaf->is(type::Instance) &&
               findMember(C, Leaf->operand(1), "__setitem__") != T.Absent) {
      callMethod(C, Leaf, "__setitem__", {{Key, Value}});
    } else if (mayLaunch(C, Value)) {
      C.Entrusted[Leaf] = Value;
    }
    return T.Absent;
  });
}

} // namespace samedev::analysis::python

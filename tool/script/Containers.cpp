// Python's lists and dictionaries.

#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev::script {

/// A negative index counts from the end.
static int64_t positionIn(size_t Size, const Value &Index) {
  return Index.Number + (Index.Number < 0 ? static_cast<int64_t>(Size) : 0);
}

/// A guess at a container would pass for certain in each of its parts.
static Value chosenBy(const Value &Index, const Value &Item) {
  return Index.IsGuess && Item.Parts ? Value() : Item.guessed(Index.IsGuess);
}

Value getItem(const Value &Whole, const Value &Index) {
  if (const auto Key = Index.key(); Key && Whole.is(Kind::Dict))
    return chosenBy(Index, Whole.Parts->Fields.lookup(*Key));
  if (!Whole.is(Kind::List) || !Index.isNumber())
    return {};
  const std::vector<Value> &Items = Whole.Parts->Items;
  const int64_t At = positionIn(Items.size(), Index);
  if (At < 0 || At >= std::ssize(Items))
    return {};
  return chosenBy(Index, Items[At].guessed(!Whole.isWholeList()));
}

Value getSlice(Heap &Objects, const Value &Whole, const Value &From,
               const Value &To) {
  if (Whole.is(Kind::List) && From.is(Kind::None) && To.is(Kind::None))
    return Objects.list(Whole.Parts->Items);
  if ((!Whole.isWholeList() && !Whole.isWholeText()) ||
      (!From.isNumber() && !From.is(Kind::None)) ||
      (!To.isNumber() && !To.is(Kind::None)))
    return {};
  const auto Size = static_cast<int64_t>(
      Whole.isText() ? Whole.bytes().size() : Whole.Parts->Items.size());
  const int64_t First = std::clamp<int64_t>(positionIn(Size, From), 0, Size);
  const int64_t End =
      To.isNumber() ? std::clamp(positionIn(Size, To), First, Size) : Size;
  const Value Part =
      Whole.isText()
          ? makeText(Objects,
                     Whole.Chars->slice(Whole.bytes().slice(First, End)))
          : Objects.list(
                ArrayRef(Whole.Parts->Items).slice(First, End - First));
  return Part.guessed(Whole.IsGuess || From.IsGuess || To.IsGuess);
}

void setItem(Heap &Objects, const Value &Whole, const Value &Index,
             const Value &New) {
  if (Whole.is(Kind::Dict)) {
    const std::optional<std::string> Key = Index.key();
    Objects.edit(Whole.Parts).Fields[Key.value_or(Hole.str())] =
        Key ? New : Value::others();
  } else if (Whole.is(Kind::List)) {
    std::vector<Value> &Items = Objects.edit(Whole.Parts).Items;
    const int64_t At = positionIn(Items.size(), Index);
    if (Index.isNumber() && At >= 0 && At < std::ssize(Items))
      Items[At] = New;
    else
      Items.push_back(Value::others());
  }
}

Value update(Evaluator &E, const Value &Whole, const Value &More) {
  if (Whole.is(Kind::Dict) && More.is(Kind::Dict)) {
    E.Objects.spend(More.Parts->Fields.size());
    for (const auto &[Key, Held] : FieldMap(More.Parts->Fields))
      E.Objects.edit(Whole.Parts).Fields[Key] = Held;
    return Whole;
  }
  for (Value &Item : E.elements(More))
    if (Whole.is(Kind::List))
      E.Objects.edit(Whole.Parts).Items.push_back(std::move(Item));
    else
      setItem(E.Objects, Whole, getItem(Item, Value::integer(0)),
              getItem(Item, Value::integer(1)));
  return Whole;
}

void deleteItem(Heap &Objects, const Value &Whole, const Value &Index) {
  if (const auto Key = Index.key(); Key && Whole.is(Kind::Dict)) {
    Objects.edit(Whole.Parts).Fields.erase(*Key);
  } else if (Whole.is(Kind::List)) {
    for (Value &Item : Objects.edit(Whole.Parts).Items)
      Item.IsOptional = true;
    setItem(Objects, Whole, {}, {});
  }
}

static Value clear(Evaluator &E, const Arguments &A) {
  E.Objects.edit(A[0].Parts) = {};
  return Value::none();
}

static Value copyOf(Evaluator &E, const Arguments &A) {
  return E.Objects.make(A[0].Is, *A[0].Parts);
}

static const LibraryFunction ListMethods[] = {
    {"append add",
     [](Evaluator &E, const Arguments &A) {
       E.Objects.edit(A[0].Parts).Items.push_back(A[1]);
       return Value::none();
     }},
    {"insert",
     [](Evaluator &E, const Arguments &A) {
       std::vector<Value> &Items = E.Objects.edit(A[0].Parts).Items;
       const int64_t At = std::clamp<int64_t>(positionIn(Items.size(), A[1]), 0,
                                              std::ssize(Items));
       Items.insert(Items.begin() + At, A[2]);
       return Value::none();
     }},
    {"extend update",
     [](Evaluator &E, const Arguments &A) {
       update(E, A[0], A[1]);
       return Value::none();
     }},
    {"remove discard",
     [](Evaluator &E, const Arguments &A) {
       E.Objects.edit(A[0].Parts).Items =
           applyOperator(E, "-", A[0], E.Objects.list({A[1]})).Parts->Items;
       return Value::none();
     }},
    {"pop",
     [](Evaluator &E, const Arguments &A) {
       const Value Index = A.get(1, "", Value::integer(-1));
       const Value Taken = getItem(A[0], Index);
       std::vector<Value> &Items = E.Objects.edit(A[0].Parts).Items;
       if (!Taken.is(Kind::Unknown))
         Items.erase(Items.begin() + positionIn(Items.size(), Index));
       return Taken;
     }},
    {"clear", clear},
    {"copy", copyOf},
};

static Value getOr(Evaluator &E, const Arguments &A) {
  const std::optional<bool> IsThere = compare("in", A[1], A[0]);
  if (!IsThere)
    return E.Objects.join(getItem(A[0], A[1]), A[2]);
  return *IsThere ? getItem(A[0], A[1]) : A[2];
}

/// A list with an element for each entry.
static Value viewOf(Evaluator &E, const Value &Dict,
                    function_ref<Value(const Value &, const Value &)> Make) {
  std::vector<Value> Items;
  for (const auto &[Key, Held] : Dict.Parts->Fields) {
    Value Plain = Held;
    Plain.IsOptional = false;
    Items.push_back(Make(Value::ofKey(Key), Plain));
    Items.back().IsOptional = Held.IsOptional;
  }
  return E.Objects.list(std::move(Items));
}

static const LibraryFunction DictMethods[] = {
    {"get", getOr},
    {"pop",
     [](Evaluator &E, const Arguments &A) {
       const Value Taken = getOr(E, A);
       deleteItem(E.Objects, A[0], A[1]);
       return Taken;
     }},
    {"setdefault",
     [](Evaluator &E, const Arguments &A) {
       const Value Held = getOr(E, A);
       setItem(E.Objects, A[0], A[1], Held);
       return Held;
     }},
    {"update",
     [](Evaluator &E, const Arguments &A) {
       update(E, A[0], A.get(1, "", E.Objects.list()));
       update(E, A[0], E.Objects.make(Kind::Dict, {{}, A.Keywords}));
       return Value::none();
     }},
    {"keys",
     [](Evaluator &E, const Arguments &A) {
       return E.Objects.list(E.elements(A[0]));
     }},
    {"values",
     [](Evaluator &E, const Arguments &A) {
       return viewOf(E, A[0],
                     [](const Value &, const Value &Held) { return Held; });
     }},
    {"items",
     [](Evaluator &E, const Arguments &A) {
       return viewOf(E, A[0], [&](const Value &Key, const Value &Held) {
         return E.Objects.list({Key, Held});
       });
     }},
    {"clear", clear},
    {"copy", copyOf},
};

ArrayRef<LibraryFunction> listMethods() { return ListMethods; }
ArrayRef<LibraryFunction> dictMethods() { return DictMethods; }

} // namespace samedev::script

// Python's built-in functions, and those of its library that are like them.

#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::script {

/// A longer range is no list of sources or flags.
static constexpr int64_t MaxRange = 256;

static Value listOf(Evaluator &E, const Arguments &A) {
  return E.Objects.list(A.Positional.empty() ? std::vector<Value>()
                                             : E.elements(A[0]));
}

/// A guess if the order is not known.
static Value sortedOf(Evaluator &E, const Arguments &A) {
  const Value List = listOf(E, A);
  std::vector<Value> &Items = List.Parts->Items;
  sort(Items, [](const Value &Left, const Value &Right) {
    return std::pair(Left.Number, Left.bytes()) <
           std::pair(Right.Number, Right.bytes());
  });
  return List.guessed(!A.Keywords.empty() ||
                      any_of(Items, [](const Value &Item) {
                        return !Item.isNumber() && !Item.isWholeText();
                      }));
}

static Value extremeOf(Evaluator &E, Arguments A, int64_t Position) {
  if (A.Positional.size() > 1)
    A.Positional = {E.Objects.list(A.Positional)};
  const Value Sorted = sortedOf(E, A);
  return Sorted.isWholeList() ? getItem(Sorted, Value::integer(Position))
                              : Value();
}

static Value concatenate(Evaluator &E, ArrayRef<Value> Lists) {
  const Value All = E.Objects.list();
  for (const Value &Each : Lists)
    update(E, All,
           Each.IsOptional ? E.Objects.join(Each, E.Objects.list()) : Each);
  return All;
}

static Value rangeOf(Evaluator &E, const Arguments &A) {
  const bool HasStart = A.Positional.size() > 1;
  const int64_t End = A[HasStart ? 1 : 0].Number;
  const int64_t Step = A.get(2, "", Value::integer(1)).Number;
  if (!all_of(A.Positional, [](const Value &Each) {
        return Each.isNumber() && !Each.IsGuess && isInt<32>(Each.Number);
      }))
    return {};
  std::vector<Value> Items;
  for (int64_t At = HasStart ? A[0].Number : 0; At < End; At += Step) {
    if (std::ssize(Items) == MaxRange)
      return {};
    Items.push_back(Value::integer(At));
  }
  return Step > 0 ? E.Objects.list(std::move(Items)) : Value();
}

static Value zipOf(Evaluator &E, const Arguments &A) {
  if (A.Positional.empty() ||
      !all_of(A.Positional, std::mem_fn(&Value::isWholeList)))
    return {};
  std::vector<Value> Rows;
  for (size_t At = 0;; ++At) {
    std::vector<Value> Row;
    for (const Value &Column : A.Positional) {
      if (At == Column.Parts->Items.size())
        return E.Objects.list(std::move(Rows));
      Row.push_back(Column.Parts->Items[At]);
    }
    Rows.push_back(E.Objects.list(std::move(Row)));
  }
}

/// Makes an element of each of the list's, which may be absent as that may.
static Value mapOf(Evaluator &E, const Value &List,
                   function_ref<Value(const Value &)> Make) {
  std::vector<Value> Items = E.elements(List);
  for (Value &Item : Items) {
    const bool IsOptional = std::exchange(Item.IsOptional, false);
    Item = Make(Item);
    Item.IsOptional = IsOptional;
  }
  return E.Objects.list(std::move(Items));
}

/// Whether any element has that truth.
static std::optional<bool> anyIs(Evaluator &E, const Value &List, bool Truth) {
  return compare("in", Value::boolean(Truth),
                 mapOf(E, List, [](const Value &Item) {
                   return Value::boolean(Item.truth());
                 }));
}

static Value deepCopyOf(Evaluator &E, const Value &Original, unsigned Levels) {
  if (Levels == 0 || (!Original.is(Kind::List) && !Original.is(Kind::Dict)) ||
      !E.Objects.spend(0))
    return Original;
  Value Copy = Original;
  Copy.Parts = E.Objects.make(Original.Is, *Original.Parts).Parts;
  for (Value &Item : Copy.Parts->Items)
    Item = deepCopyOf(E, Item, Levels - 1);
  for (Value &Held : make_second_range(Copy.Parts->Fields))
    Held = deepCopyOf(E, Held, Levels - 1);
  return Copy;
}

static Value isInstance(Evaluator &E, const Arguments &A) {
  const StringRef Names = A[0].is(Kind::String) ? "str"
                          : A[0].is(Kind::List) ? "list tuple set"
                          : A[0].is(Kind::Dict) ? "dict"
                          : A[0].is(Kind::Path) ? "pathlib.Path os.PathLike"
                                                : "";
  if (Names.empty())
    return {};
  return Value::boolean(
      any_of(A[1].is(Kind::List) ? E.elements(A[1]) : std::vector{A[1]},
             [&](const Value &Type) {
               return is_contained(split(Names, ' '), Type.bytes());
             }));
}

/// The margin is that of the lines that hold more than spaces.
static Value dedent(Evaluator &E, const Arguments &A) {
  const Text Whole = A[0].str();
  size_t Margin = StringRef::npos;
  for (const StringRef Line : split(Whole.bytes(), '\n'))
    Margin = std::min(Margin, Line.find_first_not_of(" \t\r"));
  Text Result;
  for (StringRef Rest = Whole.bytes(); !Rest.empty();) {
    const size_t Length = Rest.split('\n').first.size();
    Result += Whole.slice(Rest.slice(std::min(Margin, Length), Length + 1));
    Rest = Rest.substr(Length + 1);
  }
  return makeText(E.Objects, std::move(Result));
}

static const LibraryFunction BuiltinFunctions[] = {
    {"str os.fspath",
     [](Evaluator &, const Arguments &A) { return Value::text(A[0].str()); }},
    {"int",
     [](Evaluator &, const Arguments &A) {
       if (A[0].isNumber())
         return Value::integer(A[0].Number);
       const Value Read = parseNumber(A[0].bytes());
       return Read.isNumber() ? Read : Value();
     }},
    {"bool", [](Evaluator &,
                const Arguments &A) { return Value::boolean(A[0].truth()); }},
    {"len",
     [](Evaluator &, const Arguments &A) {
       if (A[0].isWholeText())
         return Value::integer(std::ssize(A[0].bytes()));
       return A[0].isWholeList() ? Value::integer(std::ssize(A[0].Parts->Items))
                                 : Value();
     }},
    // A source or a flag that recurs does no harm.
    {"list tuple set frozenset iter dict.fromkeys", listOf},
    {"sorted", sortedOf},
    {"reversed",
     [](Evaluator &E, const Arguments &A) {
       Value List = listOf(E, A);
       std::ranges::reverse(List.Parts->Items);
       return List;
     }},
    {"min",
     [](Evaluator &E, const Arguments &A) { return extremeOf(E, A, 0); }},
    {"max",
     [](Evaluator &E, const Arguments &A) { return extremeOf(E, A, -1); }},
    {"dict collections.OrderedDict",
     [](Evaluator &E, const Arguments &A) {
       const Value Result = E.Objects.make(Kind::Dict);
       callMethod(E, Result, "update", A);
       return Result;
     }},
    {"range", rangeOf},
    {"zip", zipOf},
    {"enumerate",
     [](Evaluator &E, const Arguments &A) {
       int64_t Next = A.get(1, "start").Number;
       return mapOf(E, A[0], [&](const Value &Item) {
         return E.Objects.list(
             {Value::integer(Next++).guessed(!A[0].isWholeList()), Item});
       });
     }},
    {"map",
     [](Evaluator &E, const Arguments &A) {
       return mapOf(E, A[1],
                    [&](const Value &Item) { return E.call(A[0], {{Item}}); });
     }},
    {"filter",
     [](Evaluator &E, const Arguments &A) {
       std::vector<Value> Kept;
       for (Value Item : E.elements(A[1])) {
         const std::optional<bool> Passes =
             (A[0].is(Kind::None) ? Item : E.call(A[0], {{Item}})).truth();
         Item.IsOptional |= !Passes;
         if (Passes != false)
           Kept.push_back(std::move(Item));
       }
       return E.Objects.list(std::move(Kept));
     }},
    {"any",
     [](Evaluator &E, const Arguments &A) {
       return Value::boolean(anyIs(E, A[0], true));
     }},
    {"all",
     [](Evaluator &E, const Arguments &A) {
       return Value::boolean(negate(anyIs(E, A[0], false)));
     }},
    {"sum",
     [](Evaluator &E, const Arguments &A) {
       return A[1].is(Kind::List)
                  ? applyOperator(E, "+", A[1],
                                  concatenate(E, E.elements(A[0])))
                  : Value();
     }},
    {"itertools.chain",
     [](Evaluator &E, const Arguments &A) {
       return concatenate(E, A.Positional);
     }},
    {"itertools.chain.from_iterable",
     [](Evaluator &E, const Arguments &A) {
       return concatenate(E, E.elements(A[0]));
     }},
    {"itertools.product",
     [](Evaluator &E, const Arguments &A) {
       Value Rows = E.Objects.list({E.Objects.list()});
       for (const Value &Column : A.Positional) {
         const Value Longer = mapOf(E, Rows, [&](const Value &Row) {
           return mapOf(E, Column, [&](const Value &Item) {
             return applyOperator(E, "+", Row, E.Objects.list({Item}));
           });
         });
         Rows = concatenate(E, E.elements(Longer));
       }
       return Rows;
     }},
    {"copy.copy",
     [](Evaluator &E, const Arguments &A) { return deepCopyOf(E, A[0], 1); }},
    {"copy.deepcopy",
     [](Evaluator &E, const Arguments &A) { return deepCopyOf(E, A[0], 4); }},
    {"functools.partial",
     [](Evaluator &E, const Arguments &A) {
       return A.Positional.empty()
                  ? Value()
                  : E.Objects.make(Kind::Partial, {A.Positional, A.Keywords});
     }},
    {"isinstance", isInstance},
    {"getattr",
     [](Evaluator &E, const Arguments &A) {
       return A[1].isWholeText() ? E.attribute(A[0], A[1].bytes()) : Value();
     }},
    {"importlib.import_module",
     [](Evaluator &E, const Arguments &A) {
       return A[0].isWholeText() ? E.findModule(A[0].bytes(), E.Script.Path)
                                 : Value();
     }},
    {"types.SimpleNamespace argparse.Namespace",
     [](Evaluator &E, const Arguments &A) {
       return E.Objects.make(Kind::Instance, {{}, A.Keywords});
     }},
    {"string.Template", [](Evaluator &, const Arguments &A) { return A[0]; }},
    {"textwrap.dedent inspect.cleandoc", dedent},
};

ArrayRef<LibraryFunction> builtinFunctions() { return BuiltinFunctions; }

} // namespace samedev::script

"""Makes host code that nobody would write: from a grammar, or by shuffling a test's lines."""

import re
from random import Random

PRELUDE = """\
#include "../Inputs/launch.h"
#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <variant>
namespace {
struct Cell {
  Cell* next = nullptr;
  union { float* data; int64_t number; } as = {};
  std::vector<Cell*> children;
  Tensor tensor;
  virtual ~Cell() = default;
  virtual float* get() { return as.data; }
};
struct Leaf : Cell {
  float* get() override { return next ? next->get() : tensor.data_ptr<float>(); }
};
struct Pair { float* data[2]; int64_t count; };
std::map<int64_t, Cell*> cells;
std::map<std::string, Tensor> tensors;
std::vector<std::function<void()>> jobs;
Cell* root;
"""

VARIABLES = [
    "Tensor x",
    "std::vector<Tensor> list",
    "std::map<int64_t, Tensor> map",
    "Cell* c",
    "int64_t n",
]
PARAMETERS = ", ".join(VARIABLES)
LOCALS = (
    "float* p = nullptr; Pair pair{}; std::variant<int64_t, Tensor> v; std::vector<float*> table;"
)

# A name in angle brackets stands for one of its own forms. The first of each has no such name.
GRAMMAR = {
    "N": [
        "n",
        "3",
        "pair.count",
        "<N> + <N>",
        "<N> * <N>",
        "<N> / 2",
        "<T>.numel()",
        "<T>.get_device()",
        "(int64_t)<P>",
        "(int64_t)list.size()",
        "<C>->as.number",
        "(int64_t)v.index()",
        "(<B> ? <N> : <N>)",
    ],
    "B": [
        "n > 0",
        "<N> < <N>",
        "!(<B>)",
        "<T>.is_cuda()",
        "<T>.device() == <T>.device()",
        "<P> != nullptr",
        "(<B> && <B>)",
        "map.count(<N>) != 0",
        "<C> == <C>",
        "<T>.defined()",
    ],
    "T": [
        "x",
        "x",
        "list[<N>]",
        "list.back()",
        "map[<N>]",
        "map.begin()->second",
        "<C>->tensor",
        "<T>.contiguous()",
        "at::empty_like(<T>)",
        "<T>.cpu()",
        "std::get<1>(v)",
        'tensors["a"]',
        "Tensor(<B> ? <T> : <T>)",
    ],
    "P": [
        "p",
        "<T>.data_ptr<float>()",
        "(<P> + (<N>))",
        "pair.data[<N>]",
        "table[<N>]",
        "<C>->get()",
        "<C>->as.data",
        "((float*)(<N>))",
        "((float*)malloc(<N>))",
        "((float*)<C>)",
    ],
    "C": [
        "c",
        "root",
        "<C>->next",
        "<C>->children[<N>]",
        "cells[<N>]",
        "((Cell*)new Leaf)",
        "((Cell*)<P>)",
        "((Cell*)(<N>))",
    ],
    "S": [
        "++n;",
        "n = <N>;",
        "p = <P>;",
        "x = <T>;",
        "c = <C>;",
        "root = <C>;",
        "v = <T>;",
        "v = int64_t(<N>);",
        "<P>[<N>] = <P>[<N>];",
        "<C>->next = <C>;",
        "<C>->as.data = <P>;",
        "<C>->tensor = <T>;",
        "<C>->children.push_back(<C>);",
        "pair.data[<N>] = <P>;",
        "table.push_back(<P>);",
        "list.push_back(std::move(x));",
        "map[<N>] = <T>;",
        "map.erase(<N>);",
        "cells.emplace(<N>, <C>);",
        "std::swap(list[<N>], x);",
        "delete <C>;",
        "std::reverse(table.begin(), table.end());",
        "memcpy(<P>, &pair, sizeof pair);",
        "launch(<P>, <P>);",
        "run(<T>, <T>);",
        "TORCH_CHECK(<B>);",
        "cudaSetDevice(<N>);",
        "{ const CUDAGuard guard(<T>.device()); <S> <S> }",
        "if (<B>) { <S> } else { <S> }",
        "if (<B>) return;",
        "for (int64_t i = 0; i < <N>; ++i) { <S> <S> }",
        "while (<B>) { <S> if (<B>) break; }",
        "for (auto& [key, c] : cells) { <S> }",
        "for (auto& [key, x] : map) { <S> }",
        "for (Tensor x : list) { <S> }",
        "switch (<N>) { case 0: { <S> } case 1: { <S> } break; default: { <S> } }",
        "try { <S> <S> } catch (...) { <S> }",
        "[&] { <S> }();",
        "jobs.push_back([=]() mutable { <S> });",
        "for (auto& job : jobs) job();",
        "std::thread([&] { <S> }).join();",
        "std::visit([&](auto&) { <S> }, v);",
        "<F>(<T>, list, map, <C>, <N>);",
        "<F>(x, list, map, <C>, n - 1);",
    ],
}
FUNCTIONS = 6
MAX_DEPTH = 4


def expand(symbol: str, dice: Random, depth: int) -> str:
    if symbol == "F":
        return f"f{dice.randrange(FUNCTIONS)}"
    forms = GRAMMAR[symbol]
    form = forms[0] if depth > MAX_DEPTH else dice.choice(forms)
    return re.sub(r"<([A-Z])>", lambda name: expand(name[1], dice, depth + 1), form)


def statements(dice: Random) -> str:
    return "\n  ".join(expand("S", dice, dice.randrange(3)) for _ in range(dice.randint(1, 4)))


def generate(dice: Random) -> str:
    """Ops that call each other, and a module that runs such code as it is loaded."""
    names = [f"f{number}" for number in range(FUNCTIONS)]
    lines = [PRELUDE, *(f"void {name}({PARAMETERS});" for name in names)]
    lines += [
        f"void {name}({PARAMETERS}) {{\n  {LOCALS}\n  {statements(dice)}\n}}" for name in names
    ]
    lines += ["}", "PYBIND11_MODULE(generated, m) {"]
    lines += [f'  m.def("{name}", &{name});' for name in names]
    lines += [f"  {variable}{{}};" for variable in VARIABLES]
    lines += [f"  {LOCALS}", f"  {statements(dice)}", "}"]
    return "\n".join(lines) + "\n"


def mutate(text: str, dice: Random) -> str:
    """Drops, repeats, swaps and wraps statements. The result need not compile."""
    lines = text.splitlines()
    simple = [
        n
        for n, line in enumerate(lines)
        if re.fullmatch(r"  +[^{}/]*;", line) and "m.def" not in line
    ]
    for at in dice.sample(simple, len(simple) // 4):
        line = lines[at]
        declares = re.match(r"\s*(const |static |auto|[\w:<>*&]+ \w+( =|[;({\[]))", line)
        near = [n for n in simple if abs(n - at) == 1]
        if near and dice.random() < 0.2:
            other = dice.choice(near)
            lines[at], lines[other] = lines[other], line
        elif not declares:
            wrappers = [
                "",
                "{0} {0}",
                "while (rand()) {0}",
                "if (rand()) {0}",
                "try {{ {0} }} catch (...) {{}}",
            ]
            lines[at] = dice.choice(wrappers).format(line)
    return "\n".join(lines) + "\n"

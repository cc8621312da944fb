"""Ways to hide part of a program from the linter. None of them mends a fault."""

import re
from collections.abc import Callable
from random import Random

# It lies in a system folder, so its functions are a library's, of which no table knows.
LIBRARY = """\
#include <any>
#include <cstdint>
#include <functional>
#include <set>
#include <thread>
namespace unknown {
template <class T> T* pass(T* pointer);
template <class T> void pass_through(T* pointer, T** result);
template <class F> void call(F function);
}
"""

# Each yields the pointer `p` again, as a `T*`.
POINTER_ROUTES = {
    "library": "return unknown::pass(p);",
    "library output": "T* q = nullptr; unknown::pass_through(p, &q); return q;",
    "missing body": "extern void* elsewhere(const void*); return (T*)elsewhere(p);",
    "assembly": 'T* q = nullptr; asm("" : "=r"(q) : "0"(p)); return q;',
    "two halves": "auto n = (uintptr_t)p; return (T*)((n >> 16 << 16) | (n & 0xffff));",
    "bytes": "T* q{}; for (int i = 0; i < 8; ++i) ((char*)&q)[i] = ((char*)&p)[i]; return q;",
    "text": "return (T*)std::stoull(std::to_string((uintptr_t)p));",
    "std::any": "return std::any_cast<T*>(std::any(p));",
    "std::set": "return *std::set<T*>{p}.begin();",
}

# Each runs the lambda `f`.
CALL_ROUTES = {
    "library": "unknown::call(f);",
    "missing body": "extern void elsewhere(std::function<void()>); elsewhere(f);",
    "std::bind": "std::bind(f)();",
    "std::any": "std::any_cast<std::function<void()>>(std::any(std::function<void()>(f)))();",
    "address": 'auto n = (uintptr_t)&f; asm("" : "+r"(n)); (*(decltype(&f))n)();',
}

FUNCTION = re.compile(r"^(?:static|inline) [^=;(){}\n]*?(\w+)\([^;{}]*\) \{", re.MULTILINE)
LAUNCH = re.compile(r"^(\s+)((?:launch|run)\w*\([^;\n]*\));$", re.MULTILINE)
POINTER = re.compile(r"(?<![\w.>:\])])\w+\.data_ptr(?:<float>)?\(\)")

Change = Callable[[str, Random], str]


def end_of_body(text: str, brace: int) -> int:
    depth = 0
    for position in range(brace, len(text)):
        depth += {"{": 1, "}": -1}.get(text[position], 0)
        if depth == 0:
            return position
    raise ValueError("a brace is never closed")


def bodies(text: str, helpers_only: bool) -> list[tuple[int, int]]:
    """The opening and closing brace of each function."""
    return [
        (found.end() - 1, end_of_body(text, found.end() - 1))
        for found in FUNCTION.finditer(text)
        if not helpers_only or f"&{found[1]})" not in text
    ]


def replace_bodies(text: str, dice: Random, helpers_only: bool, new: Callable[[str], str]) -> str:
    for start, end in reversed(bodies(text, helpers_only)):
        if dice.random() < 0.5:
            text = text[:start] + new(text[start : end + 1]) + text[end + 1 :]
    return text


def hide_bodies(text: str, dice: Random) -> str:
    return replace_bodies(text, dice, True, lambda _: ";")


def break_statements(text: str, dice: Random) -> str:
    def spoil(body: str) -> str:
        at = dice.choice([found.end() for found in re.finditer(r"[{;]", body)])
        return body[:at] + dice.choice([" @ ", " undeclared(); ", " int = ; ", " ) "]) + body[at:]

    return replace_bodies(text, dice, False, spoil)


def drop_a_brace(text: str, dice: Random) -> str:
    braces = [position for pair in bodies(text, False) for position in pair]
    at = dice.choice(braces) if braces else len(text)
    return text[:at] + text[at + 1 :]


def route_pointers(route: str) -> Change:
    def change(text: str, _: Random) -> str:
        helper = f"[]<class T>(T* p) -> T* {{ {route} }}"
        return "#include <unknown.h>\n" + POINTER.sub(lambda p: f"{helper}({p[0]})", text)

    return change


def route_calls(route: str) -> Change:
    def change(text: str, _: Random) -> str:
        def wrap(call: re.Match[str]) -> str:
            return f"{call[1]}[&] {{ auto f = [&] {{ {call[2]}; }}; {route} }}();"

        return "#include <unknown.h>\n" + LAUNCH.sub(wrap, text)

    return change


CHANGES: dict[str, Change] = {
    "hidden bodies": hide_bodies,
    "broken statements": break_statements,
    "a missing brace": drop_a_brace,
    **{f"pointers through {name}": route_pointers(code) for name, code in POINTER_ROUTES.items()},
    **{f"calls through {name}": route_calls(code) for name, code in CALL_ROUTES.items()},
}

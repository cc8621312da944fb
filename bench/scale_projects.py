"""Generates extensions of any size, for the stand-in headers, with each op's true verdict.

Usage: scale_projects.py FOLDER SHAPE[=SIZE]...

That writes one project with two ops for each shape, such as `chain_value_right` and
`chain_value_faulty`.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

HEADER = """\
#pragma once
#include <ATen/Dispatch.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include <torch/extension.h>
#include <torch/library.h>

using at::Tensor;
using Optional = std::optional<Tensor>;

template <class... Arguments> __global__ void kernel(Arguments... arguments) {}

#define LAUNCH(...) kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(__VA_ARGS__)
#define GUARD(t) const c10::cuda::CUDAGuard guard((t).device())
#define SAME(a, b) TORCH_CHECK((a).device() == (b).device(), "devices differ")
#define BOOL_SWITCH(condition, NAME, ...) \\
  [&] { \\
    if (condition) { constexpr bool NAME = true; return __VA_ARGS__(); } \\
    else { constexpr bool NAME = false; return __VA_ARGS__(); } \\
  }()
"""

THREE = "const Tensor& x, const Tensor& y, const Tensor& z"
LAUNCH_THREE = "LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr());"
OPS_PER_FILE = 100


@dataclass
class Project:
    sources: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # By op, the one rule that it breaks, or "" if it is right.
    faults: dict[str, str] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "samedev.toml").write_text("")
        (folder / "prelude.h").write_text(HEADER)
        for name, lines in self.sources.items():
            (folder / name).write_text("\n".join(['#include "prelude.h"', *lines, ""]))


def check_three(faulty: bool) -> str:
    return "SAME(x, y);" if faulty else "SAME(x, y); SAME(x, z);"


# Projects of many ops. Every tenth is faulty.


def plain_op(index: int, faulty: bool) -> tuple[str, str]:
    """What precedes the op in its file, and its body."""
    work = f"""GUARD(x); Tensor out = at::empty_like(x);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "op", [&] {{
    LAUNCH(x.data_ptr<scalar_t>(), y.data_ptr(), z.data_ptr(), out.data_ptr(), {index});
  }});"""
    return "", f"{check_three(faulty)} {work}"


def helper_op(index: int, faulty: bool) -> tuple[str, str]:
    return "", f"{'faulty' if faulty else 'right'}_helper(x, y, z, {index});"


def static_op(index: int, faulty: bool) -> tuple[str, str]:
    before = f"""static std::vector<int64_t> blocks_{index} = {{32, {index}}};
static const bool tuned_{index} = [] {{ blocks_{index}.push_back(64); return true; }}();"""
    work = f"LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr(), blocks_{index}[0], calls);"
    return before, f"static int calls = 0; ++calls; {check_three(faulty)} GUARD(x); {work}"


def many_ops(
    op: Callable[[int, bool], tuple[str, str]], registration: str, one_file: bool, count: int
) -> Project:
    project = Project()
    bindings = project.sources["bindings.cu"]
    for name, faulty in (("right", False), ("faulty", True)):
        bindings.append(
            f"void {name}_helper({THREE}, int n) {{ {check_three(faulty)} GUARD(x); "
            "LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr(), n); }"
        )
    names = [f"op_{index}" for index in range(count)]
    for index, name in enumerate(names):
        # One root cause is then shared by half of the ops.
        faulty = index % (2 if op is helper_op else 10) == 1
        project.faults[name] = "incomplete-check" if faulty else ""
        lines = bindings if one_file else project.sources[f"ops_{index // OPS_PER_FILE}.cu"]
        if not lines:
            lines += [f"void {kind}_helper({THREE}, int n);" for kind in ("right", "faulty")]
        before, body = op(index, faulty)
        lines += [before, f"void {name}({THREE}) {{ {body} }}"]
        if not one_file:
            bindings.append(f"void {name}({THREE});")

    if registration == "pybind11":
        bindings.append("PYBIND11_MODULE(scale, m) {")
        bindings += [f'  m.def("{name}", &{name});' for name in names]
    elif registration == "TORCH_LIBRARY":
        bindings.append("TORCH_LIBRARY(scale, m) {")
        bindings += [f'  m.def("{name}(Tensor x, Tensor y, Tensor z) -> ()");' for name in names]
        bindings.append("}\nTORCH_LIBRARY_IMPL(scale, CUDA, m) {")
        bindings += [f'  m.impl("{name}", &{name});' for name in names]
    else:
        bindings += [
            f'TORCH_LIBRARY_FRAGMENT(scale, m) {{ m.def("{name}", &{name}); }}' for name in names
        ]
        return project
    bindings.append("}")
    return project


MANY_OPS: dict[str, Callable[[int], Project]] = {
    "ops-files-pybind": partial(many_ops, plain_op, "pybind11", False),
    "ops-files-library": partial(many_ops, plain_op, "TORCH_LIBRARY", False),
    "ops-one-file-pybind": partial(many_ops, plain_op, "pybind11", True),
    "ops-one-file-fragments": partial(many_ops, plain_op, "TORCH_LIBRARY_FRAGMENT", True),
    "ops-shared-helper": partial(many_ops, helper_op, "pybind11", False),
    "ops-statics": partial(many_ops, static_op, "TORCH_LIBRARY", False),
}


# Shapes of one op. Each is made twice: right, and with one tensor left unchecked.


@dataclass
class Twin:
    project: Project
    name: str
    size: int
    faulty: bool

    def add(self, text: str, file: str = "op.cu") -> None:
        self.project.sources[file].append(text)

    def op(self, parameters: str, *lines: str) -> None:
        self.add("\n  ".join([f"void {self.name}({parameters}) {{", *lines]) + "\n}")

    def each(self, line: str) -> list[str]:
        """The line for each number below the size, which takes the place of `#`."""
        return [line.replace("#", str(index)) for index in range(self.size)]

    def but_one(self, line: str) -> list[str]:
        """The same, but the faulty twin lacks the middle one."""
        lines = self.each(line)
        if self.faulty:
            del lines[self.size // 2]
        return lines

    def listed(self, item: str) -> str:
        return ", ".join(self.each(item))


def branches_check(t: Twin) -> None:
    t.op(
        f"const Tensor& x, const Tensor& y, {t.listed('const Tensor& t#, bool f#')}",
        "SAME(x, y); GUARD(x);",
        *t.but_one("if (f#) SAME(x, t#);"),
        *t.each("if (f#) LAUNCH(x.data_ptr(), t#.data_ptr());"),
    )


def branches(line: str, t: Twin) -> None:
    t.op(
        f"Tensor x, Tensor y, Tensor z, {t.listed('bool f#')}, int64_t n",
        f"{check_three(t.faulty)} GUARD(x); Tensor a = x, b = y; void* p = x.data_ptr();",
        *t.each(line),
        "LAUNCH(a.data_ptr(), b.data_ptr(), z.data_ptr(), p, n);",
    )


def branches_guard(t: Twin) -> None:
    launch = "GUARD(x); LAUNCH(x.data_ptr(), y.data_ptr(), #);"
    t.op(
        f"{THREE}, int64_t mode",
        *t.each(f"if (mode & (1LL << (# % 63))) {{ SAME(x, y); {launch} }}"),
        f"{check_three(t.faulty)} GUARD(x); {LAUNCH_THREE}",
    )


def optionals(check: str, pointer: str, t: Twin) -> None:
    checks = t.but_one(check or "o#")
    t.op(
        f"const Tensor& x, const Tensor& y, {t.listed('const Optional& o#')}",
        *(["SAME(x, y);", *checks] if check else [f"SAMEDEV_CHECK(x, y, {', '.join(checks)});"]),
        "GUARD(x);",
        *t.each(pointer),
        f"LAUNCH(x.data_ptr(), y.data_ptr(), {t.listed('p#')});",
    )


def optionals_struct(t: Twin) -> None:
    t.add(f"struct {t.name}_params {{ void *x, {t.listed('*p#')}; }};")
    t.add(f"static void {t.name}_check(const Tensor& x, const Optional& o) {{")
    t.add("  if (o.has_value() && o->defined()) SAME(x, *o);\n}")
    t.op(
        f"const Tensor& x, const Tensor& y, {t.listed('Optional o#')}",
        f"SAME(x, y); GUARD(x); {t.name}_params params{{x.data_ptr()}};",
        *t.but_one(f"{t.name}_check(x, o#);"),
        *t.each("if (o#.has_value() && o#->defined()) params.p# = o#->data_ptr();"),
        "LAUNCH(params);",
    )


def chain(parameters: str, step: str, files: int, t: Twin) -> None:
    """In a step, `NEXT` is the function below."""
    for level in reversed(range(t.size)):
        file = f"chain_{level % files}.cu" if files > 1 else "op.cu"
        below = f"{t.name}_{level + 1}"
        if level + 1 == t.size:
            body = f"GUARD(x); {LAUNCH_THREE}"
        else:
            t.add(f"void {below}({parameters}, int n);", file)
            body = step.replace("NEXT", below).replace("#", str(level))
        t.add(f"void {t.name}_{level}({parameters}, int n) {{ {body} }}", file)
    t.add(f"void {t.name}_0({parameters}, int n);")
    t.op(f"{THREE}, int n", check_three(t.faulty), f"{t.name}_0(x, y, z, n);")


def chain_returning(t: Twin) -> None:
    t.add(f"static Tensor {t.name}_0({THREE}) {{")
    t.add("  GUARD(x); Tensor out = at::empty_like(x);")
    t.add("  LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr(), out.data_ptr()); return out;\n}")
    for level in range(1, t.size):
        below = f"{t.name}_{level - 1}(x, y, z)"
        t.add(f"static Tensor {t.name}_{level}({THREE}) {{")
        t.add(f"  if (x.size(0) > {level}) return {below}; return {below};\n}}")
    t.op(THREE, check_three(t.faulty), f"{t.name}_{t.size - 1}(x, y, z);")


def recursion(step: str, cycle: bool, t: Twin) -> None:
    """One cycle through all the functions, or a chain of functions that each call themselves."""
    signatures = [f"static void {t.name}_{index}({THREE}, int n)" for index in range(t.size)]
    for signature in signatures:
        t.add(f"{signature};")
    for index, signature in enumerate(signatures):
        following = f"{t.name}_{(index + 1) % t.size}"
        is_base = cycle or index + 1 == t.size
        base = f"GUARD(x); {LAUNCH_THREE}" if is_base else f"{following}(x, y, z, x.dim());"
        again = step.replace("NEXT", following if cycle else f"{t.name}_{index}")
        t.add(f"{signature} {{ if (n <= 0) {{ {base} return; }} {again} }}")
    t.op(f"{THREE}, int n", check_three(t.faulty), f"{t.name}_0(x, y, z, n);")


def nested(level: str, leaf: str, t: Twin) -> None:
    body = f"LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr(), {t.listed(leaf)});"
    for opening in t.each(level):
        body = f"{opening}\n{body} }});"
    t.op(f"{THREE}, {t.listed('bool f#')}", check_three(t.faulty), "GUARD(x);", body)


@dataclass(frozen=True)
class Shape:
    make: Callable[[Twin], None]
    # The verdict is exact up to this size.
    size: int
    # At this one it is exact, or `unverified-op`.
    beyond: int


def branching(line: str) -> Shape:
    return Shape(partial(branches, line), 60, 200)


def optional(check: str, pointer: str) -> Shape:
    return Shape(partial(optionals, check, pointer), 40, 100)


def calling(step: str, parameters: str = THREE, files: int = 1) -> Shape:
    return Shape(partial(chain, parameters, step, files), 200, 1000)


BY_VALUE = "Tensor x, Tensor y, Tensor z"
ONE_BY_ONE = "if (o#.has_value()) SAME(x, *o#);"
TERNARY = "void* p# = o#.has_value() ? o#->data_ptr() : nullptr;"
DISPATCH = 'AT_DISPATCH_FLOATING_TYPES({}, "op", [&] {{ using T# = scalar_t;'

SHAPES: dict[str, Shape] = {
    "branches-check": Shape(branches_check, 60, 200),
    "branches-guard": Shape(branches_guard, 60, 200),
    "branches-launch": branching("if (f#) LAUNCH(x.data_ptr(), y.data_ptr(), z.data_ptr(), #);"),
    "branches-numbers": branching("if (f#) n += x.size(0) * #; else n = n * 2 + 1;"),
    "branches-bits": branching("if (# == 0) n = 0; if (f#) n += 1LL << (# % 60);"),
    "branches-reassign": branching("if (f#) a = a.contiguous(); else b = b * 2;"),
    "branches-derive": branching("if (f#) a = a + b; else a = at::empty_like(a);"),
    "branches-pick": branching("if (x.size(0) > # && f#) a = y; else if (n == #) a = x;"),
    "branches-return": branching("if (f#) { LAUNCH(x.data_ptr(), y.data_ptr(), #); return; }"),
    "branches-swap": branching("if (f#) std::swap(a, b);"),
    "branches-swap-launch": branching(
        "if (f#) { std::swap(a, b); LAUNCH(a.data_ptr(), b.data_ptr(), z.data_ptr()); }"
    ),
    "branches-buffer": branching(
        "if (f#) { Tensor out = at::empty_like(a); LAUNCH(a.data_ptr(), out.data_ptr()); a = out; }"
    ),
    "branches-pointer": branching("if (f#) p = static_cast<char*>(y.data_ptr()) + #;"),
    "optionals-one-by-one": optional(ONE_BY_ONE, TERNARY),
    "optionals-one-line": optional("", TERNARY),
    "optionals-if": optional(
        "TORCH_CHECK(!o# || o#->device() == x.device());",
        "void* p# = nullptr; if (o#) p# = o#.value().data_ptr();",
    ),
    "optionals-launches": optional(
        ONE_BY_ONE, "void* p# = nullptr; if (o#) LAUNCH(x.data_ptr(), o#->data_ptr());"
    ),
    "optionals-default": optional(
        ONE_BY_ONE, "Tensor t# = o#.value_or(at::empty_like(x)); void* p# = t#.data_ptr();"
    ),
    "optionals-struct": Shape(optionals_struct, 40, 100),
    "chain-reference": calling("NEXT(x, y, z, n);"),
    "chain-value": calling("NEXT(x, y, z, n + 1);", BY_VALUE),
    "chain-files": calling("NEXT(x, y, z, n);", files=20),
    "chain-derive": calling("NEXT(x.contiguous(), y * 2, z, n);"),
    "chain-launch": calling(f"GUARD(x); {LAUNCH_THREE} NEXT(x, y, z, n);"),
    "chain-twice": calling("NEXT(x, y, z, n); NEXT(x, y, z, n);"),
    "chain-twice-value": calling("NEXT(x, y, z, n); NEXT(y, x, z, n);", BY_VALUE),
    "chain-twice-numbers": calling("NEXT(x, y, z, 2 * n); NEXT(x, y, z, 2 * n + 1);"),
    "chain-either": calling("if (n > #) NEXT(x, y, z, n - 1); else NEXT(x, y, z, n + 2);"),
    "chain-returning": Shape(chain_returning, 200, 1000),
    "recursion-direct": Shape(partial(recursion, "NEXT(x, y, z, n - 1);", False), 10, 100),
    "recursion-mutual": Shape(partial(recursion, "NEXT(x, y, z, n - 1);", True), 10, 100),
    "recursion-twice": Shape(
        partial(recursion, "NEXT(x, y, z, n - 1); NEXT(x, y, z, n - 2);", True), 10, 100
    ),
    "recursion-swap": Shape(partial(recursion, "NEXT(y, x, z, n - 1);", True), 10, 100),
    "recursion-derive": Shape(
        partial(recursion, "NEXT(x.slice(0, 1), y.contiguous(), z, n / 2);", True), 10, 100
    ),
    "dispatch-types": Shape(
        partial(nested, DISPATCH.format("(f# ? x : y).scalar_type()"), "T#()"), 6, 9
    ),
    "dispatch-bools": Shape(partial(nested, "BOOL_SWITCH(f#, B#, [&] {", "B#"), 6, 9),
}


def twins(sizes: dict[str, int]) -> Project:
    """A right and a faulty op of each shape."""
    project = Project()
    for shape, size in sizes.items():
        for faulty in (False, True):
            name = shape.replace("-", "_") + ("_faulty" if faulty else "_right")
            SHAPES[shape].make(Twin(project, name, size, faulty))
            project.faults[name] = "incomplete-check" if faulty else ""
    definitions = [f'  m.def("{name}", &{name});' for name in project.faults]
    project.sources["op.cu"] += ["PYBIND11_MODULE(scale, m) {", *definitions, "}"]
    return project


def main() -> None:
    folder, *arguments = sys.argv[1:]
    pairs = (argument.partition("=") for argument in arguments)
    twins({shape: int(size or SHAPES[shape].size) for shape, _, size in pairs}).write(Path(folder))


if __name__ == "__main__":
    main()

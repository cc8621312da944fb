"""Writes an op's body: by the plan of a correct op, or at random."""

import work
from dice import Dice
from syntax import (
    BIAS,
    CONST_TENSOR,
    FIRST,
    TENSOR,
    Block,
    Scope,
    Statement,
    scope_after,
    tensors_in,
)

import checks


def parameters(dice: Dice) -> Scope:
    """An op with a list gets few others, since the assignments multiply."""
    has_list = dice.chance(0.25)
    count = dice.choice([0, 1, 1] if has_list else [1, 2, 2, 2, 3, 3])
    scope = dict.fromkeys("abc"[:count], dice.choice([TENSOR, TENSOR, CONST_TENSOR]))
    if has_list:
        scope["list"] = dice.choice(["at::TensorList", "const std::vector<Tensor>"])
    others = {"bias": "const std::optional<Tensor>", "flag": "bool", "mode": "int64_t"}
    for name in dice.sample(list(others), dice.choice([0, 1] if has_list else [0, 1, 1, 2])):
        scope[name] = others[name]
    return scope


def holders_in(scope: Scope) -> list[str]:
    return [name for name in ("a", "b", "c", "bias", "list") if name in scope]


def condition(dice: Dice, scope: Scope) -> str:
    x, y = dice.choices(tensors_in(scope) or [""], k=2)
    forms = {
        "flag": ["flag", "!flag"] * 3,
        "mode": ["mode == 0", "mode != 1", "mode > 0", "mode >= 0", "mode < 1", "mode > 1"],
        "bias": ["bias.has_value()", "!bias"],
        "list": ["list.empty()", "list.size() > 1"],
        x: [f"{x}.is_cuda()", f"{x}.device() == {y}.device()"],
    }
    return dice.choice([form for name in forms if name in scope for form in forms[name]])


def under(test: str | None, block: Block) -> Block:
    return block if test is None else [Statement(f"if ({test}) @", blocks=[block])]


def declared(statement: Statement) -> str:
    (name,) = statement.declares
    return name


def shuffle_tensors(dice: Dice, scope: Scope, pool: list[str]) -> Statement:
    """Swaps, overwrites or chooses among tensors."""
    x, y = dice.choices(pool, k=2)
    test = condition(dice, scope)
    if scope[x] == TENSOR and dice.chance(0.7):
        forms = [f"{x} = {y};", f"{x} = {x}.contiguous();", f"if ({test}) {x} = {y}.clone();"]
        if scope[y] == TENSOR:
            forms += [f"std::swap({x}, {y});", f"if ({test}) std::swap({x}, {y});"]
        return Statement(dice.choice(forms))
    name = dice.fresh("t")
    return Statement(f"Tensor {name} = {test} ? {x} : {y};", {name: TENSOR})


def proofs(dice: Dice, scope: Scope, anchor: str, uses: dict[str, str | None]) -> Block:
    """Brings each holder to the anchor's device, at least under the condition of its use."""
    block: Block = []
    proven = [anchor]
    plain = [name for name in uses if name in tensors_in(scope)]
    if plain and dice.chance(0.25):
        proven += plain
        block.append(checks.compare_all(dice, proven))
    for name, test in uses.items():
        if name in proven:
            continue
        proof = [checks.unite(dice, scope, dice.choice(proven), name)]
        if test is None:
            block += proof
            proven += [name] if name in plain else []
        else:
            other = condition(dice, scope)
            right = [test, test, f"{test} || {other}", None]
            block += under(dice.decide(right, [f"!({test})", f"{test} && {other}", other]), proof)
    return block


def temporaries(dice: Dice, scope: Scope, pool: list[str], *, guarded: bool) -> Block:
    """Adds tensors to the pool of those that are on the op's device."""
    block: Block = []
    for _ in range(dice.choice([0, 0, 1, 1, 2])):
        x = dice.choice(pool)
        if dice.chance(0.3):
            block.append(shuffle_tensors(dice, scope, pool))
        elif dice.chance(0.08):
            block.append(work.cache(dice, x))
        else:
            other = dice.choice(tensors_in(scope))
            block.append(work.derive(dice, x, other, guarded=guarded))
        scope = scope | block[-1].declares
        pool += block[-1].declares
    return block


def launches(dice: Dice, anchor: str, operands: list[str], queue: str) -> Block:
    """Each launch gets the anchor or a parameter: the rules judge work on the caller's tensors."""
    block: Block = []
    if "list" in operands:
        block.append(work.launch_list(dice, anchor, queue))
    rest = [name for name in operands if name not in ("list", anchor)]
    dice.shuffle(rest)
    while rest or not block:
        together, rest = [anchor, *rest[:2]], rest[2:]
        if len(together) < 3 and "bias" not in together and dice.chance(0.2):
            block += work.library_call(dice, anchor, together[-1], queue)
            continue
        if together[-1] in ("a", "b", "c") and dice.chance(0.2):
            together = together[1:] or together
        dice.shuffle(together)
        pointers = []
        for name in together:
            if dice.chance(0.2):
                block.append(work.pointer(dice, name))
                pointers.append(declared(block[-1]))
            else:
                pointers.append(work.data(dice, name))
        if len(pointers) < 3 and dice.chance(0.15):
            block.append(work.raw_buffer(dice))
            pointers.append(declared(block[-1]))
        block += work.launch(dice, pointers, queue)
    return block


def section(dice: Dice, scope: Scope, anchor: str, others: list[str]) -> Block:
    """Checks, a guard and work, all on the anchor's device."""
    uses = {name: condition(dice, scope) if dice.chance(0.25) else None for name in others}
    is_whole = {anchor, *others} >= set(holders_in(scope))
    if is_whole and dice.chance(0.12):
        block = [checks.pack("SAMEDEV_CHECK", holders_in(scope))]
    else:
        block = proofs(dice, scope, anchor, uses)
    if dice.chance(0.1):
        block.append(Statement(f"if ({condition(dice, scope)}) return;"))
    if dice.chance(0.08):
        block.append(work.cpu_path(dice, anchor))

    pool = [anchor, *(name for name in tensors_in(scope) if uses.get(name, "") is None)]
    before, after = work.guard(dice, dice.choice(pool))
    if is_whole and dice.chance(0.12):
        before, after = [checks.pack("SAMEDEV_GUARD", holders_in(scope))], []
    block += temporaries(dice, scope_after(block, scope), pool, guarded=False)
    queue = work.CURRENT_STREAM
    if dice.chance(0.5):
        guarded = dice.chance(0.7)
        stream = work.stream(dice, anchor, guarded=guarded)
        before.insert(len(before) if guarded else 0, stream)
        queue = declared(stream)
    block += before
    block += temporaries(dice, scope_after(block, scope), pool, guarded=True)
    if dice.chance(0.08):
        block.append(work.host_read(dice, anchor))

    always = [name for name, test in uses.items() if test is None and name not in pool]
    block += launches(dice, anchor, pool + always, queue)
    for name, test in uses.items():
        if test is not None:
            block += under(test, launches(dice, anchor, [name], queue))
    return block + after


def correct(dice: Dice, scope: Scope) -> Block:
    holders = holders_in(scope)
    tensors = tensors_in(scope)
    if "list" in scope and dice.chance(0.3):
        element = dice.fresh("t")
        binds = {element: CONST_TENSOR}
        body = section(dice, scope | binds, element, [n for n in holders if n != "list"])
        return [Statement(f"for (const Tensor& {element} : list) @", blocks=[body], binds=binds)]
    if not tensors:
        test = dice.choice(["if (list.empty()) return;", "TORCH_CHECK(list.size() > 0);"])
        first = Statement(test, {FIRST: CONST_TENSOR})
        return [first, *section(dice, scope | first.declares, FIRST, holders)]

    anchor = dice.choice(tensors)
    others = [name for name in holders if name != anchor]
    if len(tensors) > 1 and dice.chance(0.2):
        second = dice.choice([name for name in tensors if name != anchor])
        others.remove(second)
        form = dice.choice(["@\n@", f"if ({condition(dice, scope)}) @ else @"])
        halves = [section(dice, scope, x, others) for x in (anchor, second)]
        return [Statement(form, blocks=halves)]
    return section(dice, scope, anchor, others)


def anything(dice: Dice, scope: Scope, depth: int = 0) -> Block:
    """A few statements that belong together, on any of the tensors in scope."""
    tensors = tensors_in(scope)
    if not tensors or (depth < 2 and dice.chance(0.2)):
        return [nested(dice, scope, depth + 1)]
    x, y = dice.choices(tensors, k=2)
    streams = [name for name, kind in scope.items() if kind == work.STREAM]
    queue = dice.choice([*streams, work.CURRENT_STREAM])
    match dice.choice(["check", "check", "guard", "shuffle", "shuffle", "value", "launch"]):
        case "check":
            return [checks.unite(dice, scope, x, dice.choice([y, *holders_in(scope)]))]
        case "guard":
            before, after = work.guard(dice, x)
            return before + (anything(dice, scope, depth + 1) + after if after else [])
        case "shuffle":
            return [shuffle_tensors(dice, scope, tensors)]
        case "value" if dice.chance(0.3):
            return [work.stream(dice, x, guarded=True)]
        case "value":
            return [work.derive(dice, x, y, guarded=True)]
        case _:
            return any_launch(dice, scope, queue)


def any_launch(dice: Dice, scope: Scope, queue: str) -> Block:
    holders = holders_in(scope)
    anchors = [name for name in tensors_in(scope) if name in holders] or tensors_in(scope)[:1]
    operands = dice.sample([*tensors_in(scope), *holders], dice.choice([0, 1, 1, 2]))
    return launches(dice, dice.choice(anchors), operands, queue)


def nested(dice: Dice, scope: Scope, depth: int) -> Statement:
    element = dice.fresh("t")
    forms: list[tuple[str, Scope]] = []
    if "list" in scope:
        forms.append((f"for (const Tensor& {element} : list) @", {element: CONST_TENSOR}))
        forms.append(("if (!list.empty()) @", {FIRST: CONST_TENSOR}))
    if "bias" in scope:
        forms.append(("if (bias) @", {BIAS: CONST_TENSOR}))
    if tensors_in(scope):
        test = condition(dice, scope)
        forms += [("@", {}), (f"if ({test}) @", {}), (f"if ({test}) @ else @", {})]
        if "mode" in scope:
            forms.append(("for (int64_t round = 0; round < mode; ++round) @", {}))
    text, binds = dice.choice(forms)
    blocks = [
        jumble(dice, scope | binds, dice.randint(1, 3), depth) for _ in range(text.count("@"))
    ]
    return Statement(text, blocks=blocks, binds=binds)


def jumble(dice: Dice, scope: Scope, length: int, depth: int = 0) -> Block:
    block: Block = []
    for _ in range(length):
        block += anything(dice, scope_after(block, scope), depth)
    return block


def haphazard(dice: Dice, scope: Scope) -> Block:
    block = jumble(dice, scope, dice.randint(3, 7))
    if tensors_in(scope):
        block += any_launch(dice, scope_after(block, scope), work.CURRENT_STREAM)
    return block

"""Small edits that may or may not break an op."""

import copy
import re

import plans
from dice import Dice
from syntax import Block, Scope, Statement, is_well_formed, walk


def delete(_dice: Dice, block: Block, index: int, _scope: Scope) -> None:
    del block[index]


def reorder(dice: Dice, block: Block, index: int, _scope: Scope) -> None:
    block.insert(dice.randrange(len(block)), block.pop(index))


def insert(dice: Dice, block: Block, index: int, scope: Scope) -> None:
    block[index:index] = plans.anything(dice, scope, depth=1)


def leave_early(dice: Dice, block: Block, index: int, scope: Scope) -> None:
    block.insert(index, Statement(f"if ({plans.condition(dice, scope)}) return;"))


def enclose(dice: Dice, block: Block, index: int, scope: Scope) -> None:
    end = dice.randint(index + 1, len(block))
    forms = ["@", f"if ({plans.condition(dice, scope)}) @", "try @ catch (const c10::Error&) {}"]
    if "mode" in scope:
        forms.append("for (int64_t round = 0; round < mode; ++round) @")
    block[index:end] = [Statement(dice.choice(forms), blocks=[block[index:end]])]


def change_scalar(dice: Dice, block: Block, index: int, scope: Scope) -> None:
    forms = {"flag": "flag = !flag;", "mode": "mode = 1 - mode;"}
    if name := dice.choice([name for name in forms if name in scope] or [""]):
        block.insert(index, Statement(forms[name]))


def confuse(dice: Dice, block: Block, index: int, scope: Scope) -> None:
    """Puts another variable of the same type in the place of one."""
    statement = block[index]
    names = [name for name in statement.own_uses() if name.isidentifier()]
    if not names or "SAMEDEV_" in statement.text:
        return
    old = dice.choice(names)
    new = dice.choice([name for name in scope if scope[name] == scope[old]])
    statement.text = re.sub(rf"\b{old}\b", new, statement.text)


EDITS = [delete, reorder, reorder, insert, insert, leave_early, enclose, change_scalar, confuse]


def mutate(dice: Dice, body: Block, scope: Scope) -> Block:
    while True:
        mutant = copy.deepcopy(body)
        dice.choice(EDITS)(dice, *dice.choice(list(walk(mutant, scope))))
        if mutant and mutant != body and is_well_formed(mutant, scope):
            return mutant

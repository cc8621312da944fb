"""Generates ops, executes each under every assignment of devices, and compares with the linter.

A miss is an op that can fail and is verified. A false alarm is one that cannot and is violated.
A wrong example is a call that the linter gives with a finding, and that does not fail as it says.
Each makes the exit status 1.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from compare import UNVERIFIED, Outcome, summary
from execute import build, execute
from generate import generate, write_extension
from lint import lint
from replay import replay
from syntax import Op

STANDINS = Path(__file__).resolve().parents[1] / "Inputs"
OPS_PER_BATCH = 250


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--ops", type=int, default=2000, help="default: %(default)s")
    parser.add_argument("--samedev", default="build/bin/samedev", help="default: %(default)s")
    parser.add_argument("--cxx", default="c++", help="default: %(default)s")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave sources and programs here")
    parser.add_argument(
        "options",
        nargs="*",
        metavar="-- OPTION",
        default=[f"--torch-root={STANDINS / 'torch'}", f"--cuda-root={STANDINS / 'cuda'}"],
        help="for 'samedev check' (default: the roots of the stand-in headers)",
    )
    return parser.parse_args()


def judge(ops: list[Op], folder: Path, arguments: argparse.Namespace) -> list[Outcome]:
    extension = folder / "extension"
    write_extension(ops, extension)
    program = build(arguments.cxx, extension, folder / "build")
    behaviours = execute(program, [op.name for op in ops if op.keeps_state()])
    verdicts = lint(arguments.samedev, arguments.options, extension)
    wrong = replay(program, ops, verdicts)
    return [Outcome(op, behaviours[op.name], verdicts[op.name], wrong[op.name]) for op in ops]


def main() -> int:
    arguments = parse_arguments()
    ops = [generate(arguments.seed, number) for number in range(arguments.ops)]
    outcomes: list[Outcome] = []
    with tempfile.TemporaryDirectory() as scratch:
        for first in range(0, len(ops), OPS_PER_BATCH):
            folder = (arguments.keep or Path(scratch)) / f"from-{first}"
            for outcome in judge(ops[first : first + OPS_PER_BATCH], folder, arguments):
                outcomes.append(outcome)
                if outcome.disagreement:
                    print(outcome.describe(), flush=True)
    print(summary(outcomes))
    return int(any(outcome.disagreement not in (None, UNVERIFIED) for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())

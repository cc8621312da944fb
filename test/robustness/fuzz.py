"""Lints generated and mutated host code. The analysis must neither crash nor run out of memory.

The linter survives both and names them in its report, so that is where this looks for them.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from programs import generate, mutate
from suite import SHARED_HEADER, lint, samples, shared_header

FILES_PER_BATCH = 40
MISHAP = re.compile(r"crashed|needs more memory")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--files", type=int, default=400, help="default: %(default)s")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sources here")
    parser.add_argument("command", nargs="+", metavar="-- SAMEDEV [OPTION...]")
    arguments = parser.parse_args()

    tests = samples()
    ops: Counter[str] = Counter()
    mishaps = 0
    with tempfile.TemporaryDirectory() as scratch:
        for first in range(0, arguments.files, FILES_PER_BATCH):
            files = {SHARED_HEADER: shared_header()}
            for number in range(first, min(first + FILES_PER_BATCH, arguments.files)):
                dice = Random(f"{arguments.seed} {number}")
                text = mutate(dice.choice(tests).text, dice) if number % 4 == 3 else generate(dice)
                files[f"ops/{number}.cu"] = text
            folder = (arguments.keep or Path(scratch)) / f"from-{first}"
            report = lint(arguments.command, folder, files)
            ops.update(op["status"] for op in report["ops"])
            said = [(each["file"], each["message"]) for each in report["findings"]]
            said += [(each["file"], each["reason"]) for each in report["files"]["failed"]]
            for file, message in said:
                if MISHAP.search(message):
                    mishaps += 1
                    print(f"{file}: {message}", flush=True)
    verdicts = ", ".join(f"{ops[each]} {each}" for each in ("verified", "violated", "unverified"))
    print(f"{arguments.files} files, {ops.total()} ops: {verdicts}")
    print(f"crashes or exhausted memory: {mishaps}")
    return int(mishaps != 0)


if __name__ == "__main__":
    sys.exit(main())

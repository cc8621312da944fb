"""Damages, races and kills runs of samedev on a cache, and fails if a report is ever wrong.

Usage: mistreat_cache.py SAMEDEV ARGUMENT...

The working folder is a project whose `op.cu` has `SAME(a, b);` as its only check.
"""

import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

CACHE = Path("cache")
SOURCE = Path("op.cu")
CHANCE = random.Random(1)

DAMAGE: dict[str, Callable[[bytes], bytes]] = {
    "emptied": lambda old: b"",
    "cut short": lambda old: old[: CHANCE.randrange(len(old))],
    "zeroed in the middle": lambda old: (
        old[: len(old) // 2] + bytes(len(old) // 4) + old[len(old) // 2 + len(old) // 4 :]
    ),
}


def start(*options: str) -> subprocess.Popen[bytes]:
    words = [sys.argv[1], "check", "--format=json", *options, *sys.argv[2:]]
    return subprocess.Popen(words, stdout=subprocess.PIPE)


def start_cached() -> subprocess.Popen[bytes]:
    return start("--cache-dir", str(CACHE))


def outcome(run: subprocess.Popen[bytes]) -> tuple[bytes, int]:
    return run.communicate()[0], run.returncode


def entries() -> list[Path]:
    return sorted(CACHE.glob("entries/llvmcache-*"))


def main() -> None:
    right = SOURCE.read_text()
    texts = [right, right.replace("SAME(a, b);", "")]
    reports = []
    for text in texts:
        SOURCE.write_text(text)
        reports.append(outcome(start("--no-cache")))
    assert [status for _, status in reports] == [0, 1]

    def expect(version: int, after: str) -> None:
        SOURCE.write_text(texts[version])
        assert outcome(start_cached()) == reports[version], after

    for run in [start_cached() for _ in range(3)]:
        assert outcome(run) == reports[1], "runs at once"

    for name, damage in DAMAGE.items():
        for entry in entries():
            entry.write_bytes(damage(entry.read_bytes()))
        expect(0, f"all entries {name}")
        # An edit reads the preamble, which is the largest.
        largest = max(entries(), key=lambda entry: entry.stat().st_size)
        largest.write_bytes(damage(largest.read_bytes()))
        expect(1, f"the preamble {name}")

    contents = [entry.read_bytes() for entry in entries()]
    for entry, other in zip(entries(), contents[1:] + contents[:1], strict=True):
        entry.write_bytes(other)
    expect(0, "entries under each other's names")

    for written in (1, 3, 6):
        shutil.rmtree(CACHE)
        run = start_cached()
        while len(entries()) < written and run.poll() is None:
            time.sleep(0.001)
        run.kill()
        run.communicate()
        expect(written % 2, f"a kill at entry {written}")


if __name__ == "__main__":
    main()

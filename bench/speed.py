"""Compares samedev's speed with clang-tidy's, on the same files, flags and number of jobs.

It works on a copy of the folder, and fails if the cache or the number of jobs changes a report.
Options that it does not know, and compiler flags after `--`, go to samedev.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
EMBEDDED = "/samedev-builtin/include"
# One of the cheapest checks, so that the peer's time is that of parsing.
CHECK = "misc-unused-alias-decls"
WARM_RUNS = 9


@dataclass
class Run:
    seconds: float
    status: int
    output: bytes


def run(command: list[str], folder: Path) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return Run(time.perf_counter() - start, done.returncode, done.stdout or done.stderr)


def resident_bytes(process: int) -> int:
    """Of all the descendants of a process. Pages that they share count once for each."""
    total = 0
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        for child in listing.read_text().split():
            pages = int(Path(f"/proc/{child}/statm").read_text().split()[1])
            total += pages * os.sysconf("SC_PAGE_SIZE") + resident_bytes(int(child))
    return total


class PeakMemory:
    """Samples the memory of this program's descendants, while its block runs."""

    def __enter__(self) -> "PeakMemory":
        self.bytes = 0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._sample)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def _sample(self) -> None:
        while not self._stop.wait(0.05):
            try:
                self.bytes = max(self.bytes, resident_bytes(os.getpid()))
            except OSError:
                continue  # A process ended as it was looked at.


class Benchmark:
    def __init__(self, options: argparse.Namespace, passed: list[str], scratch: Path) -> None:
        self.options = options
        self.passed = passed
        self.scratch = scratch
        self.project = shutil.copytree(options.folder, scratch / "first", symlinks=True)
        self.headers = scratch / "headers"
        for folder in ("tool", "runtime"):
            shutil.copytree(REPOSITORY / folder / "include", self.headers, dirs_exist_ok=True)
        self.commands: dict[str, list[str]] = {
            entry["file"]: [
                word.replace(EMBEDDED, str(self.headers)) for word in entry["arguments"]
            ]
            for entry in json.loads(self.samedev("--dump-commands").output)
        }

    def samedev(
        self,
        *extra: str,
        folder: Path | None = None,
        jobs: int | None = None,
        last: Sequence[str] = (),
    ) -> Run:
        command = [str(self.options.samedev.resolve()), "check", "--format=json"]
        command += [f"--cache-dir={self.scratch / 'cache'}", f"-j{jobs or self.options.jobs}"]
        result = run([*command, *extra, *self.passed, *last], folder or self.project)
        if not result.output.startswith((b"{", b"[")):
            sys.exit(result.output.decode(errors="replace"))
        return result

    def tidy(self, source: str) -> Run:
        flags = [word for word in self.commands[source] if word != source]
        options = ["--quiet", f"--config={{Checks: '-*,{CHECK}'}}"]
        return run([self.options.clang_tidy, *options, source, "--", *flags], self.project)

    def edit(self, source: str, number: int) -> None:
        """Moves every line and adds a function, so that no fact of the file stays as it was."""
        text = Path(source).read_bytes().removeprefix(b"\xef\xbb\xbf")
        Path(source).write_bytes(b"\n%b\nint samedev_edit_%d() { return 1; }\n" % (text, number))


def require_same(what: str, first: Run, second: Run) -> None:
    if (first.status, first.output) != (second.status, second.output):
        sys.exit(f"the report differs {what}")


def row(work: str, peer: float, own: float, ratio: float | None = None) -> None:
    print(f"| {work} | {peer:.1f} s | {own:.2f} s | {ratio or peer / own:.1f} |", flush=True)


def measure(bench: Benchmark) -> None:
    jobs = bench.options.jobs
    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        rejected = sum(each.status != 0 for each in pool.map(bench.tidy, bench.commands))
    peer = time.perf_counter() - start
    print(f"{len(bench.commands)} files, {jobs} jobs. clang-tidy found errors in {rejected}.\n")
    print("| work | clang-tidy | samedev | times faster |\n| --- | --- | --- | --- |")

    borrowed = []
    for other in bench.options.other:
        bench.samedev(folder=other)
        borrowed.append(bench.samedev())
        row(f"a cache that only {other.name} has filled", peer, borrowed[-1].seconds)
        shutil.rmtree(bench.scratch / "cache")

    with PeakMemory() as memory:
        cold = bench.samedev()
    row("empty cache", peer, cold.seconds)
    for each in borrowed:
        require_same("on another project's cache", cold, each)
    cache_bytes = sum(entry.stat().st_size for entry in (bench.scratch / "cache").rglob("*"))

    warm = [bench.samedev() for _ in range(WARM_RUNS)]
    require_same("on a warm cache", cold, warm[-1])
    row("nothing changed", peer, statistics.median(each.seconds for each in warm))

    elsewhere = bench.scratch / "second checkout"
    shutil.copytree(bench.project, elsewhere, symlinks=True, copy_function=shutil.copy)
    row("nothing changed, in a fresh checkout", peer, bench.samedev(folder=elsewhere).seconds)

    flags = [] if "--" in bench.passed else ["--"]
    unused = bench.samedev(last=[*flags, "-DSAMEDEV_BENCHMARK_UNUSED"])
    row("a new macro that nothing uses", peer, unused.seconds)

    pairs = []
    for number, source in enumerate(list(bench.commands)[:: bench.options.edit_every]):
        bench.edit(source, number)
        pairs.append((bench.tidy(source).seconds, bench.samedev().seconds))
    peers, owns = zip(*pairs, strict=True)
    ratio = statistics.median(theirs / ours for theirs, ours in pairs)
    work = f"one file edited, median of {len(pairs)}"
    row(work, statistics.median(peers), statistics.median(owns), ratio)
    row("one file edited, the slowest for samedev", *max(pairs, key=lambda pair: pair[1]))

    require_same("with no cache and one job", bench.samedev(), bench.samedev("--no-cache", jobs=1))
    print(f"\nPeak memory on an empty cache: {memory.bytes / jobs / 2**20:.0f} MiB a job.")
    print(f"Cache after that run: {cache_bytes / 2**20:.0f} MiB.")
    print("The report is the same with the cache as with none and one job.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="the root of a project")
    parser.add_argument("--samedev", type=Path, default=REPOSITORY / "build/bin/samedev")
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--edit-every", type=int, default=1, metavar="N", help="every N-th file")
    parser.add_argument(
        "--other",
        type=Path,
        action="append",
        default=[],
        metavar="FOLDER",
        help="also time a run on a cache that only this project has filled",
    )
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options, passed = parser.parse_known_args(words[:split])
    with tempfile.TemporaryDirectory(prefix="samedev-bench-") as scratch:
        measure(Benchmark(options, passed + words[split:], Path(scratch).resolve()))


if __name__ == "__main__":
    main()

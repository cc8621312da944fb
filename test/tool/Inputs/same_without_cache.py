"""Runs samedev on a cache and without one, and fails if the reports or the statuses differ.

Usage: same_without_cache.py CACHE SAMEDEV COMMAND ARGUMENT...

It prints what the cached run parsed, reused and judged, and then each op's status.
"""

import json
import subprocess
import sys


def main() -> None:
    cache, samedev, command, *rest = sys.argv[1:]

    def run(*options: str) -> subprocess.CompletedProcess[str]:
        words = [samedev, command, "--format=json", *options, *rest]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    cached = run("--cache-dir", cache, "--verbose", "-j3")
    plain = run("--no-cache", "-j1")
    if (cached.returncode, cached.stdout) != (plain.returncode, plain.stdout):
        sys.exit(f"with the cache:\n{cached.stdout}\nwithout:\n{plain.stdout}")
    told = ("parsed", "reused", "scanning", "built", "judged", "Z3", "samedev:")
    print(*sorted(line for line in cached.stderr.splitlines() if line.startswith(told)), sep="\n")
    for op in json.loads(cached.stdout)["ops"]:
        print(f"op {op['function']}: {op['status']}")


if __name__ == "__main__":
    main()

"""Holds the verdicts on standard input to a test's CHECK-DAG lines: all of them, and no more.

Usage: check_verdicts.py TEST

FileCheck alone would miss an unexpected line that lies between two CHECK-DAG matches.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def main() -> None:
    test = Path(sys.argv[1])
    verdicts = sys.stdin.read()
    command = ["FileCheck", "--match-full-lines", "--dump-input=never", str(test)]
    status = subprocess.run(command, input=verdicts, text=True, check=False).returncode

    expected = Counter(re.findall(r"CHECK-DAG: (.*)", test.read_text()))
    unexpected = Counter(verdicts.splitlines()) - expected
    for verdict in unexpected.elements():
        print(f"unexpected verdict: {verdict}", file=sys.stderr)
    sys.exit(1 if unexpected else status)


if __name__ == "__main__":
    main()

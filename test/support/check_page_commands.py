"""Holds the output that a page shows to what its commands print.

Usage: check_page_commands.py PAGE SCRATCH SAMEDEV [OPTION...]

A `cpp` block that starts with `// NAME` is written to that file. A `console` block starts with
`$ samedev ...`, which is run with the options. Its other lines must be the output, in which a
line `...` stands for any lines.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path


def pattern(shown: str) -> str:
    lines = shown.splitlines(keepends=True)
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) for line in lines)


def main() -> None:
    page, scratch, samedev, *options = sys.argv[1:]
    text = Path(page).read_text()
    Path(scratch).mkdir(parents=True, exist_ok=True)
    for code, name in re.findall(r"^```cpp\n(// (\S+)\n.*?)^```", text, re.DOTALL | re.MULTILINE):
        Path(scratch, name).write_text(code)

    blocks = re.findall(r"^```console\n\$ samedev (.*?)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    for arguments, shown in blocks:
        command = [samedev, *shlex.split(arguments), *options]
        run = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, text=True, check=False)
        if not re.fullmatch(pattern(shown), run.stdout):
            sys.exit(f"'samedev {arguments}' prints\n{run.stdout}\nbut the page shows\n{shown}")
    print(f"{len(blocks)} commands")


if __name__ == "__main__":
    main()

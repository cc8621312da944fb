"""Copies a project to folders with odd names, and runs a command there with and without a
compilation database that has absolute paths. Prints each JSON report.

Usage: odd_paths.py PROJECT COMMAND...
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

NAME = "a b é 日本 $x #1, 'q' \"d\""
# JSON cannot hold these bytes.
RAW_NAME = NAME + os.fsdecode(b"\xe9\xff")


def main() -> None:
    project, *command = sys.argv[1:]
    top = Path(shutil.copytree(project, NAME)).resolve()
    words = ["nvcc", f"-I{top}/include", "@flags.rsp"]
    entries = [{"directory": str(top), "file": f"{top}/src/a.cu", "command": shlex.join(words)}]
    with (top / "compile_commands.json").open("wb") as database:
        database.write(os.fsencode(json.dumps(entries, ensure_ascii=False)))
    raw = Path(shutil.copytree(project, RAW_NAME)).resolve()
    subprocess.run([*command, raw], cwd=raw, check=False)
    subprocess.run([*command, top, "-p", top], cwd=top, check=False)


if __name__ == "__main__":
    main()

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

NAME = "a b é 日本 $x #1, 'q' \"d\""
# JSON cannot hold these bytes.
RAW_NAME = NAME + os.fsdecode(b"\xe9\xff")


def main() -> None:
    project, *command = sys.argv[1:]
    top = os.path.abspath(shutil.copytree(project, NAME))
    words = ["nvcc", f"-I{top}/include", "@flags.rsp"]
    entries = [{"directory": top, "file": f"{top}/src/a.cu", "command": shlex.join(words)}]
    with open(f"{top}/compile_commands.json", "wb") as database:
        database.write(os.fsencode(json.dumps(entries, ensure_ascii=False)))
    raw = os.path.abspath(shutil.copytree(project, RAW_NAME))
    subprocess.run([*command, raw], cwd=raw, check=False)
    subprocess.run([*command, top, "-p", top], cwd=top, check=False)


if __name__ == "__main__":
    main()

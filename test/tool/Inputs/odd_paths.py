"""Copies a project to a folder with an odd name, and runs a command there with and without a
compilation database that has absolute paths. Prints each JSON report.

Usage: odd_paths.py PROJECT COMMAND...
"""

import json
import os
import shlex
import shutil
import subprocess
import sys

NAME = os.fsdecode("a b é 日本 $x #1, 'q' \"d\" ".encode() + b"\xe9\xff")


def main() -> None:
    project, *command = sys.argv[1:]
    top = os.path.abspath(shutil.copytree(project, NAME))
    words = ["nvcc", f"-I{top}/include", "@flags.rsp"]
    entries = [{"directory": top, "file": f"{top}/src/a.cu", "command": shlex.join(words)}]
    with open(f"{top}/compile_commands.json", "wb") as database:
        database.write(os.fsencode(json.dumps(entries, ensure_ascii=False)))
    for extra in [], ["-p", top]:
        subprocess.run([*command, top, *extra], cwd=top, check=False)


if __name__ == "__main__":
    main()

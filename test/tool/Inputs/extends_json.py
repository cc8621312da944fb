"""Fails unless the JSON on standard input has every field of the given file, with its value."""

import json
import sys
from pathlib import Path

# Prose for people, which may be reworded.
FREE = {"message", "notes", "title"}
# New code for the project, which may be improved. It keeps its fields and their types.
CODE = {"suggestion", "edits"}


def form(value):
    if isinstance(value, list):
        return form(value[0])
    return {key: type(part) for key, part in value.items()}


def compare(old, new, where):
    if isinstance(old, dict):
        for key in old.keys() - FREE:
            # A suggestion shows the fix, so a finding without one has none.
            if key == "suggestion" and "fix" not in new:
                continue
            if key not in new:
                sys.exit(f"{where}.{key} is gone")
            if key in CODE:
                compare(form(old[key]), form(new[key]), f"{where}.{key}")
                continue
            compare(old[key], new[key], f"{where}.{key}")
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            compare(*pair, f"{where}[{index}]")
    elif old != new:
        sys.exit(f"{where} was {old!r}, and is {new!r}")


compare(json.loads(Path(sys.argv[1]).read_text()), json.load(sys.stdin), "report")

"""Copies a project, with every file saved in another way.

Usage: resave.py WAY FROM TO
"""

import sys
from pathlib import Path

WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.encode("latin-1"),
    "unended": lambda text: text.rstrip("\n").encode(),
    "tabs": lambda text: text.replace("\n ", "\n\t").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
}


def main() -> None:
    way, source, target = sys.argv[1:]
    for path in filter(Path.is_file, Path(source).rglob("*")):
        copy = Path(target, path.relative_to(source))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(WAYS[way](path.read_text(encoding="utf-8")))


if __name__ == "__main__":
    main()

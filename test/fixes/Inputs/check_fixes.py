"""Fixes the project that a test holds, and compares the result with what the test expects.

Each file follows a line `#--- PATH`. The first character of its lines may be a mark:

    -  +    removed and added by --fix
    <  >    removed and added only with --unsafe-fixes

A line `# LEFT: RULE in FUNCTION` above the files names a finding that no fix mends. The fixed
sources must have no other, must compile, and must stay as they are in a second run. All of it is
done again with CRLF line endings and a byte order mark.
"""

import argparse
import difflib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ORIGINAL, SAFE, UNSAFE = "-<", "+<", "+>"
LEVELS = ((SAFE, ["--fix"]), (UNSAFE, ["--unsafe-fixes"]))


def version(text: str, kept: str, windows: bool) -> bytes:
    lines = (
        line[1:] if line[0] in "-+<>" else line
        for line in text.splitlines(keepends=True)
        if line[0] not in "-+<>" or line[0] in kept
    )
    plain = "".join(lines)
    return ("\ufeff" + plain.replace("\n", "\r\n") if windows else plain).encode()


def compare(path: Path, expected: bytes, stage: str) -> None:
    if path.read_bytes() != expected:
        sides = [side.decode().splitlines(keepends=True) for side in (expected, path.read_bytes())]
        sys.exit("".join(difflib.unified_diff(sides[0], sides[1], "expected", f"{path} {stage}")))


def compile_source(path: Path, given: argparse.Namespace) -> None:
    torch = Path(given.torch_root, "include")
    command = ["clang++", "-std=c++20", "-fsyntax-only", "-Wshadow", "-Werror"]
    command += ["-Wno-deprecated-declarations", "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"]
    for folder in (torch, torch / "torch/csrc/api/include", Path(given.cuda_root, "include")):
        command += ["-isystem", str(folder)]
    if given.with_runtime:
        command += ["-isystem", given.runtime]
    if path.suffix == ".cu":
        command += ["-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib"]
        command += ["-Wno-unknown-cuda-version", "-include", "cuda_runtime.h"]
    subprocess.run([*command, str(path)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("samedev", "runtime", "test", "folder", "--torch-root", "--cuda-root"):
        parser.add_argument(name)
    parser.add_argument("--with-runtime", action="store_true", help="compile with samedev's header")
    parser.add_argument("--no-compile", action="store_true", help="for code that only nvcc takes")
    given, options = parser.parse_known_args()

    head, *parts = re.split(r"^#--- (.*)\n", Path(given.test).read_text(), flags=re.MULTILINE)
    folder = Path(given.folder)
    files = {folder / name: text for name, text in zip(parts[::2], parts[1::2], strict=True)}
    left = sorted(re.findall(r"^# LEFT: (.*)", head, flags=re.MULTILINE))
    check = [given.samedev, "check", "--torch-root", given.torch_root]
    check += ["--cuda-root", given.cuda_root, *options]

    def run(*more: str) -> str:
        done = subprocess.run(
            [*check, *more], cwd=folder, capture_output=True, text=True, check=False
        )
        if done.returncode not in (0, 1) or "did not fix" in done.stderr:
            sys.exit(done.stdout + done.stderr)
        return done.stdout

    for windows in (True, False):
        for kept, flags in LEVELS:
            shutil.rmtree(folder, ignore_errors=True)
            for path, text in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(version(text, ORIGINAL, windows))
            (folder / "setup.py").touch()
            shutil.copy(Path(__file__).with_name("run.h"), folder)
            for stage in ("after one run", "after two runs"):
                run(*flags)
                for path, text in files.items():
                    compare(path, version(text, kept, windows), f"{stage} of {' '.join(flags)}")

    findings = json.loads(run("--format", "json"))["findings"]
    found = sorted(f"{each['rule']} in {each['function']}" for each in findings)
    if found != left:
        sys.exit("\n".join(difflib.unified_diff(left, found, "expected", "left", lineterm="")))
    for path in files:
        if path.suffix in (".cu", ".cpp") and not given.no_compile:
            compile_source(path, given)


if __name__ == "__main__":
    main()

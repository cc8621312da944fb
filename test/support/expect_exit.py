"""Runs a command, and succeeds only if it exits with the given status.

Usage: expect_exit.py STATUS COMMAND...
"""

import subprocess
import sys


def main() -> None:
    expected, *command = sys.argv[1:]
    status = subprocess.run(command, check=False).returncode
    if status != int(expected):
        sys.exit(f"{command[0]} exited with {status}, not {expected}")


if __name__ == "__main__":
    main()

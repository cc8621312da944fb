"""The `samedev` command, and `python -m samedev`: the process becomes the linter."""

import os
import signal
import sys

from samedev import get_executable


def main() -> None:
    program = get_executable()
    # Python ignores this signal, and the linter would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execv(program, ["samedev", *sys.argv[1:]])
    except OSError as error:
        print(f"samedev: error: cannot run '{program}': {error.strerror}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
